"""The published claims: their verdicts, their words, their pages, and that each derivation can fail."""

import copy
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from spoiling import failing_steps, spoil
from sympy import Rational

import exactrec
from exactrec.checker import check
from exactrec.claims import audit, coq, pages
from exactrec.claims.form import (
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    verdict_of,
)
from exactrec.claims.key import derivation
from exactrec.claims.result import Formula, Verification
from exactrec.claims.systems import system_of
from exactrec.core.record import decode
from exactrec.documents.document import Display, Paragraph, spans
from exactrec.documents.messages import catalogue
from exactrec.documents.view import LANGUAGES, View
from exactrec.errors import InputError
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.elimination import rules

PROOFS = Path(__file__).parents[1] / "proofs"

VERDICTS = {
    "proved": "homework-answer substitution-preserves-solutions polygon-area threshold-4-5",
    "conditional": "boundary-point perceptron-converges elimination-terminates inconsistency-test ellipse "
    "correlation-identity factor-scores tree-worst-case",
    "refuted": "independence-gives-linearity polygon-criterion polygon-constant",
    "measured": "factor-count tree-full-mixing tree-bulge tree-overlap",
}


@pytest.fixture(scope="module")
def everything():
    return audit.verify().certified()


@pytest.fixture(scope="module")
def saved(everything):
    return json.loads(json.dumps(everything.to_json()))


def claim_of(result, name):
    return next(each for each in result.claims if each.id == name)


def test_verdicts(everything):
    expected = {
        name: verdict for verdict, names in VERDICTS.items() for name in names.split()
    }
    assert {each.id: each.verdict for each in everything.claims} == expected


@pytest.mark.parametrize(
    ("name", "step", "figures"),
    [
        (
            "homework-answer",
            "run",
            {"updates": "17", "passes": "8", "weights": "(1, 21/10)"},
        ),
        ("homework-answer", "boundary", {"boundary": "−10/21"}),
        (
            "perceptron-converges",
            "margin",
            {"u": "(7/3, 20/3)", "gamma": "9/449", "radius": "13/4"},
        ),
        ("perceptron-converges", "applied", {"from_zero": "162", "from_start": "249"}),
        (
            "perceptron-converges",
            "literal",
            {"stuck_after": "14", "stuck_at": "(0, 0)"},
        ),
        (
            "elimination-terminates",
            "cycles",
            {"loop": "(4, 1), (3, 2), (2, 3), (5, 1), (6, 2), (1, 3)"},
        ),
        ("elimination-terminates", "family", {"cases": "560"}),
        ("inconsistency-test", "greedy", {"dropped": "2, 3"}),
        ("polygon-constant", "small", {"served": "1, 3, 6, 29"}),
        ("polygon-constant", "large", {"sides": "11, 19, 58, 1814, 1813799364234218"}),
        ("polygon-constant", "circle", {"outer": "12", "inner": "61"}),
        ("polygon-constant", "tight", {"differ": "952, 1283"}),
    ],
)
def test_figures(everything, name, step, figures):
    values = next(
        each.values for each in claim_of(everything, name).steps if each.name == step
    )
    assert {key: values[key].text for key in figures} == figures


