"""A roll's outcomes in the GM's words: the usual conditions, and sets to start from."""

from collections.abc import Mapping
from typing import NamedTuple

from app.i18n import translated
from app.rules import _
from app.systems.custom.definition import Outcome


class Wording(NamedTuple):
    """One choice of when an outcome happens."""

    label: str
    boxes: tuple[str, ...] = ()
    """The keys that the GM fills in."""
    fixed: Mapping[str, object] = {}
    """The keys that the words themselves settle."""


CONDITION_KEYS = tuple(key for key in Outcome.model_fields if key not in ("name", "tone"))
WORDINGS = (
    Wording(_("A total of … or more"), ("at_least",)),
    Wording(_("A total of … or less"), ("at_most",)),
    Wording(_("A total from … to …"), ("at_least", "at_most")),
    Wording(_("Anything else")),
    Wording(_("Doubles"), fixed={"alike": 2}),
    Wording(_("Triples"), fixed={"alike": 3}),
    Wording(_("Two sixes"), fixed={"face": 6, "times": 2}),
    Wording(_("A natural 20"), fixed={"face": 20}),
    Wording(_("A natural 1"), fixed={"face": 1}),
    Wording(_("Dice that show …"), ("face", "times")),
    Wording(_("The test is passed"), fixed={"test": "passed"}),
    Wording(_("The test is failed"), fixed={"test": "failed"}),
    Wording(_("Several conditions at once"), CONDITION_KEYS),
)


def wording_of(outcome: Outcome) -> Wording:
    """The simplest one that says all of the outcome's conditions."""
    given = outcome.model_dump(include=set(CONDITION_KEYS), exclude_defaults=True)
    exact = (each for each in WORDINGS if not each.boxes and each.fixed == given)
    wide_enough = (each for each in WORDINGS if given.keys() <= set(each.boxes))
    return next(exact, None) or next(wide_enough)


def ready_sets() -> dict[str, tuple[Outcome, ...]]:
    """The names are in the current language, since they become the GM's own."""
    critical, fumble = translated([_("Critical"), _("Fumble")])
    success, at_a_cost, failure = translated([_("Success"), _("Success at a cost"), _("Failure")])
    otherwise = Outcome(name=failure, tone="failure")
    return {
        _("10 or more succeeds"): (Outcome(name=success, tone="success", at_least="10"), otherwise),
        _("10 or more, 7 to 9, 6 or less"): (
            Outcome(name=success, tone="success", at_least="10"),
            Outcome(name=at_a_cost, tone="success", at_least="7"),
            otherwise,
        ),
        _("Two sixes, a 6, 4 or 5, less"): (
            Outcome(name=critical, tone="critical", face=6, times=2),
            Outcome(name=success, tone="success", at_least="6"),
            Outcome(name=at_a_cost, tone="success", at_least="4"),
            otherwise,
        ),
        _("A natural 20 and a natural 1"): (
            Outcome(name=critical, tone="critical", face=20),
            Outcome(name=fumble, tone="fumble", face=1),
        ),
        _("Doubles are critical"): (Outcome(name=critical, tone="critical", alike=2),),
    }
