"""Results to and from their JSON form, led by the fields and type hints of the dataclasses."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, partial
from numbers import Rational
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from exactrec.matrix import Matrix
from exactrec.rational import exact, spell, unspell
from exactrec.results.deferred import Deferred

T = TypeVar("T")
_ATOMS = frozenset({str, int, bool, NoneType})


@cache
def _stored(cls: Any) -> tuple[tuple[str, str], ...]:
    """Each stored field with its JSON name, which lacks the underscore that escapes a keyword."""
    return tuple(
        (each.name, each.name.rstrip("_"))
        for each in fields(cls)
        if each.metadata.get("stored", True)
    )


def _itself(value: Any) -> Any:
    return value


class _Ways(dict[Any, Callable[[Any], Any]]):
    """What to do with a value of each type. `plan` is asked about a type that is new."""

    def __init__(self, plan: Callable[[Any], Callable[[Any], Any]]) -> None:
        super().__init__(dict.fromkeys(_ATOMS, _itself))
        self._plan = plan

    def __missing__(self, cls: Any) -> Callable[[Any], Any]:
        return self.setdefault(cls, self._plan(cls))


def _all_text(values: tuple[Any, ...]) -> bool:
    return bool(values) and type(values[0]) is str


def _encoder(
    *, spell_tables: bool = False, spell_rest: bool = True
) -> Callable[[Any], Any]:
    """Dispatches on the exact type, since results hold many small values."""
    plain = _ATOMS if spell_rest else _ATOMS | {Fraction}

    def plan(cls: Any) -> Callable[[Any], Any]:
        if issubclass(cls, Rational) and not hasattr(cls, "dtype"):
            return spell if spell_rest else exact
        if not hasattr(cls, "__dataclass_fields__"):
            raise TypeError(f"a result cannot hold a {cls.__name__}")
        head = {
            key: getattr(cls, key)
            for key in ("format", "kind")
            if hasattr(cls, "format")
        }
        stored = _stored(cls)
        sparse = [part.name for part in fields(cls) if part.metadata.get("sparse")]

        def record(value: Any) -> dict[str, Any]:
            made, parts = head.copy(), value.__dict__
            for name, key in stored:
                made[key] = (
                    part
                    if type(part := parts[name]) in plain
                    else ways[type(part)](part)
                )
            for name in sparse:
                if made[name] is None:
                    del made[name]
            return made

        return record

    def listed(items: tuple[Any, ...]) -> list[Any]:
        if _all_text(items) or plain.issuperset(map(type, items)):
            return list(items)
        return [ways[type(item)](item) for item in items]

    def mapped(items: dict[str, Any]) -> dict[str, Any]:
        if plain.issuperset(map(type, items.values())):
            return items.copy()
        return {key: ways[type(item)](item) for key, item in items.items()}

    def encoded(value: Any) -> Any:
        return ways[type(value)](value)

    ways = _Ways(plan)
    ways[Matrix] = (
        (lambda table: list(table.spelled_rows())) if spell_tables else _itself
    )
    ways[Deferred] = lambda field: (
        encoded(field.build()) if spell_rest or field.form is None else field.form
    )
    ways[tuple], ways[dict] = listed, mapped
    return encoded


_ENCODERS = _encoder(), _encoder(spell_tables=True)


def encode(value: Any, *, spell_tables: bool = False) -> Any:
    """The JSON form. A `Matrix` stays as it is unless `spell_tables`, since its text can be very large."""
    return _ENCODERS[spell_tables](value)


unspelled = _encoder(spell_rest=False)
"""The JSON form for the checker, in which no number is spelled only to be read again."""


_hints = cache(get_type_hints)


def decode(hint: Any, value: Any) -> Any:
    """Build a value of the type `hint` from its JSON form. Raises `TypeError` where the form does not fit."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        for choice in arguments[:-1]:
            try:
                return decode(choice, value)
            except TypeError:
                continue
        return decode(arguments[-1], value)
    if (hint in _ATOMS and type(value) is hint) or (
        origin is Literal and value in arguments
    ):
        return value
    if hint is Fraction and type(value) is str:
        return unspell(value)
    if hint is Matrix and type(value) in (Matrix, list):
        return (
            value
            if type(value) is Matrix
            else Matrix.of(map(unspell, row) for row in value)
        )
    if origin is tuple and type(value) is list:
        if arguments[-1] is Ellipsis:
            return tuple(decode(arguments[0], item) for item in value)
        if len(arguments) == len(value):
            return tuple(map(decode, arguments, value))
    if origin is Mapping and type(value) is dict:
        return {key: decode(arguments[1], item) for key, item in value.items()}
    if isinstance(hint, type) and is_dataclass(hint) and type(value) is dict:
        hints = _hints(hint)
        return hint(
            **{
                name: decode(hints[name], value[key])
                for name, key in _stored(hint)
                if key in value
            }
        )
    raise TypeError(
        f"found a {type(value).__name__} where {getattr(hint, '__name__', hint)} belongs"
    )


@cache
def _copier(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def plan(cls: Any) -> Callable[[Any], Any]:
        if not hasattr(cls, "__dataclass_fields__"):
            return convert
        later = [
            name
            for name, _ in _stored(cls)
            if isinstance(getattr(cls, name, None), property)
        ]
        names = [name for name, _ in _stored(cls) if name not in later]

        def copy(value: Any) -> Any:
            twin: Any = object.__new__(cls)
            twin.__dict__.update(parts := value.__dict__)
            twin.__dict__.update(
                {name: ways[type(parts[name])](parts[name]) for name in names}
            )
            for name in later:
                form = parts[name].form if type(parts[name]) is Deferred else None
                twin.__dict__[name] = Deferred(
                    partial(with_numbers, parts[name], convert), form
                )
            return twin

        return copy

    def numbers(items: tuple[Any, ...]) -> tuple[Any, ...]:
        if _all_text(items) or _ATOMS.issuperset(map(type, items)):
            return items
        return tuple([ways[type(item)](item) for item in items])

    ways = _Ways(plan)
    ways[Matrix] = _itself
    ways[Deferred] = lambda field: with_numbers(field.build(), convert)
    ways[tuple] = numbers
    ways[dict] = lambda items: {
        key: ways[type(item)](item) for key, item in items.items()
    }
    return lambda value: ways[type(value)](value)


def with_numbers(value: T, convert: Callable[[Any], Any]) -> T:
    """A copy in which `convert` has replaced every exact number outside a `Matrix`."""
    copied: T = _copier(convert)(value)
    return copied