SPOILS = [
    (
        "homework",
        "homework-answer",
        "each), start=HOMEWORK_START)",
        "each), start=(Rational(0),) * 2)",
        "ties",
    ),
    (
        "homework",
        "homework-answer",
        "-weights[0] / weights[1]",
        "weights[0] / weights[1]",
        "boundary",
    ),
    (
        "homework",
        "boundary-point",
        "boundary, -bias / slope",
        "boundary, bias / slope",
        "solve",
    ),
    ("homework", "boundary-point", "[(0, -1), (0, 1)]", "[(1, -1), (-1, 1)]", "flat"),
    (
        "homework",
        "perceptron-converges",
        "after = w + rate * z",
        "after = w - rate * z",
        "gain",
    ),
    (
        "homework",
        "perceptron-converges",
        "w.T * z: -beta",
        "w.T * z: 3 * beta",
        "growth",
    ),
    (
        "homework",
        "perceptron-converges",
        "centre + sqrt(centre**2",
        "centre + sqrt(2 * centre**2",
        "root",
    ),
    (
        "homework",
        "perceptron-converges",
        'at_zero="correct"',
        'at_zero="mistake"',
        "literal",
    ),
    (
        "homework",
        "perceptron-converges",
        '("2", "1", "1", "2")',
        '("2", "1", "1", "1")',
        "xor",
    ),
    (
        "elimination",
        "substitution-preserves-solutions",
        "/ size + new",
        "/ size - new",
        "forward",
    ),
    (
        "elimination",
        "substitution-preserves-solutions",
        "/ -size - new",
        "/ -size + new",
        "free",
    ),
    (
        "elimination",
        "substitution-preserves-solutions",
        '"b", nonpositive',
        '"b", real',
        "zero",
    ),
    ("elimination", "elimination-terminates", '"sₘ", negative', '"sₘ", real', "chosen"),
    (
        "elimination",
        "elimination-terminates",
        'system, rule="first"',
        'system, rule="least-index"',
        "cycles",
    ),
    (
        "elimination",
        "inconsistency-test",
        "left - shortfall",
        "left + shortfall",
        "stuck",
    ),
    (
        "elimination",
        "inconsistency-test",
        "max(coefficients) <= 0",
        "max(coefficients) < 0",
        "rows",
    ),
    (
        "elimination",
        "inconsistency-test",
        "[(-1, 1)], free=1",
        "[(-1, 1)], free=0",
        "broken",
    ),
    ("factors", "correlation-identity", "gram / k,", "gram / n,", "product"),
    (
        "factors",
        "correlation-identity",
        "Z.T * Z / Z.rows",
        "Z.T * Z / Z.cols",
        "example",
    ),
    ("factors", "factor-scores", "fixed = A.T * G.I", "fixed = A.T * G", "row"),
    (
        "factors",
        "factor-scores",
        "(True, True, False, False)",
        "(True, False, True, False)",
        "lost",
    ),
    (
        "factors",
        "independence-gives-linearity",
        "a * b > 0",
        "a + b > 0",
        "inseparable",
    ),
    ("factors", "factor-count", "Rational(9, 10)", "Rational(1, 10)", "trend"),
    (
        "tree",
        "tree-worst-case",
        "own + other - 1 + Symbol",
        "own + other - 1 - Symbol",
        "share",
    ),
    (
        "tree",
        "tree-worst-case",
        "(-1, 1, 0), (1, 1, -1)",
        "(-1, 0, 1), (1, 1, -1)",
        "bias-last",
    ),
    ("tree", "tree-worst-case", "x % 2 == 0", "x % 3 == 0", "alternating"),
    ("tree", "tree-full-mixing", "rising(rows[::-1])", "rising(rows)", "trend"),
    ("tree", "tree-bulge", "_counts(samples.bulge", "_counts(samples.ring", "trend"),
    ("tree", "tree-overlap", "1 - share / 2", "1 - share", "trend"),
    ("polygon", "polygon-area", "2 * pi * s, (s", "pi * s, (s", "radius"),
    (
        "polygon",
        "polygon-area",
        "Matrix([r**2, r**2])",
        "Matrix([2 * r**2, 2 * r**2])",
        "polygon",
    ),
    ("polygon", "threshold-4-5", "5 - 2 * sqrt(5)", "5 + 2 * sqrt(5)", "pentagon"),
    ("polygon", "threshold-4-5", "tangent(5) < 1", "tangent(4) < 1", "below"),
    (
        "polygon",
        "polygon-criterion",
        "N * (n * tan(pi / n) / pi - 1)",
        "N * (tan(pi / n) - 1)",
        "criterion",
    ),
    (
        "polygon",
        "polygon-criterion",
        "points, sides = 100, 5",
        "points, sides = 6, 5",
        "witness",
    ),
    ("polygon", "polygon-constant", "Rational(6, 5)", "Rational(121, 100)", "under"),
    ("polygon", "polygon-constant", "Rational(5, 4)", "Rational(121, 100)", "over"),
    ("polygon", "polygon-constant", "circle=12", "circle=10", "circle"),
    ("polygon", "polygon-constant", "served[-1] + 1,", "served[-1],", "large"),
    ("polygon", "ellipse", "outer = scale * _disc(),", "outer = _disc(),", "criterion"),
    ("polygon", "ellipse", "{a: 2, b: 1}", "{a: 1, b: 1}", "area"),
]


