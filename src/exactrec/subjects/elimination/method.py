"""`solve`: the recorded run of a pivot rule, and the solution or the conflict."""

from dataclasses import dataclass, replace
from itertools import islice

from sympy import Rational

from exactrec import progress
from exactrec.core.iteration import steps
from exactrec.core.options import option
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import System
from exactrec.subjects.elimination.engine import Eliminated
from exactrec.subjects.elimination.form import PaperForm
from exactrec.subjects.elimination.result import (
    Elimination,
    EliminationStep,
    Exclusion,
    Inequality,
    PivotRule,
    Substitution,
)
from exactrec.subjects.elimination.tableau import Contradiction, Tableau
from exactrec.subjects.elimination.textbook import Numbers, Pivot, ResidualElimination

# The most relations and unknowns for which the default rule is least-index.
READABLE = (30, 10)
# The most steps in a record. `first` and `largest` stop when it is full.
MOST_STEPS = 2_000

_REPLAYED_CELLS = 5_000_000  # Steps × rows × columns that the checker must replay.
_SYSTEM_CELLS = 1_000  # Numbers in a system that is recorded after each step.
_SHOWN_CELLS = 40_000  # Numbers in all the recorded systems together.


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """The options of `solve`."""

    rule: PivotRule | None = option(
        None,
        "The pivot rule.  [default: least-index up to 30 relations and 10 unknowns, "
        "else fast]",
    )
    exclude: bool = option(False, "Drop each inconsistent row and go on.")


_DEFAULTS = SolveOptions()


def _parts(numbers: Numbers) -> tuple[Vector, Rational, Rational]:
    """The coefficients, the constant and the multiple of ε, as a result holds them."""
    *coefficients, constant, epsilon = (
        Rational.from_coprime_ints(int(number.numerator), int(number.denominator))
        for number in numbers
    )
    return tuple(coefficients), constant, epsilon


def _recorded(pivot: Pivot, with_system: bool) -> EliminationStep:
    residual = Inequality(*_parts(pivot.residual))
    if pivot.column is None or pivot.substitution is None:
        return EliminationStep(pivot.row + 1, residual)
    coefficients, constant, epsilon = _parts(pivot.substitution)
    substitution = Substitution(constant, epsilon, coefficients)
    rows = (Inequality(*_parts(row)) for row in pivot.after.rows)
    system = tuple(rows) if with_system else None
    return EliminationStep(
        pivot.row + 1, residual, pivot.column + 1, substitution, system
    )


def _run(form: PaperForm, run: Elimination, exclude: bool) -> Elimination:
    """Record the textbook's steps in a blank result, and then add the answer."""
    system, cells = form.inequalities, form.inequalities.rows.numerators.size
    method = ResidualElimination(system, run.rule, exclude, form.siblings)
    capacity = min(MOST_STEPS, max(20, _REPLAYED_CELLS // cells))
    systems = _SHOWN_CELLS // cells if cells <= _SYSTEM_CELLS else 0
    state, recorded, contradictions = method.start(), [], []
    for number, pivot in enumerate(islice(steps(method), capacity), 1):
        progress.tell("steps", number)
        state = pivot.after
        recorded.append(_recorded(pivot, with_system=number <= systems))
        if pivot.column is None:
            contradictions.append(Tableau(system, state.basis).contradiction(pivot.row))
    run = replace(run, steps=tuple(recorded), cycle_start=method.cycle_start(state))

    # The run has ended, and its last basis gives the answer.
    if not run.cycle_start and method.step(state) is None:
        last = Tableau(system, state.basis)
        last.kept[list(state.dropped)] = False
        return _answered(run, form, Eliminated(last, contradictions), exclude)

    # The record is full, but least-index will end, so the engine carries it out.
    if run.rule == "least-index":
        ended = form.eliminated("least-index", exclude=exclude)
        return _answered(replace(run, complete=False), form, ended, exclude)

    # The other rules need not end, and `fast` decides in their place.
    run = _answered(run, form, form.eliminated("fast", exclude=exclude), exclude)
    return replace(run, status="cycles" if run.cycle_start else "stopped")


def _with_conflict(
    run: Elimination, form: PaperForm, contradiction: Contradiction
) -> Elimination:
    """Add an irreducible set of lines, with its multipliers.

    A contradiction's rows are irreducible already, since all but one are in a basis.
    If their lines hold further relations, each line is left out in turn, to find a
    smaller conflict or else a witness that the line is needed.
    """
    relations = form.system.relations
    lines = {form.relation(row).line for row in contradiction.multipliers}
    among = [i for i, relation in enumerate(relations) if relation.line in lines]
    multipliers = form.multipliers(contradiction)
    run = replace(run, conflict=tuple(sorted(lines)), multipliers=multipliers)
    if all(multipliers[i] for i in among):
        return run

    witnesses: list[dict[str, Rational]] = []
    for line in sorted(lines):
        others = [i for i in among if relations[i].line != line]
        if not others:
            return replace(run, witnesses=({},))
        rest = replace(form.system, relations=tuple(relations[i] for i in others))
        part = PaperForm(rest)
        ended = part.eliminated("fast")
        if ended.contradictions:
            # Spread the smaller conflict's multipliers over all the relations.
            smaller = _with_conflict(run, part, ended.contradictions[0])
            found = dict(zip(others, smaller.multipliers or (), strict=True))
            spread = (found.get(i, Rational(0)) for i in range(len(relations)))
            return replace(smaller, multipliers=tuple(spread))
        values, _ = part.solution(ended)
        witnesses.append({name: value for name, value in values.items() if value})
    return replace(run, witnesses=tuple(witnesses))


def _answered(
    run: Elimination, form: PaperForm, ended: Eliminated, exclude: bool
) -> Elimination:
    """Add the solution, the conflict or, with exclusion, both."""
    stuck = ended.contradictions
    if stuck:
        run = _with_conflict(replace(run, status="infeasible"), form, stuck[0])
    if exclude or not stuck:
        solution, epsilon = form.solution(ended)
        run = replace(run, solution=solution, epsilon=epsilon)
    if not exclude:
        return run
    lines = {form.relation(found.row).line for found in stuck}
    exclusions = tuple(
        Exclusion(form.origins[found.row].relation, form.multipliers(found))
        for found in stuck
    )
    return replace(run, excluded=tuple(sorted(lines)), exclusions=exclusions)


def solve(system: System, options: SolveOptions = _DEFAULTS) -> Elimination:
    """Solve a system, or show why it has no solution."""
    few = len(system.relations) <= READABLE[0] and len(system.variables) <= READABLE[1]
    rule: PivotRule = options.rule or ("least-index" if few else "fast")
    form = PaperForm(system)
    blank = Elimination(
        status="feasible",
        rule=rule,
        rows=form.origins,
        complete=rule != "fast",
        problem=system,
    )
    if rule != "fast":
        return _run(form, blank, options.exclude)
    ended = form.eliminated("fast", exclude=options.exclude)
    return _answered(blank, form, ended, options.exclude)
