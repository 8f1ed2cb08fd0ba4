"""The result of `verify`: each claim, the steps of its derivation, and its verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.core.result import Result
from exactrec.documents.document import Math
from exactrec.exact.numbers import Vector

# "failed" says nothing of the claim: a step of our own derivation did not check.
ClaimVerdict = Literal["proved", "conditional", "refuted", "measured", "failed"]

# What a step is for. A proof supports the claim, under its condition if it has one.
# A correction supports what replaces the claim.
StepRole = Literal["proof", "counterexample", "correction", "measurement", "remark"]

# How a step is decided. Nothing here checks prose.
ProofMethod = Literal[
    "identity",
    "sign",
    "exact",
    "enclosure",
    "exhaustion",
    "certificate",
    "experiment",
    "prose",
]


@dataclass(frozen=True)
class Measurement:
    """The outcomes of an experiment in one setting."""

    setting: Math
    samples: Vector
    mean: Rational
    variance: Rational  # With the divisor n − 1, and 0 for one sample.
    published: Math | None


@dataclass(frozen=True, kw_only=True)
class ProofStep:
    """One statement of a derivation, and whether its check succeeded."""

    name: str
    role: StepRole
    method: ProofMethod
    holds: bool
    says: str = ""  # In English. Documents use the message `claim.ID.step.NAME`.
    formula: Math | None = None
    values: Mapping[str, Math] = field(default_factory=dict)  # They fill it.
    theorem: str | None = None  # The Coq theorem that proves the statement.
    witnesses: tuple[Result, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    failure: str | None = None  # What went wrong, where that is known.

    @property
    def is_needed_prose(self) -> bool:
        """Whether the claim leans on this step although it is only words."""
        return self.method == "prose" and self.role != "remark"


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A statement of the homework page or of the paper, with its derivation."""

    id: str
    verdict: ClaimVerdict
    group: str
    equations: tuple[int, ...]  # The paper's equation numbers.
    # The next three are in English, so that a saved result can be read alone.
    published: str = ""
    corrected: str | None = None
    summary: str = ""
    leans_on_prose: bool
    steps: tuple[ProofStep, ...]


@dataclass(frozen=True)
class CoqRun:
    """A build of the Coq proofs."""

    passed: bool
    assumptions: Mapping[str, tuple[str, ...]]  # The axioms that each theorem rests on.
    failure: str | None  # The end of the log of a failed build.


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """The claims that were asked for, or all of them."""

    kind: ClassVar[str] = "verify"
    passed: bool  # Every step checked, and so did the Coq build if there was one.
    claims: tuple[Claim, ...]
    selected: bool  # Claims were named, so even the terminal shows them in full.
    experiments: bool  # The experiments and searches ran at full size.
    coq: CoqRun | None

    @property
    def failed(self) -> bool:
        """The command then shows the result unchecked, and exits with status 1."""
        return not self.passed