@pytest.mark.parametrize(
    ("module", "name", "old", "new", "step"),
    SPOILS,
    ids=[f"{s[1]}/{s[4]}" for s in SPOILS],
)
def test_a_spoilt_derivation_exits_1(monkeypatch, run, module, name, old, new, step):
    spoil(monkeypatch, module, old, new)
    status, printed, _ = run("verify", name, "--json")
    record = json.loads(printed)
    assert (status, record["claims"][0]["verdict"]) == (1, "failed")
    assert step in [
        each["name"] for each in record["claims"][0]["steps"] if not each["holds"]
    ]
    assert check(record).defect == "failed-step"


def test_a_failure_is_shown_with_its_step_and_no_finding(monkeypatch, run):
    spoil(monkeypatch, "polygon", "5 - 2 * sqrt(5)", "5 + 2 * sqrt(5)")
    status, printed, _ = run("verify", "threshold-4-5")
    assert status == 1
    assert "(step 4)" in printed
    assert "As printed" not in printed
    assert not exactrec.verify("threshold-4-5").passed


def test_an_engine_that_breaks_the_least_index_rule_is_caught(monkeypatch):
    monkeypatch.setattr(
        rules.LeastIndex,
        "column",
        lambda _, at, row: max(rules.usable(at, row), default=None),
    )
    assert failing_steps("elimination-terminates")


def test_what_sympy_cannot_decide_fails():
    x = sympy.Symbol("x", real=True)
    assert not proof.sign("undecided", x, "≥").holds
    assert not proof.sign("not strict", x**2, ">").holds
    assert not proof.identity("only for some", sympy.sqrt(x**2), x).holds
    assert not proof.exact("unevaluated", x > 0).holds
    assert not proof.exhaustion("nothing", [], bool).holds


def test_a_witness_goes_through_the_checker():
    solved = elimination.solve(system_of([(1, 1)], free=1))
    assert proof.certificate("true", True, solved).holds
    assert not proof.certificate(
        "forged", True, replace(solved, solution={"x1": Rational(0)})
    ).holds


