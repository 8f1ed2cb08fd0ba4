"""Reading a student's weights and steps, into the shape and order of the key's."""

import re
from collections.abc import Iterator
from math import lcm

from sympy import Rational

from exactrec.classroom import responses
from exactrec.classroom.markup import tidy
from exactrec.classroom.responses import Entry, numbers
from exactrec.classroom.weights import shape_of, shaped
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, to_places
from exactrec.exact.weights import Weights, flat, rows_of
from exactrec.files.text import naming
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training

_BIAS = re.compile(r"b|w?bias|wb|intercept|смещение|バイアス")
_WEIGHT = re.compile(r"(?:[wωθ]|theta|omega|weights?|coef|веса?|重み)(\d{0,6})")
_INPUT = re.compile(r"[xх]\d*|input|pattern|образ")
_BOUNDARY = re.compile(r"(?i)(?:boundary|граница|識別境界) ?:.*")
_CLASS = re.compile(r"(?i)(?:\bclass|\bкласс|クラス) ?\(?([^:=()\n]{1,80}?)\)? ?:")
# A row of the key's table begins with its numbers, and ends with any new weights.
_TABLE_ROW = re.compile(r"(?m)^\d+ \d+ .*\(.*")
_NEW_WEIGHTS = re.compile(r"(?:\([-\d.,/ ]++\)[; ]*+)++")

_Named = dict[int | None, Rational]
"""Weights by their numbers. None is the weight that was called the bias."""


def _in_order(named: _Named, bias: str) -> Vector:
    """The weights in the key's order. As in the key, w0 is the bias wherever it is."""
    indices = sorted(index for index in named if index is not None)
    first = min(indices, default=0)
    if first > 1 or indices != list(range(first, first + len(indices))):
        raise InputError("the weights are not numbered in a row from 0 or 1")
    values = [named[index] for index in indices]
    if None in named and bias == "none":
        raise InputError("a bias is given, but this rule has none")
    if None in named:
        values.insert(0, named[None])
    if bias == "last" and (None in named or first == 0):
        values.append(values.pop(0))
    return tuple(values)


def _index(name: str) -> int | None:
    found = _WEIGHT.fullmatch(name)
    return int(found[1]) if found and found[1] else None


def _reordered(vector: Vector, names: tuple[str, ...], bias: str) -> Vector:
    """A vector in the key's order, if names such as `(w1, w0) =` give it another."""
    indices = [_index(name) for name in names if not _BIAS.fullmatch(name)]
    places = [at for at, name in enumerate(names) if _BIAS.fullmatch(name)]
    if len(names) < 2 or (None in indices and not places):
        return vector
    if None in indices:  # (w, b)
        indices = list(range(1, len(vector)))
    if places:
        indices.insert(len(indices) if places[0] == len(names) - 1 else places[0], None)
    if not len(set(indices)) == len(indices) == len(vector):
        raise InputError(f"{quoted(', '.join(names))} does not name each weight once")
    return _in_order(dict(zip(indices, vector, strict=True)), bias)


def _part(entry: Entry, width: int, bias_apart: bool) -> _Named:
    """The weights that an entry gives, if it is only a part of a vector."""
    if entry.single and _BIAS.fullmatch(entry.name):
        return {None: numbers(entry.text, 1)[0]}
    if entry.single and _index(entry.name) is not None and width > 1:
        return {_index(entry.name): numbers(entry.text, 1)[0]}
    if bias_apart and (entry.bracketed or _WEIGHT.fullmatch(entry.name)):
        return dict(enumerate(numbers(entry.text, width - 1), 1))
    return {}


def _vectors(text: str, key: Training) -> Iterator[tuple[str, Vector]]:
    """Each whole vector in the text with its name, be it listed or given by parts."""
    width, bias = shape_of(key.start)[1], key.conventions.bias
    entries = [e for e in responses.entries(text) if not _INPUT.fullmatch(e.name)]
    bias_apart = any(e.single and _BIAS.fullmatch(e.name) for e in entries)
    named: _Named = {}
    for entry in entries:
        part = _part(entry, width, bias_apart)
        if part.keys() & named.keys():
            break
        named |= part
        if len(named) == width:
            yield "", _in_order(named, bias)
            named = {}
        # One number by itself belongs to the prose.
        if not part and (width == 1 or re.search(r"[\s,;]", entry.text)):
            for vector in responses.vectors(entry, width):
                yield entry.name, _reordered(vector, entry.names, bias)
    if named:
        raise InputError(f"{quoted(text)} does not name each of {width} weights once")


