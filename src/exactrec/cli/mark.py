"""`exactrec mark`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from exactrec.cli.common import Output, command
from exactrec.cli.groups import PeopleFile, text
from exactrec.core.result import Result


@dataclass(frozen=True, kw_only=True)
class RubricOptions:
    """What each kind of answer earns, from 0 to 1."""

    explained: Annotated[
        str | None,
        text("SHARE", "For a whole run with a systematic fault.  [default: 0.5]"),
    ] = None
    follow_through: Annotated[
        str | None, text("SHARE", "Times the share of steps that follow.  [default: 1]")
    ] = None
    slips: Annotated[
        str | None,
        text("N", "Slips after which later steps still count.  [default: 2]"),
    ] = None
    separating: Annotated[
        str | None, text("SHARE", "For any weights that separate.  [default: 0]")
    ] = None
    work: Annotated[
        str | None, text("SHARE", "The part that only steps can earn.  [default: 0]")
    ] = None
    verdict_only: Annotated[
        str | None, text("SHARE", "For a system's verdict, unproved.  [default: 0]")
    ] = None


@command("exactrec mark week3 answers.csv")
def mark(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that assign made.")
    ],
    answers: Annotated[
        Path,
        typer.Argument(
            metavar="ANSWERS", help="A table of student, weights and perhaps steps."
        ),
    ],
    rubric: RubricOptions,
    reading: PeopleFile,
    delivery: Output,
    answer_column: Annotated[
        str | None, text("NAME", "The column of answers.  [default: by its heading]")
    ] = None,
    steps_column: Annotated[
        str | None,
        text("NAME", "The column of steps, or none.  [default: by its heading]"),
    ] = None,
    format: Annotated[
        str, text("EXT", "Of the feedback: txt, pdf, html, docx, tex or md.")
    ] = "txt",
) -> Result:
    """Mark a class, and write DIR/gradebook.csv and DIR/feedback.

    Marks add to those of earlier runs, and a score edited in the gradebook stands. An
    unreadable or missing answer, or an unknown student, is flagged and gets no score.
    """
    from exactrec.classroom import marking, week
    from exactrec.classroom.folder import refuse_own_file
    from exactrec.classroom.roster import People
    from exactrec.documents.view import View

    for output in delivery.output or ():
        refuse_own_file(output)
    given, scale = week.opened(folder), marking.rubric(vars(rubric))
    view = View(
        lang=delivery.lang or given.layout.lang,
        numbers=delivery.numbers,
        title=delivery.title,
    )
    result = week.mark(
        given,
        People.read(answers, **vars(reading)),
        scale,
        folder,
        view,
        format,
        answer_column=answer_column,
        steps_column=steps_column,
    )
    delivery.wrote(folder / "gradebook.csv", folder / "feedback")
    return result
