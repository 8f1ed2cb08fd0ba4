"""General indices and dots, written out: `xj >= 0, j = 1..3` and `x1, ..., x4`."""

import re
from collections.abc import Collection
from itertools import product
from math import prod

from exactrec import limits
from exactrec.errors import InputError, quoted, refuse_over

_INDEX = "[ijkt]"
_GENERAL = re.compile(rf"(?<![^\W\d])([^\W\d_]_?)({_INDEX}(?:_?{_INDEX})?)(?!\w)")
_EVERY = r"(?:∀|\bfor (?:all|each|every|any)|\bдля (?:всех|любого)|すべての|全ての)"
_DOTS = r"(?:\.{2,3}|~)"
_NUMBER = "[0-9]{1,6}"
_LAST = rf"(?:{_NUMBER}|[nmNMT])"
_VALUES = (
    rf"{_NUMBER}(?: ?, ?{_NUMBER}){{0,99}}"
    rf"(?: ?,? ?{_DOTS} ?,? ?{_LAST}| ?[-:/] ?{_LAST}| ?, ?[nmNMT])?"
)
_RANGE = re.compile(
    rf"[(\[]?(?:(?:{_EVERY}|\bfor|\bпри|\bдля) ?)?(?<![A-Za-z0-9_])"
    rf"(?:(?P<index>{_INDEX}) ?(?:=|∈|in) ?\{{? ?(?P<values>{_VALUES}) ?\}}?"
    rf"|(?P<low>[01]) ?<= ?(?P<between>{_INDEX}) ?<= ?(?P<high>{_LAST}))"
    r" ?(?:[)\]:]|(?=[;&]|\.?$|, ?[^\d ]))"
    rf"|\(?{_EVERY} ?(?P<every>{_INDEX})(?![A-Za-z0-9_]| ?[=∈<>])(?:について)?[):]?"
)
_DOTTED = re.compile(
    rf"(?<!\w)(?P<stem>[^\W\d]++)(?P<first>{_NUMBER})"
    rf"(?: ?[,+] ?(?P=stem)(?P<second>{_NUMBER})){{0,99}}"
    rf" ?(?P<mark>[,+]?) ?{_DOTS} ?(?P=mark) ?(?P=stem)(?P<last>{_LAST})(?!\w)"
)
# Russian books write x1, x2 >= 0 as x1,2 >= 0. From x_{1,2} it arrives as x_1_2.
_SHARED = re.compile(
    r"(?<![-+*/<>=.\w])(?<![-+*/<>=0-9] )(?P<stem>[^\W\d_]_?)"
    r"(?P<numbers>[0-9](?:(?:, ?|_)[0-9]){1,9})(?= ?[<>])"
)


def is_general(text: str) -> bool:
    """Whether a line has a general index with its range, or a shortened list."""
    ranged = _GENERAL.search(text) and _RANGE.search(text)
    return bool(ranged or _DOTTED.search(text) or _SHARED.search(text))


def is_range_for(text: str, above: str) -> bool:
    """Whether a line, such as `j = 1,2,3`, is only the range for the line above."""
    found = _RANGE.fullmatch(text.strip(" ,.;"))
    if not found or (found["values"] or "").isdigit():
        return False
    index = found["index"] or found["between"] or found["every"]
    return any(index in indices for _, indices in _GENERAL.findall(above))


def numbers_of(stem: str, known: Collection[str]) -> list[int]:
    """The numbers that follow `stem` in the known names: 1 and 2 for x1 and x_2."""
    numbered = re.compile(rf"{re.escape(stem.rstrip('_'))}_?({_NUMBER})")
    return sorted({int(found[1]) for found in map(numbered.fullmatch, known) if found})


def _counted(text: str, listed: list[int], last: str, known: list[int]) -> list[int]:
    """The numbers from the first listed one to `last`, or to the last known for n."""
    if last.isdigit():
        end = int(last)
        refuse_over(end - listed[0], limits.COLUMNS, "the system", "unknowns")
        numbers = list(range(listed[0], end + 1))
    else:
        numbers = [number for number in known if number >= listed[0]]
    if numbers[: len(listed)] != listed:
        raise InputError(
            f"it is not clear which numbers {quoted(text)} means; write every unknown"
        )
    return numbers


