"""Marking a class: whose each row is, which row counts, and what it earns."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from exactrec import progress
from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.classroom.identities import Directory, identity
from exactrec.classroom.marks import Mark, Marking, Reason
from exactrec.classroom.submissions import Submission
from exactrec.classroom.variants import Assignment, Variant
from exactrec.core.exercise import Judgement, exercise_for
from exactrec.core.rubric import Rubric
from exactrec.errors import InputError, quoted
from exactrec.exact.weights import flat
from exactrec.parallel import spread

_NOTHING = frozenset({"", "-", "—", "–", "−"})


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


def _scored(mark: Mark, variant: Variant, row: Submission, rubric: Rubric) -> Mark:
    """The mark with what the row earns. Raises `InputError` if it cannot be read."""
    if row.stray:
        raise InputError(
            f"{quoted(row.stray)} is under no heading; put an answer that has commas "
            "in quotes"
        )
    answer = "" if row.answer in _NOTHING else row.answer
    steps = "" if row.steps in _NOTHING else row.steps
    credit = exercise_for(variant.key.kind).judge(variant.key, answer, steps, rubric)
    if credit is None:
        return mark
    return replace(
        mark,
        score=credit.score,
        reason=credit.reason,
        detail=credit.detail,
        diagnosis=credit.finding if isinstance(credit.finding, Diagnosis) else None,
        judgement=credit.finding if isinstance(credit.finding, Judgement) else None,
    )


def _mark(
    variant: Variant,
    rows: Sequence[Submission],
    rubric: Rubric,
    shared: Collection[str],
) -> Mark:
    """The mark for a student's rows. `shared` has the kinds of id that are known."""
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
        return _scored(mark, variant, row, rubric)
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


def _wrong_answer(mark: Mark) -> Hashable:
    if mark.diagnosis and mark.diagnosis.verdict != "correct":
        return flat(mark.diagnosis.answer)
    if mark.judgement and not mark.judgement.valid:
        return mark.judgement.given()
    return None


def _with_other_keys(marks: Iterable[Mark], assignment: Assignment) -> Iterator[Mark]:
    """The marks, each naming the student to whose key its wrong answer is equal.

    That may be chance or a mixed-up sheet, so it changes no score and accuses nobody.
    """
    own, variants = assignment.exercise, assignment.withdrawn + assignment.variants
    owners = {own.answer(variant.key): variant.student for variant in variants}
    for mark in marks:
        yield replace(mark, other_key=owners.get(_wrong_answer(mark)))


def mark(
    assignment: Assignment, submissions: Sequence[Submission], rubric: Rubric
) -> Marking:
    """Mark every student on the roster, and those who have left but answered."""
    directory = Directory(assignment.everyone, (row.person for row in submissions))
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
        variant = directory.students[number]
        if doubt and _mark(variant, [row], rubric, shared).reason != "correct":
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
    remarked = _with_other_keys(marks, assignment)
    return Marking(marks=(*remarked, *strangers), rubric=rubric)
