"""`exactrec.assign`, `exactrec.diagnose` and `exactrec.mark`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from exactrec.certify import certified
from exactrec.classroom import diagnosis, marking, plans, responses, week
from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.classroom.marks import Marking
from exactrec.classroom.perceptron_answers import read_attempt
from exactrec.classroom.roster import People
from exactrec.classroom.variants import Assignment
from exactrec.documents.view import View
from exactrec.exact.problems import Style
from exactrec.files.arrays import dataset
from exactrec.subjects.perceptron import method as training
from exactrec.subjects.perceptron import options

Folder = str | PathLike[str]


def _is_row(answer: Any) -> bool:
    return isinstance(answer, Mapping) and answer.keys() <= {
        "answer",
        "weights",
        "steps",
    }


def _people(
    table: Any, student_column: str | None, encoding: str | None, worksheet: str | None
) -> People:
    """A file, a data frame, a list of ids or of rows as dictionaries, or a dictionary of each student's answer."""
    if isinstance(table, str | PathLike):
        return People.read(
            Path(table), student_column, encoding=encoding, worksheet=worksheet
        )
    if isinstance(table, Mapping):
        table = [
            {"student": who, **(each if _is_row(each) else {"answer": each})}
            for who, each in table.items()
        ]
    listed = table.to_dict("records") if hasattr(table, "columns") else table
    records = [
        each if isinstance(each, Mapping) else {"student": each} for each in listed
    ]
    header = list(dict.fromkeys(name for record in records for name in record))
    rows = [
        list(map(str, header)),
        *([responses.typed(record.get(name)) for name in header] for record in records),
    ]
    return People(list(enumerate(rows)), "the table", student_column)


def assign(
    roster: Any,
    *,
    seed: str,
    output: Folder | None = None,
    problem: plans.Problem | None = None,
    start: Any = None,
    rate: Any = 1,
    format: str | None = None,
    lang: str | None = None,
    title: str | None = None,
    numbers: Style | None = None,
    updates_only: bool = False,
    student_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    jobs: int | None = None,
    **settings: Any,
) -> Assignment:
    """A variant for each student, written to the folder `output` if there is one.

    `settings` are the sizes of the command `assign`, such as `updates=(8, 10)`, and the conventions of `train`.

    >>> [8 <= variant.updates <= 10 for variant in assign(["s1", "s2"], seed="secret").variants]
    [True, True]
    """
    sizes = {
        name: settings.pop(name, None)
        for names in plans.SIZES.values()
        for name in names
    }
    return certified(
        week.assign(
            _people(roster, student_column, encoding, worksheet),
            str(seed),
            None if output is None else Path(output),
            problem=problem,
            sizes=sizes,
            rule=(
                options.weights(start),
                options.rate(rate),
                options.conventions(**settings),
            ),
            layout={
                "lang": lang,
                "title": title,
                "numbers": numbers,
                "updates_only": updates_only,
                "extension": format,
            },
            jobs=jobs,
        )
    )


def diagnose(
    points: Any,
    labels: Any,
    *,
    answer: Any = None,
    steps: Any = None,
    start: Any = None,
    rate: Any = 1,
    positive: Any = None,
    features: Sequence[str] | None = None,
    **conventions: Unpack[options.ConventionKeywords],
) -> Diagnosis:
    """Explain a student's last weights or steps, given as numbers or as typed.

    >>> diagnose([1.2, 0.2, -0.2, -0.5, -1.0, -1.5], [1, 1, 1, 2, 2, 2], start=(2, -7), answer=(4.4, 1)).causes
    ('bias-last',)
    """
    data, rule = (
        dataset(points, labels, positive=positive, features=features),
        options.conventions(**conventions),
    )
    key = training.train(
        data, rule, start=options.weights(start), rate=options.rate(rate)
    )
    attempt = read_attempt(responses.typed(answer), responses.typed(steps), key)
    return certified(diagnosis.diagnose(key, *attempt))


def mark(
    assignment: Assignment | Folder,
    answers: Any,
    *,
    format: str = "txt",
    lang: str | None = None,
    student_column: str | None = None,
    answer_column: str | None = None,
    steps_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    **rubric: Any,
) -> Marking:
    """Mark a class under the `rubric` of the command `mark`.

    Given a folder, add the marks to its gradebook and feedback, and return them all.

    >>> week3 = assign(["s1", "s2"], seed="secret")
    >>> [(each.score, each.reason) for each in mark(week3, {"s1": week3.variants[0].weights}).marks]
    [(1, 'correct'), (None, 'missing')]
    """
    if isinstance(assignment, Assignment):
        given, folder = certified(assignment), None
    else:
        given = week.opened(folder := Path(assignment))
    table, view = (
        _people(answers, student_column, encoding, worksheet),
        View(lang=lang or given.layout.lang),
    )
    return certified(
        week.mark(
            given,
            table,
            marking.rubric(rubric),
            folder,
            view,
            format,
            answer_column=answer_column,
            steps_column=steps_column,
        )
    )