def _one_vector(text: str, key: Training) -> Vector:
    """The vector of an answer, which may repeat it and may mention the start."""
    width = shape_of(key.start)[1]
    if re.fullmatch(r"[-+\d\s.,;/]+", text):
        return numbers(text.rstrip("."), width)
    found = {vector for _, vector in _vectors(text, key)}
    if len(found) > 1:
        found.discard(key.start)
    if len(found) != 1:
        cause = "more than one answer" if found else f"no list of {width} numbers"
        raise InputError(f"{quoted(text)} has {cause}")
    return found.pop()


def _class_vectors(text: str, key: Training) -> list[Vector]:
    """A vector for each class: by its label if each has one, else as they come."""
    labels = [tidy(label).casefold() for label in key.problem.classes]
    _, *parts = _CLASS.split(text)
    if parts:
        found = [
            (f"w{label.casefold()}", _one_vector(part.strip(), key))
            for label, part in zip(parts[::2], parts[1::2], strict=True)
        ]
    else:
        found = list(_vectors(text, key))
    if len(found) != len(labels):
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the "
            f"{len(labels)} classes"
        )
    names = [f"w{label}" for label in labels]
    if sorted(names) == sorted(name for name, _ in found):
        return [dict(found)[name] for name in names]
    return [vector for _, vector in sorted(found, key=lambda f: _index(f[0]) or 0)]


def _denoised(vectors: list[Vector], key: Training) -> list[Vector]:
    """The vectors without the noise of float32.

    Weights are the start plus whole steps, or half steps under a fault, so they are
    multiples of one unit. Noise is what lies just beside such a multiple.
    """
    patterns = Patterns(key.problem, key.conventions)
    inputs = lcm(*set(map(int, patterns.rows.denominators)))
    step = 2 * key.rate.denominator * patterns.gain.denominator * inputs
    unit = Rational(1, lcm(step, *(w.denominator for w in flat(key.start))))
    scale = max(map(abs, flat(key.start) + flat(key.weights))) or Rational(1)

    def nearest(value: Rational) -> Rational:
        # The unit may be finer than the noise, so the key's own weights come first.
        weight = min(flat(key.weights), key=lambda w: abs(w - value))
        if value % unit and abs(weight - value) <= responses.SINGLE_NOISE * scale:
            return weight
        return to_places(value / unit, 0) * unit

    return [responses.denoised(vector, nearest, scale) for vector in vectors]


def read_weights(text: str, key: Training) -> Weights:
    """The last weights: one vector or, under a multi-class rule, one for each class."""
    rows, width = shape_of(key.start)
    gaps, size = responses.gaps(text), len(flat(key.start))
    # Our question in an LMS asks for the weights, and then for the number of updates.
    counted = len(gaps) == size + 1 and tidy(gaps[-1]).strip("-").isdigit()
    if counted or (gaps and ":" in text and len(gaps) in (size, size + 1)):
        values = tuple(numbers(tidy(gap), 1)[0] for gap in gaps[:size])
        vectors = [values[at : at + width] for at in range(0, size, width)]
    else:
        text = _BOUNDARY.sub("", tidy(text)).strip()
        vectors = _class_vectors(text, key) if rows else [_one_vector(text, key)]
    return shaped(_denoised(vectors, key), rows)


def _new_weights(row: re.Match[str]) -> str:
    line = row[0].rstrip()
    last = [found for found in _NEW_WEIGHTS.finditer(line) if found.end() == len(line)]
    return last[0][0] if last else ""


def read_steps(text: str, key: Training) -> tuple[Weights, ...]:
    """The weights after each update."""
    rows, size = shape_of(key.start)[0], len(rows_of(key.start))
    listed = responses.unnumbered(_TABLE_ROW.sub(_new_weights, tidy(text)))
    vectors = _denoised([vector for _, vector in _vectors(listed, key)], key)
    if not vectors:
        raise InputError(f"{quoted(text)} lists no weights")
    if len(vectors) % size:
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the {rows} classes "
            "at each step"
        )
    firsts = range(0, len(vectors), size)
    return tuple(shaped(vectors[first : first + size], rows) for first in firsts)


def read_attempt(
    answer: str | None, steps: str | None, key: Training
) -> tuple[Weights | None, tuple[Weights, ...]]:
    """A student's last weights and steps, each if it is given."""
    with naming("answer"):
        weights = read_weights(answer, key) if answer else None
    with naming("steps"):
        return weights, read_steps(steps, key) if steps and steps != "()" else ()
