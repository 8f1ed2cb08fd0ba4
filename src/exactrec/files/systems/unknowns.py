"""The unknowns of a system, and the names that may not have been meant as unknowns."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from exactrec import limits
from exactrec.errors import InputError, on_line, quoted, refuse_over
from exactrec.exact.problems import Relation
from exactrec.files.systems.expressions import SENSES, is_name, is_number
from exactrec.files.systems.tex import GREEK

_LOOKALIKES = str.maketrans(
    "асеорхуіјАВСЕНКМОРТХУ" + "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",  # Cyrillic, then Greek
    "aceopxyijABCEHKMOPTXY" + "oABEZHIKMNOPTYX",
)
_NEARLY_ALIKE = str.maketrans("χк", "xk")

_LATIN_OR_GREEK = "[A-Za-zα-ω]"
_JAPANESE = "[ぁ-ヿ一-鿿]"

# Names that say something else, whatever the rest of the system is.
_WORDS = {
    r"(?:max|min)(?:imi[sz]e|imum)?|extr|макс|мин|(?:макси|мини)мизировать"
    r"|.*(?:最大化|最小化|目的関数).*": (
        "marks an objective or a unit; solve finds a solution and not an optimum, so "
        "put an objective after a #, and leave a unit out"
    ),
    r"int|integers?|integral|bin|binary|цел(?:ое|ые|ых)|целочисл\w+"
    r"|.*(?:整数|自然数).*": (
        "asks for whole numbers, but the unknowns are rational; leave it out"
    ),
    r"or|или|либо|.*(?:または|又は|もしくは).*": (
        "offers a choice, but all relations must hold; solve each case apart"
    ),
    r"if|then|else|when|not|for|all|st|если|то|при|для|не|.*(?:のとき|ならば).*": (
        "begins a condition, which is not read; write out the relations that hold"
    ),
    r"(?:sin|cos|tan|tg|ctg|ln|lg|log|exp|sqrt|abs)(?:_?[0-9]+|[xyzαβθ][0-9]*)?": (
        "is a function, and so not linear; write its value as a number"
    ),
    r"vars|variables|unknowns|each|every|both|others|вс[её]|оба|обе|остальные"
    r"|(?:переменн|неизвестн)ы[ехй]|.*(?:変数|未知数)[はも]?|すべて|全て|全部": (
        "stands for several unknowns; write their names, as in x, y >= 0"
    ),
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven)ty"
    r"|eighty|ninety|thousand|million|half|dozen|н[оу]л[ьюя]|од(?:ин|на|ного)|дв[ае]"
    r"|двух|три|тр[её]х|четыр(?:е|[её]х)|(?:пят|шест|сем|вос[еь]м|девят|десят)[ьи]"
    r"|\w+дцат[ьи]|сорока?|\w+десят|ст[оа]|двести|тысяч[аи]?|миллиона?|половин[аы]"
    r"|ゼロ|半分|[〇零一二三四五六七八九十百千万億]+[円個人本台]?"
    r"|(?:約|およそ|最大|最小|about|approx|около|usd|eur|jpy|gbp|rub|руб)_?[0-9].*": (
        "reads as a number; write it in digits alone"
    ),
    r"inf|infty|infinity|oo|nan": "is not a number; leave out an infinite bound",
    r"_[0-9_]*": "is not a name; write numbers and names with no gaps",
    rf".*{_LATIN_OR_GREEK}[0-9_]*+{_JAPANESE}.*|.*ー{_LATIN_OR_GREEK}.*": (
        "runs an unknown and a word together; leave the word out"
    ),
}
_WORD_PATTERNS = {re.compile(word, re.I): cause for word, cause in _WORDS.items()}

# Units of one letter. The second kind are common unknowns too, as in x = 2t, and are
# doubted only after a space.
_UNIT = re.compile(rf"[mghlLkKMргмлчтк]|[mм][23]|[еЕ][0-9]+|{_JAPANESE}.*")
_SPACED_UNIT = re.compile("[stdNWVAJсш]")
# Units that are doubted after any number, even within a sum.
MEASURE = re.compile(
    "kg|mg|km|cm|mm|ml|lbs?|oz|kwh|sec|hrs?|hours|usd|eur|yen|rub"
    "|руб|кг|мг|км|см|мм|мл|шт|円",
    re.IGNORECASE,
)
_WORD = re.compile(rf"[^\W\d_]{{4,}}|{_JAPANESE}+")
_FACTOR = re.compile(r"[^\W\d_](?:_?[0-9]+)?")
_GENERAL = re.compile(r"([^\W\d_])_?([ijklmn]|i_?j)|([^\W\d_]+)_([ijkmnt])")
_NUMBERED = re.compile(r"([^\W\d_]+)_?[0-9][0-9_]*")


def _look(name: str) -> str:
    """What is the same in x1, x_1 and the Cyrillic х1."""
    look = name.translate(_LOOKALIKES)
    return look.replace("_", "") if look[1:-1].count("_") == 1 else look


def natural(name: str) -> tuple[list[str | tuple[int, str]], str]:
    """A key that puts x2 before x10."""
    parts: list[Any] = re.split("([0-9]+)", name.casefold())
    parts[1::2] = [(len(part), part) for part in parts[1::2]]
    return parts, name


def _how_to_declare(name: str) -> str:
    return (
        f"if {quoted(name)} is an unknown, list every unknown in a line 'unknowns: …'"
    )


class Unknowns:
    """The names met so far, each in its first spelling, and how they were used."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}  # the line on which each unknown first comes
        self.free_standing: set[str] = set()  # those that stood where no unit could
        self.declared = False  # whether a line lists the unknowns
        self._settled: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._like_units: set[str] = set()

    def settle(self, name: str, line: int) -> None:
        """Take a name as an unknown beyond doubt: it is declared, or a sympy symbol."""
        self.lines.setdefault(name, line)
        self._spellings.setdefault(_look(name), name)
        self._settled.add(name)

    def meet(self, name: str, line: int) -> str:
        """The unknown that a name means. A word that cannot be one is refused."""
        if name in self.lines:
            return name
        refuse_over(len(name), limits.NAME, "a name", "characters")
        if _look(name) in self._spellings:
            return self._spellings[_look(name)]
        for pattern, cause in _WORD_PATTERNS.items():
            if pattern.fullmatch(name):
                raise InputError(f"{quoted(name)} {cause}; {_how_to_declare(name)}")
        if self.declared:
            raise InputError(
                f"{quoted(name)} is not among the unknowns that are listed; "
                "add it to them, or leave it out"
            )
        self.lines[name] = line
        self._spellings[_look(name)] = name
        return name

    def note_uses(self, tokens: list[str], text: str) -> None:
        """Record which names of a clause stand where a unit or a remark would."""
        # The names after a number and a space, in brackets after one, or after a dash.
        spaced = set(re.findall(r"[0-9] \(?([^\W\d]\w*)", text))
        bracketed = set(re.findall(r"[0-9] ?[(\[](\w++)[)\]]", text))
        remark = re.findall(r"[0-9] ?--? ?(?:\(|(?=[^\W\d]{2}\w\w))(\w++)\)?$", text)

        # Look at each name with its neighbours. The clause's ends count as senses.
        bare = [token for token in tokens if token not in "()[]{}"]
        padded = ["=", "=", *bare, "="]
        for place, name in enumerate(bare):
            if not is_name(name):
                continue
            earlier, before, _, after = padded[place : place + 4]
            ends_side = after in SENSES or after in ",/"
            is_word = len(name) > 1 and name[:2].isalpha() and name not in GREEK
            if is_number(before):  # 100 kg
                whole_side = ends_side and (earlier in SENSES or earlier in "-/")
                unit = is_word or name in bracketed or bool(_UNIT.fullmatch(name))
                unit |= name in spaced and bool(_SPACED_UNIT.fullmatch(name))
                if MEASURE.fullmatch(name) or (whole_side and unit):
                    self._like_units.add(name)
                elif not unit:
                    self.free_standing.add(name)
            elif name in remark and name not in GREEK:  # 100 - labour, or 100 -(a)
                self._like_units.add(name)
            else:
                self.free_standing.add(name)

    def refuse_doubtful(self, relations: Iterable[Relation]) -> None:
        """Refuse a name that reads in two ways, given the whole system."""
        doubts = _Doubts(list(self.lines), relations)
        for name, line in self.lines.items():
            if name in self._settled:
                continue
            cause = doubts.about(name)
            if name in self._like_units and name not in self.free_standing:
                cause = "may be a unit or a remark; leave it out or put it after a #"
            if cause:
                raise on_line(line, f"{quoted(name)} {cause}; {_how_to_declare(name)}")


