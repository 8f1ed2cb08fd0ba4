"""Replays an elimination on the whole tableau: each choice by its rule, and each substitution (9)."""

from fractions import Fraction
from typing import Any

from exactrec.checker.reading import Scaled, Vector, count, dot, listed, lowest, whole
from exactrec.checker.records import Record, require
from exactrec.checker.relations import System

_FREE = -1
_MOST_CELLS = 2 * 10**9


def origins(system: System) -> list[tuple[int, bool]]:
    """Each row's relation, and whether it was multiplied by −1. An equation gives two rows; sign rows come last."""
    order = sorted(
        enumerate(system.relations),
        key=lambda pair: min(pair[1].terms) if pair[1].sign else -1,
    )
    return [
        (i, negated)
        for i, each in order
        for negated in ([False, True] if each.sense == "=" else ["<" in each.sense])
    ]


def _values(row: Scaled) -> Vector:
    return [Fraction(value, row[1]) for value in row[0]]


def _read(row: Any, constant: str = "bound") -> Scaled:
    return lowest(
        *(
            row
            if type(row) is tuple
            else whole([*listed(row["coefficients"]), row[constant], row["epsilon"]])
        )
    )


class Tableau:
    """Rows (a, b, e) for a·x ≥ b + e·ε in the current variables."""

    def __init__(self, system: System, rule: str) -> None:
        self.rule, self.width, self.origins = rule, len(system.columns), origins(system)
        self.basis = [_FREE] * self.width
        """For each column, the row whose slack it holds."""
        self.rows: list[Scaled] = []
        for index, negated in self.origins:
            each = system.relations[index]
            if each.sign and self.basis[min(each.terms)] == _FREE:
                self.basis[min(each.terms)] = len(self.rows)
            way, strict = (
                -1 if negated and each.sense == "=" else 1,
                each.sense in ("<", ">"),
            )
            row = [0] * self.width + [way * each.bound, each.scale * strict]
            for j, a in each.terms.items():
                row[j] = way * a
            self.rows.append(lowest(row, each.scale))
        self.kept = list(range(len(self.rows)))
        self._made: list[tuple[int, Scaled]] = []

    def choice(self) -> tuple[int, int | None] | None:
        """The rule's residual and column. A residual with no usable column is a contradiction."""
        residuals = (i for i in self.kept if self.rows[i][0][-2:] > [0, 0])
        if self.rule == "largest":
            row = max(
                residuals,
                key=lambda i: _values((self.rows[i][0][-2:], self.rows[i][1])),
                default=None,
            )
        else:
            row = next(residuals, None)
        if row is None:
            return None
        a = self.rows[row][0]
        usable = [
            j
            for j, held in enumerate(self.basis)
            if a[j] > 0 or (a[j] and held == _FREE)
        ]
        rank = {
            "least-index": self.basis,
            "first": range(self.width),
            "largest": [-abs(each) for each in a],
        }[self.rule]
        return row, min(usable, key=rank.__getitem__, default=None)

    def substitute(self, row: int, column: int) -> Scaled:
        """Make substitution (9), and return its coefficients, its constant and its multiple of ε."""
        a = self.rows[row][0]
        way, size = (1 if a[column] > 0 else -1), abs(a[column])
        change = [-way * value for value in a]
        change[column] = a[column]
        for index, (old, denominator) in enumerate(self.rows):
            if factor := old[column]:
                new = [
                    value * size + factor * part
                    for value, part in zip(old, change, strict=True)
                ]
                new[column] = factor * change[column]
                self.rows[index] = lowest(new, denominator * size)
        self.basis[column] = row
        self._made.append(
            (column, lowest([*change[:-2], -change[-2], -change[-1]], size))
        )
        return self._made[-1][1]

    def state(self) -> Any:
        """All that later choices depend on. `largest` also sees sizes, though not a factor common to all columns."""
        if self.rule != "largest":
            return list(self.basis)
        sizes = [
            Fraction(a, self.rows[i][1])
            for i in self.kept
            for a in self.rows[i][0][:-2]
        ]
        unit = max(map(abs, sizes), default=0) or 1
        return list(self.basis), [size / unit for size in sizes]

    def point(self, epsilon: Fraction) -> Vector:
        """The original unknowns when every current variable is 0."""
        values = [0] * self.width + [
            epsilon.denominator,
            epsilon.numerator,
        ]  # the last but one stands for 1
        for column, (made, size) in reversed(self._made):
            old, values = dot(made, values), [value * size for value in values]
            values[column] = old
            values, _ = lowest(values, values[-2])
        return _values((values[:-2], values[-2]))


def replayed(record: Record, system: System) -> tuple[Tableau, list[int]]:
    """Test every recorded step, and a cycle if there is one. Return the last tableau and the relations found stuck."""
    steps, stuck, before_cycle = listed(record["steps"]), list[int](), None
    cells = len(system.relations) * len(system.columns) * (1 + len(steps))
    require(cells <= _MOST_CELLS, "too-long", "the steps are too many to replay")
    tableau, seen = Tableau(system, record["rule"]), set[frozenset[int]]()
    for at, step in enumerate(steps, 1):
        require(
            not stuck or record["excluded"] is not None,
            "wrong-step",
            "the run goes on after a contradiction",
        )
        if at == record["cycle_start"]:
            before_cycle = tableau.state(), len(stuck)
        row, column = (
            count(step["row"], 1) - 1,
            None if step["column"] is None else count(step["column"], 1) - 1,
        )
        require(
            tableau.choice() == (row, column),
            "wrong-pivot",
            f"step {at} is not the rule's choice",
        )
        require(
            _read(step["residual"]) == tableau.rows[row],
            "wrong-residual",
            f"step {at} misstates its residual",
        )
        if column is None:
            require(
                step["substitution"] is step["system"] is None,
                "wrong-step",
                f"step {at} cannot substitute",
            )
            stuck.append(tableau.origins[row][0])
            tableau.kept = [
                i for i in tableau.kept if tableau.origins[i][0] != stuck[-1]
            ]
            seen.clear()
            continue
        seen.add(frozenset(tableau.basis))
        made = tableau.substitute(row, column)
        require(
            _read(step["substitution"], "constant") == made,
            "wrong-substitution",
            f"step {at} is not (9)",
        )
        if step["system"] is not None:
            same = (
                step["system"] == tableau.rows
                or [*map(_read, listed(step["system"]))] == tableau.rows
            )
            require(same, "wrong-system", f"the system after step {at} is another")
        repeats = record["rule"] == "least-index" and frozenset(tableau.basis) in seen
        require(not repeats, "repeated-basis", f"step {at} returns to an earlier basis")
    if record["status"] == "cycles":
        returns = before_cycle == (tableau.state(), len(stuck)) and count(
            record["cycle_start"], 1
        )
        require(
            returns,
            "wrong-cycle",
            "the last step does not lead back to the start of the cycle",
        )
    return tableau, stuck
