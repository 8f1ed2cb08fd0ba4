"""The documents of `mark`: the class's marks, and each student's feedback."""

from collections import Counter
from collections.abc import Sequence

from sympy import Rational

from exactrec.classroom import diagnosis_pages as diagnosis
from exactrec.classroom.marks import Mark, Marking
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Text,
    joined,
    plain,
)
from exactrec.documents.notation import Notation, rounded
from exactrec.documents.view import View


def _score(value: Rational) -> Math:
    exact = Notation("decimal").number(value)
    return exact if "/" not in exact.text else rounded(value, 3)


def remark(mark: Mark) -> str:
    """For the instructor: what could not be read, and what the answer matches."""
    remarks = [mark.detail] if mark.detail else []
    if mark.diagnosis:
        remarks += mark.diagnosis.causes
    if mark.diagnosis and mark.diagnosis.miscopied:
        remarks.append("miscopied from the steps")
    if mark.other_key:
        remarks.append(f"equals the key of {mark.other_key}: chance, or another sheet?")
    return "; ".join(remarks)


def note(mark: Mark, view: View) -> Text:
    """Where a score comes from, unless that is the one answer in this table."""
    notes = []
    computed = mark.computed or mark
    if mark.reason == "edited":
        reason = view.say(f"mark.reason.{computed.reason}")
        if computed.score is None:
            notes.append(view.say("mark.note.uncomputed", reason=reason))
        else:
            score = _score(computed.score)
            notes.append(view.say("mark.note.computed", score=score, reason=reason))
    elif mark.reason != "missing" and not mark.lines:
        source = "other-rubric" if mark.rubric else "carried"
        notes.append(view.say(f"mark.note.{source}"))
    if computed.outdated:
        lines = ", ".join(map(str, computed.outdated))
        notes.append(view.say("mark.note.outdated", lines=lines))
    if computed.taken is not None:
        lines = ", ".join(map(str, mark.lines))
        line = str(computed.taken)
        notes.append(view.say("mark.note.resubmitted", line=line, lines=lines))
    if mark.earlier is not None:
        notes.append(view.say("mark.note.replaces", score=_score(mark.earlier)))
    return joined(notes, " ")


def _summary(result: Marking, view: View) -> Answer:
    """How many answers were marked, for which reasons, and with what mean."""
    scores = [mark.score for mark in result.marks if mark.score is not None]
    flagged = len(result.marks) - len(scores)
    reasons = Counter(mark.reason for mark in result.marks)
    lines = [
        view.say("mark.counts", marked=len(scores), flagged=flagged),
        joined((view.say(f"mark.reason.{r}"), f": {n}") for r, n in reasons.items()),
    ]
    if scores:
        mean = sum(scores) / Rational(len(scores))
        lines.append(view.say("mark.mean", mean=_score(mean)))
    return Answer(lines)


def _table(marks: Sequence[Mark], second_column: str, view: View) -> Grid:
    """Marks with their scores, or flags with their lines in the answers table."""

    def row(mark: Mark) -> list[Text]:
        lines = ", ".join(map(str, mark.lines))
        return [
            mark.student,
            lines if mark.score is None else _score(mark.score),
            view.say(f"mark.reason.{mark.reason}"),
            joined(filter(plain, [remark(mark), note(mark, view)]), ". "),
        ]

    header = view.headers("mark", second_column, "reason", "remark")
    return Grid([view.say("assign.student"), *header], view.rows(marks, row), "lrll")


def mark_document(result: Marking, view: View) -> Document:
    """The flags first, since they need the instructor, then the marks and rubric."""
    flagged = [mark for mark in result.marks if mark.score is None]
    marked = [mark for mark in result.marks if mark.score is not None]
    blocks: list[Block] = [_summary(result, view)]
    if flagged:
        blocks += [Heading(view.say("mark.flagged")), _table(flagged, "lines", view)]
    if marked:
        blocks += [Heading(view.say("mark.marks")), _table(marked, "score", view)]
    rubric = [
        view.say(f"mark.rubric.{name}", value=_score(value))
        for name, value in vars(result.rubric).items()
    ]
    blocks += [Heading(view.say("mark.rubric-title")), Items(rubric)]
    return Document(view.string("mark.title"), blocks)


def feedback(mark: Mark, view: View) -> Document:
    """What one student is told."""
    reason = view.say(f"mark.reason.{mark.reason}")
    if mark.score is not None:
        head = view.say("mark.yours", score=_score(mark.score), reason=reason)
    elif mark.computed:  # the instructor wrote a word for the score
        head = view.say("mark.note.in-words", score=str(mark.detail), reason=reason)
    else:
        head = view.say("mark.unscored", reason=reason)
    student = f"{mark.name} ({mark.student})" if mark.name else mark.student
    blocks: list[Block] = [Paragraph(student), Answer([head])]

    # The rest is about the answer, even where the instructor has changed the score.
    mark = mark.computed or mark
    if mark.taken is not None:
        blocks.append(Paragraph(view.say("mark.note.latest", total=len(mark.lines))))
    if mark.detail:
        blocks.append(Paragraph(mark.detail))
    if mark.diagnosis:
        blocks += [
            Items(diagnosis.verdict(mark.diagnosis, view)[1:]),
            *diagnosis.explanation(mark.diagnosis, view),
        ]
    if mark.judgement:
        blocks += mark.judgement.feedback(view)
    return Document(view.title or view.string("mark.feedback"), blocks, view.lang)
