"""The result of `diagnose`. Updates, passes and patterns count from 1."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from exactrec.core.result import Result
from exactrec.exact.weights import Weights, flat

# How a step relates to the update that was due from the student's previous weights.
# The slips are: one weight is wrong, the correction has the wrong sign, or another
# pattern was corrected.
Standing = Literal[
    "follows", "arithmetic-slip", "sign-slip", "pattern-slip", "unrelated"
]


@dataclass(frozen=True, kw_only=True)
class DueUpdate:
    """An update, and the weights after it. A batch update has no one pattern."""

    pass_: int
    pattern: int | None
    weights: Weights


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One of the student's steps, judged from the step before it."""

    weights: Weights
    standing: Standing
    due: DueUpdate | None  # None where the rule had already stopped.
    pattern: int | None = None  # The one that a `pattern-slip` corrected.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Faults that together reproduce the answer and every step given."""

    faults: tuple[str, ...]
    updates: int  # Those made on the way to the answer.


@dataclass(frozen=True, kw_only=True)
class Diagnosis(Result):
    """A student's answer beside the key, with every cause found that reproduces it."""

    kind: ClassVar[str] = "diagnose"
    verdict: Literal["correct", "explained", "unexplained"]
    causes: tuple[str, ...]  # Each explanation's faults, joined by `+`.
    # Whether the answer puts every pattern strictly on its own side, however it was
    # reached. None for a rule that does not set out to separate.
    separates: bool | None
    followed_rule: bool  # Whether the answer and every step given are the key's.
    # The first update that is not the key's: among the steps given, or else in the run
    # of the first explanation.
    divergence: int | None
    answer: Weights
    steps: tuple[Weights, ...]  # As given, float noise included.
    # The steps without repeats, then the answer if it is not the last of them. Steps
    # that are the key's are read only until one is left out, and others until the
    # tenth that does not follow.
    readings: tuple[Reading, ...]
    finished: bool  # Whether the rule stops after the last of `readings`.
    explanations: tuple[Explanation, ...]
    # The faults, alone or in pairs, under which the rule was run again. Then each slip
    # with an early stop, if that was looked for in `readings`.
    tried: tuple[tuple[str, ...], ...]
    pass_limit: int  # The passes after which such a run was given up.
    update_limit: int  # Its updates among which steps and early stops were sought.
    key: Result  # It is `Learned` too.

    @property
    def miscopied(self) -> bool:
        """Whether the steps end the run, and the answer is their end copied wrongly.

        That is, with one weight changed, or with other signs or in another order.
        """
        if len(self.readings) < 2 or self.verdict == "correct":
            return False
        end, box = self.readings[-2:]
        if box.due or box.weights != self.answer or self.answer == self.steps[-1]:
            return False
        reached, copied = flat(end.weights), flat(self.answer)
        changed = sum(a != b for a, b in zip(reached, copied, strict=True))
        return changed == 1 or sorted(map(abs, reached)) == sorted(map(abs, copied))
