"""The result of `verify`: each published claim, the steps of its derivation, and the verdict that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.factors.result import Factors
from exactrec.subjects.perceptron.result import Sweep, Training
from exactrec.subjects.polygon.result import Polygon
from exactrec.subjects.separation.result import Separation
from exactrec.subjects.tree.result import Tree

Verdict = Literal["proved", "conditional", "refuted", "measured", "failed"]
"""`failed` says nothing of the claim: a step of our own derivation did not check."""

Role = Literal["proof", "counterexample", "correction", "measurement", "remark"]
"""A `proof` supports the claim, under its condition if it has one. A `correction` supports what replaces it."""

Method = Literal[
    "identity",
    "sign",
    "exact",
    "enclosure",
    "exhaustion",
    "certificate",
    "experiment",
    "prose",
]

Witness: TypeAlias = (
    Training | Sweep | Elimination | Separation | Polygon | Factors | Tree
)


@dataclass(frozen=True)
class Formula:
    """Mathematics for a reader, as TeX and as one line of Unicode."""

    tex: str
    text: str


@dataclass(frozen=True)
class Measurement:
    """The outcomes of an experiment in one setting."""

    setting: Formula
    samples: Vector
    mean: Rational
    variance: Rational
    """With the divisor n − 1, and 0 for one sample."""
    published: Formula | None


@dataclass(frozen=True, kw_only=True)
class Step:
    """One statement, and whether its check succeeded. Nothing here checks `prose`."""

    name: str
    role: Role
    method: Method
    holds: bool
    says: str = ""
    """In English. A report takes its words from the message `claim.ID.step.NAME` and `values`."""
    formula: Formula | None = None
    values: Mapping[str, Formula] = field(default_factory=dict)
    theorem: str | None = None
    """The Coq theorem that proves the statement."""
    witnesses: tuple[Witness, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    failure: str | None = None
    """What went wrong, where more is known than that the check failed."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A statement of the homework page or of the paper, with its derivation."""

    id: str
    verdict: Verdict
    group: str
    equations: tuple[int, ...]
    """The paper's equation numbers."""
    published: str
    corrected: str | None
    summary: str
    leans_on_prose: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class CoqRun:
    """A build of the Coq proofs."""

    passed: bool
    assumptions: Mapping[str, tuple[str, ...]]
    """The axioms of the standard library on which each theorem rests."""
    failure: str | None


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """The claims that were asked for, or all of them."""

    kind: ClassVar[str] = "verify"
    passed: bool
    """Whether every step checked, and the Coq build too if there was one."""
    claims: tuple[Claim, ...]
    selected: bool
    """Whether claims were named. A report then gives their derivations in full, even in the terminal."""
    experiments: bool
    """Whether the experiments and searches ran at full size."""
    coq: CoqRun | None

    @property
    def failed(self) -> bool:
        """The command then shows the result unchecked, and exits with status 1."""
        return not self.passed
