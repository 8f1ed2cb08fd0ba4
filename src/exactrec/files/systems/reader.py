"""Takes the lines of a system through the stages of reading, and judges the whole."""

import re
from collections.abc import Callable, Mapping, Sequence

from exactrec import limits
from exactrec.errors import InputError, on_line, quoted, refuse_over
from exactrec.exact.problems import Relation, Style, System
from exactrec.files.systems import (
    clauses,
    expressions,
    foreign,
    indices,
    keyboard,
    relations,
)
from exactrec.files.systems.unknowns import MEASURE, Unknowns, natural
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes

_DECLARATION = re.compile(
    r"(?:unknowns?|variables?|неизвестные|переменные|未知数|変数) ?:([^<>=]*)",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9.]++(?:([eE][0-9]+)|([eE])[+-][0-9]+)")
_DECIMAL_COMMA = re.compile(r",(?<=[0-9],)[0-9]")

# A number such as 1.200, whose point may group thousands, and one whose point cannot.
_THOUSAND = r"(?<![\w.])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])"
_PLAIN_DECIMAL = re.compile(r"\.(?:[0-9]{1,2}+(?![0-9])|[0-9]{4}|(?<=\b0\.)[0-9])")
# Forms of such a number, each with the neighbour that makes it look like a thousand:
# 2 beside 1.200, 40 beside 1.250, and a bound of 950 beside one of 1.234.
_THOUSAND_BESIDE = {
    rf"{_THOUSAND}(?<=00)": r"(?<![\w.])[1-9][0-9]{0,2}(?![0-9.])",
    rf"{_THOUSAND}(?<=0)": r"(?<![\w.])[1-9][0-9]{1,2}(?![0-9.])",
    rf"(?m)(?<=[<>= -]){_THOUSAND}$": r"(?m)[<>=] ?-?[1-9][0-9]{2}$",
}


class _SystemReader:
    """The state of one reading. Each stage is a method that takes one line."""

    def __init__(self, written: Sequence[str]) -> None:
        self.written = written
        self.unknowns = Unknowns()
        self.margins = clauses.Margins()
        self.relations: list[Relation] = []
        # Each line that holds relations, in keyboard symbols.
        self.texts: dict[int, str] = {}
        # The same lines, without their numbers, labels and words.
        self.understood: dict[int, str] = {}
        # The lines that need no parser, and those that wait for the others' names.
        self.plain: dict[int, Relation] = {}
        self.general: dict[int, str] = {}
        self.decimal_commas = False

    def run(self, stage: Callable[[int, str], None], lines: Mapping[int, str]) -> None:
        """Take lines through a stage, and name the line in any refusal."""
        for line, text in lines.items():
            try:
                stage(line, text)
            except InputError as error:
                shown = quoted(self.written[line - 1].strip())
                raise on_line(line, f"{shown}: {error.cause}") from None
        _limit(len(self.relations), len(self.unknowns.lines))

    def survey(self, line: int, written: str) -> None:
        """Tidy a line, and take it in if it lists the unknowns."""
        refuse_over(len(written), limits.LINE, "the line", "characters")
        # Most lines are plain as they stand, or once they are in keyboard symbols.
        text = written.strip()
        found = relations.plain(line, text)
        if not found:
            text = keyboard.typed(text)
            found = relations.plain(line, text)
        declaration = _DECLARATION.fullmatch(text)
        above = next(reversed(self.texts), 0)
        if declaration:
            self._declare(line, declaration[1])
        elif above and indices.is_range_for(text, self.texts[above]):
            self.texts[above] += f"; {text}"
            self.plain.pop(above, None)
        elif text:
            self.texts[line] = text
        if found and line in self.texts:
            self.plain[line] = found
            _limit(len(self.plain), len(found.terms))

    def _declare(self, line: int, text: str) -> None:
        text = indices.written_out(text, ()).rstrip(".")
        names = expressions.tokens(re.sub(r"[,;]|\band\b", " ", text))
        if not names or not all(map(expressions.is_name, names)):
            raise InputError("list only names, as in 'unknowns: x, y'")
        self.unknowns.declared = True
        for name in names:
            self.unknowns.settle(name, line)
        _limit(0, len(self.unknowns.lines))

    def read(self, line: int, text: str) -> None:
        """Read a line, unless it must wait until the other lines' names are known."""
        found = self.plain.get(line)
        if found and self._has_only_unknowns(found, text):
            self.relations.append(found)
            self.understood[line] = text
        elif indices.is_general(text):
            self.general[line] = text
        else:
            self._parse(line, text)

    def read_general(self, line: int, text: str) -> None:
        """Read a line that has a general index or dots."""
        self._parse(line, indices.written_out(text, self.unknowns.lines))

    def _has_only_unknowns(self, found: Relation, text: str) -> bool:
        """Whether each name of a plain line is an unknown, in its first spelling."""
        unknowns = self.unknowns
        if found.terms.keys() <= unknowns.free_standing:
            return True
        if clauses.has_words(text) or any(map(MEASURE.fullmatch, found.terms)):
            return False
        if any(unknowns.meet(name, found.line) != name for name in found.terms):
            return False
        unknowns.free_standing.update(found.terms)
        _limit(len(self.relations), len(unknowns.lines))
        return True

    def _parse(self, line: int, text: str) -> None:
        parts = list(self.margins.clauses(line, text))
        self.understood[line] = ";".join(parts)
        chains: list[list[str]] = []
        for clause in parts:
            tokens = [
                self.unknowns.meet(token, line) if expressions.is_name(token) else token
                for token in expressions.tokens(clause)
            ]
            relations.refuse_faults(clause)
            self.unknowns.note_uses(tokens, clause)
            self.decimal_commas |= any(map(_DECIMAL_COMMA.search, tokens))
            chains += relations.chains(tokens)
        sign = all(map(relations.is_sign, chains))
        for chain in chains:
            self.relations += relations.of_chain(line, chain, sign=sign)
            _limit(len(self.relations), len(self.unknowns.lines))

    def judge_thousands(self, whole: str) -> None:
        """Refuse 1.200 where the `whole` system suggests that it is a thousand."""
        forms = [_THOUSAND] if self.decimal_commas else []
        if "." in whole and not _PLAIN_DECIMAL.search(whole):
            pairs = _THOUSAND_BESIDE.items()
            forms += [form for form, beside in pairs if re.search(beside, whole)]
        for form in forms:
            found = re.search(form, whole)
            if found:
                line = list(self.understood)[whole.count("\n", 0, found.start())]
                raise on_line(
                    line,
                    f"beside the other numbers, the point of {quoted(found[0])} may "
                    "mark thousands; write a whole number with no mark, and a decimal "
                    "as in 1.2 or 1.2340",
                )

    def judge_exponents(self, line: int, text: str) -> None:
        """Refuse 2e3 where it may be a multiple of an unknown."""
        for found in _SCIENTIFIC.finditer(text):
            name = found[1] or found[2]
            has_unknown = re.search(r"(?![eE][-+]?[0-9])[^\W\d]", text)
            if name in self.unknowns.lines or not has_unknown:
                raise InputError(
                    f"{quoted(found[0])} may be one number or a multiple of the "
                    f"unknown {name}; write * before an unknown, or the number in full"
                )


