"""The weights of least squared error, at which the rule aims.

With a row of X for each pattern and a column of T for each output, these weights solve
the normal equations XᵀX·W = XᵀT. Where there are many solutions, the shortest is the
one in the span of the patterns, and so has the form W = XᵀX·Z.
"""

from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix

from exactrec.core.learning import Rows
from exactrec.exact.matrix import Matrix, product


def _moments(left: Matrix, right: Matrix) -> DomainMatrix:
    """leftᵀ·right, which is summed over the patterns in integers."""
    left_integers, left_unit = left.common()
    right_integers, right_unit = right.common()
    sums = product(left_integers.T, right_integers).tolist()
    return DomainMatrix.from_list(sums, QQ) * QQ(1, left_unit * right_unit)


def _rows(columns: DomainMatrix) -> Rows:
    return tuple(map(tuple, columns.transpose().to_list()))


class NormalEquations:
    """XᵀX·W = XᵀT for one table."""

    def __init__(self, inputs: Matrix, targets: Matrix) -> None:
        self.left = _moments(inputs, inputs)
        self.right = _moments(inputs, targets)
        self._target_squares = sum(_moments(targets, targets).diagonal())

    def shortest_solution(self) -> tuple[Rows, Rows]:
        """W and Z, each with a vector for each output."""
        # Any solution Z of (XᵀX)²·Z = XᵀT will do, so its free unknowns are left at 0.
        width = self.left.shape[0]
        echelon, pivots = (self.left * self.left).hstack(self.right).rref()
        preimage = [[QQ(0)] * self.right.shape[1] for _ in range(width)]
        for row, column in zip(echelon.to_list(), pivots, strict=False):
            preimage[column] = row[width:]
        columns = DomainMatrix.from_list(preimage, QQ)
        return _rows(self.left * columns), _rows(columns)

    def squared_error(self, weights: Rows) -> Rational:
        """‖T − X·W‖², multiplied out so that the patterns are not needed again."""
        rows = DomainMatrix.from_list(list(map(list, weights)), QQ)
        change = rows * (self.left * rows.transpose() - self.right * QQ(2))
        return QQ.to_sympy(self._target_squares + sum(change.diagonal()))
