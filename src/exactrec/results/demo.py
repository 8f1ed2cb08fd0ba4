"""The result of `demo`."""

from dataclasses import dataclass
from typing import ClassVar

from exactrec.results.base import Result
from exactrec.results.claims import Verification
from exactrec.results.elimination import Elimination
from exactrec.results.perceptron import Training


@dataclass(frozen=True, kw_only=True)
class Demo(Result):
    """The homework's key, one worked elimination, and the published claims."""

    kind: ClassVar[str] = "demo"
    training: Training
    elimination: Elimination
    claims: Verification