def _limit(relations: int, unknowns: int) -> None:
    """Refuse a system that has grown too large."""
    refuse_over(relations, limits.RELATIONS, "the system", "relations")
    refuse_over(unknowns, limits.COLUMNS, "the system", "unknowns")
    cells = relations * unknowns
    refuse_over(cells, limits.CELLS, "the system", "coefficients, counting the zeros")


def _style_of(text: str) -> Style:
    """Decimals, if the text has some and no fraction."""
    decimal = r"\.[0-9]|,(?<=\b[0-9],)[0-9]|e-(?<=[0-9]e-)"
    return "decimal" if "/" not in text and re.search(decimal, text) else "fraction"


def read_lines(
    lines: Sequence[str],
    given: Sequence[Relation] = (),
    symbols: Mapping[str, int] | None = None,
) -> System:
    """Read lines of text, and add the relations `given` in the unknowns `symbols`."""
    reader = _SystemReader(lines)
    reader.relations += given
    for name, line in (symbols or {}).items():
        reader.unknowns.settle(name, line)

    # A list of the unknowns holds for the whole system, wherever it stands.
    reader.run(reader.survey, dict(enumerate(lines, 1)))
    reader.run(reader.read, reader.texts)
    reader.run(reader.read_general, reader.general)

    # Some text has a second reading only in the light of the other lines.
    clauses.refuse_unmarked_lists(reader.texts)
    reader.margins.refuse_doubtful(reader.unknowns.lines)
    understood = "\n".join(reader.understood.values())
    reader.judge_thousands(understood)
    if "e" in understood.lower():
        reader.run(reader.judge_exponents, reader.understood)
    reader.unknowns.refuse_doubtful(reader.relations)

    return System(
        tuple(sorted(reader.unknowns.lines, key=natural)),
        tuple(sorted(reader.relations, key=lambda relation: relation.line)),
        _style_of(understood),
    )


def parse_system(text: str, source: PathName | None = None) -> System:
    r"""Read a system. `source` names the text in messages.

    >>> system = parse_system("2x + 3(y − 1) ≥ 4\n0 <= x <= 1/2")
    >>> system.variables
    ('x', 'y')
    >>> [(row.line, row.sense, str(row.bound)) for row in system.relations]
    [(1, '>=', '7'), (2, '>=', '0'), (2, '<=', '1/2')]
    """
    with naming(source):
        lines = max(text.count("\n"), text.count("\r"))
        refuse_over(lines, limits.SYSTEM_LINES, "the system", "lines")
        try:
            return read_lines(LINE_END.split(text))
        except InputError:
            foreign.refuse_other_formats(text)
            raise


def read_system(path: PathName, encoding: str | None = None) -> System:
    """Read a system from a file."""
    with naming(path, decoded=True):
        return parse_system(decode(read_bytes(path, limits.SYSTEM_BYTES), encoding))
