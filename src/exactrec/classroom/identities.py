"""How a student is known again in another table, and named in a file."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from exactrec.classroom.variants import Variant
from exactrec.errors import InputError, quoted

# An id that may be no more than the number of a row or of a form's response.
_SMALL_NUMBER = re.compile(r"[1-9]\d{0,2}")
# How alike two spellings of a name are, at least, if one has a typing error.
_TYPING_ERROR = 0.8
# Windows allows no file of these names.
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    """All that a row says about who it belongs to."""

    line: int
    # By kind, such as `login` or `email`, with the preferred one first.
    ids: Mapping[str, str]
    name: str | None
    # Whether the user has named the column of ids that decides who this is.
    settled: bool = False
    # Whether this is a row of answers with an address, such as a form collects.
    form_like: bool = False

    @property
    def student(self) -> str:
        """What to call this person."""
        return next(iter(self.ids.values()), self.name or "")


def unwrapped(cell: str) -> str:
    """A cell without the formula `="00123"`, by which exports keep leading zeros."""
    return re.sub(r'^="([^"]*)"$', r"\1", cell.strip())


def identity(student: str) -> str:
    """What stays of an id when it is retyped or goes through a spreadsheet.

    >>> identity(" Ｓ001 "), identity("'00123"), identity('="0123"'), identity("123.0")
    ('s001', '123', '123', '123')
    """
    seen = "".join(c for c in unwrapped(student) if unicodedata.category(c) != "Cf")
    words = unicodedata.normalize("NFKC", seen).casefold().split()
    folded = " ".join(words).lstrip("'")
    digits = folded.removesuffix(".0")
    if digits.isdecimal():
        return digits.lstrip("0") or "0"
    return folded


def _words(name: str) -> list[str]:
    return identity(name).replace(",", " ").split()


def _spellings(name: str) -> set[str]:
    """A name without its commas and spaces, in the orders in which it is written."""
    words = _words(name)
    return {"".join(order) for order in (words, words[::-1], sorted(words)) if order}


def _resembles(name: str, other: str, *, closely: bool) -> bool:
    """Whether one name may be the other, shortened or mistyped.

    Unless they must agree `closely`, a word in common will do.
    """
    words, other_words = set(_words(name)), set(_words(other))
    common = words & other_words
    if common in (words, other_words) or (common and not closely):
        return True
    return any(
        a in b or b in a or SequenceMatcher(None, a, b).ratio() >= _TYPING_ERROR
        for a, b in product(_spellings(name), _spellings(other))
    )


def _ids_of(student: Variant) -> Mapping[str, str]:
    """A student's ids by kind."""
    return student.ids or {"student": student.student}


class Directory:
    """Finds an assignment's students, by their variants' numbers, in one table."""

    def __init__(self, students: Sequence[Variant], table: Iterable[Person]) -> None:
        self.students = {student.number: student for student in students}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for student in students:
            for value in (student.student, *_ids_of(student).values()):
                self._by_id[identity(value)].add(student.number)
            # A roster may have had nothing but names for ids.
            for spelling in _spellings(student.name or student.student):
                self._by_name[spelling].add(student.number)
        # The kinds of id that both the table and the assignment have.
        self.shared_kinds = {
            kind
            for person in table
            for kind, value in person.ids.items()
            if identity(value) in self._by_id
        }

    def _with_id(self, kind: str, value: str) -> set[int]:
        """One student's login may be another's number, so the same kind comes first."""
        holders = self._by_id.get(identity(value), set())
        alike = {
            number
            for number in holders
            if identity(_ids_of(self.students[number]).get(kind, "")) == identity(value)
        }
        return alike or holders

    def with_name(self, name: str) -> set[int]:
        """The students who bear a name, in any order of its words."""
        found = (self._by_name.get(spelling, ()) for spelling in _spellings(name))
        return set().union(*found)

    def _one(self, clues: Sequence[tuple[str, set[int]]]) -> int | None:
        """The student whom every clue fits. A clue that fits nobody says nothing."""
        telling = {text: numbers for text, numbers in clues if numbers}
        if not telling:
            return None
        fitting = set.intersection(*telling.values())
        if len(fitting) == 1:
            return fitting.pop()
        claims = []
        for text, numbers in telling.items():
            students = (self.students[n].student for n in sorted(numbers)[:5])
            claims.append(f"{quoted(text)} is student {' or '.join(students)}")
        raise InputError(", but ".join(claims))

    def find(self, person: Person, *, compare_name: bool = True) -> int | None:
        """The person's number, or None. Raises `InputError` if several could be meant.

        Without `compare_name`, the name is consulted only if no id is known.
        """
        name = person.name or ""
        clues = [(text, self._with_id(kind, text)) for kind, text in person.ids.items()]
        # A known id decides, unless another id or the name is someone else's.
        if any(numbers for _, numbers in clues):
            by_name = self.with_name(name) if compare_name else set()
            return self._one([*clues, (name, by_name)])

        # A student may have typed a name where an id was asked for.
        if not name and compare_name:
            return self._one([(person.student, self.with_name(person.student))])

        # People share names. An id that the roster would have had marks a namesake.
        if self.shared_kinds & person.ids.keys():
            return None
        named = self._by_id.get(identity(name)) or self.with_name(name)
        possible = {
            number
            for number in named
            if not _ids_of(self.students[number]).keys() & person.ids.keys()
        }
        return self._one([(name, possible)])

    def doubt(self, person: Person, number: int) -> str | None:
        """Why the student whom `find` gave may be the wrong one, if there is a reason.

        There is one only if all rests on an id that could be mistyped or renumbered.
        """
        agreeing = [
            (kind, text)
            for kind, text in person.ids.items()
            if number in self._with_id(kind, text)
        ]
        if person.settled or len(agreeing) != 1:
            return None
        kind, text = agreeing[0]
        known_name = self.students[number].name
        small = bool(_SMALL_NUMBER.fullmatch(text))
        if person.name and known_name:
            personal = kind in ("email", "login")
            if personal or _resembles(person.name, known_name, closely=small):
                return None
            return f"{quoted(text)} is {quoted(known_name)}, not {quoted(person.name)}"
        # Microsoft Forms puts its count of responses beside the sender's address.
        if person.form_like and kind == "id" and small:
            return f"the ID {text} may only count rows, and the address is not known"
        return None


def _plain(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in "-.@_"


def is_file_name(name: str) -> bool:
    """Whether `file_name` could have made a name, which then stays in its folder."""
    return bool(name) and all(map(_plain, name)) and not name.startswith(".")


def file_name(student: str, taken: Collection[str]) -> str:
    """A name that is safe on every system and not taken: the id, where that will do.

    >>> file_name("山田", ()), file_name("../a/b", ())
    ('山田', 'a_b-8e7e11e4')
    """
    kept = (c if _plain(c) else "_" for c in student)
    stem = unicodedata.normalize("NFC", "".join(kept))[:50].strip("._-@")
    if stem == student and stem.casefold() not in taken and not _DEVICES.match(stem):
        return stem
    # A digest of the id keeps apart the names that would now be alike.
    digest = hashlib.sha256(identity(student).encode(errors="replace")).hexdigest()[:8]
    name = f"{stem[:40].replace('.', '_') or 'student'}-{digest}"
    while name.casefold() in taken:
        name += "_"
    return name
