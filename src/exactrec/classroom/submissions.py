"""An answers table: which columns hold the work, and when each row was handed in."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from exactrec.classroom.identities import Person
from exactrec.classroom.roster import Columns, People, heading, text_in
from exactrec.classroom.stamps import Times, read_stamps
from exactrec.errors import quoted

# Patterns for whole headings, as `heading` leaves them.
_ANSWER = (
    r".*(weights|answer|solution|重み|解答|回答|答え|веса|ответ).*"
    r"|w|response\d*|onlinetext|オンラインテキスト"
)
# These hold the answer only if no heading is plainer. A symbol is such as y or a2.
_PERHAPS_ANSWER = r"(your|final)?(results?|response)|結果|результат|решение"
_SYMBOL = r"([a-zα-ω]|alpha|beta|lambda|theta)[0-9]{0,4}"
# The constant term of an answer, where it has a column of its own.
_CONSTANT = r"b|(your|final)?(bias|intercept|смещение|バイアス)b?"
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
# What forms and LMSs record beside the work.
_RECORDS = (
    r"identifier|status|state|started(on)?|starttime|duration|timetaken|groups?"
    r"|section(sis)?(id)?|institution|department|lastmodified.*|n(in)?correct"
    r"|(maximum)?grade\d*|gradecanbechanged|totalpoints|(points|feedback).*"
    r"|.*(score|feedback)|開始時刻|времяначала"
)
# An LMS's own key, and the gaps that it marks itself.
_MARKED_BY_LMS = r"rightanswer\d*|.*gap1.*"

# Two numbers with only punctuation, or a short name and `=`, between them.
_NEIGHBOURS = re.compile(r"\d[\s,;，；、|()\[\]→]+(?:\w{1,3} ?= ?)?[-−+]?\.?(?=\d)")
_CLOCK = re.compile(r"\d:\d\d")


@dataclass(frozen=True)
class Submission:
    """A row of the answers table, as typed."""

    person: Person
    answer: str
    steps: str
    # What the row holds beyond the last heading.
    stray: str
    attempt: int | None
    stamp: str
    # The time stamp, if it can be read.
    times: Times | None
    # By this a later run knows the row again, in whatever table it stands.
    digest: str

    @property
    def blank(self) -> bool:
        return not (self.answer + self.steps + self.stray).strip("-—–−")


def _neighbours(text: str) -> int:
    """How many numbers follow another, as in a list. A date and time is no list."""
    return 0 if len(_CLOCK.findall(text)) == 1 else len(_NEIGHBOURS.findall(text))


def _list_length(table: Columns, columns: Sequence[int]) -> int:
    """How much the fullest row of these columns looks like a list of numbers."""
    texts = (text_in(cells, columns) for _, cells in table.body)
    return max(map(_neighbours, texts), default=0)


def _with_digits(table: Columns, columns: Sequence[int]) -> list[int]:
    return [at for at in columns if re.search(r"\d", "".join(table.cells(at)))]


def _listed(table: Columns, columns: Sequence[int]) -> str:
    return " and ".join(quoted(table.header[column]) for column in columns[:5])


def _holding(table: Columns, columns: list[int], parts: str, what: str) -> list[int]:
    """Of the columns headed like an answer, or like steps, those that hold them.

    Headings that fit `parts` each have a piece. Any others must not compete in a row.
    """
    columns = _with_digits(table, columns) or columns[:1]
    pieces = sorted(
        set(table.find(parts)) & set(columns),
        key=lambda column: int(re.sub(r"\D", "", table.headings[column])),
    )
    rivals = [[column] for column in columns if column not in pieces]
    for line, cells in table.body:
        filled = [group[0] for group in [*rivals, pieces] if text_in(cells, group)]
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
    never_work = table.find("|".join([_MARKED_BY_LMS, _ATTEMPT, *_TIMES]))
    taken = {*table.personal, *never_work, *answer, *steps}
    records = table.find(_RECORDS)

    def free(pattern: str) -> list[int]:
        return [at for at in table.find(pattern) if at not in (*taken, *records)]

    # The steps come first, since their heading may speak of the answer too.
    if not steps_column:
        steps = _holding(table, free(_STEPS), _ONE_STEP, "steps")
    taken.update(table.find(_STEPS) if steps_column else steps)
    if not answer_column:
        headed = free(f"{_ANSWER}|{_ONE_NUMBER}") or free(_PERHAPS_ANSWER)
        answer = _holding(table, headed, _ONE_NUMBER, "answer")
        taken.update(answer)
        parts = free(_CONSTANT if answer else f"{_CONSTANT}|{_SYMBOL}")
        answer += _with_digits(table, parts)
        _refuse_gaps(table, answer)
    taken.update(answer)

    # Any other list of numbers may be work. Under a heading such as `Feedback`, or
    # once the answer is named, only a list longer than the answer could be the steps.
    answer_size = _list_length(table, answer)
    others = []
    for at in range(_width(table)):
        least = answer_size if answer_column or at in records else 0
        if at not in taken and _list_length(table, [at]) > least:
            others.append(at)
    if not answer and (others or not steps):
        raise table.error(
            "no column is headed answer, solution or weights (--answer-column names "
            f"another); found {quoted(', '.join(table.header), 300)}"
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
        if re.match("part 1: [^;]*; part 2: ", text_in(cells, responses)):
            raise table.error(
                "these are the gaps of a Moodle question. Those of moodle.xml are "
                "dealt at random, so use Moodle's marks; if the students answered "
                "their own sheets here, name the column with --answer-column",
                line,
            )


def _width(table: Columns) -> int:
    """The number of columns up to the last heading."""
    return max(at for at, text in enumerate(table.header) if text.strip()) + 1


def _answer(table: Columns, cells: Sequence[str], columns: Sequence[int]) -> str:
    """A row's answer as one text. One in several columns is named by their headings.

    The subject then reads `w = 2; b = 1` as it would from a single cell.
    """
    filled = [at for at in columns if text_in(cells, [at])]
    parts = []
    for at in filled:
        text, name = text_in(cells, [at]), re.sub(r"\(.*?\)", "", table.header[at])
        is_bare = len(filled) > 1 and re.fullmatch(r"[\W\deE]+", text)
        parts.append(f"{name.strip()} = {text}" if is_bare else text)
    return "; ".join(parts)


def _digest(texts: Iterable[str]) -> str:
    """A short name for some texts, whatever their order and spacing."""
    distinct = sorted({" ".join(text.split()) for text in texts} - {""})
    return hashlib.sha256(ascii(distinct).encode()).hexdigest()[:16]


def submissions(
    people: People, answer_column: str | None, steps_column: str | None
) -> list[Submission]:
    """The rows of an answers table. An answer may have a column for each number."""
    table = Columns(people)
    if people.student_column and next(iter(table.ids)) != "id":
        table.ids.pop("id", None)  # it may do no more than count the rows
    answer, steps = _work_columns(table, answer_column, steps_column)
    rows, end = table.people(), _width(table)
    clock = [column for pattern in _TIMES for column in table.find(pattern)][:1]
    stamps = [text_in(cells, clock) for _, cells in rows]
    attempts = table.find(_ATTEMPT)[:1]

    found = []
    dated = zip(rows, stamps, read_stamps(stamps), strict=True)
    for (person, cells), stamp, times in dated:
        typed = _answer(table, cells, answer)
        stray = text_in(cells, range(end, len(cells)), ", ")
        if answer == [end - 1]:  # `s001,1, 2.1` without quotes can mean one thing only
            typed, stray = text_in(cells, range(end - 1, len(cells)), ", "), ""
        count = text_in(cells, attempts)
        # The digest has every list in the row, so that naming a column leaves it alone.
        digest = _digest([typed, stamp, count, *filter(_neighbours, cells)])
        submission = Submission(
            person=replace(person, form_like="email" in person.ids),
            answer=typed,
            steps=text_in(cells, steps, "\n"),
            stray=stray,
            attempt=int(count) if re.fullmatch(r"\d{1,9}", count) else None,
            stamp=stamp,
            times=times,
            digest=digest,
        )
        found.append(submission)
    return found
