"""The form of a claim: a generator of steps, each made by the check that decides it.

    @claim("boundary-point")
    def boundary_point() -> Steps:
        (boundary,) = solve(bias + slope * x, x)
        yield proof.identity("solve", boundary, -bias / slope, label="x")
        yield counterexample.exact("flat", not solve(1 + 0 * x, x), weights=(1, 0))

`yield ROLE.CHECK(NAME, …)` reads: the step NAME serves as ROLE, and CHECK decides it.
Its words are the message `claim.ID.step.NAME`, whose placeholders the keywords fill
(see `formulas.math`). The messages `claim.ID.published`, `.corrected` and `.summary`
may use the keywords of any step. No verdict is written down: `verdict_of` computes it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, TypeAlias

import sympy
from sympy import Rational

from exactrec.claims.formulas import listing, math
from exactrec.claims.result import (
    ClaimVerdict,
    Measurement,
    ProofMethod,
    ProofStep,
    StepRole,
)
from exactrec.core.result import Result
from exactrec.errors import CheckError

Steps: TypeAlias = Iterator[ProofStep]

# The question that sympy is asked for each comparison with 0.
_SIGNS = {
    ">": "is_positive",
    "≥": "is_nonnegative",
    "<": "is_negative",
    "≤": "is_nonpositive",
}


@dataclass(frozen=True)
class Derivation:
    """A claim before it is checked."""

    id: str
    equations: tuple[int, ...]
    steps: Callable[..., Steps]
    sized: bool  # `steps` then takes `full`: whether to search and sample at full size.


def claim(
    name: str, *, equations: tuple[int, ...] = (), sized: bool = False
) -> Callable[[Callable[..., Steps]], Derivation]:
    """Make a generator of steps a claim of its module's group."""
    return lambda steps: Derivation(name, equations, steps, sized)


def verdict_of(steps: Sequence[ProofStep]) -> ClaimVerdict:
    """The verdict that follows from the steps. Prose alone establishes nothing."""
    roles = {step.role for step in steps if step.method != "prose"}
    if not all(step.holds for step in steps):
        return "failed"
    if "measurement" in roles:
        return "measured"
    if "counterexample" in roles:
        return "conditional" if "proof" in roles else "refuted"
    return "proved" if "proof" in roles else "failed"


def _vanishes(difference: Any) -> bool:
    """Whether sympy reduces a number, an expression or a matrix to 0."""
    if isinstance(difference, sympy.MatrixBase):
        return all(map(_vanishes, difference))
    if isinstance(difference, sympy.MatrixExpr):
        return bool(difference.expand().doit().is_ZeroMatrix)
    cheapest_first = sympy.expand, sympy.cancel, sympy.simplify
    return any(reduce(difference) == 0 for reduce in cheapest_first)


@dataclass(frozen=True)
class StepMaker:
    """Makes the steps of one role. A step fails unless its check is exactly true."""

    role: StepRole

    def _step(
        self, name: str, method: ProofMethod, holds: Any, values: dict[str, Any]
    ) -> ProofStep:
        return ProofStep(
            name=name,
            role=self.role,
            method=method,
            holds=holds is True or holds is sympy.true,
            values={key: math(value) for key, value in values.items()},
        )

    def identity(
        self, name: str, left: Any, right: Any, /, label: str | None = "", **values: Any
    ) -> ProofStep:
        """sympy reduces left − right to 0.

        The equation is shown, with any `label` as its left side. None hides it.
        """
        step = self._step(name, "identity", _vanishes(left - right), values)
        if label is None:
            return step
        return replace(step, formula=listing([label or left, right], " = "))

    def sign(
        self,
        name: str,
        value: Any,
        sense: Literal[">", "≥", "<", "≤"],
        /,
        label: str | None = "",
        **values: Any,
    ) -> ProofStep:
        """sympy deduces how an expression compares with 0 from its symbols' signs.

        The inequality is shown, with any `label` as equal to `value`. None hides it.
        """
        rewritings = sympy.sympify, sympy.factor, sympy.expand
        holds = any(getattr(rewrite(value), _SIGNS[sense]) for rewrite in rewritings)
        step = self._step(name, "sign", holds, values)
        if label is None:
            return step
        left = listing([label, value], " = ") if label else value
        return replace(step, formula=listing([left, 0], f" {sense} "))

    def exact(self, name: str, holds: Any, /, **values: Any) -> ProofStep:
        """Exact arithmetic gave `holds`."""
        return self._step(name, "exact", holds, values)

    def enclosure(self, name: str, holds: Any, /, **values: Any) -> ProofStep:
        """A comparison of flint's balls gave `holds`. It is false if they overlap."""
        return self._step(name, "enclosure", holds, values)

    def certificate(
        self, name: str, holds: Any, /, *witnesses: Result, **values: Any
    ) -> ProofStep:
        """`holds` is true of some results. The step keeps them once checked."""
        step = self._step(name, "certificate", holds, values)
        try:
            return replace(step, witnesses=tuple(run.certified() for run in witnesses))
        except CheckError as error:
            return replace(step, holds=False, failure=str(error))

    def exhaustion(
        self,
        name: str,
        cases: Iterable[Any],
        test: Callable[..., Any],
        /,
        **values: Any,
    ) -> ProofStep:
        """There are cases, and `test` is true of all. Their number fills `cases`."""
        family = list(cases)
        values["cases"] = len(family)
        step = self._step(name, "exhaustion", bool(family), values)
        for case in family:
            if not test(case):
                return replace(step, holds=False, failure=f"it fails on {case!r:.200}")
        return step

    def prose(
        self, name: str, /, theorem: str | None = None, **values: Any
    ) -> ProofStep:
        """An argument in words, with the Coq theorem that proves it if there is one."""
        return replace(self._step(name, "prose", True, values), theorem=theorem)

    def experiment(self, name: str, /, *rows: Measurement, **values: Any) -> ProofStep:
        """A table of measurements."""
        step = self._step(name, "experiment", bool(rows), values)
        return replace(step, measurements=rows)


proof = StepMaker("proof")
counterexample = StepMaker("counterexample")
correction = StepMaker("correction")
measurement = StepMaker("measurement")
remark = StepMaker("remark")


def measured(
    setting: Any, samples: Iterable[Rational | int], published: str | None = None
) -> Measurement:
    """A row of an experiment, such as `measured("d = 2", shares, "0.3")`."""
    outcomes = tuple(map(Rational, samples))
    mean = sum(outcomes) / len(outcomes)
    variance = sum((x - mean) ** 2 for x in outcomes) / max(1, len(outcomes) - 1)
    figure = math(published) if published else None
    return Measurement(math(setting), outcomes, mean, variance, figure)


def rising(rows: Sequence[Measurement]) -> bool:
    """Whether each row's mean is above the one before."""
    return all(before.mean < after.mean for before, after in pairwise(rows))
