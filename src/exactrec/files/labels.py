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

# Labels that say yes, and labels that say no, once they are `folded`.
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
# Labels, the positive one first, that mean yes and no only beside each other.
_PAIRS = {
    *(("y", "n"), ("t", "f"), ("p", "n"), ("o", "x"), ("д", "н"), ("on", "off")),
    ("ok", "ng"),
}

# A label that denies the label {0}, as non-spam does.
_DENIAL = (
    r"(?:not?|non|un|in|im|dis|не|нет|без|[非不無未¬~!])[-_ ]?(?:an? )?{0}"
    r"|{0} ?(?:で[は]?ない|じゃない|以外)"
)
# The parts of a longer label: numbers, words of one script, and signs but for hyphens.
_PART = re.compile(
    r"\d+(?:[.,]\d+)?|[a-zа-яёà-ÿ]+|[ぁ-ゖ]+|[ァ-ー]+|[一-鿿]+|\+|(?<!\w)-|-(?!\w)"
)
# A whole number with needless zeros, as in 1,0 and 1.000e+00.
_WHOLE = re.compile(r"([+-]?\d+)[.,]0{1,2}|([+-]?\d+)\.0*(?:[eE]\+?0+)?")


def folded(text: str) -> str:
    """Text without regard to letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", plain(tidy(text))).casefold().split())


@lru_cache(maxsize=1_024)
def _meaning(label: str) -> Rational | str:
    """What is the same in all spellings of a label: its value, or its folded text."""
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
    decoded = value.decode(errors="replace") if isinstance(value, bytes) else value
    text = tidy(str(decoded))
    if not isinstance(value, numbers.Real) and not is_numeral(text):
        return text
    whole = _WHOLE.fullmatch(plain(text))
    return (whole[1] or whole[2]) if whole else plain(text)


def merged(spellings: Iterable[str]) -> tuple[dict[str, str], list[Note]]:
    """Give each label the first spelling that means the same, and note the changes.

    Labels that differ only in case stay apart if nothing else tells two classes apart.
    """
    spelled = {label: spelling(label) for label in spellings}
    firsts: dict[Rational | str, str] = {}  # the first spelling of each meaning
    same = {
        label: firsts.setdefault(_meaning(label), label)
        for label in dict.fromkeys(spelled.values())
    }
    only_case = len(firsts) == 1 and isinstance(next(iter(firsts)), str)
    if only_case and len(same) == 2:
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
    # In `tested_negative` and `class 0`, what counts is the part that the other lacks.
    parts, rival_parts = set(_PART.findall(word)), set(_PART.findall(rival))
    own, rivals = parts - rival_parts, rival_parts - parts
    # A sign speaks only against the other sign, or as that of a number: not in `C++`.
    if not {"+", "-"} <= own | rivals:
        own -= {"+"} if re.search(r"-\d", word) else {"+", "-"}
    return (
        _meaning(label) == 1,
        bool(_POSITIVE.fullmatch(word)),
        not _NEGATIVE.fullmatch(word),
        (word, rival) in _PAIRS,
        bool(re.fullmatch(_DENIAL.format(re.escape(word)), rival)),
        not any(map(_NEGATIVE.fullmatch, own)),
        any(map(_POSITIVE.fullmatch, own - {"1"})),
        (own, rivals) == ({"1"}, {"0"}),
    )


def _as_spelled(label: str, classes: Sequence[str]) -> str:
    """The class that a label means, or the label itself if it means none."""
    same = (name for name in classes if _meaning(name) == _meaning(label))
    return label if label in classes else next(same, label)


def positive_class(classes: Sequence[str], asked: Any = None) -> str | None:
    """The class asked for. Else, of two, the one that says yes, or else the first.

    >>> positive_class(["нет", "да"]), positive_class(["non-spam", "spam"])
    ('да', 'spam')
    >>> positive_class(["b", "a"]), positive_class(["a", "b", "c"])
    ('b', None)
    """
    if asked is not None:
        return _as_spelled(spelling(asked), classes)
    if len(classes) != 2:
        return None
    first, second = classes
    second_wins = _affirmation(second, first) > _affirmation(first, second)
    return second if second_wins else first


def respelled(data: Dataset, classes: Sequence[str]) -> Dataset:
    """New rows whose labels are spelled as the model's classes that they mean."""
    names = {label: _as_spelled(label, classes) for label in data.classes}
    labels = tuple(names[label] for label in data.labels)
    return replace(data, labels=labels, positive=None)
