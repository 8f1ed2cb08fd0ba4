"""`diagnose`: a student's weights beside the key, and each cause that leads to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from exactrec import progress
from exactrec.classroom.diagnosis_result import Diagnosis, Explanation, Reading
from exactrec.classroom.following import SLIPS, follow
from exactrec.classroom.lesson import Lesson
from exactrec.classroom.reruns import Faults, Rerun, Reruns
from exactrec.classroom.weights import changes, same, within
from exactrec.core.learning import Rows, in_field
from exactrec.core.rubric import MOST_STRAYS
from exactrec.errors import InputError
from exactrec.exact.weights import Weights

_SLOW_PASS = 1_000  # With more products in a pass, the search reports its progress.


@dataclass
class _Search:
    """The search for causes that lead through the steps shown to the answer."""

    reruns: Reruns
    shown: Sequence[Rows]
    answer: Rows
    tried: list[Faults] = field(default_factory=list)
    # Each explanation with the steps of its run. That of a slip has none.
    found: dict[Explanation, list[Rows]] = field(default_factory=dict)

    def _reached(self, faults: Faults, run: Rerun) -> int:
        """After how many updates a run stands at the answer, or 0 if it never does."""
        if "stopped-early" not in faults and "flipped-update" not in faults:
            at_end = run.end is not None and same(self.answer, run.end)
            return run.updates if at_end and within(self.shown, run.steps) else 0
        # Any update but the last of a finished run is an early stop.
        early = run.steps[: run.updates - 1] if run.end else run.steps
        for count, step in enumerate(early, 1):
            if same(self.answer, step) and within(self.shown, early[:count]):
                return count
        return 0

    def _try(self, candidates: Sequence[Faults]) -> None:
        self.tried += candidates
        for done, faults in enumerate(candidates, 1):
            for run in self.reruns.under(faults):
                updates = self._reached(faults, run)
                if updates:
                    explanation = Explanation(faults=faults, updates=updates)
                    self.found[explanation] = run.steps[:updates]
                    break
            if self.reruns.pass_work > _SLOW_PASS:
                progress.tell("causes", done, len(candidates))

    def explain(self, readings: Sequence[Reading], finished: bool) -> None:
        """Try each fault, then each pair if no one fault or slip will do."""
        strays = [step.standing for step in readings if step.standing != "follows"]
        one_slip = len(strays) == 1 and strays[0] in SLIPS
        self._try(self.reruns.singles())
        if not self.found and not (one_slip and finished):
            # A fault and an early stop together reach so many weights that they
            # count only when steps bear them out.
            borne_out = len(self.shown) > 2
            pairs = self.reruns.pairs()
            self._try([p for p in pairs if borne_out or "stopped-early" not in p])
        # A slip is read from the steps, so it may always go with a stop.
        stop = () if finished else ("stopped-early",)
        if one_slip:
            faults = (strays[0], *stop)
            self.found[Explanation(faults=faults, updates=len(readings))] = []
        if strays and stop:
            self.tried += [(slip, *stop) for slip in SLIPS]


def _divergence(
    readings: Sequence[Reading], runs: Sequence[list[Rows]], own: list[Rows]
) -> int | None:
    """The first step that does not follow, or where the first run leaves the key's."""
    astray = [reading.standing != "follows" for reading in readings]
    if runs and not any(astray):
        astray = [theirs != ours for theirs, ours in zip_longest(runs[0], own)]
    return astray.index(True) + 1 if any(astray) else None


def diagnose(
    lesson: Lesson[Any], key: Any, answer: Weights | None, steps: Sequence[Weights]
) -> Diagnosis:
    """Explain an answer, which is the last step unless it is given."""
    if answer is None and not steps:
        raise InputError(
            "give the student's weights with --answer, their steps with --steps, "
            "or both"
        )
    answer = answer or steps[-1]
    rule, given = lesson.rule(key), in_field(answer)
    correct = same(given, in_field(key.weights))
    reruns = Reruns(rule, key.updates, given)

    # Read the steps, with the answer as the last. A student who lists only some of
    # the key's own steps has made no slip.
    listed = list(map(in_field, steps))
    shown = changes(rule.first, listed)
    trail = changes(rule.first, [*listed, given]) if shown else []
    # `own` is the key's run, which a right answer without steps does not need.
    textbook = reruns.under(()) if shown or not correct else []
    own = [step for run in textbook for step in run.steps]
    faithful = within(shown if correct else trail, own)
    readings, finished = follow(rule, trail, answer, 0 if faithful else MOST_STRAYS)

    search = _Search(reruns, shown, given)
    if not correct:
        search.explain(readings, finished)
    if_wrong: Any = "explained" if search.found else "unexplained"
    return Diagnosis(
        verdict="correct" if correct else if_wrong,
        causes=tuple("+".join(found.faults) for found in search.found),
        separates=lesson.separates(key, key.weights if correct else answer),
        followed_rule=correct and all(r.standing == "follows" for r in readings),
        divergence=_divergence(readings, list(search.found.values()), own),
        answer=answer,
        steps=tuple(steps),
        readings=readings,
        finished=finished,
        explanations=tuple(search.found),
        tried=tuple(search.tried),
        pass_limit=reruns.pass_limit,
        update_limit=reruns.update_limit,
        key=key,
    )
