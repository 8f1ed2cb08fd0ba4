"""The definitions in Statements.v describe the engine: Coq confirms each step that the engine makes."""

import random
import shutil
import subprocess
from fractions import Fraction

import pytest
from test_coq import needs_coq

from exactrec.claims import coq
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import divided
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau
from exactrec.subjects.elimination.trace import Trace

pytestmark = needs_coq

WIDTH = 3
HEADER = """Require Import Reals List Exactrec.Statements Exactrec.Evaluate.
Import ListNotations.
Open Scope R_scope.
Definition table rs b := Tableau (fun i => nth i rs (Row zero 0 0)) (fun j => nth j b None) (fun _ x => x).
Definition same n a b := bound a = bound b /\\ eps a = eps b /\\ each l < n, coef a l = coef b l.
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


def table(tableau):
    rows = [row(divided(*tableau.written(i))) for i in range(len(tableau.kept))]
    basis = ["None" if held == FREE else f"Some {held}%nat" for held in tableau.basis]
    return f"(table {listed(rows)} {listed(basis)})"


def replay(given, rule="least-index"):
    """Run the engine with exclusion, and say in Coq what it did: (kind, proposition) pairs."""
    height = len(given.rows)
    shape = f"(System {WIDTH} {height} (fun _ => Relation zero Ge 0))"
    facts, stuck, trace, before = [], [], Trace(given), Tableau(given)

    def kept(tableau):
        return f"(fun i => nth i {listed(map(bool, tableau.kept))} False)"

    def watch(tableau, r, residual, j):
        t = table(before)
        facts.append(("row", f"first_residual {shape} {kept(tableau)} {t} {r}"))
        if j is None:
            facts.append(("stuck", f"each j < {WIDTH}, ~ usable {t} {r} j"))
            stuck.append(t)
            return
        kind = "free column" if before.basis[j] == FREE else "column"
        facts.append((kind, f"least_column {shape} {t} {r} {j}"))
        model, made = f"(substitute {shape} {t} {r} {j})", table(tableau)
        before.substitute(r, j)
        facts.append(
            (
                "rows",
                f"each i < {height}, same {WIDTH} (rows {model} i) (rows {made} i)",
            )
        )
        facts.append(("basis", f"each j < {WIDTH}, basis {model} j = basis {made} j"))
        trace.note(tableau, r, residual, j)
        shown = trace.steps()[-1].substitution
        value = f"{shown.constant} + ({shown.epsilon}) * e + dot {WIDTH} (vec {listed(shown.coefficients)}) y"
        facts.append(
            (
                "nine",
                f"forall e y, nine {WIDTH} e (rows {t} {r}) {j} y {j}%nat = {value}",
            )
        )

    outcome = eliminate(given, rule, exclude=True, watch=watch)
    for t, found in zip(stuck, outcome.contradictions, strict=True):
        weights = listed(
            Fraction(found.multipliers.get(i, 0), found.multipliers[found.row])
            for i in range(height)
        )
        facts.append(
            (
                "multipliers",
                f"each i < {height}, multipliers {shape} {t} {found.row} i = vec {weights} i",
            )
        )
    last = outcome.tableau
    facts.append(
        (
            "end",
            f"each i < {height}, {kept(last)} i -> ~ residual (rows {table(last)} i)",
        )
    )
    return facts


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


def test_coq_confirms_the_engines_choices_substitutions_and_multipliers(compiled):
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
