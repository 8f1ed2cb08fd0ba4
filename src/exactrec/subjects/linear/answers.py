"""Reading a student's weights and steps, into the shape and order of the key's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sympy import Rational

from exactrec.classroom import responses
from exactrec.classroom.markup import tidy
from exactrec.classroom.responses import NUMBER, Entry, numbers
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, to_places
from exactrec.exact.weights import Weights, flat, rows_of, shaped_like
from exactrec.subjects.linear.options import Bias

_BIAS = re.compile(r"b|w?bias|wb|intercept|смещение|バイアス")
_WEIGHT = re.compile(
    r"(?:[wωθ]|a(?=\d)|theta|omega|weights?|coef|slope|веса?|重み)(\d{0,6})"
)
_INPUT = re.compile(r"[xх]\d*|input|pattern|образ")
_BOUNDARY = re.compile(r"(?i)(?:boundary|граница|識別境界) ?:.*")
_CLASS = re.compile(r"(?i)(?:\bclass|\bкласс|クラス) ?\(?([^:=()\n]{1,80}?)\)? ?:")
# A row of the key's table begins with its numbers, and ends with any new weights.
_TABLE_ROW = re.compile(r"(?m)^\d+ \d+ .*\(.*")
_NEW_WEIGHTS = re.compile(r"(?:\([-\d.,/ ]++\)[; ]*+)++")
# A number with its name after it, as in "0.7 (bias)".
_NAMED_AFTER = re.compile(rf"(?<![\d.])({NUMBER}(?:,\d++)?) ?\(([^\W\d]\w{{0,12}})\)")
# A score written out, as in "g(x) = 0.7 - 2.5x", and one of its terms.
_SCORE = re.compile(r"[gfyhd](?:\([x\d, ]*\))? ?= ?([-+\d./*·x ]*x[-+\d./*·x ]*)")
_TERM = re.compile(rf"([+-]?)({NUMBER})?[*·]?(x\d{{0,6}})?")

# Weights by their numbers. None is the weight that was called the bias.
_Named = dict[int | None, Rational]


@dataclass(frozen=True, kw_only=True)
class WeightForm:
    """What reading a student's weights needs to know of their key."""

    start: Weights
    end: Weights
    classes: tuple[str, ...]  # Whose each vector is, if there are several.
    bias: Bias
    plain_bias: bool  # Whether the bias is just the constant term of the score.
    # Under the noise of floats, these weights and the last ones are known again.
    path: tuple[Weights, ...] = ()
    # So is any multiple of this, if every weight of every run is one.
    unit: Rational | None = None

    @property
    def several(self) -> bool:
        return len(rows_of(self.start)) > 1

    @property
    def width(self) -> int:
        return len(rows_of(self.start)[0])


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
    """The number in the name of a weight, such as w2."""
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


def _vectors(text: str, form: WeightForm) -> Iterator[tuple[str, Vector]]:
    """Each whole vector in the text with its name, be it listed or given by parts."""
    width, bias = form.width, form.bias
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


def _named_terms(score: str) -> str:
    """The terms of a score as named weights. If one is no term, the text is empty."""
    named = []
    for term in filter(None, re.split(r"(?=[+-])", score.replace(" ", ""))):
        parts = _TERM.fullmatch(term)
        if not parts or not (parts[2] or parts[3]):
            return ""
        name = f"w{parts[3][1:] or 1}" if parts[3] else "b"
        named.append(f"{name} = {parts[1]}{parts[2] or 1}")
    return ", ".join(named)


def _names_first(text: str, form: WeightForm) -> str:
    """An answer in which each weight follows its name, and not its number in a list."""
    score = _SCORE.fullmatch(text)
    if score and form.plain_bias:
        return _named_terms(score[1]) or text
    names_after = [name.casefold() for _, name in _NAMED_AFTER.findall(text)]
    if "=" not in text and any(map(_BIAS.fullmatch, names_after)):
        return _NAMED_AFTER.sub(r"\2 = \1", text)
    if re.match(r"1[.)] \S+\n2[.)] ", text):
        return responses.unnumbered(text).strip()
    return text


def _one_vector(text: str, form: WeightForm) -> Vector:
    """The vector of an answer, which may repeat it and may mention the start."""
    text, width = _names_first(text, form), form.width
    if re.fullmatch(r"[-+\d\s.,;/]+", text):
        return numbers(text.rstrip("."), width)
    found = {vector for _, vector in _vectors(text, form)}
    if len(found) > 1:
        found.discard(form.start)
    if len(found) != 1:
        cause = "more than one answer" if found else f"no list of {width} numbers"
        raise InputError(f"{quoted(text)} has {cause}")
    return found.pop()


