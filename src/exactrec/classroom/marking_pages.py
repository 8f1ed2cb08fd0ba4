"""The documents of `mark`: the class's marks, and each student's feedback."""

from collections import Counter

from sympy import Rational

from exactrec.classroom import diagnosis_pages as diagnosis
from exactrec.classroom.marks import Judgement, Mark, Marking
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Heading,
    Items,
    Math,
    Paragraph,
    Table,
    Text,
    joined,
    plain,
)
from exactrec.documents.notation import Notation, rounded
from exactrec.documents.view import View
from exactrec.subjects.elimination.key import solve_answer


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


def mark_document(result: Marking, view: View) -> Document:
    """The flags first, since they need the instructor, and then the marks and the rubric."""
    scored, flagged = (
        [m for m in result.marks if (m.score is None) == flag] for flag in (False, True)
    )
    tally = joined(
        (view.say(f"mark.reason.{r}"), f": {n}")
        for r, n in Counter(m.reason for m in result.marks).items()
    )
    lines = [view.say("mark.counts", marked=len(scored), flagged=len(flagged)), tally]
    if scored:
        lines.append(
            view.say(
                "mark.mean",
                mean=_score(
                    sum(Rational(m.score or 0) for m in scored) / Rational(len(scored))
                ),
            )
        )

    def row(mark: Mark) -> list[Text]:
        figure = (
            ", ".join(map(str, mark.lines))
            if mark.score is None
            else _score(mark.score)
        )
        return [
            mark.student,
            figure,
            view.say(f"mark.reason.{mark.reason}"),
            joined(filter(plain, [remark(mark), note(mark, view)]), ". "),
        ]

    blocks: list[Block] = [Answer(lines)]
    for title, second, marks in (
        ("flagged", "lines", flagged),
        ("marks", "score", scored),
    ):
        header = [
            view.say("assign.student"),
            *(view.say(f"mark.column.{each}") for each in (second, "reason", "remark")),
        ]
        blocks += [
            Heading(view.say(f"mark.{title}")),
            Table(header, view.rows(marks, row), "lrll"),
        ] * bool(marks)
    rubric = [
        view.say(f"mark.rubric.{name}", value=_score(value))
        for name, value in vars(result.rubric).items()
    ]
    return Document(
        view.string("mark.title"),
        [*blocks, Heading(view.say("mark.rubric-title")), Items(rubric)],
    )


def _judged(judgement: Judgement, view: View) -> list[Block]:
    if judgement.valid:
        return []
    answer = judgement.answer
    fault = (
        "broken"
        if answer.solution
        else "multipliers"
        if answer.multipliers
        else "lines"
        if answer.lines
        else "bare"
    )
    said = view.say(f"mark.fault.{fault}", lines=", ".join(map(str, judgement.broken)))
    return [Paragraph(said), Items(solve_answer(judgement.key, view))]


def feedback(mark: Mark, view: View) -> Document:
    """What one student is told."""
    reason = view.say(f"mark.reason.{mark.reason}")
    head = (
        view.say("mark.unscored", reason=reason)
        if mark.score is None
        else view.say("mark.yours", score=_score(mark.score), reason=reason)
    )
    blocks: list[Block] = [
        Paragraph(f"{mark.name} ({mark.student})" if mark.name else mark.student),
        Answer([head]),
    ]
    if mark.computed:
        if mark.score is None:
            words = view.say(
                "mark.note.in-words", score=str(mark.detail), reason=reason
            )
            blocks[-1] = Answer([words])
        mark = mark.computed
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
        blocks += _judged(mark.judgement, view)
    return Document(view.title or view.string("mark.feedback"), blocks, view.lang)
