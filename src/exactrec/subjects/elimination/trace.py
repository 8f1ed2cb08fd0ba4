"""The record of an elimination, with each substitution in the paper's form."""

from typing import Any

from exactrec.exact.numbers import Scaled, divided
from exactrec.subjects.elimination.result import (
    EliminationStep,
    Inequality,
    Substitution,
)
from exactrec.subjects.elimination.tableau import (
    Inequalities,
    Tableau,
    WholeTableau,
    solved_for,
)

MOST_STEPS = 2_000
"""Steps recorded at most. `first` and `largest`, which need not end, stop when the record is full."""

_REPLAY_CELLS = 5_000_000  # steps × rows × columns that the checker is asked to replay
_SHOWN_CELLS = 40_000  # numbers in the recorded systems


def _row(form: Scaled) -> Inequality:
    values = divided(*form)
    return Inequality(values[:-2], values[-2], values[-1])


def _step(form: dict[str, Any]) -> EliminationStep:
    substitution, system = None, form["system"] and tuple(map(_row, form["system"]))
    if form["substitution"]:
        made = _row(form["substitution"])
        substitution = Substitution(made.bound, made.epsilon, made.coefficients)
    return EliminationStep(
        form["row"], _row(form["residual"]), form["column"], substitution, system
    )


class Trace:
    """Collects steps as the engine makes them, in the form that the checker reads."""

    def __init__(self, system: Inequalities) -> None:
        cells = system.rows.numerators.size
        self.capacity = min(MOST_STEPS, max(20, _REPLAY_CELLS // cells))
        self.forms: list[dict[str, Any]] = []
        self._systems = _SHOWN_CELLS // cells

    def note(
        self, tableau: Tableau, row: int, residual: Scaled, column: int | None
    ) -> None:
        """Record the step that was just made."""
        if len(self.forms) == self.capacity:
            return
        form: dict[str, Any] = {
            "row": row + 1,
            "residual": residual,
            "column": None,
            "substitution": None,
            "system": None,
        }
        if column is not None:
            form["column"], form["substitution"] = (
                column + 1,
                solved_for(residual[0], column),
            )
            if isinstance(tableau, WholeTableau) and len(self.forms) < self._systems:
                form["system"] = tableau.all_written
        self.forms.append(form)

    def steps(self) -> Any:
        """The steps, for a result."""
        return tuple(map(_step, self.forms))
