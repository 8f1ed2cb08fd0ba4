"""`diagnose`: a student's weights beside the key, and every known cause that reproduces them."""

from collections.abc import Sequence
from itertools import zip_longest

from exactrec import progress
from exactrec.classroom.diagnosis_result import Diagnosis, Explanation
from exactrec.classroom.faults import Faults, Path, Reruns
from exactrec.classroom.following import MOST_FAULTS, SLIPS, follow
from exactrec.classroom.stepping import Stepper
from exactrec.classroom.weights import changes, same, within
from exactrec.errors import InputError
from exactrec.exact.matrix import integers, product
from exactrec.exact.numbers import over_common_denominator
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training

_Found = dict[Explanation, Path]


def _separates(patterns: Patterns, answer: Weights) -> bool:
    """Whether z·w > y·threshold for each condition."""
    (*weights, threshold), _ = over_common_denominator(
        [*flat(answer), patterns.conventions.threshold]
    )
    scores = product(patterns.rows.numerators, integers(weights))
    levels = (
        patterns.rows.denominators.astype(object) * threshold * patterns.data.signs
        if threshold
        else 0
    )
    return bool((scores > levels).all())


def _updates(
    faults: Faults, path: Path, shown: Sequence[Weights], answer: Weights
) -> int | None:
    """After how many updates a run has passed through the steps shown and stands at the answer, if it does."""
    if "stopped-early" not in faults and "flipped-update" not in faults:
        reached = (
            path.updates
            and path.end
            and same(answer, path.end)
            and within(shown, path.steps)
        )
        return path.updates if reached else None
    last = path.updates - (path.end is not None)
    stops = (
        count for count, step in enumerate(path.steps[:last], 1) if same(answer, step)
    )
    return next((count for count in stops if within(shown, path.steps[:count])), None)


def _search(
    reruns: Reruns,
    candidates: Sequence[Faults],
    shown: Sequence[Weights],
    answer: Weights,
) -> _Found:
    found = {}
    for done, faults in enumerate(candidates, 1):
        for path in reruns.paths(faults):
            if updates := _updates(faults, path, shown, answer):
                found[Explanation(faults=faults, updates=updates)] = path
                break
        if reruns.pass_work > 1_000:
            progress.tell("causes", done, len(candidates))
    return found


def _parting(path: Sequence[Weights], key: Sequence[Weights]) -> int | None:
    return next(
        (count for count, (a, b) in enumerate(zip_longest(path, key), 1) if a != b),
        None,
    )


def diagnose(
    key: Training, answer: Weights | None, steps: Sequence[Weights] = ()
) -> Diagnosis:
    """Explain an answer, which is the last step unless it is given.

    Two faults at once are tried only if no one fault will do. A fault and an early stop together reach so many weights
    that they count only when steps bear them out. A slip is read from the steps, so it may always go with a stop.
    """
    if answer is None and not steps:
        raise InputError(
            "give the student's weights with --answer, their steps with --steps, or both"
        )
    answer = answer or steps[-1]
    reruns, shown = Reruns(key, answer), changes(key.start, steps)
    trail = changes(key.start, [*steps, answer]) if shown else []
    correct, own = same(answer, key.weights), reruns.paths(())[0].steps
    faithful = within(shown if correct else trail, own)
    rule = Stepper(reruns.patterns, reruns.step)
    readings, finished = follow(rule, key.start, trail, 0 if faithful else MOST_FAULTS)
    strays = [
        (count, each.standing)
        for count, each in enumerate(readings, 1)
        if each.standing != "follows"
    ]
    tried: list[Faults] = []
    found: _Found = {}
    slips = []
    if not correct:
        found = _search(reruns, tried := reruns.singles(), shown, answer)
        early = () if finished else ("stopped-early",)
        if len(strays) == 1 and strays[0][1] in SLIPS:
            slips.append(
                Explanation(faults=(strays[0][1], *early), updates=len(readings))
            )
        if not found and not (slips and finished):
            pairs = [
                each
                for each in reruns.pairs()
                if len(shown) > 2 or "stopped-early" not in each
            ]
            found, tried = _search(reruns, pairs, shown, answer), tried + pairs
        tried += [(slip, *early) for slip in SLIPS if early and strays]
    explanations = (*found, *slips)
    runs = (_parting(path.steps[: each.updates], own) for each, path in found.items())
    return Diagnosis(
        verdict="correct"
        if correct
        else "explained"
        if explanations
        else "unexplained",
        causes=tuple("+".join(each.faults) for each in explanations),
        separates=_separates(reruns.patterns, key.weights if correct else answer),
        followed_rule=correct and (faithful or not strays),
        divergence=strays[0][0] if strays else next(runs, None),
        answer=answer,
        steps=tuple(steps),
        readings=readings,
        finished=finished,
        explanations=explanations,
        tried=tuple(tried),
        pass_limit=reruns.pass_limit,
        update_limit=reruns.update_limit,
        key=key,
    )
