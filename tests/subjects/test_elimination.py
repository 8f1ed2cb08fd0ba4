"""Residual elimination, against z3."""

from dataclasses import is_dataclass, replace
from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np
import pytest
import sympy
import z3
from hypothesis import find, given
from hypothesis import strategies as st
from oracles import SENSES, z3_solves
from strategies import dot, fractional, small, systems

import exactrec
from exactrec.checker.relations import independent
from exactrec.claims.examples import cycling_system
from exactrec.core.iteration import steps
from exactrec.exact.integers import signs
from exactrec.exact.matrix import Matrix, integers
from exactrec.subjects.elimination import engine, guide, method, textbook, working
from exactrec.subjects.elimination.form import PaperForm
from exactrec.subjects.elimination.subject import system_script
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau, usable

RULES = st.sampled_from(["least-index", "first", "largest", "fast"])
BOUNDS = [
    "0 <= x1 <= 1",
    "1*x1 >= 0",
    "x2/2 >= 0",
    "2*x2 >= 0",
    "x1 > 0",
    "x2 = 0",
    "-x3 <= 0",
    "-x1 = 0",
    "0 >= 1",
]


def holds(relation, solution):
    return SENSES[relation.sense](
        sum(a * solution[x] for x, a in relation.terms.items()), relation.bound
    )


@given(systems(), RULES)
def test_elimination_ends_and_agrees_with_z3(lines, rule):
    result = exactrec.solve(lines, rule=rule)
    relations = result.problem.relations
    assert (result.solution is not None) == z3_solves(relations)
    if result.solution is not None:
        assert all(holds(relation, result.solution) for relation in relations)
        return
    assert not z3_solves(
        relation for relation in relations if relation.line in result.conflict
    )
    for spared in result.conflict:
        assert z3_solves(
            relation
            for relation in relations
            if relation.line in result.conflict and relation.line != spared
        )


@given(systems(), RULES)
def test_exclusion_leaves_a_solvable_rest(lines, rule):
    result = exactrec.solve(lines, rule=rule, exclude=True)
    assert bool(result.excluded) != z3_solves(result.problem.relations)
    assert {
        relation.line
        for relation in result.problem.relations
        if not holds(relation, result.solution)
    } <= set(result.excluded)


@given(
    systems(fractional),
    st.sampled_from(["least-index", "first", "largest"]),
    st.lists(fractional, min_size=5, max_size=5),
)
def test_each_substitution_keeps_every_slack(lines, rule, values):
    """So it maps solutions to solutions both ways, being invertible."""
    steps = [step for step in exactrec.solve(lines, rule=rule).steps if step.column]
    epsilon = values[4]
    for before, step in pairwise(steps):
        new = values[: len(step.residual.coefficients)]
        old, made = list(new), step.substitution
        old[step.column - 1] = (
            made.constant + made.epsilon * epsilon + dot(made.coefficients, new)
        )
        assert abs(made.coefficients[step.column - 1]) == 1
        for a, b in zip(before.system, step.system, strict=True):
            assert (
                dot(a.coefficients, old) - a.bound - a.epsilon * epsilon
                == dot(b.coefficients, new) - b.bound - b.epsilon * epsilon
            )


@given(systems(fractional), st.booleans())
def test_the_engine_holds_the_systems_that_the_textbook_writes_out(lines, exclude):
    form = PaperForm(exactrec.solve(lines).problem)
    given = form.inequalities
    plain = textbook.ResidualElimination(given, "least-index", exclude, form.siblings)
    pivots = list(steps(plain))
    for pivot in pivots:
        rows, basis = pivot.after.rows, pivot.after.basis
        tableau = Tableau(given, basis)
        held, _ = tableau.rows(given.rows.numerators)
        assert (np.sign(held) == np.sign(np.array(rows, object))).all()
        residuals = [i for i, row in enumerate(rows) if row[-2:] > [0, 0]]
        assert tableau.residuals().tolist() == residuals
        hopeless = [i for i in residuals if not usable(rows[i], basis)]
        assert tableau.stuck().tolist() == hopeless

    ended = form.eliminated("least-index", exclude=exclude)
    last = pivots[-1].after if pivots else plain.start()
    assert tuple(ended.tableau.basis) == last.basis
    stuck = [pivot.row for pivot in pivots if pivot.column is None]
    assert [found.row for found in ended.contradictions] == stuck


