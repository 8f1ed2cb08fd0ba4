"""A system of linear relations, and the certificates that settle it."""

from collections import defaultdict
from fractions import Fraction
from operator import eq, ge, gt
from typing import Any, NamedTuple

from exactrec.checker.records import Record, cleared, count, listed, number, require

_HOLDS = {">=": ge, "<=": ge, ">": gt, "<": gt, "=": eq}
_PRIMES = (1_073_741_789, 2**61 - 1, 2**127 - 1)


class StatedRelation(NamedTuple):
    """Σ terms[j]·xⱼ ≥, > or = bound. A `<=` or `<` has been multiplied by −1."""

    line: int
    terms: dict[int, Fraction]
    sense: str
    bound: Fraction
    sign: bool  # It makes its unknown a non-negative variable.


def independent(rows: list[dict[int, Fraction]], prime: int) -> bool:
    """Gaussian elimination modulo a prime. Rows independent there are independent."""
    reduced: dict[int, dict[int, int]] = {}  # By the pivot's column, which is left out.
    for given in sorted(rows, key=len):
        row = dict(zip(given, cleared(list(given.values()))[0], strict=True))
        for pivot, earlier in reduced.items():
            factor = row.pop(pivot, 0) % prime
            if factor:
                row |= {j: row.get(j, 0) - factor * a for j, a in earlier.items()}
        row = {j: a for j, a in row.items() if a % prime}
        if not row:
            return False
        pivot, entry = row.popitem()
        inverse = pow(entry, -1, prime)
        reduced[pivot] = {j: a * inverse % prime for j, a in row.items()}
    return True


class StatedSystem:
    """The problem of a record. Relations and columns count from 0 here."""

    def __init__(self, problem: Record) -> None:
        names = listed(problem["variables"])
        self.columns = {name: j for j, name in enumerate(names)}
        require(len(self.columns) == len(names), "malformed", "an unknown is repeated")
        self.relations = [self._read(given) for given in listed(problem["relations"])]
        require(self.relations, "malformed", "there is no relation")

    def _read(self, given: Record) -> StatedRelation:
        sense, sign, bound = given["sense"], given["sign"], number(given["bound"])
        terms = {self.columns[x]: number(a) for x, a in given["terms"].items()}
        require(sense in _HOLDS and type(sign) is bool, "malformed", "an odd relation")
        plain = list(terms.values()) == [1] and sense == ">=" and bound == 0
        require(plain or not sign, "malformed", "a sign row is not x ≥ 0")
        if "<" in sense:
            terms, bound = {j: -a for j, a in terms.items()}, -bound
        return StatedRelation(count(given["line"], 1), terms, sense, bound, sign)

    def broken(self, values: Record, relations: list[StatedRelation]) -> list[int]:
        """The lines of the relations that some values break. A missing value is 0."""
        numerators, scale = cleared([number(value) for value in values.values()])
        point = {self.columns[x]: n for x, n in zip(values, numerators, strict=True)}
        lines = []
        for line, terms, sense, bound, _ in relations:
            left = sum(a * point.get(j, 0) for j, a in terms.items())
            if not _HOLDS[sense](left, bound * scale):
                lines.append(line)
        return lines

    def added(self, given: Any) -> tuple[list[int], Fraction | None]:
        """The relations with a multiplier, and their sum's bound if its terms cancel.

        Only an equation may have a negative one, so any solution would satisfy the sum.
        """
        weights, scale = cleared([*map(number, listed(given, len(self.relations)))])
        used = [index for index, weight in enumerate(weights) if weight]
        left, right = defaultdict[int, Fraction](Fraction), Fraction(0)
        for index in used:
            line, terms, sense, bound, _ = self.relations[index]
            allowed = weights[index] > 0 or sense == "="
            require(allowed, "negative-multiplier", f"line {line} has one")
            right += bound * weights[index]
            for j, a in terms.items():
                left[j] += a * weights[index]
        return used, None if any(left.values()) else right / scale

    def contradiction(self, given: Any) -> list[int]:
        """Test that multipliers add up to 0 ≥ 1 or 0 > 0. Return the relations used."""
        used, right = self.added(given)
        require(right is not None, "no-cancellation", "an unknown is left in the sum")
        strict = any(self.relations[index].sense in ("<", ">") for index in used)
        false = right == 1 or (right == 0 and strict)
        require(false, "no-contradiction", "the sum is neither 0 ≥ 1 nor 0 > 0")
        return used

    def check_conflict(self, record: Record) -> None:
        """The lines contradict each other, and without any one the rest can be solved.

        A witness for each line shows the second. So does rank: if all relations but one
        are independent, the multipliers are the only way to cancel their left sides.
        Without any one of them the rest are then independent, and reach any bounds.
        """
        used = self.contradiction(record["multipliers"])
        lines = {self.relations[index].line for index in used}
        stated = [count(line) for line in listed(record["conflict"])]
        require(stated == sorted(lines), "wrong-conflict", "other lines are used")
        among = [relation for relation in self.relations if relation.line in lines]
        if record["witnesses"] is None:
            rows = [relation.terms for relation in among[1:]]
            needed = any(independent(rows, prime) for prime in _PRIMES)
        else:
            found = [set(self.broken(x, among)) for x in listed(record["witnesses"])]
            needed = found == [{line} for line in stated]
        require(needed, "reducible-conflict", "nothing shows that each line is needed")

    def excluded(self, record: Record) -> list[int]:
        """The dropped relations. Each must contradict some that were still kept."""
        dropped: dict[int, int] = {}  # The line of each, in the order of exclusion.
        for exclusion in listed(record["exclusions"]):
            index = count(exclusion["relation"], 1) - 1
            used = self.contradiction(exclusion["multipliers"])
            proved = index in used and dropped.keys().isdisjoint(used)
            require(proved, "wrong-exclusion", "a relation is dropped without proof")
            dropped[index] = self.relations[index].line
        stated = [] if record["excluded"] is None else listed(record["excluded"])
        same = [count(line) for line in stated] == sorted(set(dropped.values()))
        require(same, "wrong-exclusion", "the excluded lines are others")
        return list(dropped)
