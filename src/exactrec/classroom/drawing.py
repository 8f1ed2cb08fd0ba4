"""Drawing until a problem fits the plan. A draw depends on its seed text alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from exactrec.core.exercise import Band, Draw, Plan, exercise
from exactrec.core.result import Result
from exactrec.errors import InputError, flag

TRIAL = 2_000  # The draws that decide whether a plan can be met.
ENOUGH = 4  # How many of them must meet it.
_PATIENCE = 50 * TRIAL // ENOUGH  # Draws for one student: 50 times the expected most.


def _draws(plan: Plan, ending: str, seed: str) -> Iterator[Draw]:
    own, random = exercise(plan.problem), Random(seed.encode(errors="replace"))
    while True:
        yield own.draw(plan, ending, random)


def _refusal(plan: Plan, ending: str, draws: list[Draw]) -> InputError:
    """Say why so few problems fit, and what is usual for their size."""
    band = exercise(plan.problem).band
    steps = sorted(draw.steps for draw in draws if draw.steps is not None)
    flaws = Counter(draw.flaw for draw in draws if draw.flaw)
    demand, spoilt = "these settings", "most of them"
    if band:
        least, most = plan.settings()[band]
        demand, spoilt = f"{flag(band)} {least}-{most}", f"those with that many {band}"
    if flaws.total() >= ENOUGH:
        cause = f"{spoilt} have {flaws.most_common(1)[0][0]}"
    elif steps:
        low, high = steps[len(steps) // 10], steps[len(steps) * 9 // 10]
        cause = f"most take {low} to {high} {band or 'steps'}"
    else:
        cause = f"none of them is {ending}"
    met = sum(draw.key is not None for draw in draws)
    return InputError(
        f"{demand} cannot be met: {met} of {len(draws):,} random problems of this "
        f"size fit; {cause}"
    )


def usual_passes(plan: Plan, seed: str) -> Band | None:
    """Refuse a plan that too few problems meet, or give their usual band of passes."""
    passes = []
    for ending in exercise(plan.problem).endings(plan):
        draws, met = [], 0
        for draw in islice(_draws(plan, ending, seed), TRIAL):
            draws.append(draw)
            met += draw.key is not None
            if draw.passes:
                passes.append(draw.passes)
            # It takes a larger sample to learn which counts of passes are usual.
            if met == (10 * ENOUGH if passes else ENOUGH):
                break
        if met < ENOUGH:
            raise _refusal(plan, ending, draws)
    if not passes:
        return None
    # Take the three neighbouring counts that are commonest together.
    tally = Counter(sorted(passes))
    least = max(tally, key=lambda low: tally[low] + tally[low + 1] + tally[low + 2])
    return least, least + 2


def drawn(plan: Plan, passes: Band | None, ending: str, seed: str) -> Result:
    """The key of the first problem that fits the plan and the band of passes."""
    draws = []
    for draw in islice(_draws(plan, ending, seed), _PATIENCE):
        if draw.key and (not passes or passes[0] <= (draw.passes or 0) <= passes[1]):
            return draw.key()
        draws.append(draw)
    raise _refusal(plan, ending, draws)
