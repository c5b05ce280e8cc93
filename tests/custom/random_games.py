"""Random parts of a game, and random changes to one. Most are valid, and their dice are few enough to enumerate."""

from app.dice import typed_name
from app.systems.custom import game_file, symbols
from app.systems.custom.definition import Game, ListField, RollButton

NAMES = [
    *("Grit", "Nerve", "Charm", "Lore", "Speed", "Supply", "Heat", "Fame", "Ward", "Reach", "Focus", "Doom"),
    # These start with another name, look like notation, or are names that a roll has of its own.
    *("Might die", "Wits 2", "Luck", "Grit+1", "d6", "kh", "max", "2nd wind", "This", "Harm", "Rating", "Name"),
    *("<b>Éowyn</b> & co", "שלום 🎲", '"quoted"', "[old] #1", "back\\slash", "力", "W" * 40),
]
FIELD_KINDS = ("number", "number", "meter", "boxes", "choice", "text", "dice", "formula", "formula", "list")
SMALL_DICE = ("1d4", "1d6", "2d3", "2dF", "3d2kh2", "2d4kl1", "1d4ro1", "3d2cs>=2", "2d3min2", "{1d4, 1d3}kh1")
TONES = ("plain", "success", "success", "critical", "failure", "fumble")


class RandomParts:
    """Parts as `add_to_game` takes them, whose formulas name what `game` has."""

    def __init__(self, chance, game):
        self.chance, self.game = chance, game
        self.fields = [field for _section, field in game.placed()]

    def any(self, *options):
        return self.chance.choice(options)

    def id_of(self, *kinds):
        return self.any(*[field.id for field in self.fields if field.kind in kinds] or [None])

    def name(self):
        taken = {part.name for part in (*self.fields, *self.game.asks)}
        return self.any(*[name for name in NAMES if name not in taken] or NAMES)

    def names(self, count):
        return self.chance.sample(NAMES, count)

    def _named(self, dice, own=()):
        """A name for a formula, which stands for dice only if `dice`."""
        of_dice = {field.id for field in self.fields if field.kind == "dice"}
        names = [each.name for each in symbols.on_the_sheet(self.game) if (each.symbol.part in of_dice) == dice]
        if not (names := own if own and self.chance.random() < 0.6 else names):
            return "1d2" if dice else "2"
        name = self.any(*names)
        return self.any(typed_name(name), typed_name(name), f"@{name}")

    def number(self, own=()):
        one, other = self._named(False, own), self._named(False, own)
        return self.any(
            *(str(self.chance.randint(-1, 7)), one, one, f"{one}+1", f"4 + {one} - {other}", f"2 * {one}"),
            *(f"floor({one} / 2)", f"{one} / 2", f"max({one}, {other}, 1)", f"6 / {one}"),
        )

    def dice(self, own=()):
        pool = f"(min({self._named(False, own)}, 3))d3{self.any('', 'kh1', 'cs>=3')}"
        dice = self.any(*SMALL_DICE, pool, pool, pool, self._named(True))
        return dice + self.any("", f" + {self.number(own)}", f" - {self._named(False, own)}", " * 2")

    def _options(self, value):
        return [{"name": name, "value": self.any(None, value(), value())} for name in self.names(self.any(1, 2, 3))]

    def _limits(self):
        return {"default": self.any(0, 1, 2), "minimum": self.any(None, -2, 0), "maximum": self.any(None, 2, 5)}

    def keys_of(self, kind):
        """All but the name of a field of this kind."""
        flag = self.chance.random
        match kind:
            case "number":
                return self._limits()
            case "meter":
                flags = {key: flag() < 0.5 for key in ("on_token", "vital", "rests")}
                return flags | {"maximum": self.any(6, self.number()), "minimum": self.any(0, 0, -3)}
            case "boxes":
                return {"count": self.any(1, 3, 6), "rests": flag() < 0.5}
            case "choice":
                return {"options": self._options(self.number)}
            case "text":
                return {"long": flag() < 0.5}
            case "dice":
                return {"default": self.any(*SMALL_DICE[:3], f"1d2 + {self.number()}")}
            case "formula":
                return {"formula": self.number()}
            case "list":
                return self._list()
        return self._roll()

    def _list(self):
        cells = {"number": (None, 1, 3), "text": (None, "Old"), "dice": ("1d2", f"1d3 + {self.number()}")}
        kinds = {name: self.any("number", *cells) for name in self.names(self.any(0, 1, 2, 3))}
        columns = [{"name": name, "kind": kind, "default": self.any(*cells[kind])} for name, kind in kinds.items()]
        rows = [
            {"name": row, "values": {name: cells[kind][-1] for name, kind in kinds.items() if self.any(0, 1)}}
            for row in self.names(self.any(0, 1, 2))
        ]
        return {"columns": columns, "rows": rows}

    def _roll(self):
        lists = [field for field in self.fields if isinstance(field, ListField)]
        each = self.any(None, None, self.any(None, *lists), self.any(None, *self.game.sections))
        own = [*(symbols.of_each(each) if each else ()), *(ask.name for ask in self.game.asks)]
        test = self.any("", "", f" {self.any('>=', '<=', '=')} {self.number(own)}")
        return {
            "formula": f"({self.dice(own)}){test}" if test else self.dice(own),
            "if_no_dice": self.any(None, f"2d3kl1{test and ' >= 2'}"),
            "each": each and each.id,
            "outcomes": [self._outcome(own, bool(test)) for _ in range(self.any(0, 1, 2, 4))],
            "spend": self.any(None, None, self.id_of("meter", "number", "boxes")),
            "cost": self.any(1, 1, self.number(own)),
            "damage": self.any(None, self.id_of("meter")),
        }

    def _outcome(self, own, has_test):
        conditions = [{"at_least": self.number(own)}, {"at_least": 4}, {"at_most": self.number(own)}, {"alike": 2}]
        conditions += [{"face": self.any(1, 2, 3), "times": self.any(1, 2), "among": self.any(None, "kept", "rolled")}]
        conditions += [{"test": self.any("passed", "failed")}] * has_test
        met = {
            key: value for each in self.chance.sample(conditions, self.any(0, 1, 1, 2)) for key, value in each.items()
        }
        return met | {"name": self.any("Hit", "Miss", "Twist", "Success", NAMES[-7]), "tone": self.any(*TONES)}

    def field(self, kind=None):
        kind = kind or self.any(*FIELD_KINDS, *["roll"] * 5)
        sheets = self.any("all", "all", "all", "heroes", "opponents")
        return {"name": self.name(), "kind": kind, "sheets": sheets, **self.keys_of(kind)}

    def ask(self):
        options = {"kind": "choice", "options": self._options(lambda: self.any(self.number(), "1d2"))}
        return {"name": self.name(), "always": self.any(False, True)} | self.any(
            {"kind": "number", **self._limits()}, options
        )

    def section(self):
        return {"name": self.name(), "sheets": self.any("all", "all", "heroes", "opponents")}

    def turns(self):
        flags = {key: self.any(False, True) for key in ("each_round", "players_roll", "lowest_first")}
        order = self.any("typed", "rolled", "rolled", "sides", "picked", "none")
        return flags | {"order": order, "formula": self.dice(), "first": self.any("heroes", "opponents", "rolled")}

    def distances(self):
        bands = [{"name": name, "up_to": self.any(None, 1.5, 30)} for name in self.names(self.any(0, 2))]
        return {"unit": self.any("feet", "metres"), "move": self.any(None, 30, self.number()), "bands": bands}

    def part_id(self):
        return self.any(*[part.id for part in (*self.fields, *self.game.asks, *self.game.sections)] or ["nothing"])

    def section_id(self):
        return self.any(*[section.id for section in self.game.sections] or ["nothing"])

    def addition(self):
        """The fields of an `add_to_game`."""
        to = self.any("sections", "asks", *[self.section_id()] * 8)
        return {"to": to, "values": {"sections": self.section, "asks": self.ask}.get(to, self.field)()}

    def renaming(self):
        """The fields of an `edit_game` that changes only a name: a part's, a column's or an option's."""
        holders = [
            (part, key)
            for part in (*self.fields, *self.game.asks)
            for key in ("columns", "options")
            if getattr(part, key, None)
        ]
        if not holders or self.chance.random() < 0.7:
            return {"part": self.part_id(), "values": {"name": self.name()}}
        part, key = self.any(*holders)
        items = part.model_dump(mode="json")[key]
        self.any(*items)["name"] = self.name()
        return {"part": part.id, "values": {key: items}}

    def edit(self):
        """The fields of any `edit_game`."""
        if (what := self.any("turns", "distances", "game", *["field"] * 5)) == "game" or not self.fields:
            about = self.any("", "Two\n\nparagraphs", 'A """quote"""\r\n\tand a \\ \x7f')
            return {"part": "game", "values": {"name": self.name(), "about": about}}
        if what != "field":
            return {"part": what, "values": getattr(self, what)()}
        field = self.any(*self.fields)
        values = self.keys_of(field.kind) | {"sheets": self.any("all", "all", "heroes", "opponents")}
        if not isinstance(field, RollButton | ListField):
            values = dict([self.any(*values.items())])
        return {"part": field.id, "values": values}

    def file(self):
        """Another game, in which some of this one's ids belong to fields of other kinds."""
        blank = RandomParts(self.chance, Game(name="Blank"))
        old = self.chance.sample(self.fields, min(len(self.fields), 5))
        fields = [
            blank.field() | {"id": field.id, "name": name} for field, name in zip(old, self.names(5), strict=False)
        ]
        fields += [
            {"name": "Body", "kind": "meter", "vital": True},
            {"name": "Dare", "kind": "roll", "formula": "1d4>=3"},
        ]
        game = {"name": self.name(), "turns": blank.turns(), "sections": [{"name": "All", "fields": fields}]}
        return game_file.written(Game.model_validate(game))


