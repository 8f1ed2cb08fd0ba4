"""A result as a *record*: plain lists and dictionaries with the fields of its JSON.

One walk over the dataclasses makes both the record that is checked and the record
that is saved. They differ only in how a number and a table are written.
"""

import gc
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from sympy import Rational

from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import spell, unspell

Record = dict[str, Any]

# Marks a field that a record lacks while it is None, as older files lack it.
SPARSE = {"sparse": True}

_PLAIN = frozenset({str, int, bool, NoneType})
_OPEN_LEVELS = 3  # The levels of a JSON file that are spread over lines.


@cache
def _stored(cls: type) -> dict[str, str]:
    """Each field's name in JSON. `pass_` loses the underscore that Python needs."""
    stored = [entry.name for entry in fields(cls) if entry.compare]
    return {name: name.rstrip("_") for name in stored}


@cache
def _sparse(cls: type) -> set[str]:
    return {entry.name for entry in fields(cls) if "sparse" in entry.metadata}


def _walk(
    value: Any, number: Callable[[Rational], Any], table: Callable[[Matrix], Any]
) -> Any:
    """Copy a value into plain data. Anything inexact, such as a float, is refused."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Rational):
        return number(value)
    if isinstance(value, Matrix):
        return table(value)
    if isinstance(value, tuple):
        if _PLAIN.issuperset(map(type, value)):
            return list(value)
        return [_walk(item, number, table) for item in value]
    if isinstance(value, dict):
        return {key: _walk(item, number, table) for key, item in value.items()}
    if not is_dataclass(value):
        raise TypeError(f"a result cannot hold a {type(value).__name__}")
    cls: Any = type(value)
    record = {"format": cls.format, "kind": cls.kind} if hasattr(cls, "kind") else {}
    for name, key in _stored(cls).items():
        part = getattr(value, name)
        if part is not None or name not in _sparse(cls):
            record[key] = _walk(part, number, table)
    return record


def _as_lists(table: Matrix) -> tuple[list[list[int]], list[int]]:
    """A table's numerators and denominators."""
    # The garbage collector would search the rows again and again while they are made.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return table.numerators.tolist(), table.denominators.tolist()
    finally:
        if collecting:
            gc.enable()


def _as_bytes(table: Matrix) -> tuple[Any, list[int]]:
    """The same with the numerators end to end as 64-bit integers, if they are such."""
    if table.numerators.dtype != "int64":
        return _as_lists(table)
    return table.numerators.tobytes(), table.denominators.tolist()


def for_checker(result: Any) -> Record:
    """The record with Python's own fractions and integers, which need no parsing.

    A class whose checker can read a table as bytes sets `packed`.
    """
    table = _as_bytes if getattr(result, "packed", False) else _as_lists
    record: Record = _walk(result, lambda value: Fraction(value.p, value.q), table)
    return record


def for_json(result: Any) -> Record:
    """The record with each exact number as a string, such as "21/10"."""
    record: Record = _walk(result, spell, lambda table: list(table.spelled_rows()))
    return record


# It writes ASCII alone, which survives any console and any redirection.
_on_one_line = json.JSONEncoder(default=lambda table: list(table.spelled_rows())).encode


def _lines(value: Any, depth: int) -> Iterator[str]:
    """JSON with a line for each outer field, and for each row of a table."""
    indent = "\n" + "  " * depth
    shallow = depth < _OPEN_LEVELS
    nested = isinstance(value, list) and value and isinstance(value[0], dict | list)
    if isinstance(value, dict) and value and shallow:
        for place, (key, item) in enumerate(value.items()):
            yield f"{',' if place else '{'}{indent}  {_on_one_line(key)}: "
            yield from _lines(item, depth + 1)
        yield indent + "}"
    elif isinstance(value, Matrix) or (nested and shallow):
        rows = value.spelled_rows() if isinstance(value, Matrix) else value
        for place, row in enumerate(rows):
            yield f"{',' if place else '['}{indent}  {_on_one_line(row)}"
        yield indent + "]"
    else:
        yield _on_one_line(value)


def json_text(result: Any, **further: Any) -> Iterator[str]:
    """The JSON in pieces, so that a large table is never spelled all at once."""
    yield from _lines(_walk(result, spell, lambda table: table) | further, 0)
    yield "\n"


_field_types = cache(get_type_hints)


def decode(hint: Any, value: Any) -> Any:
    """Build a value of the type `hint` from JSON, or raise `TypeError`.

    A base class that stands for any subject's own class, as `Result` does, has a
    method `class_for(record)` that picks the class.
    """
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        for part in parts[:-1]:
            try:
                return decode(part, value)
            except TypeError:
                continue
        return decode(parts[-1], value)
    if type(value) in _PLAIN and type(value) is hint:
        return value
    if origin is Literal and value in parts:
        return value
    if hint is Rational and isinstance(value, str):
        return unspell(value)
    if hint is Matrix and isinstance(value, list):
        return Matrix.of(map(unspell, row) for row in value)
    if origin is tuple and isinstance(value, list):
        hints = [parts[0]] * len(value) if parts[-1] is Ellipsis else parts
        if len(hints) == len(value):
            return tuple(map(decode, hints, value))
    if origin is Mapping and isinstance(value, dict):
        return {key: decode(parts[1], item) for key, item in value.items()}
    if is_dataclass(hint) and isinstance(value, dict):
        cls: Any = hint.class_for(value) if "class_for" in vars(hint) else hint  # type: ignore[union-attr]
        types = _field_types(cls)
        present = {name: key for name, key in _stored(cls).items() if key in value}
        return cls(
            **{name: decode(types[name], value[key]) for name, key in present.items()}
        )
    wanted = getattr(hint, "__name__", hint)
    raise TypeError(f"found a {type(value).__name__} where {wanted} belongs")
