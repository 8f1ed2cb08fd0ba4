"""The definitions in Statements.v describe the method: Coq confirms its steps."""

import random
import shutil
import subprocess
from fractions import Fraction

import pytest
from test_coq import needs_coq

from exactrec.claims import coq
from exactrec.core.iteration import steps
from exactrec.exact.matrix import Matrix
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau
from exactrec.subjects.elimination.textbook import ResidualElimination

pytestmark = needs_coq

WIDTH = 3
HEADER = """Require Import Reals List Exactrec.Statements Exactrec.Evaluate.
Import ListNotations.
Open Scope R_scope.
Definition table rs b :=
  Tableau (fun i => nth i rs (Row zero 0 0)) (fun j => nth j b None) (fun _ x => x).
Definition same n a b :=
  bound a = bound b /\\ eps a = eps b /\\ each l < n, coef a l = coef b l.
"""


def system(rows, nonnegative):
    """Rows (a, b, e), followed by a sign row for each non-negative unknown."""
    signs = [[int(column == j) for column in range(WIDTH + 2)] for j in nonnegative]
    held = tuple(
        len(rows) + nonnegative.index(j) if j in nonnegative else FREE
        for j in range(WIDTH)
    )
    return Inequalities(
        Matrix.of([list(map(Fraction, row)) for row in rows + signs]), held
    )


def drawn(seed):
    """Free and non-negative unknowns, strict and weak rows, and many zeros."""
    pick = random.Random(seed).choice
    entries = [-2, -1, 0, 0, 1, 3, Fraction(-1, 2)]
    rows = [
        [*(pick(entries) for _ in range(WIDTH)), pick([-1, 0, 0, 1, 2]), pick([0, 1])]
        for _ in range(4)
    ]
    return system(rows, pick([[0], [1, 2], [0, 2]]))


CYCLING = system(
    [[-2, -2, 2, 1, 0], [2, 1, 1, 0, 0], [0, -1, -2, -2, 0], [-1, 0, 2, 2, 0]],
    [0, 1, 2],
)


def listed(items):
    return f"[{'; '.join(map(str, items))}]"


def row(values):
    return f"(Row (vec {listed(values[:-2])}) ({values[-2]}) ({values[-1]}))"


def table(state):
    basis = ["None" if held == FREE else f"Some {held}%nat" for held in state.basis]
    return f"(table {listed(map(row, state.rows))} {listed(basis)})"


def kept(state):
    flags = (index not in state.dropped for index in range(len(state.rows)))
    return f"(fun i => nth i {listed(flags)} False)"


def contradiction_facts(given, shape, before, pivot):
    t, r, height = table(before), pivot.row, len(before.rows)
    yield "stuck", f"each j < {WIDTH}, ~ usable {t} {r} j"
    found = Tableau(given, before.basis).contradiction(r).multipliers
    weights = listed(Fraction(found.get(i, 0), found[r]) for i in range(height))
    same = f"multipliers {shape} {t} {r} i = vec {weights} i"
    yield "multipliers", f"each i < {height}, {same}"


def substitution_facts(shape, before, pivot):
    t, r, j = table(before), pivot.row, pivot.column
    kind = "free column" if before.basis[j] == FREE else "column"
    yield kind, f"least_column {shape} {t} {r} {j}"
    model, made = f"(substitute {shape} {t} {r} {j})", table(pivot.after)
    same = f"same {WIDTH} (rows {model} i) (rows {made} i)"
    yield "rows", f"each i < {len(before.rows)}, {same}"
    yield "basis", f"each j < {WIDTH}, basis {model} j = basis {made} j"
    *coefficients, constant, epsilon = pivot.substitution
    value = f"{constant} + ({epsilon}) * e + dot {WIDTH} (vec {listed(coefficients)}) y"
    yield "nine", f"forall e y, nine {WIDTH} e (rows {t} {r}) {j} y {j}%nat = {value}"


def replay(given, rule="least-index"):
    """Run with exclusion, and say in Coq what was done: (kind, proposition) pairs."""
    height = len(given.rows)
    shape = f"(System {WIDTH} {height} (fun _ => Relation zero Ge 0))"
    method = ResidualElimination(given, rule, True, lambda index: [index])
    state = method.start()
    for pivot in steps(method):
        yield "row", f"first_residual {shape} {kept(state)} {table(state)} {pivot.row}"
        if pivot.column is None:
            yield from contradiction_facts(given, shape, state, pivot)
        else:
            yield from substitution_facts(shape, state, pivot)
        state = pivot.after
    settled = f"{kept(state)} i -> ~ residual (rows {table(state)} i)"
    yield "end", f"each i < {height}, {settled}"


def coqc(folder, name):
    command = ["coqc", "-q", "-Q", ".", "Exactrec", name]
    return subprocess.run(
        command,
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coq")
    for name in ("Statements.v", "Evaluate.v"):
        shutil.copy(coq.sources() / name, folder)
        coqc(folder, name).check_returncode()
    return folder


def complaint(folder, facts):
    """Coq's complaint about the first proposition that it cannot prove, or None."""
    (folder / "Replay.v").write_text(
        HEADER + "".join(f"Goal {fact}.\nProof. evaluate. Qed.\n" for _, fact in facts)
    )
    done = coqc(folder, "Replay.v")
    return done.stderr if done.returncode else None


def test_coq_confirms_the_choices_substitutions_and_multipliers(compiled):
    facts = [
        fact
        for given in (CYCLING, drawn(0), drawn(1), drawn(2))
        for fact in replay(given)
    ]
    kinds = {
        "row",
        "column",
        "free column",
        "rows",
        "basis",
        "nine",
        "stuck",
        "multipliers",
        "end",
    }
    assert {kind for kind, _ in facts} == kinds
    assert complaint(compiled, facts) is None


def test_coq_does_not_take_the_cycling_rule_for_least_index(compiled):
    choices = [fact for fact in replay(CYCLING, "first") if fact[0] == "column"]
    assert "No applicable tactic" in complaint(compiled, choices)
