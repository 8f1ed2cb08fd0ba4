"""The form of a claim: a generator of steps, each made by the check that decides it.

    @claim("boundary-point")
    def boundary_point() -> Steps:
        yield proof.identity("solve", sympy.solve(w1 + w2 * x, x)[0], -w1 / w2, label="x")
        yield counterexample.exact("flat", not sympy.solve(1 + 0 * x, x), weights=(1, 0))

A step's words are the message `claim.ID.step.NAME`, and the keywords given to its check fill the placeholders (see
`formulas.math`). The messages `claim.ID.published`, `.corrected` and `.summary` may use the keywords of any step.
No verdict is written down: `verdict_of` computes it from the steps' roles.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, TypeAlias, TypeVar

import sympy
from sympy import Rational

from exactrec.claims.formulas import math, shown
from exactrec.claims.result import Measurement, Method, Role, Step, Verdict, Witness
from exactrec.errors import CheckError

T = TypeVar("T")
Steps: TypeAlias = Iterator[Step]

_SIGNS = {
    ">": "is_positive",
    "≥": "is_nonnegative",
    "<": "is_negative",
    "≤": "is_nonpositive",
}


@dataclass(frozen=True)
class Derivation:
    """A claim before it is checked. `steps` takes `full: bool` if `sized`, to run its experiments at full size."""

    id: str
    equations: tuple[int, ...]
    steps: Callable[..., Steps]
    sized: bool


def claim(
    name: str, *, equations: Iterable[int] = (), sized: bool = False
) -> Callable[[Callable[..., Steps]], Derivation]:
    """Make a generator of steps a claim. A group's claims are those of its module, in the order written."""
    return lambda steps: Derivation(name, tuple(equations), steps, sized)


def verdict_of(steps: Sequence[Step]) -> Verdict:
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
    """Whether sympy reduces a number, an expression or a matrix to 0, trying the cheap ways first."""
    if isinstance(difference, sympy.MatrixBase):
        return all(map(_vanishes, difference))
    if isinstance(difference, sympy.MatrixExpr):
        return bool(difference.expand().doit().is_ZeroMatrix)
    return any(
        reduce(difference) == 0
        for reduce in (sympy.expand, sympy.cancel, sympy.simplify)
    )


@dataclass(frozen=True)
class Checks:
    """Makes the steps of one role. A check that does not come out exactly true gives a step that fails."""

    role: Role

    def _step(
        self, name: str, method: Method, holds: Any, values: dict[str, Any], **more: Any
    ) -> Step:
        decided = holds is True or holds is sympy.true
        filled = {key: shown(value) for key, value in values.items()}
        return Step(
            name=name,
            role=self.role,
            method=method,
            holds=decided,
            values=filled,
            **more,
        )

    def identity(
        self,
        name: str,
        left: Any,
        right: Any,
        /,
        *,
        label: str | None = "",
        **values: Any,
    ) -> Step:
        """sympy reduces left − right to 0. The equation is shown, with `label` for its left side, or not for None."""
        equation = (
            None
            if label is None
            else shown(math(label or left) + math(" = ") + math(right))
        )
        return self._step(
            name, "identity", _vanishes(left - right), values, formula=equation
        )

    def sign(
        self,
        name: str,
        value: Any,
        sense: Literal[">", "≥", "<", "≤"],
        /,
        *,
        label: str | None = "",
        **values: Any,
    ) -> Step:
        """sympy deduces the sign of an expression from what its symbols assume. `label` is shown as equal to it."""
        forms = (
            rewrite(value) for rewrite in (sympy.sympify, sympy.factor, sympy.expand)
        )
        holds = any(getattr(form, _SIGNS[sense]) is True for form in forms)
        lead = math(f"{label} = " if label else "")
        inequality = (
            None if label is None else shown(lead + math(value) + math(f" {sense} 0"))
        )
        return self._step(name, "sign", holds, values, formula=inequality)

    def exact(self, name: str, holds: Any, /, **values: Any) -> Step:
        """Exact arithmetic gave `holds`."""
        return self._step(name, "exact", holds, values)

    def enclosure(self, name: str, holds: Any, /, **values: Any) -> Step:
        """A comparison of flint's balls gave `holds`, which is false where they overlap."""
        return self._step(name, "enclosure", holds, values)

    def certificate(
        self, name: str, holds: Any, /, *witnesses: Witness, **values: Any
    ) -> Step:
        """Results of the methods, of which `holds` is true. The checker tests them, and the step keeps them."""
        step = self._step(name, "certificate", holds, values)
        try:
            return replace(
                step, witnesses=tuple(each.certified() for each in witnesses)
            )
        except CheckError as error:
            return replace(step, holds=False, failure=str(error))

    def exhaustion(
        self, name: str, cases: Iterable[T], test: Callable[[T], Any], /, **values: Any
    ) -> Step:
        """`test` is true of every case, and there is a case. The placeholder `cases` is their number."""
        family = list(cases)
        failure = next(
            (f"the test fails on {case!r:.200}" for case in family if not test(case)),
            None,
        )
        holds = bool(family) and failure is None
        return self._step(
            name, "exhaustion", holds, values | {"cases": len(family)}, failure=failure
        )

    def prose(self, name: str, /, *, theorem: str | None = None, **values: Any) -> Step:
        """An argument in words, with the Coq theorem that proves it if there is one."""
        return self._step(name, "prose", True, values, theorem=theorem)

    def experiment(
        self, name: str, /, *measurements: Measurement, **values: Any
    ) -> Step:
        """A table of measurements."""
        return self._step(
            name, "experiment", bool(measurements), values, measurements=measurements
        )


def measured(
    setting: Any, samples: Iterable[Rational | int], published: Any = None
) -> Measurement:
    """A row of an experiment, such as `measured("d = 2", shares, "0.3")`."""
    outcomes = tuple(map(Rational, samples))
    mean = sum(outcomes) / len(outcomes)
    spread = sum((x - mean) ** 2 for x in outcomes) / max(1, len(outcomes) - 1)
    return Measurement(
        shown(setting),
        outcomes,
        mean,
        spread,
        None if published is None else shown(published),
    )


def rising(rows: Sequence[Measurement]) -> bool:
    """Whether each row's mean is above the one before."""
    return all(before.mean < after.mean for before, after in pairwise(rows))


proof = Checks("proof")
counterexample = Checks("counterexample")
correction = Checks("correction")
measurement = Checks("measurement")
remark = Checks("remark")
