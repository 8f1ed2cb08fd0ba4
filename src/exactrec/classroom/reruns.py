"""A key's rule, run again under each systematic fault and each pair of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from exactrec.core.learning import LearningRule, Rows, Update, mapped

Faults = tuple[str, ...]

_WORK = 300_000  # The products in one run, after which it is given up.
_PAIR_WORK = 100_000  # Pairs are tried only if no run under one fault took more.
# In pairs, these would reach too many answers by chance.
_ALONE = ("flipped-update", "rounded", "bias-frozen")


class Rerun(NamedTuple):
    """A run as the student would have written it down."""

    steps: list[Rows]  # The weights after its first updates.
    end: Rows | None  # Its last weights, unless it was given up.
    updates: int


def _places(answer: Rows) -> int:
    """The decimal places to which an answer may have been rounded: 2 to 12."""
    denominators = [weight.denominator for weight in chain(*answer)]
    fitting = (n for n in range(2, 12) if not any(10**n % d for d in denominators))
    return next(fitting, 12)


class Reruns:
    """The faults that could have led to an answer, and the run under each."""

    def __init__(self, rule: LearningRule, updates: int, answer: Rows) -> None:
        weights = sum(map(len, rule.first))
        self.pass_work = len(rule.order) * weights

        # A run under a fault may be some times as long as the key's, and no longer.
        usual = rule.max_passes or 100 + 5 * updates
        self.pass_limit = min(usual, max(1, _WORK // self.pass_work))
        self.update_limit = min(100 + 3 * updates, max(20, 20_000 // weights))
        self._rule, self._answer, self._places = rule, answer, _places(answer)
        # Rounding the answer and stopping early can befall any rule.
        self._groups = [*map(list, rule.fault_groups()), ["rounded"], ["stopped-early"]]
        self._faults = cache(self._faults_of)
        self._runs = cache(self._run)
        self._most_passes = 0  # Of any run so far whose faults may go into a pair.

    def _faults_of(self, faults: Faults) -> dict[str, LearningRule]:
        """The further faults of the rule that has these already."""
        rule = self._under(faults)
        rounding = replace(rule, written=self._rounded)
        return {**rule.faults(), "rounded": rounding, "stopped-early": rule}

    def _under(self, faults: Faults) -> LearningRule:
        return self._faults(faults[:-1])[faults[-1]] if faults else self._rule

    def _rounded(self, weights: Rows) -> Rows:
        return mapped(lambda weight: round(weight, self._places), weights)

    def singles(self) -> list[Faults]:
        return [(fault,) for group in self._groups for fault in group]

    def pairs(self) -> list[Faults]:
        """Two faults of different groups, if the runs so far were short enough."""
        if self.pass_work * min(self._most_passes, self.pass_limit) > _PAIR_WORK:
            return []
        pairs: list[Faults] = [
            (first, second)
            for groups in combinations(self._groups, 2)
            for first, second in product(*groups)
            if first not in _ALONE and second not in _ALONE
        ]
        if ("bias-frozen",) in self.singles():  # Such a run often has no end.
            pairs.append(("bias-frozen", "stopped-early"))
        return [pair for pair in pairs if pair[1] in self._faults(pair[:1])]

    def _limited(self, updates: Iterable[Update], faults: Faults) -> list[Update]:
        """A run's updates, up to the first that is beyond the limits."""
        if "flipped-update" in faults:
            return list(islice(updates, self.update_limit))
        made = []
        for update in updates:
            made.append(update)
            overlong = "float64" in faults and len(made) > self.update_limit
            if overlong or update.pass_ > self.pass_limit:
                break
        return made

    def _ended(self, made: list[Update], faults: Faults) -> bool:
        """Whether a run stopped by itself within the limits."""
        last_pass = made[-1].pass_
        if "float64" in faults:
            return last_pass <= self.pass_limit and len(made) <= self.update_limit
        within = last_pass < self.pass_limit or self.pass_limit == self._rule.max_passes
        return within and "flipped-update" not in faults

    def _run(self, faults: Faults) -> list[list[Update]]:
        """The updates under faults that change the run, in each way that it may go."""
        # A fault that acts only at a tie changes nothing in a run that meets none.
        others = tuple(name for name in faults if not self._under((name,)).at_ties)
        if others != faults and not self._under(others).meets_tie(*self._runs(others)):
            return []
        try:
            return [self._limited(run, faults) for run in self._under(faults).runs()]
        except (OverflowError, ValueError):  # The numbers are beyond floats.
            return []

    def under(self, faults: Faults) -> Iterator[Rerun]:
        """The runs under some faults, leaving out any that makes no update."""
        if not self._under(faults).may_reach(self._answer):
            return
        written = self._under(faults).written
        # Faults of writing down and stopping share the run that has none of them.
        acting = tuple(
            name
            for name in faults
            if name != "stopped-early" and not self._under((name,)).written
        )
        for made in filter(None, self._runs(acting)):
            if set(faults).isdisjoint(_ALONE):
                self._most_passes = max(self._most_passes, made[-1].pass_)
            limit = made[-1].pass_ if "flipped-update" in faults else self.pass_limit
            path = [update.after.weights for update in made if update.pass_ <= limit]
            path = list(map(written, path)) if written else path
            end = path[-1] if self._ended(made, faults) else None
            yield Rerun(path[: self.update_limit], end, len(path))
