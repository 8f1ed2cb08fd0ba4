"""The result of `mark`."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.core.exercise import Judgement
from exactrec.core.record import SPARSE
from exactrec.core.result import Result
from exactrec.core.rubric import Earned, Rubric

Flag = Literal[
    "missing", "unreadable", "duplicate", "unknown-student", "unclear-student"
]
# The flags of rows that belong to no one student.
STRANGERS = ("unknown-student", "unclear-student")

Reason = Earned | Literal["edited", "kept"] | Flag


@dataclass(frozen=True, kw_only=True)
class Mark:
    """One student's mark. A flagged answer has no score."""

    student: str
    score: Rational | None
    reason: Reason
    name: str | None = None
    lines: tuple[int, ...] = ()  # Where the answers table has this student.
    # Of several lines, the one that was marked.
    taken: int | None = field(default=None, metadata=SPARSE)
    # The lines passed over, because an earlier run marked a later answer.
    outdated: tuple[int, ...] | None = field(default=None, metadata=SPARSE)
    # The answer's time stamp, in ISO 8601.
    submitted: str | None = field(default=None, metadata=SPARSE)
    # A digest of each answer that was handed in so far, with the marked one last.
    digests: tuple[str, ...] | None = field(default=None, metadata=SPARSE)
    # The score in the gradebook that this mark replaced.
    earlier: Rational | None = field(default=None, metadata=SPARSE)
    # Where the score is the gradebook's, `edited` or `kept`, what it overrules.
    computed: "Mark | None" = field(default=None, metadata=SPARSE)
    # The rubric of the earlier run that gave this mark, if it was another.
    rubric: Rubric | None = field(default=None, metadata=SPARSE)
    detail: str | None = None  # Why an answer, or its steps, could not be read.
    # The student whose key this answer equals. It is for the instructor alone.
    other_key: str | None = field(default=None, metadata=SPARSE)
    diagnosis: Diagnosis | None = None
    judgement: Judgement | None = None


@dataclass(frozen=True, kw_only=True)
class Marking(Result):
    """A mark for each student of the assignment, then a flag for each unknown one."""

    kind: ClassVar[str] = "mark"
    marks: tuple[Mark, ...]
    rubric: Rubric
    # The format of the feedback files, if any were written.
    feedback: str | None = field(default=None, metadata=SPARSE)