@given(systems(), st.booleans(), st.integers(0, 2))
def test_a_full_record_changes_no_answer_of_least_index(lines, exclude, most):
    whole = exactrec.solve(lines, rule="least-index", exclude=exclude)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(method, "MOST_STEPS", most)
        cut = exactrec.solve(lines, rule="least-index", exclude=exclude)
    complete = len(whole.steps) <= most
    assert cut == replace(whole, steps=whole.steps[:most], complete=complete)


@pytest.mark.parametrize("rule", ["first", "largest"])
def test_the_other_rules_stop_when_the_record_is_full(rule, monkeypatch):
    monkeypatch.setattr(method, "MOST_STEPS", 1)
    result = exactrec.solve("x >= 1\ny >= x", rule=rule)
    assert (result.status, len(result.steps)) == ("stopped", 1)
    assert result.solution["y"] >= result.solution["x"] >= 1


def doubled(value):
    """The same value with each of its numbers doubled."""
    if isinstance(value, tuple):
        return tuple(map(doubled, value))
    if is_dataclass(value):
        return replace(value, **{k: doubled(v) for k, v in vars(value).items()})
    return 2 * value if isinstance(value, sympy.Rational) else value


@pytest.mark.parametrize(
    "field", ["first_system", "values", "visited", "sums", "left_sides"]
)
def test_a_key_prints_no_number_that_was_miscalculated(field, monkeypatch):
    result = exactrec.solve("x + y >= 4\nx <= 1\n2y <= 5", exclude=True)
    assert "Back-substitution" in str(result)
    honest = working.Working
    monkeypatch.setattr(
        working, "Working", lambda **due: honest(**due | {field: doubled(due[field])})
    )
    with pytest.raises(exactrec.CheckError, match=field):
        str(result)


@given(
    st.lists(st.lists(fractional, min_size=4, max_size=4), min_size=1, max_size=5),
)
def test_the_checkers_rank_agrees_with_sympy(rows):
    sparse = [{j: Fraction(a) for j, a in enumerate(row) if a} for row in rows]
    full_rank = sympy.Matrix(rows).rank() == len(rows)
    assert independent(sparse, 2**61 - 1) == full_rank


def test_a_coefficient_that_is_the_checkers_prime_hides_no_rank():
    assert exactrec.solve("x >= 1\n1073741789x <= 0").conflict == (1, 2)


@given(systems(), st.booleans())
def test_a_search_among_few_rows_at_a_time_changes_no_answer(lines, exclude):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(guide, "_SMALL", 0)
        patch.setattr(guide, "_CANDIDATES", 2)
        result = exactrec.solve(lines, rule="fast", exclude=exclude)
    assert (result.status == "feasible") == z3_solves(result.problem.relations)


@pytest.mark.parametrize("shape", [(60, 4), (700, 20), (4_000, 5), (300, 160)])
@pytest.mark.parametrize("share", [0.05, 1])
def test_the_search_needs_no_second_start_on_ordinary_systems(shape, share):
    """A broken search would only be slow, since exact elimination mends its errors."""
    random = np.random.default_rng(shape)
    left = random.integers(-99, 99, shape) * (random.random(shape) < share)
    right = left @ random.integers(-9, 9, shape[1]) - random.integers(0, 99, shape[0])
    rows = Matrix(np.column_stack([left, right, 0 * right]), np.ones_like(right))
    tableau = Tableau(Inequalities(rows, (FREE,) * (rows.width - 2)))
    pivots, stuck = guide.search(rows.floats(), np.ones(shape[1], bool)).run(
        tableau.kept
    )
    entered = {column: row for row, column in pivots}
    tableau.enter([entered.get(column, FREE) for column in range(shape[1])])
    assert stuck is None and pivots
    values, denominator = tableau.point()
    assert (
        left.astype(object) @ values[:, 0] >= right.astype(object) * denominator
    ).all()


