"""The data files of two toolkits, libsvm and Weka (ARFF), as rows of cells."""

import re
from collections.abc import Iterator

from exactrec import limits
from exactrec.errors import InputError, on_line, quoted
from exactrec.files.text import LINE_END

Rows = Iterator[tuple[int, list[str]]]  # the cells of each row, after its line

_LIBSVM_START = re.compile(r"[^\s:;]+\s+(?:qid:\d+\s+)?\d+:[-+.\deE]+(?:\s|$)")
_INDEX = re.compile(r"\s(\d{1,18}):")
_PAIR = re.compile(r"(\d{1,18}):(\S+)")
_WORD = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,{}%]+"""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_WORD})\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_WORD}|%.*|[,{{}}]")


def _lines(text: str, comment: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither empty nor comments."""
    for number, line in enumerate(map(str.strip, LINE_END.split(text)), 1):
        if line and not line.startswith(comment):
            yield number, line


def is_libsvm(start: str) -> bool:
    """Whether a text begins with lines such as `+1 1:0.5 3:-1`, or bare labels."""
    lines = (line for _, line in _lines(start, "#") if len(line.split()) > 1)
    return bool(_LIBSVM_START.match(next(lines, "")))


def libsvm_rows(text: str, least: int) -> tuple[Rows, int]:
    """Rows of the features, at least `least` of them, and the label; and their width.

    Indices count from 1, or from 0 if any is 0. A feature that is left out is 0.
    """
    lines = [(number, line.partition("#")[0]) for number, line in _lines(text, "#")]
    indices = {int(index) for _, line in lines for index in _INDEX.findall(line)}
    first = 0 if 0 in indices else 1
    width = max(max(indices, default=1) - first + 1, least)
    if width > limits.COLUMNS or width * len(lines) > limits.CELLS:
        raise InputError(
            f"with its zeros, this libsvm table of {len(lines):,}×{width:,} is past "
            f"the limits of {limits.COLUMNS:,} columns and {limits.CELLS:,} numbers"
        )

    def cells(number: int, line: str) -> list[str]:
        label, *pairs = line.split()
        if "," in label or ":" in label:
            raise on_line(number, f"{quoted(label)} is not one label")
        values: dict[int, str] = {}
        for pair in pairs:
            found = _PAIR.fullmatch(pair)
            if not found or int(found[1]) in values:
                raise on_line(
                    number,
                    f"{quoted(pair)} is not libsvm's index:value, with each index once",
                )
            values[int(found[1])] = found[2]
        return [*(values.get(first + at, "0") for at in range(width)), label]

    return ((number, cells(number, line)) for number, line in lines), width + 1


def is_arff(start: str) -> bool:
    """Whether a text begins with `@relation`, after any comments."""
    _, first = next(_lines(start, "%"), (0, ""))
    return first.lower().startswith("@relation")


def _tokens(line: str) -> list[str]:
    """Words without their quotation marks, commas and braces, up to any comment."""
    tokens = [token for token in _TOKEN.findall(line) if not token.startswith("%")]
    return [token[1:-1] if token[0] in "'\"" else token for token in tokens]


def _arff_cells(number: int, line: str, defaults: list[str]) -> list[str]:
    """A row, be it written in full or as `{index value, …}` with the rest left out."""
    sparse = line.startswith("{")
    cells = [token for token in _tokens(line) if token != ","]
    if sparse:
        pairs = cells[1:-1]
        given = dict(zip(pairs[::2], pairs[1::2], strict=False))
        whole = 2 * len(given) == len(pairs) and cells[-1] == "}"
        cells = [given.pop(str(at), value) for at, value in enumerate(defaults)]
        if whole and not given:
            return cells
    elif len(cells) == len(defaults):
        return cells
    raise on_line(
        number, f"{quoted(line)} is not a row of the {len(defaults)} attributes"
    )


def arff_rows(text: str) -> tuple[Rows, list[int]]:
    """The attributes' names, then the data; and the nominal attributes, from 1."""
    lines = _lines(text, "%")
    start, _ = next(lines)
    names, defaults, nominal = [], [], []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        attribute = _ATTRIBUTE.fullmatch(line)
        kind = _tokens(attribute[2]) if attribute else []
        if not attribute or not kind:
            raise on_line(number, f"{quoted(line)} is not an ARFF attribute")
        names += _tokens(attribute[1])
        # What a sparse row leaves out is 0, or a nominal attribute's first value.
        if kind[0] == "{" and len(kind) > 1:
            nominal.append(len(names))
            defaults.append(kind[1])
        else:
            defaults.append("0")

    def rows() -> Rows:
        yield start, names
        for number, line in lines:
            yield number, _arff_cells(number, line, defaults)

    return rows(), nominal