class _Doubts:
    """What the other unknowns of a system suggest about a name."""

    def __init__(self, names: Sequence[str], relations: Iterable[Relation]) -> None:
        self._looks = {_look(name) for name in names}
        numbered = map(_NUMBERED.fullmatch, self._looks)
        self._stems = {found[1].casefold() for found in numbered if found}
        self._first = {self._folded(name): name for name in reversed(names)}
        self._words = [
            name for name in names if _WORD.fullmatch(name) and name not in GREEK
        ]
        # The unknowns that some relation bounds alone, and those that share one.
        self._alone: set[str] = set()
        self._in_company: set[str] = set()
        self._weighty: set[str] = set()  # those of which more is said than a sign
        for relation in relations:
            group = self._alone if len(relation.terms) == 1 else self._in_company
            group.update(relation.terms)
            if self._words and (relation.bound or len(relation.terms) > 1):
                self._weighty.update(relation.terms)

    @staticmethod
    def _folded(name: str) -> str:
        return _look(name).casefold().translate(_NEARLY_ALIKE)

    def about(self, name: str) -> str | None:
        """What else the name may be, and what to write instead."""
        look = _look(name)
        other = self._first[self._folded(name)]
        if other != name:
            return (
                f"may be {quoted(other)} in another case or alphabet; spell it one way"
            )
        if self._is_general(name.translate(_LOOKALIKES)):
            return "may have a general index; give its range, as in xj >= 0, j = 1..3"
        if look.casefold() in self._stems and name not in self._in_company:
            return (
                f"may be a whole vector; write its parts, as in {name}1, {name}2 >= 0"
            )
        # The only word among symbols, where all that is said of it is its sign.
        if self._words == [name] and self._in_company and name not in self._weighty:
            return "may stand for all the unknowns; write their names, as in x, y >= 0"
        if self._is_constant(look) and name not in self._alone:
            return "may be a constant that is not rational; write a number in its place"
        if self._is_product(name.translate(_LOOKALIKES)):
            return "reads as a product, which is not linear"
        if "ー" in look and look.rpartition("ー")[0] in self._looks:
            return "may hold a minus; write - for it"
        return None

    def _is_general(self, name: str) -> bool:
        """Whether it is like xj beside x1, or beside j."""
        pair = re.fullmatch(r"(\w)_([0-9])_([0-9])", name)  # 0 <= x_{1,2}
        if pair:
            return {pair[1] + pair[2], pair[1] + pair[3]} <= self._looks
        if name.endswith(("_i", "_j")) and name not in self._in_company:
            return True
        found = _GENERAL.fullmatch(name)
        if not found:
            return False
        stem, index = found[1] or found[3], found[2] or found[4]
        return stem.casefold() in self._stems or index in self._looks

    def _is_constant(self, look: str) -> bool:
        """Whether it is like π, or is e with only such names as x and y beside it."""
        if look == "e":
            return all(re.fullmatch("e|[txyz][0-9]*", name) for name in self._looks)
        return look.lower() == "pi" or look == "π"

    def _is_product(self, name: str) -> bool:
        """Whether it is like xy, x1x2, πx, or ax beside x."""
        factors = [_look(factor) for factor in _FACTOR.findall(name)]
        if len(factors) < 2 or "".join(_FACTOR.findall(name)) != name:
            return False
        known = [factor in self._looks for factor in factors]
        letters = {factor[0] for factor in factors}
        numbered = all(len(factor) > 1 for factor in factors)
        return (
            all(known)
            or (len(factors) == 2 and any(known))
            or letters <= set("xyz")
            or "π" in letters
            or (numbered and (len(letters) == 1 or "x" in letters))
        )
