"""Classes: which spellings are one label, and which label is the positive one."""

import numbers
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import parse, plain, spell
from exactrec.exact.problems import Dataset, Note
from exactrec.files.cells import is_numeral, tidy

_POSITIVE = re.compile(
    r"\+1?|1|true|yes|pos\.?|positives?(?:[ _]\w+)?|plus|pass(?:ed)?|present|success"
    r"|да|истина|плюс|есть|полож\w*\.?(?: \w+)?|позитив\w*"
    r"|はい|真|正|正例|正クラス|陽性?|ポジティブ|プラス|.*(?:あり|有り)|有|[○◯〇⭕✓✔]"
)
_NEGATIVE = re.compile(
    r"[-—ー]|-[\d./]+|false|no|not|neg\.?|negatives?(?:[ _]\w+)?|minus|fail(?:ed|ure)?"
    r"|absent|none|others?|rest"
    r"|нет|ложь|минус|отр\.?|отриц\w*\.?(?: \w+)?|негатив\w*|другие|прочие|остальные"
    r"|いいえ|偽|否|誤|負|負例|負クラス|陰性?|ネガティブ|マイナス|.*(?:なし|無し)|無"
    r"|その他|[×✕✖✗✘❌]"
)
_PAIRS = {
    *(("y", "n"), ("t", "f"), ("p", "n"), ("o", "x"), ("д", "н"), ("on", "off")),
    ("ok", "ng"),
}
"""Labels, the positive one first, that mean yes and no only beside each other."""

_DENIAL = (
    r"(?:not?|non|un|in|im|dis|не|нет|без|[非不無未¬~!])[-_ ]?(?:an? )?{0}"
    r"|{0} ?(?:で[は]?ない|じゃない|以外)"
)
_WHOLE = re.compile(r"([+-]?\d+)[.,]0{1,2}|([+-]?\d+)\.0*(?:[eE]\+?0+)?")


def folded(text: str) -> str:
    """Text without regard to letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", plain(tidy(text))).casefold().split())


@lru_cache(maxsize=1_024)
def _meaning(label: str) -> Rational | str:
    try:
        return parse(spelling(label))
    except InputError:
        return folded(label)


def spelling(value: Any) -> str:
    """A label as text. A whole number has one spelling: 1, 1.0 and １ are 1.

    >>> spelling(1.0), spelling(" −1.0"), spelling("ω1"), spelling(True)
    ('1', '-1', 'ω1', 'True')
    """
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return spell(Rational(int(value.numerator), int(value.denominator)))
    text = tidy(
        value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    )
    if not isinstance(value, numbers.Real) and not is_numeral(text):
        return text
    whole = _WHOLE.fullmatch(plain(text))
    return whole[1] or whole[2] if whole else plain(text)


def merged(spellings: Iterable[str]) -> tuple[dict[str, str], list[Note]]:
    """Give each label the first spelling that means the same, and note the changes.

    Labels that differ only in case stay apart if nothing else tells two classes apart.
    """
    spelled = {label: spelling(label) for label in spellings}
    first: dict[Rational | str, str] = {}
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
            f"there are more than {limits.CLASSES} different labels "
            f"({examples}, …); {advice}"
        )


def _affirmation(label: str, other: str) -> tuple[bool, ...]:
    """The signs that a label is the positive one of two, the strongest first."""
    word, rival = folded(spelling(label)), folded(spelling(other))
    return (
        _meaning(label) == 1,
        bool(_POSITIVE.fullmatch(word)),
        not _NEGATIVE.fullmatch(word),
        (word, rival) in _PAIRS,
        bool(re.fullmatch(_DENIAL.format(re.escape(word)), rival)),
    )


def positive_class(classes: Sequence[str], asked: Any = None) -> str | None:
    """The class asked for. Else, of two, the one that says yes, or else the first.

    >>> positive_class(["нет", "да"]), positive_class(["non-spam", "spam"])
    ('да', 'spam')
    >>> positive_class(["b", "a"]), positive_class(["a", "b", "c"])
    ('b', None)
    """
    if asked is not None:
        meanings = {_meaning(label): label for label in reversed(classes)}
        name = spelling(asked)
        return name if name in classes else meanings.get(_meaning(name), name)
    if len(classes) != 2:
        return None
    first, second = classes
    second_wins = _affirmation(second, first) > _affirmation(first, second)
    return second if second_wins else first


def respelled(data: Dataset, classes: Sequence[str]) -> Dataset:
    """New rows whose labels are spelled as the model's classes that they mean."""
    known = {_meaning(label): label for label in reversed(classes)}
    names = {
        label: label if label in classes else known.get(_meaning(label), label)
        for label in data.classes
    }
    return replace(
        data, labels=tuple(map(names.__getitem__, data.labels)), positive=None
    )