def test_the_verdict_follows_from_the_roles():
    holds, against = proof.exact("a", True), counterexample.exact("b", True)
    assert verdict_of([holds]) == "proved"
    assert verdict_of([holds, against]) == "conditional"
    assert verdict_of([proof.prose("c"), against]) == "refuted"
    assert (
        verdict_of([measurement.experiment("d", measured("k = 1", [1, 2])), holds])
        == "measured"
    )
    assert (
        verdict_of([proof.prose("c")])
        == verdict_of([holds, remark.exact("e", False)])
        == "failed"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_claim_has_its_own_words_and_formulas(everything, lang):
    for each in everything.claims:
        parts = ["published", "summary", *(f"step.{step.name}" for step in each.steps)]
        parts += ["corrected"] * (each.verdict in ("conditional", "refuted"))
        assert [
            part for part in parts if f"claim.{each.id}.{part}" not in catalogue(lang)
        ] == []
        assert all([each.published, each.summary, *(step.says for step in each.steps)])
        marked = replace(
            each,
            summary="?",
            steps=tuple(replace(step, says="?") for step in each.steps),
        )
        blocks = derivation(marked, View(lang=lang))
        assert "?" not in [
            span
            for block in blocks
            if isinstance(block, Paragraph)
            for span in spans(block.text)
        ]
        formulas = [step.formula.tex for step in each.steps if step.formula]
        assert [
            block.math.tex for block in blocks if isinstance(block, Display)
        ] == formulas


def test_prose_is_declared_and_names_real_theorems(everything):
    for each in everything.claims:
        assert ("Leans on prose" in each.summary) == each.leans_on_prose
    assert claim_of(everything, "elimination-terminates").leans_on_prose
    assert not claim_of(everything, "polygon-area").leans_on_prose
    assert {step.theorem for each in everything.claims for step in each.steps} == {
        None,
        *coq.THEOREMS,
    }


def test_the_pages_are_fresh(everything):
    stale = [
        name
        for name, text in pages.pages(everything).items()
        if (PROOFS / name).read_text("utf-8") != text
    ]
    assert not stale, "run: python -m exactrec.claims.pages"


def test_a_saved_result_is_checked_and_opens(everything, saved):
    verdict = check(saved)
    assert verdict.verified == ("claim-verdicts", "claim-witnesses", "claim-statistics")
    assert {"claim-algebra", "claim-searches", "claim-prose", "claim-samples"} <= set(
        verdict.unverified
    )
    assert decode(Verification, saved) == everything


def step_of(record, name):
    return next(step for step in record["steps"] if step["name"] == name)


def sampled(record):
    return next(step for step in record["steps"] if step["measurements"])[
        "measurements"
    ][0]


FORGERIES = [
    (
        "polygon-criterion",
        "wrong-verdict",
        lambda claim: claim.update(verdict="proved"),
    ),
    ("polygon-area", "wrong-verdict", lambda claim: claim.update(steps=[])),
    (
        "polygon-area",
        "wrong-verdict",
        lambda claim: claim.update(steps=[], verdict=None),
    ),
    (
        "polygon-area",
        "wrong-verdict",
        lambda claim: [step.update(method="prose") for step in claim["steps"]],
    ),
    (
        "polygon-area",
        "failed-step",
        lambda claim: claim["steps"][0].update(holds=False),
    ),
    (
        "polygon-area",
        "malformed",
        lambda claim: claim["steps"][0].update(method="faith"),
    ),
    ("ellipse", "hidden-prose", lambda claim: claim.update(leans_on_prose=False)),
    (
        "ellipse",
        "missing-evidence",
        lambda claim: step_of(claim, "denser").update(witnesses=[]),
    ),
    (
        "ellipse",
        "false-enclosure",
        lambda claim: step_of(claim, "denser")["witnesses"][0].update(points=99),
    ),
    (
        "ellipse",
        "malformed",
        lambda claim: step_of(claim, "denser")["witnesses"][0].update(kind="verify"),
    ),
    (
        "tree-bulge",
        "wrong-statistics",
        lambda claim: sampled(claim).update(mean="1000"),
    ),
    (
        "tree-bulge",
        "wrong-statistics",
        lambda claim: sampled(claim).update(variance="-1"),
    ),
]


@pytest.mark.parametrize(("name", "defect", "forge"), FORGERIES)
def test_forgeries_are_rejected_for_their_defect(saved, name, defect, forge):
    record = saved | {
        "claims": [
            copy.deepcopy(each) for each in saved["claims"] if each["id"] == name
        ]
    }
    assert check(record)
    forge(record["claims"][0])
    assert check(record).defect == defect


def test_a_saved_claim_of_another_release_keeps_its_words_and_runs_no_tex(everything):
    known = claim_of(everything, "ellipse")
    step = replace(known.steps[0], formula=Formula(r"\input{secret}", "x"))
    blocks = derivation(replace(known, id="withdrawn", steps=(step,)), View())
    assert {known.published, known.summary, step.says} <= {
        span
        for block in blocks
        if isinstance(block, Paragraph)
        for span in spans(block.text)
    }
    assert blocks[-1].math.tex == r"\text{x}"


def test_a_named_claim_is_printed_in_full(run):
    status, printed, _ = run("verify", "polygon-criterion")
    assert status == 0
    assert all(
        part in printed
        for part in ("Published, (14), (15).", "Corrected.", "polygon_exceeds_circle")
    )
    assert len(re.findall(r"^\d+\. ", printed, re.MULTILINE)) == 12


def test_claims_are_chosen_by_id_or_group():
    chosen = exactrec.verify(["Boundary_Point"], "ellipse", "ellipse")
    assert [each.id for each in chosen.claims] == ["boundary-point", "ellipse"]
    assert chosen.checked
    assert {each.group for each in audit.verify(["homework"]).claims} == {"homework"}
    with pytest.raises(InputError, match="did you mean ellipse"):
        exactrec.verify("elipse")


@pytest.mark.parametrize(
    ("built", "status", "said"),
    [(True, 0, "Coq accepted"), (False, 1, "an admitted lemma")],
)
def test_the_coq_build_decides_the_exit_status(monkeypatch, run, built, status, said):
    monkeypatch.setattr(coq, "available", lambda: True)
    monkeypatch.setattr(
        coq,
        "build",
        lambda _: coq.CoqBuild(built, {"tan_pi_4": ()}, "an admitted lemma"),
    )
    outcome = run("verify", "polygon-area", "--coq")
    assert outcome[0] == status
    assert said in outcome[1]


def test_coq_must_be_there_if_it_is_asked_for(monkeypatch, run):
    monkeypatch.setattr(coq, "available", lambda: False)
    status, _, complaint = run("verify", "--coq")
    assert status == 2
    assert "install Coq" in complaint
