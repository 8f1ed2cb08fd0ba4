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


def _encoder(spell_tables: bool) -> Callable[[Any], Any]:
    """Dispatches on the exact type, since results hold many small values."""

    def plan(cls: Any) -> Callable[[Any], Any]:
        if issubclass(cls, Rational) and not hasattr(cls, "dtype"):
            return spell
        if not hasattr(cls, "__dataclass_fields__"):
            raise TypeError(f"a result cannot hold a {cls.__name__}")
        head = {key: getattr(cls, key) for key in ("format", "kind") if hasattr(cls, "format")}
        stored = _stored(cls)
        return lambda value: head | {key: ways[type(part := getattr(value, name))](part) for name, key in stored}

    ways = _Ways(plan)
    ways[Matrix] = (lambda table: list(table.spelled_rows())) if spell_tables else _itself
    ways[tuple] = lambda items: list(items) if _all_text(items) else [ways[type(item)](item) for item in items]
    ways[dict] = lambda items: {key: ways[type(item)](item) for key, item in items.items()}
    return lambda value: ways[type(value)](value)


_ENCODERS = _encoder(False), _encoder(True)


def encode(value: Any, *, spell_tables: bool = False) -> Any:
    """The JSON form. A `Matrix` stays as it is unless `spell_tables`, since its text can be very large."""
    return _ENCODERS[spell_tables](value)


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


@cache
def _copier(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def plan(cls: Any) -> Callable[[Any], Any]:
        if not hasattr(cls, "__dataclass_fields__"):
            return convert
        names = [name for name, _ in _stored(cls)]

        def copy(value: Any) -> Any:
            twin: Any = object.__new__(cls)
            twin.__dict__.update(parts := value.__dict__)
            twin.__dict__.update({name: ways[type(parts[name])](parts[name]) for name in names})
            return twin

        return copy

    ways = _Ways(plan)
    ways[Matrix] = _itself
    ways[tuple] = lambda items: items if _all_text(items) else tuple([ways[type(item)](item) for item in items])
    ways[dict] = lambda items: {key: ways[type(item)](item) for key, item in items.items()}
    return lambda value: ways[type(value)](value)


def with_numbers(value: T, convert: Callable[[Any], Any]) -> T:
    """A copy in which `convert` has replaced every exact number outside a `Matrix`."""
    copied: T = _copier(convert)(value)
    return copied
