"""Records to plain values and back, and the checking of their fields' bounds."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, reduce
from itertools import compress
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, NotRequired, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict, is_typeddict

from app.engine.limits import Limits
from app.engine.records import Option, Record
from app.rules import Refusal, Sheet, System, explain

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_BOUNDS = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=100, revalidate_instances="always")
_INT32 = AfterValidator(TypeAdapter[object](Annotated[int, Field(ge=-(2**31), lt=2**31)] | None).validate_python)


class FieldSpec(NamedTuple):
    hint: Any
    required: bool


def per_type(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """`functools.cache` for a function of a type, which mypy does not take to be hashable."""
    return cache(function)


@per_type
def field_specs(kind: Any) -> dict[str, FieldSpec]:
    """The fields of a dataclass, by name."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        each.name: FieldSpec(hints[each.name], each.default is MISSING and each.default_factory is MISSING)
        for each in fields(kind)
        if each.init
    }


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)


def is_optional(hint: Any) -> bool:
    return is_optional(get_args(hint)[0]) if get_origin(hint) is Annotated else NoneType in get_args(hint)


def unwrap(hint: Any) -> tuple[Any, list[Any]]:
    """The type under any `Annotated` and `| None`, and the annotations."""
    if get_origin(hint) is Annotated:
        inner, annotations = unwrap(get_args(hint)[0])
        return inner, [*annotations, *get_args(hint)[1:]]
    return unwrap(get_args(hint)[0]) if is_union(hint) else (hint, [])


@per_type
def exported_fields(kind: Any) -> frozenset[str]:
    return frozenset(
        name for name, spec in field_specs(kind).items() if Option.NOT_EXPORTED not in unwrap(spec.hint)[1]
    )


@per_type
def sheet_fields(kind: Any) -> list[str]:
    return [name for name, spec in field_specs(kind).items() if spec.hint is Sheet]


def fields_of(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_specs(type(record))}


def changed_fields(before: Record, after: Record) -> list[str]:
    """The names of the fields that do not hold the very same object. They may still be equal."""
    values = _getter(type(before))
    return list(compress(field_specs(type(before)), map(operator.is_not, values(before), values(after))))


def build(kind: type[R], values: Mapping[Any, Any], system: System) -> R:
    """A record from values that this server stored. Bounds are not checked: they may have been wider then."""
    checked = _stored_shape(kind).validate_python(values)
    checked |= {name: system.sheet.model_validate(checked[name]) for name in sheet_fields(kind)}
    return kind(**checked)


def build_imported(kind: type[R], given: Mapping[str, Any], system: System, limits: Limits, **own: Any) -> R:
    """A record from a file. `own` are values for fields that are not exported."""
    plain: type = kind
    given = {name: value for name, value in given.items() if name not in kind.retired_fields}
    try:
        values = _bounded_shape(plain, whole=True).validate_python(given, context=limits)
        values |= {name: system.sheet.model_validate(values[name]) for name in sheet_fields(kind)}
    except ValidationError as error:
        raise Refusal(explain(error.errors())) from error
    blanks = {name: "" for name, spec in field_specs(kind).items() if spec.required}
    return kind(**blanks | values | own)


def check_bounds(before: Record | None, after: Record, limits: Limits) -> None:
    """Refuse a change that an import would refuse."""
    kind: type = type(after)
    names = exported_fields(kind)
    changed = {
        name: getattr(after, name) for name in (names.intersection(changed_fields(before, after)) if before else names)
    }
    try:
        _bounded_shape(kind, whole=False).validate_python(changed, context=limits)
    except ValidationError as error:
        raise Refusal(explain(error.errors())) from error


@per_type
def _getter(kind: Any) -> Callable[[Record], tuple[Any, ...]]:
    return operator.attrgetter(*field_specs(kind))


@cache
def _bounded_shape(kind: Any, whole: bool) -> TypeAdapter[dict[str, Any]]:
    hints = {}
    for name, (hint, required) in field_specs(kind).items():
        if name in exported_fields(kind):
            plain, annotations = unwrap(hint)
            is_int32 = plain is int and Option.BIG_INTEGER not in annotations
            bounded: Any = Annotated[hint, _INT32] if is_int32 else Any if hint is Sheet else hint
            hints[name] = bounded if whole and required else NotRequired[bounded]
    return TypeAdapter(with_config(_BOUNDS)(_typed_dict(kind.__name__, hints)))


@per_type
def _stored_shape(kind: Any) -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(_unbounded_fields(kind))


def _unbounded_fields(kind: Any) -> Any:
    hints = {
        name: _unbounded(hint) if required else NotRequired[_unbounded(hint)]
        for name, (hint, required) in field_specs(kind).items()
    }
    return _typed_dict(kind.__name__, hints)


def _unbounded(hint: Any) -> Any:
    """The same type without its annotations, at any depth."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _unbounded(arguments[0])
    if hint is Sheet or is_typeddict(hint):
        return Any
    if isinstance(hint, type) and is_dataclass(hint):
        return Annotated[_unbounded_fields(hint), AfterValidator(lambda values: hint(**values))]
    if is_union(hint):
        return reduce(operator.or_, map(_unbounded, arguments))
    return origin[tuple(map(_unbounded, arguments))] if origin in (tuple, list, dict, Mapping) else hint


_typed_dict: Any = TypedDict
