"""The record of an elimination, with each substitution in the paper's form."""

from fractions import Fraction

from exactrec.methods.tableau import Inequalities, Tableau
from exactrec.results.elimination import Row, Step, Substitution

MOST_STEPS = 2_000
"""Steps recorded at most. `first` and `largest`, which need not end, stop when the record is full."""

_REPLAY_CELLS = 5_000_000  # steps × rows × columns that the checker is asked to replay
_SHOWN_CELLS = 40_000  # numbers in the recorded systems


def _row(values: list[Fraction]) -> Row:
    return Row(tuple(values[:-2]), values[-2], values[-1])


class Trace:
    """Collects steps as the engine makes them."""

    def __init__(self, system: Inequalities) -> None:
        cells = system.rows.numerators.size
        self.capacity = min(MOST_STEPS, max(20, _REPLAY_CELLS // cells))
        self.steps: list[Step] = []
        self._systems = _SHOWN_CELLS // cells if cells <= _SHOWN_CELLS // 40 else 0

    def note(self, tableau: Tableau, row: int, column: int | None) -> None:
        """Record the step that is about to be made."""
        if len(self.steps) == self.capacity:
            return
        residual = _row(tableau.as_written(row, *tableau.row(row)))
        if column is None:
            self.steps.append(Step(row + 1, residual))
            return
        pivot = residual.coefficients[column]
        coefficients = [-value / pivot for value in residual.coefficients]
        coefficients[column] = Fraction(1 if pivot > 0 else -1)
        substitution = Substitution(residual.bound / pivot, residual.epsilon / pivot, tuple(coefficients))
        system = None
        if len(self.steps) < self._systems:
            after = tableau.after(row, column)
            rows, denominator = after.rows()
            system = tuple(_row(after.as_written(i, each, denominator)) for i, each in enumerate(rows.tolist()))
        self.steps.append(Step(row + 1, residual, column + 1, substitution, system))
