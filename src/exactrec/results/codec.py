"""Results to and from their JSON form, led by the fields and type hints of the dataclasses."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from numbers import Rational
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from exactrec.matrix import Matrix
from exactrec.rational import spell, unspell

T = TypeVar("T")
_ATOMS = frozenset({str, int, bool, NoneType})


@cache
def _stored(cls: Any) -> tuple[tuple[str, str], ...]:
    """Each stored field with its JSON name, which lacks the underscore that escapes a keyword."""
    return tuple((each.name, each.name.rstrip("_")) for each in fields(cls) if each.metadata.get("stored", True))


def _all_text(values: tuple[Any, ...]) -> bool:
    return bool(values) and type(values[0]) is str


def encode(value: Any, *, spell_tables: bool = False) -> Any:
    """The JSON form. A `Matrix` stays as it is unless `spell_tables`, since its text can be very large."""
    cls: Any = type(value)
    if cls in _ATOMS:
        return value
    if cls is Fraction:
        return spell(value)
    if cls is tuple:
        return list(value) if _all_text(value) else [encode(item, spell_tables=spell_tables) for item in value]
    if cls is Matrix:
        return list(value.spelled_rows()) if spell_tables else value
    if cls is dict:
        return {key: encode(item, spell_tables=spell_tables) for key, item in value.items()}
    if isinstance(value, Rational) and not hasattr(value, "dtype"):
        return spell(value)
    if not is_dataclass(value):
        raise TypeError(f"a result cannot hold a {cls.__name__}")
    head = {"format": cls.format, "kind": cls.kind} if hasattr(cls, "format") else {}
    return head | {key: encode(getattr(value, name), spell_tables=spell_tables) for name, key in _stored(cls)}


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
    if (hint in _ATOMS and type(value) is hint) or (origin is Literal and value in arguments):
        return value
    if hint is Fraction and type(value) is str:
        return unspell(value)
    if hint is Matrix and type(value) in (Matrix, list):
        return value if type(value) is Matrix else Matrix.of(map(unspell, row) for row in value)
    if origin is tuple and type(value) is list:
        if arguments[-1] is Ellipsis:
            return tuple(decode(arguments[0], item) for item in value)
        if len(arguments) == len(value):
            return tuple(map(decode, arguments, value))
    if origin is Mapping and type(value) is dict:
        return {key: decode(arguments[1], item) for key, item in value.items()}
    if isinstance(hint, type) and is_dataclass(hint) and type(value) is dict:
        hints = _hints(hint)
        return hint(**{name: decode(hints[name], value[key]) for name, key in _stored(hint) if key in value})
    raise TypeError(f"found a {type(value).__name__} where {getattr(hint, '__name__', hint)} belongs")


def with_numbers(value: T, convert: Callable[[Any], Any]) -> T:
    """A copy in which `convert` has replaced every exact number outside a `Matrix`."""

    def copy(item: Any) -> Any:
        cls = type(item)
        if cls in _ATOMS or cls is Matrix:
            return item
        if cls is tuple:
            return item if _all_text(item) else tuple([copy(part) for part in item])
        if cls is dict:
            return {key: copy(part) for key, part in item.items()}
        if cls is Fraction or not is_dataclass(cls):
            return convert(item)
        twin = object.__new__(cls)
        vars(twin).update(vars(item), **{name: copy(getattr(item, name)) for name, _ in _stored(cls)})
        return twin

    copied: T = copy(value)
    return copied