def _class_vectors(text: str, form: WeightForm) -> list[Vector]:
    """A vector for each class: by its label if each has one, else as they come."""
    labels = [tidy(label).casefold() for label in form.classes]
    _, *parts = _CLASS.split(text)
    if parts:
        found = [
            (f"w{label.casefold()}", _one_vector(part.strip(), form))
            for label, part in zip(parts[::2], parts[1::2], strict=True)
        ]
    else:
        found = list(_vectors(text, form))
    if len(found) != len(labels):
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the "
            f"{len(labels)} classes"
        )
    names = [f"w{label}" for label in labels]
    if sorted(names) == sorted(name for name, _ in found):
        return [dict(found)[name] for name in names]
    return [vector for _, vector in sorted(found, key=lambda f: _index(f[0]) or 0)]


def _is_printed(typed: Vector, exact: Vector, noise: Rational) -> bool:
    """Whether a vector is what a program prints for an exact one.

    Two numbers that both end within six places must be equal, since a student can
    write either of them exactly.
    """
    if all(10**5 % value.q == 0 for value in typed):
        return False
    for value, weight in zip(typed, exact, strict=True):
        both_short = 10**6 % value.q == 10**6 % weight.q == 0
        if abs(value - weight) > (0 if both_short else noise):
            return False
    return True


def _denoised(vectors: list[Vector], form: WeightForm) -> list[Vector]:
    """The vectors without the noise of floats, which lies just beside a true value."""
    scale = max(map(abs, flat(form.start) + flat(form.end))) or Rational(1)
    noise, unit = responses.SINGLE_NOISE * scale, form.unit
    known = [row for weights in (form.end, *form.path) for row in rows_of(weights)]

    def meant(vector: Vector) -> Vector:
        for row in known:
            if len(row) == len(vector) and _is_printed(vector, row, noise):
                return row
        # Multiples of a unit can be told apart only if the unit outweighs the noise.
        if unit is None or unit <= 2 * noise:
            return vector
        return responses.denoised(
            vector, lambda w: to_places(w / unit, 0) * unit, scale
        )

    return list(map(meant, vectors))


def _settled(text: str, form: WeightForm) -> Weights:
    """Read whole numbers that commas join, of which there is one too many.

    The last may be the count of updates, or one comma may be a decimal comma.
    """
    right = flat(form.end)
    if numbers(text)[:-1] == right or numbers(text, len(right)) == right:
        return form.end
    raise InputError(
        f"{quoted(text)} may end in a count of updates or have a decimal comma, and "
        "is not the key's answer in either reading"
    )


def read_weights(text: str, form: WeightForm) -> Weights:
    """The last weights: one vector, or one for each class."""
    gaps, size, width = responses.gaps(text), len(flat(form.start)), form.width
    if re.fullmatch(rf"(?:-?\d+,){{{size}}}\d+", text):
        return _settled(text, form)
    # Our question in an LMS asks for the weights, and then for the number of updates.
    counted = len(gaps) == size + 1 and tidy(gaps[-1]).strip("-").isdigit()
    if counted or (gaps and ":" in text and len(gaps) in (size, size + 1)):
        values = tuple(numbers(tidy(gap), 1)[0] for gap in gaps[:size])
        vectors = [values[at : at + width] for at in range(0, size, width)]
    else:
        text = _BOUNDARY.sub("", tidy(text)).strip()
        several = form.several
        vectors = _class_vectors(text, form) if several else [_one_vector(text, form)]
    return shaped_like(form.start, _denoised(vectors, form))


def _new_weights(row: re.Match[str]) -> str:
    """The weights with which a row pasted from the key's table ends, if any."""
    line = row[0].rstrip()
    last = [found for found in _NEW_WEIGHTS.finditer(line) if found.end() == len(line)]
    return last[0][0] if last else ""


def read_steps(text: str, form: WeightForm) -> tuple[Weights, ...]:
    """The weights after each update."""
    size = len(rows_of(form.start))
    listed = responses.unnumbered(_TABLE_ROW.sub(_new_weights, tidy(text)))
    listed = responses.without_counter(listed, size * form.width)
    vectors = _denoised([vector for _, vector in _vectors(listed, form)], form)
    if not vectors:
        raise InputError(f"{quoted(text)} lists no weights")
    if len(vectors) % size:
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the {size} classes "
            "at each step"
        )
    steps = [vectors[first : first + size] for first in range(0, len(vectors), size)]
    return tuple(shaped_like(form.start, step) for step in steps)
