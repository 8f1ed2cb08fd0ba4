"""The result of `mark`."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.core.record import SPARSE
from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.subjects.elimination.result import Elimination

Flag = Literal[
    "missing", "unreadable", "duplicate", "unknown-student", "unclear-student"
]
STRANGERS = ("unknown-student", "unclear-student")
"""The flags of rows that belong to no one student."""

Reason = (
    Literal[
        "correct",
        "explained",
        "follow-through",
        "stopped-early",
        "separates",
        "verdict-only",
        "wrong",
        "edited",
        "kept",
    ]
    | Flag
)


@dataclass(frozen=True, kw_only=True)
class Rubric:
    """What each kind of answer earns, from 0 to 1. An answer earns the best that applies to it."""

    explained: Rational = Rational(1, 2)
    """The whole run, carried out under another convention or with one systematic fault."""
    follow_through: Rational = Rational(1)
    """Multiplies the share of the updates that follow from the student's own numbers."""
    slips: int = 2
    """The slips after which later steps still count."""
    separating: Rational = Rational(0)
    """Any weights that separate the data."""
    work: Rational = Rational(0)
    """The part of the mark that only steps can earn."""
    verdict_only: Rational = Rational(0)
    """Saying rightly whether a system has a solution, without a valid solution or certificate."""


@dataclass(frozen=True, kw_only=True)
class SystemAnswer:
    """What a student says of a system, with at most one of `solution`, `multipliers` and `lines`."""

    feasible: bool
    solution: Vector | None = None
    multipliers: Vector | None = None
    lines: tuple[int, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """An answer to a system, and whether it proves what it says."""

    answer: SystemAnswer
    valid: bool
    broken: tuple[int, ...]
    """The lines that the solution does not satisfy."""
    part: Elimination | None
    """The lines of a claimed conflict, solved by themselves."""
    key: Elimination


@dataclass(frozen=True, kw_only=True)
class Mark:
    """One student's mark. A flagged answer has no score."""

    student: str
    score: Rational | None
    reason: Reason
    name: str | None = None
    lines: tuple[int, ...] = ()
    """Where the answers table has this student."""
    taken: int | None = field(default=None, metadata=SPARSE)
    """Of several lines, the one that was marked."""
    outdated: tuple[int, ...] | None = field(default=None, metadata=SPARSE)
    """The lines passed over, because an earlier run marked a later answer."""
    submitted: str | None = field(default=None, metadata=SPARSE)
    """The answer's time stamp, in ISO 8601."""
    # A digest of each answer that was handed in so far, with the marked one last.
    digests: tuple[str, ...] | None = field(default=None, metadata=SPARSE)
    earlier: Rational | None = field(default=None, metadata=SPARSE)
    """The score in the gradebook that this mark replaced."""
    computed: "Mark | None" = field(default=None, metadata=SPARSE)
    """Where the score is the gradebook's, `edited` or `kept`, what it overrules."""
    rubric: Rubric | None = field(default=None, metadata=SPARSE)
    """The rubric of the earlier run that gave this mark, if it was another."""
    detail: str | None = None
    """Why an answer, or its steps, could not be read."""
    other_key: str | None = field(default=None, metadata=SPARSE)
    """The student whose key this answer equals. It is for the instructor alone."""
    diagnosis: Diagnosis | None = None
    judgement: Judgement | None = None


@dataclass(frozen=True, kw_only=True)
class Marking(Result):
    """A mark for each student of the assignment, then a flag for each unknown one."""

    kind: ClassVar[str] = "mark"
    marks: tuple[Mark, ...]
    rubric: Rubric
    feedback: str | None = field(default=None, metadata=SPARSE)
    """The format of the feedback files, if any were written."""
