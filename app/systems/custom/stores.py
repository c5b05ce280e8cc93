"""A store is one of a sheet's mappings from a field's id to its value."""

from app.systems.custom.definition import (
    BoxesField,
    ChoiceField,
    DiceField,
    FormulaField,
    ListField,
    MeterField,
    NumberField,
    TextField,
)

STORES: dict[str, tuple[type, ...]] = {
    "numbers": (NumberField,),
    "overrides": (FormulaField, MeterField),
    "lost": (MeterField,),
    "ticked": (BoxesField,),
    "picked": (ChoiceField,),
    "texts": (TextField,),
    "dice": (DiceField,),
    "rows": (ListField,),
}
"""By its name on the sheet, the kinds of field whose values a store holds."""


def stores_of(field: object) -> list[str]:
    return [store for store, kinds in STORES.items() if isinstance(field, kinds)]