def _filled(found: re.Match[str], known: Collection[str]) -> str:
    """A list or a sum with its dots filled in."""
    # In 2 x1 + ... + x4, the dots do not say what the other coefficients are.
    before = found.string[max(found.start() - 2, 0) : found.start()].strip()
    if found["mark"] == "+" and before[-1:] not in "(<>=;:{":
        return found[0]
    stem = found["stem"]
    written = re.findall("[0-9]+", found.string[found.start() : found.start("mark")])
    listed = [int(number) for number in written]
    numbers = _counted(found[0], listed, found["last"], numbers_of(stem, known))
    return f"{found['mark'] or ','} ".join(f"{stem}{number}" for number in numbers)


def _unshared(found: re.Match[str], known: Collection[str]) -> str:
    """x1,2 as x1, x2, if other lines have those unknowns and none has x_1_2."""
    numbers = [int(digit) for digit in re.findall("[0-9]", found["numbers"])]
    # x1,4 may be x1 and x4 or x1 to x4, so the numbers must leave none out.
    between = [
        n for n in numbers_of(found["stem"], known) if numbers[0] <= n <= numbers[-1]
    ]
    if found[0] in known or numbers != between:
        return found[0]
    return ", ".join(f"{found['stem']}{number}" for number in numbers)


def _values(found: re.Match[str], known: list[int]) -> list[int]:
    """The values that a range gives to its index."""
    if found["every"]:
        return _counted(found[0], known[:1] or [1], "n", known)
    if found["between"]:
        return _counted(found[0], [int(found["low"])], found["high"], known)
    *listed, last = re.findall(r"\w+", found["values"])
    if not listed:
        return [int(last)]
    numbers = _counted(found[0], [int(number) for number in listed], last, known)
    # Russian books write 1, ..., 4 as 1,4 under a bar, which pasting loses.
    if re.fullmatch("[0-9, ]+", found["values"]) and len(numbers) > len(listed) + 1:
        raise InputError(
            f"{quoted(found[0])} may be a list or a range; "
            f"write {listed[0]}..{last}, or write every unknown"
        )
    return numbers


def _instance(clause: str, values: dict[str, int]) -> str:
    """The clause with a number in place of each general index."""
    digits = {ord(index): str(value) for index, value in values.items()}
    return _GENERAL.sub(lambda name: name[1] + name[2].translate(digits), clause)


def written_out(text: str, known: Collection[str]) -> str:
    """A line with every unknown written. `known` says how far n and "for all" reach.

    >>> written_out("xj >= 0, j = 1..n", ["x1", "x2"])
    'x1 >= 0, ;x2 >= 0, ;'
    """
    general = set(_GENERAL.findall(text))
    ranges: dict[str, list[int]] = {}

    def take_range(found: re.Match[str]) -> str:
        index = found["index"] or found["between"] or found["every"]
        if not any(index in indices for _, indices in general):
            return found[0]
        if index in ranges:
            raise InputError(f"{index} has two ranges; give each a line of its own")
        stems = [stem for stem, indices in general if indices == index]
        numbers = {number for stem in stems for number in numbers_of(stem, known)}
        ranges[index] = _values(found, sorted(numbers))
        return ";"

    text = _DOTTED.sub(lambda found: _filled(found, known), text, count=100)
    text = _SHARED.sub(lambda found: _unshared(found, known), text, count=100)
    text = _RANGE.sub(take_range, text)
    length = prod(map(len, ranges.values())) * len(text)
    refuse_over(length, limits.LINE, "written out, it", "characters")
    choices = [
        dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())
    ]
    # A clause without a general index is the same for every choice, and stays single.
    return ";".join(
        instance
        for clause in text.split(";")
        for instance in dict.fromkeys(_instance(clause, choice) for choice in choices)
    )
