"""Marking a class: whose each row is, and which of a student's rows counts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from exactrec import progress
from exactrec.classroom.coincidences import with_other_keys
from exactrec.classroom.identities import Directory, identity
from exactrec.classroom.marking import scored
from exactrec.classroom.marks import Mark, Marking, Reason
from exactrec.classroom.submissions import Submission
from exactrec.classroom.variants import Assignment, Variant
from exactrec.core.rubric import Rubric
from exactrec.errors import InputError, quoted
from exactrec.parallel import spread


def _latest(rows: Sequence[Submission]) -> Submission:
    """The last by attempt, else by time, else in the table. A blank row never wins."""
    rows = [row for row in rows if not row.blank] or rows[-1:]
    if all(row.attempt is not None for row in rows):
        last = max(row.attempt or 0 for row in rows)
        rows = [row for row in rows if row.attempt == last]
    if len({row.stamp for row in rows}) == 1:
        return rows[-1]
    times = [row.times for row in rows if row.times]
    if len(times) == len(rows):
        # Each way of reading the dates must give the same row.
        winners = {
            max((time, at) for at, time in enumerate(reading))[1]
            for reading in zip(*times, strict=True)
        }
        if len(winners) == 1:
            return rows[winners.pop()]
    stamps = ", ".join(quoted(row.stamp) for row in rows[:5])
    raise InputError(f"the latest of {stamps} is unclear; delete the other rows")


def _refuse_two_senders(rows: Sequence[Submission], shared: Collection[str]) -> None:
    """Rows that differ in an id which the roster lacks may be two people's."""
    first: dict[str, str] = {}
    for row in rows:
        for kind, text in row.person.ids.items():
            other = first.setdefault(kind, text)
            # A plain `id` that the roster does not know may just count the rows.
            if kind not in (*shared, "id") and identity(other) != identity(text):
                raise InputError(
                    f"{quoted(other)} and {quoted(text)} both answered as this "
                    "student; delete the rows that are not theirs"
                )


def _mark(
    variant: Variant,
    rows: Sequence[Submission],
    rubric: Rubric,
    shared: Collection[str],
) -> Mark:
    mark = Mark(
        student=variant.student,
        name=variant.name,
        score=None,
        reason="missing",
        lines=tuple(row.person.line for row in rows),
    )
    if not rows:
        return mark
    try:
        _refuse_two_senders(rows, shared)
        row = _latest(rows)
    except InputError as error:
        return replace(mark, reason="duplicate", detail=str(error))
    digests = [other.digest for other in rows if other is not row]
    taken = row.person.line if len(rows) > 1 else None
    mark = replace(mark, taken=taken, digests=(*digests, row.digest))
    if row.times and len(set(row.times)) == 1:
        mark = replace(mark, submitted=row.times[0].isoformat())
    try:
        return scored(mark, variant, row, rubric)
    except InputError as error:
        return replace(mark, reason="unreadable", detail=str(error))


def _stranger(row: Submission, reason: Reason, detail: str | None = None) -> Mark:
    """The flag for a row that belongs to no one student."""
    person = row.person
    student = person.student
    if reason == "unclear-student":
        student = " / ".join(filter(None, [*person.ids.values(), person.name]))
    return Mark(
        student=student,
        name=person.name,
        score=None,
        reason=reason,
        lines=(person.line,),
        detail=detail,
    )


def mark(
    assignment: Assignment, submissions: Sequence[Submission], rubric: Rubric
) -> Marking:
    """Mark every student on the roster, and those who have left but answered."""
    everyone = assignment.variants + assignment.withdrawn
    directory = Directory(everyone, (row.person for row in submissions))
    by_number = {variant.number: variant for variant in everyone}
    shared = directory.shared_kinds

    # Give each row to its student, or flag it.
    rows: dict[int, list[Submission]] = defaultdict(list)
    strangers = []
    for row in submissions:
        try:
            number = directory.find(row.person)
        except InputError as error:
            strangers.append(_stranger(row, "unclear-student", str(error)))
            continue
        if number is None:
            strangers.append(_stranger(row, "unknown-student"))
            continue
        # Only the right answer to this very variant settles a doubt.
        doubt = directory.doubt(row.person, number)
        if (
            doubt
            and _mark(by_number[number], [row], rubric, shared).reason != "correct"
        ):
            advice = "mend the row, or name the column of ids with --student-column"
            strangers.append(_stranger(row, "unclear-student", f"{doubt}; {advice}"))
        else:
            rows[number].append(row)

    # Mark each student's rows, on every core if the class is large.
    returned = [variant for variant in assignment.withdrawn if variant.number in rows]
    answers = [(v, rows[v.number]) for v in (*assignment.variants, *returned)]
    marks = []
    for made in spread(lambda pair: _mark(*pair, rubric, shared), answers):
        marks.append(made)
        progress.tell("students", len(marks), len(answers))
    remarked = with_other_keys(marks, assignment)
    return Marking(marks=(*remarked, *strangers), rubric=rubric)
