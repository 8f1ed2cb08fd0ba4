"""The subject `diagnose`."""

from dataclasses import dataclass
from typing import Any, Literal

from exactrec.classroom.diagnosis import diagnose
from exactrec.classroom.diagnosis_pages import diagnose_document
from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.classroom.lesson import lesson
from exactrec.classroom.plans import chosen_settings
from exactrec.classroom.responses import typed
from exactrec.core.options import Unread, option, passed_on
from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.exact.problems import Dataset
from exactrec.registry import LESSONS


def _classes() -> dict[str, type]:
    return {name: lesson(name).settings for name in LESSONS}


@dataclass(frozen=True, kw_only=True)
class DiagnoseOptions:
    """The options of `diagnose`, and those of every rule that it knows."""

    answer: Any = option(None, "The student's last weights.", "W")
    steps: Any = option(None, "The student's weights after each update.", "W;W;...")
    problem: Literal[*LESSONS] = option(  # type: ignore[valid-type]
        next(iter(LESSONS)), "The learning rule."
    )
    settings: Unread = passed_on(_classes)


def _diagnose(data: Dataset, options: DiagnoseOptions) -> Diagnosis:
    own = lesson(options.problem)
    settings = chosen_settings(options.settings, options.problem, _classes())
    key = own.solve(data, settings)
    answer = own.read_answer(typed(options.answer), key)
    return diagnose(own, key, answer, own.read_steps(typed(options.steps), key))


DIAGNOSE = Subject(
    name="diagnose",
    about="""Explain a student's weights.

    The options of the rule's own command describe the course's conventions. Every
    known fault that reproduces the answer is named.
    """,
    example="exactrec diagnose homework.csv --start=2,-7 --answer=4.4,1",
    source=TableFile,
    options=DiagnoseOptions,
    result=Diagnosis,
    solve=_diagnose,
    document=diagnose_document,
)
