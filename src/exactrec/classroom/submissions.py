"""An answers table: which columns hold the work, and when each row was handed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exactrec.classroom.identities import Person
from exactrec.classroom.roster import Columns, People, heading, joined
from exactrec.classroom.stamps import Readings, read_stamps
from exactrec.errors import quoted

# Patterns for whole headings, as `heading` leaves them.
_ANSWER = (
    r".*(weights|answer|solution|重み|解答|回答|答え|веса|ответ).*"
    r"|w|response\d*|onlinetext|オンラインテキスト"
)
_STEPS = (
    r"(?!.*(numberof|howmany|laststep)|\d*(your|the)?(final|answer))"
    r"(.*(step|working|yourwork|eachupdate|途中|過程|手順|шаг|ходрешения).*|work)"
)
_ONE_NUMBER = "[wx][0-9]{1,4}"
_ONE_STEP = "(step|шаг)[0-9]{1,4}"
# The preferred one is first.
_TIMES = (
    "timestamp|タイムスタンプ|отметкавремени",
    "completiontime|completed|完了時刻|受験完了|время(выполнения|завершения)|завершено",
    "submitted(at|on)?|submission(time|date)|lastmodifiedsubmission|提出日時",
    "date|time|datetime|日時|дата|время",
)
_ATTEMPT = "attempt(number|no)?|попытка|受験回数"
# What forms and LMSs record beside the work, and the gaps that an LMS marks itself.
_RECORDS = (
    r"identifier|status|state|started(on)?|starttime|duration|timetaken|groups?"
    r"|section(sis)?(id)?|institution|department|lastmodified.*|n(in)?correct"
    r"|(maximum)?grade\d*|gradecanbechanged|totalpoints|(points|feedback).*"
    r"|.*(score|feedback)|rightanswer\d*|.*gap1.*|開始時刻|времяначала"
)

# Two numbers with only punctuation, or a short name and `=`, between them.
_NEIGHBOURS = re.compile(r"\d[\s,;，；、|()\[\]→]+(?:\w{1,3} ?= ?)?[-−+]?\.?(?=\d)")
_CLOCK = re.compile(r"\d:\d\d")


@dataclass(frozen=True)
class Submission:
    """A row of the answers table, as typed."""

    person: Person
    answer: str
    steps: str
    stray: str
    """What the row holds beyond the last heading."""
    attempt: int | None
    stamp: str
    times: Readings | None
    """The time stamp, if it can be read."""

    @property
    def blank(self) -> bool:
        return not (self.answer + self.steps + self.stray).strip("-—–−")


def _size(table: Columns, columns: Sequence[int]) -> int:
    """How much the fullest row of these columns looks like a list of numbers."""
    texts = (joined(cells, columns) for _, cells in table.body)
    sizes = (len(_NEIGHBOURS.findall(t)) for t in texts if not _CLOCK.search(t))
    return max(sizes, default=0)


def _listed(table: Columns, columns: Sequence[int]) -> str:
    return " and ".join(quoted(table.header[column]) for column in columns[:5])


def _holding(table: Columns, columns: list[int], parts: str, what: str) -> list[int]:
    """Of the columns headed like an answer, or like steps, those that hold them.

    Headings that fit `parts` each have a piece. Any others must not compete in a row.
    """
    columns = [
        column for column in columns if re.search(r"\d", "".join(table.cells(column)))
    ] or columns[:1]
    pieces = sorted(
        set(table.find(parts)) & set(columns),
        key=lambda column: int(re.sub(r"\D", "", table.headings[column])),
    )
    rivals = [[column] for column in columns if column not in pieces]
    for line, cells in table.body:
        filled = [group[0] for group in [*rivals, pieces] if joined(cells, group)]
        if len(filled) > 1:
            raise table.error(
                f"{_listed(table, filled)} could each hold the {what}; "
                "name the right ones with --answer-column and --steps-column",
                line,
            )
    return [group[0] for group in rivals] + pieces


def _work_columns(
    table: Columns, answer_column: str | None, steps_column: str | None
) -> tuple[list[int], list[int]]:
    """The columns of the answer and of the steps. Refuses to pass over other work."""
    answer = [table.named(answer_column, "--answer-column")] if answer_column else []
    steps = []
    if steps_column and heading(steps_column) != "none":
        steps = [table.named(steps_column, "--steps-column")]
    records = table.find("|".join([_RECORDS, _ATTEMPT, *_TIMES]))
    taken = {*table.personal, *records, *answer, *steps}

    def free(pattern: str) -> list[int]:
        return [column for column in table.find(pattern) if column not in taken]

    if not steps_column:
        steps = _holding(table, free(_STEPS), _ONE_STEP, "steps")
    taken.update(table.find(_STEPS) if steps_column else steps)
    if not answer_column:
        headed = free(f"{_ANSWER}|{_ONE_NUMBER}")
        answer = _holding(table, headed, _ONE_NUMBER, "answer")
        _refuse_gaps(table, answer)
    taken.update(answer)

    # Once the answer is named, only something longer than it could be the steps.
    harmless = _size(table, answer) if answer_column else 0
    end = _width(table)
    others = [c for c in free(".*") if c < end and _size(table, [c]) > harmless]
    if not answer and (others or not steps):
        raise table.error(
            "no column is headed weights or answer (--answer-column names another); "
            f"found {quoted(', '.join(table.header), 300)}"
        )
    if others and not steps_column:
        raise table.error(
            f"there may be work under {_listed(table, others)}; name the column of "
            "the steps with --steps-column, or give --steps-column none"
        )
    return answer, steps


def _refuse_gaps(table: Columns, answer: Sequence[int]) -> None:
    """Moodle's export of gaps does not say whether they ask about the sheet."""
    responses = sorted(set(answer) & set(table.find(r"(response|ответ|解答)\d+")))
    for line, cells in table.body:
        if re.match("part 1: [^;]*; part 2: ", joined(cells, responses)):
            raise table.error(
                "these are the gaps of a Moodle question. Those of moodle.xml are "
                "dealt at random, so use Moodle's marks; if the students answered "
                "their own sheets here, name the column with --answer-column",
                line,
            )


def _width(table: Columns) -> int:
    """The number of columns up to the last heading."""
    return max(at for at, text in enumerate(table.header) if text.strip()) + 1


def submissions(
    people: People, answer_column: str | None, steps_column: str | None
) -> list[Submission]:
    """The rows of an answers table. An answer may have a column for each number."""
    table = Columns(people, names_suffice=True)
    if people.student_column and next(iter(table.ids)) != "id":
        table.ids.pop("id", None)  # it may do no more than count the rows
    answer, steps = _work_columns(table, answer_column, steps_column)
    rows, end = table.people(), _width(table)
    clock = [column for pattern in _TIMES for column in table.find(pattern)][:1]
    stamps = [joined(cells, clock) for _, cells in rows]
    attempts = table.find(_ATTEMPT)[:1]

    found = []
    for (person, cells), stamp, times in zip(
        rows, stamps, read_stamps(stamps), strict=True
    ):
        typed = joined(cells, answer, "; ")
        stray = joined(cells, range(end, len(cells)), ", ")
        if answer == [end - 1]:  # `s001,1, 2.1` without quotes can mean one thing only
            typed, stray = joined(cells, range(end - 1, len(cells)), ", "), ""
        count = joined(cells, attempts)
        attempt = int(count) if re.fullmatch(r"\d{1,9}", count) else None
        work = joined(cells, steps, "\n")
        found.append(Submission(person, typed, work, stray, attempt, stamp, times))
    return found
