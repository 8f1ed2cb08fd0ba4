"""Classes: which spellings are one label, and which label is the positive one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from typing import Any

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.files.cells import is_numeral, tidy
from exactrec.problems import Dataset, Note
from exactrec.rational import parse, plain, spell

_POSITIVE = (Fraction(1), "+", "true", "yes")
_WHOLE = re.compile(r"([+-]?\d+)[.,]0{1,2}|([+-]?\d+)\.0*(?:[eE]\+?0+)?")


def folded(text: str) -> str:
    """Text without regard to letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", plain(tidy(text))).casefold().split())


@lru_cache(maxsize=1_024)
def _meaning(label: str) -> Fraction | str:
    try:
        return parse(spelling(label))
    except InputError:
        return folded(label)


def spelling(value: Any) -> str:
    """A label as text. A whole number has one spelling, whether it came as 1, 1.0 or in full width.

    >>> spelling(1.0), spelling(" −1.0"), spelling("ω1"), spelling(True)
    ('1', '-1', 'ω1', 'True')
    """
    if isinstance(value, Rational) and not isinstance(value, bool):
        return spell(Fraction(int(value.numerator), int(value.denominator)))
    text = tidy(
        value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    )
    if not isinstance(value, Real) and not is_numeral(text):
        return text
    whole = _WHOLE.fullmatch(plain(text))
    return whole[1] or whole[2] if whole else plain(text)


def merged(spellings: Iterable[str]) -> tuple[dict[str, str], list[Note]]:
    """Give each label of a file the first spelling that means the same, and note where that changes it.

    Labels that differ only in case stay apart if nothing else tells two classes apart.
    """
    spelled = {label: spelling(label) for label in spellings}
    first: dict[Fraction | str, str] = {}
    same = {
        label: first.setdefault(_meaning(label), label)
        for label in dict.fromkeys(spelled.values())
    }
    if len(first) == 1 and len(same) == 2 and isinstance(next(iter(first)), str):
        return spelled, []
    changes = [f"{label} → {kept}" for label, kept in same.items() if label != kept]
    notes = [Note("labels-merged", ", ".join(changes))] if changes else []
    return {label: same[text] for label, text in spelled.items()}, notes


def limit_classes(classes: Sequence[str], advice: str) -> None:
    """Refuse more classes than the limit."""
    if len(classes) > limits.CLASSES:
        examples = ", ".join(map(quoted, classes[:3]))
        raise InputError(
            f"there are more than {limits.CLASSES} different labels ({examples}, …); {advice}"
        )


def positive_class(classes: Sequence[str], asked: Any = None) -> str | None:
    """The class asked for. Else, of two classes, `1`, `+1`, `+`, `true` or `yes`, or failing those the first.

    >>> positive_class(["no", "Yes"]), positive_class(["b", "a"]), positive_class(["a", "b", "c"])
    ('Yes', 'b', None)
    """
    meanings = {_meaning(label): label for label in reversed(classes)}
    if asked is not None:
        name = spelling(asked)
        return name if name in classes else meanings.get(_meaning(name), name)
    if len(classes) != 2:
        return None
    return next((meanings[each] for each in _POSITIVE if each in meanings), classes[0])


def respelled(data: Dataset, classes: Sequence[str]) -> Dataset:
    """New rows whose labels are spelled as a model's classes are, where they mean the same."""
    known = {_meaning(label): label for label in reversed(classes)}
    names = {
        label: label if label in classes else known.get(_meaning(label), label)
        for label in data.classes
    }
    return replace(
        data, labels=tuple(map(names.__getitem__, data.labels)), positive=None
    )
