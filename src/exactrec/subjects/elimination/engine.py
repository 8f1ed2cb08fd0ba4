"""Residual elimination: the one engine behind `solve`, `separate`, `train` and the tree.

The paper's method: while some row a·x ≥ b has b > 0, express one of its variables by (9) and substitute it
everywhere. With no such row left, zero solves the system; a row that no variable can raise is a contradiction.

Departures: unknowns may be free, a non-negative unknown keeps its row x ≥ 0 when substituted, and the choices that
the paper leaves open belong to a rule.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from exactrec import progress
from exactrec.exact.numbers import Scaled
from exactrec.subjects.elimination.result import PivotRule
from exactrec.subjects.elimination.rules import RULES
from exactrec.subjects.elimination.tableau import Inequalities, Tableau, WholeTableau

Watcher = Callable[[Tableau, int, Scaled, int | None], None]
"""Called after each step with the tableau, the row, its residual as written, and the column or None if it is stuck."""


@dataclass(frozen=True)
class Contradiction:
    """A residual that no variable can raise."""

    row: int
    multipliers: dict[int, int]
    """Positive weights on rows, as they were given, under which the left sides cancel and the right sides do not."""


@dataclass
class Outcome:
    """How a run ended. Unless it ended at a contradiction, a cycle or a limit, `tableau.solution()` is a solution."""

    tableau: Tableau
    status: Literal["feasible", "infeasible", "cycles", "stopped"] = "feasible"
    contradictions: list[Contradiction] = field(default_factory=list)
    steps: int = 0
    cycle_start: int | None = None


def eliminate(
    system: Inequalities,
    rule: PivotRule,
    *,
    exclude: bool = False,
    basis: Sequence[int] | None = None,
    max_steps: int | None = None,
    watch: Watcher | None = None,
    together: Callable[[Tableau, int], Iterable[int]] = lambda _, row: [row],
) -> Outcome:
    """Remove residuals until none is left or one is a contradiction.

    With `exclude`, a contradiction is dropped, along with the rows that go `together` with it, and the work goes on.
    `basis` holds substitutions to begin with.
    """
    whole = (
        rule != "fast"
        and basis is None
        and system.rows.numerators.size <= WholeTableau.CELLS
    )
    chooser, tableau = (
        RULES[rule](),
        WholeTableau(system) if whole else Tableau(system, basis),
    )
    outcome = Outcome(tableau)
    seen: dict[Hashable, int] = {}
    while (row := chooser.row(tableau)) is not None:
        if (state := chooser.state(tableau)) is not None:
            if state in seen:
                outcome.status, outcome.cycle_start = "cycles", seen[state]
                break
            seen[state] = outcome.steps + 1
        if outcome.steps == max_steps:
            outcome.status = "stopped"
            break
        column = chooser.column(tableau, row)
        outcome.steps += 1
        progress.tell("steps", outcome.steps)
        residual = tableau.written(row) if watch else None
        if column is not None:
            tableau.substitute(row, column)
        if watch and residual:
            watch(tableau, row, residual, column)
        if column is not None:
            continue
        outcome.status = "infeasible"
        outcome.contradictions.append(_contradiction(tableau, row))
        if not exclude:
            break
        tableau.kept[list(together(tableau, row))] = False
        seen.clear()
    return outcome


def _contradiction(tableau: Tableau, row: int) -> Contradiction:
    """The stuck row is a combination of basis rows with weights ≤ 0; moving them across gives the multipliers."""
    coefficients, denominator = tableau.row(row)
    weights = {row: denominator} | {
        held: -c for held, c in zip(tableau.basis, coefficients, strict=False) if c
    }
    scales = tableau.system.rows.denominators
    return Contradiction(row, {i: w * scales.item(i) for i, w in weights.items()})
