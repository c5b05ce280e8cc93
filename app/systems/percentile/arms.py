"""The weapons and armour on a sheet."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.rules import Gap, StatName, Units, _
from app.systems.percentile.weapons import DAMAGE, OTHER_ATTACKS, WEAPONS, Weight

Pool = Literal["body", "mind", "spirit"]
Armour = Literal["none", "light", "medium", "heavy", "superheavy"]
ARMOUR = {"none": 0, "light": 5, "medium": 10, "heavy": 15, "superheavy": 30}
UNARMED = "Unarmed"
# The rulebook gives melee no reach. This one applies to typed distances; on a map, melee reaches neighbouring cells.
MELEE_REACH: dict[Units, int] = {"feet": 6, "metres": 2}


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    weight: Weight = "basic"
    form: Literal["melee", "ranged", "other melee", "other ranged"] = Field(
        "melee", description="“Other” is any attack that is not a weapon of the table."
    )
    stat: StatName = "Combat"
    pool: Pool = "body"
    effective: int | None = Field(
        None, title=_("Effective range"), ge=0, le=10**9, description="In the campaign's unit. Null is as listed."
    )
    maximum: int | None = Field(None, title=_("Maximum range"), ge=0, le=10**9)

    @property
    def ranged(self) -> bool:
        return self.form.endswith("ranged")

    @property
    def wielded(self) -> bool:
        return not self.form.startswith("other")

    @property
    def damage(self) -> tuple[int, int]:
        """The die's sides, and the flat bonus."""
        return DAMAGE[self.weight] if self.wielded else (10, OTHER_ATTACKS[self.weight])

    def ranges(self, name: str, units: Units) -> tuple[int | None, int | None]:
        """The effective and maximum range: the weapon's own, or else those listed for its name."""
        listed = WEAPONS.get(name)
        effective = listed.effective[units] if listed and listed.effective else None
        maximum = listed.maximum[units] if listed and listed.maximum else None
        return (
            effective if self.effective is None else self.effective,
            maximum if self.maximum is None else self.maximum,
        )

    def range_at(self, gap: Gap, name: str, units: Units) -> Literal["effective", "far", "beyond"]:
        effective, maximum = self.ranges(name, units)
        if gap.adjacent:
            return "effective"
        if not self.ranged:
            usual = MELEE_REACH[units] if gap.adjacent is None else 0
            return "effective" if gap.distance <= max(usual, maximum or 0) else "beyond"
        if maximum is not None and gap.distance > maximum:
            return "beyond"
        return "far" if effective is not None and gap.distance > effective else "effective"


def listed(name: str, **parts: object) -> Weapon:
    """The listed weapon with this name, or else a basic melee weapon, with `parts` changed."""
    row = WEAPONS.get(name)
    usual = {"weight": row.weight, "form": "ranged" if row.ranged else "melee"} if row else {}
    return Weapon.model_validate(usual | parts)