def random_sheet_edit(chance, sheet, extreme=False):
    """The `field`, `key`, `part` and `value` of an `edit_character`."""
    parts = RandomParts(chance, sheet.rules.game)
    if not (fields := list(sheet.rules.fields.values())):
        return {"field": "notes", "value": parts.name()}
    field = parts.any(*fields)
    number = parts.any(-1_000_000, -1, 999, 1_000_000) if extreme else parts.any(0, 1, 2, 2, 3)
    # Dice can name other dice, and so lead back to themselves.
    dice = parts.any("", "0", "1d2", "1d4", f"1d2 + {parts.number()}", f"1 + {parts._named(True)}")
    dice = parts.any(dice, "1d6!", "900d1000", "1d6>=4", "0d6", "(1d4)d6", "1/(1d2-1)") if extreme else dice
    typed = {"number": number, "boxes": number, "formula": parts.any(number, None), "text": parts.name(), "dice": dice}
    if field.kind == "meter":
        return {"field": field.id} | parts.any({"value": number}, {"part": "maximum", "value": number + 1})
    if field.kind == "choice":
        return {"field": field.id, "value": parts.any(*field.options).id}
    if field.kind != "list":
        return {"field": field.id, "value": typed[field.kind]}
    rows = [*(row.name for row in field.rows), *sheet.rows.get(field.id, ())]
    changes = [{"value": None}, {"part": "name", "value": parts.name()}]
    changes += [{"part": column.id, "value": typed[column.kind]} for column in field.columns] * 3
    return {"field": field.id, "key": parts.any(*rows or ["Nothing"])} | parts.any(*changes)
