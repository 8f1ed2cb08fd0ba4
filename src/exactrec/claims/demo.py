"""The result of `demo`."""

from dataclasses import dataclass
from typing import ClassVar

from exactrec.claims.result import Verification
from exactrec.core.result import Result
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.perceptron.result import Training


@dataclass(frozen=True, kw_only=True)
class Demo(Result):
    """The homework's key, one worked elimination, and the published claims."""

    kind: ClassVar[str] = "demo"
    training: Training
    elimination: Elimination
    claims: Verification