@given(
    systems(small),
    st.lists(st.sampled_from(BOUNDS), max_size=4),
    st.booleans(),
    st.randoms(),
)
def test_bounds_that_are_not_sign_lines_change_no_answer(
    lines, bounds, exclude, random
):
    lines = random.sample(lines + bounds, len(lines + bounds))
    result = exactrec.solve(lines, rule="fast", exclude=exclude)
    assert (result.status == "feasible") == z3_solves(result.problem.relations)


def test_the_first_rule_cycles_where_least_index_ends():
    looping, safe = (
        exactrec.solve(cycling_system(), rule=rule) for rule in ("first", "least-index")
    )
    assert [(step.row, step.column) for step in looping.steps[1:]] == [
        (4, 1),
        (3, 2),
        (2, 3),
        (5, 1),
        (6, 2),
        (1, 3),
    ]
    assert (looping.status, safe.status) == ("cycles", "feasible")


@pytest.mark.parametrize("size", [6, 14])
@pytest.mark.parametrize("gap", [0, Fraction(1, 10**30)])
def test_hilbert_systems(size, gap):
    rows = [[Fraction(1, i + j + 1) for j in range(size)] for i in range(size)]
    lines = [
        " + ".join(f"{a}*x{j}" for j, a in enumerate(row)) + f" = {sum(row)}"
        for row in rows
    ]
    result = exactrec.solve([*lines, f"x0 >= {1 + gap}"], rule="fast")
    assert result.status == ("infeasible" if gap else "feasible")


@given(systems(small), st.integers(0, 99))
def test_a_guide_that_proposes_nonsense_changes_no_answer(lines, seed):
    random = Random(seed)

    class Wild:
        def __init__(self, rows, free):
            self.shape = len(rows), len(free)

        def run(self, kept):
            rows = np.flatnonzero(kept).tolist()
            columns = [random.randrange(self.shape[1]) for _ in range(3)]
            pivots = [(random.choice(rows), column) for column in columns]
            return pivots, random.choice([None, *rows])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "search", Wild)
        result = exactrec.solve(lines, rule="fast")
    assert (result.status == "feasible") == z3_solves(result.problem.relations)


@pytest.mark.parametrize("bits", [3, 30, 41, 55, 61, 200, 2_000])
@pytest.mark.parametrize("entry", [2**10, 2**60 + 1, 2**90 + 1, 2**800])
def test_signs_equal_the_whole_product(bits, entry):
    random = Random(bits)
    matrix = integers(
        [[random.randint(-2, 2) * entry for _ in range(3)] for _ in range(300)]
    )
    vector = [2**bits + 1, -(2**bits), 2**bits - 1]
    assert signs(matrix, vector).tolist() == [
        sympy.sign(dot(row, vector)) for row in matrix.tolist()
    ]


def test_sympy_relations():
    x, y = sympy.symbols("x y")
    result = exactrec.solve([x + y / 3 > 1, sympy.Eq(x, 0.1 * y), y >= 0])
    assert result.solution["x"] == result.solution["y"] / 10
    assert all(isinstance(value, sympy.Rational) for value in result.solution.values())
    with pytest.raises(exactrec.InputError, match="not linear"):
        exactrec.solve([x * y >= 1])


def decided(text):
    solver = z3.Solver()
    solver.from_string(text)
    return solver.check() == z3.sat


@given(systems())
def test_smtlib_asks_z3_the_same_question(lines):
    solved = exactrec.solve(lines)
    assert decided(system_script(solved)) == (solved.status == "feasible")


@pytest.mark.parametrize(
    "degenerate",
    [
        lambda result: any(
            sum(not (r.bound or r.epsilon) for r in step.system or ())
            > len(result.problem.variables)
            > 1
            for step in result.steps
        ),
        lambda result: result.conflict and len(result.conflict) > 2,
        lambda result: result.epsilon and result.epsilon < 1,
    ],
    ids=["more tight rows than unknowns", "a long conflict", "a narrow strict gap"],
)
def test_the_strategy_reaches_degenerate_systems(degenerate):
    assert degenerate(
        exactrec.solve(
            find(
                systems(small),
                lambda lines: bool(degenerate(exactrec.solve(lines))),
                random=Random(0),
            )
        )
    )
