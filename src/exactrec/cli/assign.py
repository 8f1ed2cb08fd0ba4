"""`exactrec assign`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from exactrec.cli.common import Shown, command
from exactrec.cli.groups import ConventionOptions, Jobs, PeopleFile, StartOptions, text
from exactrec.core.result import Result


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """How large the problems are."""

    patterns: Annotated[
        str | None, text("N", "Patterns of a perceptron problem.  [default: 6]")
    ] = None
    features: Annotated[
        str | None,
        text("N", "Its features.  [default: 1; 2 with no bias or several classes]"),
    ] = None
    places: Annotated[
        str | None, text("N", "Decimal places of its numbers.  [default: 1]")
    ] = None
    labels: Annotated[
        str | None, text("A,B", "Its classes, the positive one first.  [default: 1,-1]")
    ] = None
    updates: Annotated[
        str | None, text("LEAST-MOST", "The updates that it takes.  [default: 8-10]")
    ] = None
    allow_ties: Annotated[
        bool | None, typer.Option("--allow-ties", help="Allow a score of exactly 0.")
    ] = None
    outcome: Annotated[
        Literal["feasible", "infeasible", "mixed"] | None,
        typer.Option(help="How a system ends.  [default: mixed]"),
    ] = None
    unknowns: Annotated[
        str | None, text("N", "Its unknowns, all non-negative.  [default: 3]")
    ] = None
    relations: Annotated[
        str | None, text("N", "Its other relations.  [default: unknowns + 1]")
    ] = None
    substitutions: Annotated[
        str | None,
        text("LEAST-MOST", "The substitutions that it takes.  [default: 2-3]"),
    ] = None
    rule: Annotated[
        Literal["least-index", "first", "largest"] | None,
        typer.Option(help="Its pivot rule.  [default: least-index]"),
    ] = None


@command("exactrec assign roster.csv --seed 'some secret words' -o week3")
def assign(
    roster: Annotated[
        Path,
        typer.Argument(
            metavar="ROSTER", help="A table with a student, id or e-mail column."
        ),
    ],
    seed: Annotated[
        str,
        text(
            "TEXT",
            "Text that students cannot guess. With their ids it fixes the problems.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="DIR", help="The assignment's folder."),
    ],
    sizes: Sizes,
    first: StartOptions,
    conventions: ConventionOptions,
    reading: PeopleFile,
    shown: Shown,
    problem: Annotated[
        Literal["perceptron", "system"] | None,
        typer.Option(help="The kind of problem.  [default: perceptron]"),
    ] = None,
    format: Annotated[
        str | None, text("EXT", "pdf, html, docx, tex or md.  [default: pdf]")
    ] = None,
    jobs: Jobs = None,
) -> Result:
    """Make a variant, a sheet and a key for each student.

    Without --start each student gets a start of their own. Run it again with a longer roster, and nobody's problem
    changes. Only the sheets are for students.
    """
    from exactrec.classroom import week
    from exactrec.classroom.roster import People

    result = week.assign(
        People.read(roster, **vars(reading)),
        seed,
        output,
        problem=problem,
        sizes=vars(sizes),
        rule=(*first.read(), conventions.conventions()),
        layout=shown.options() | {"lang": shown.lang, "extension": format},
        jobs=jobs,
    )
    shown.wrote(output)
    return result
