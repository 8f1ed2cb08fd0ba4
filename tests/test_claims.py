"""The published claims: their verdicts, words and pages, and that each can fail."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from forging import forged
from samples import FORGERIES, genuine
from spoiling import SPOILS, spoil
from sympy import Rational

import exactrec
from exactrec.checker import check
from exactrec.claims import coq, pages
from exactrec.claims.derivations.systems import system_of
from exactrec.claims.key import derivation
from exactrec.claims.result import CoqRun, Verification
from exactrec.claims.steps import (
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    verdict_of,
)
from exactrec.core.record import decode
from exactrec.documents.document import Display
from exactrec.documents.messages import catalogue
from exactrec.documents.view import LANGUAGES, View
from exactrec.errors import InputError
from exactrec.subjects.elimination import textbook

PROOFS = Path(__file__).parents[1] / "proofs"

VERDICTS = {
    "proved": """homework-answer substitution-preserves-solutions polygon-area
        threshold-4-5""",
    "conditional": """boundary-point perceptron-converges elimination-terminates
        inconsistency-test ellipse correlation-identity factor-scores
        tree-worst-case""",
    "refuted": "independence-gives-linearity polygon-criterion polygon-constant",
    "measured": "factor-count tree-full-mixing tree-bulge tree-overlap",
}


@pytest.fixture(scope="module")
def everything():
    return exactrec.verify()


@pytest.fixture(scope="module")
def saved(everything):
    return json.loads(json.dumps(everything.to_json()))


def claim_of(result, name):
    return next(claim for claim in result.claims if claim.id == name)


def step_of(record, name):
    return next(step for step in record["steps"] if step["name"] == name)


def test_verdicts(everything):
    found = {claim.id: claim.verdict for claim in everything.claims}
    expected = {name: word for word in VERDICTS for name in VERDICTS[word].split()}
    assert found == expected


FIGURES = {
    "homework-answer/run": {"updates": "17", "passes": "8", "weights": "(1, 21/10)"},
    "homework-answer/boundary": {"boundary": "−10/21"},
    "perceptron-converges/margin": {
        "u": "(7/3, 20/3)",
        "gamma": "9/449",
        "radius": "13/4",
    },
    "perceptron-converges/applied": {"from_zero": "162", "from_start": "249"},
    "perceptron-converges/literal": {"stuck_after": "14", "stuck_at": "(0, 0)"},
    "elimination-terminates/cycles": {
        "loop": "(4, 1), (3, 2), (2, 3), (5, 1), (6, 2), (1, 3)"
    },
    "elimination-terminates/family": {"cases": "560"},
    "inconsistency-test/greedy": {"dropped": "2, 3"},
    "polygon-constant/small": {"served": "1, 3, 6, 29"},
    "polygon-constant/large": {"sides": "11, 19, 58, 1814, 1813799364234218"},
    "polygon-constant/circle": {"outer": "12", "inner": "61"},
    "polygon-constant/tight": {"differ": "952, 1283"},
}


@pytest.mark.parametrize("place", FIGURES)
def test_figures(saved, place):
    name, step = place.split("/")
    claim = next(claim for claim in saved["claims"] if claim["id"] == name)
    values = step_of(claim, step)["values"]
    assert {key: values[key]["text"] for key in FIGURES[place]} == FIGURES[place]


@pytest.mark.parametrize("spoilt", SPOILS)
def test_a_spoilt_derivation_exits_1(monkeypatch, run, spoilt):
    name, step = spoilt.split("/")
    spoil(monkeypatch, *SPOILS[spoilt])
    ran = run("verify", name, "--json")
    record = json.loads(ran.out)
    (claim,) = record["claims"]
    assert (ran.status, claim["verdict"]) == (1, "failed")
    assert not step_of(claim, step)["holds"]
    assert exactrec.check(record).defect == "failed-step"


def test_a_failure_is_shown_with_its_step_and_no_finding(monkeypatch, run):
    spoil(monkeypatch, *SPOILS["threshold-4-5/pentagon"])
    status, printed, _ = run("verify", "threshold-4-5")
    assert status == 1
    assert "(step 4)" in printed
    assert "As printed" not in printed
    assert not exactrec.verify("threshold-4-5").passed


def test_an_engine_that_breaks_the_least_index_rule_is_caught(monkeypatch):
    monkeypatch.setattr(
        textbook.ResidualElimination,
        "_column",
        lambda _, row, basis: max(textbook.usable(row, basis), default=None),
    )
    assert exactrec.verify("elimination-terminates").claims[0].verdict == "failed"


def test_what_sympy_cannot_decide_fails():
    x = sympy.Symbol("x", real=True)
    assert not proof.sign("undecided", x, "≥").holds
    assert not proof.sign("not strict", x**2, ">").holds
    assert not proof.identity("only for some", sympy.sqrt(x**2), x).holds
    assert not proof.exact("unevaluated", x > 0).holds
    assert not proof.exhaustion("nothing", [], bool).holds


def test_a_witness_goes_through_the_checker():
    solved = exactrec.solve(system_of([(1, 1)], free=1))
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
    for claim in everything.claims:
        assert all([claim.published, claim.summary, *(s.says for s in claim.steps)])
        has_correction = f"claim.{claim.id}.corrected" in catalogue(lang)
        assert bool(claim.corrected) == has_correction
        blocks = derivation(claim, View(lang=lang))
        shown = [block.math.tex for block in blocks if isinstance(block, Display)]
        assert shown == [step.formula.tex for step in claim.steps if step.formula]


def test_prose_is_declared_and_names_real_theorems(everything):
    for claim in everything.claims:
        assert ("Leans on prose" in claim.summary) == claim.leans_on_prose
    assert claim_of(everything, "elimination-terminates").leans_on_prose
    assert not claim_of(everything, "polygon-area").leans_on_prose
    assert {step.theorem for claim in everything.claims for step in claim.steps} == {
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
    verdict = exactrec.check(saved)
    assert verdict == everything.checked
    assert verdict.verified == ("claim-verdicts", "claim-witnesses", "claim-statistics")
    assert {"claim-algebra", "claim-searches", "claim-prose", "claim-samples"} <= set(
        verdict.unverified
    )
    assert decode(Verification, saved) == everything


def saved_as_file(record):
    Path("saved.json").write_text(json.dumps(record))
    return "saved.json"


def test_a_refuted_claim_that_was_edited_to_proved_is_rejected(run):
    record = exactrec.verify("independence-gives-linearity").to_json()
    forged(record, FORGERIES["a refuted claim proved by edited roles"][2])
    assert check(record), "the record agrees with itself"
    ran = run("check", saved_as_file(record), "-o", "key.md")
    assert (ran.status, Path("key.md").exists()) == (1, False)
    assert "wrong-verdict" in ran.out
    with pytest.raises(exactrec.CheckError, match="gives the verdict refuted"):
        exactrec.load("saved.json")


def test_a_saved_claim_is_rejected_once_its_derivation_fails(monkeypatch):
    result = exactrec.verify("threshold-4-5")
    assert exactrec.check(result) == result.checked
    spoil(monkeypatch, *SPOILS["threshold-4-5/pentagon"])
    assert exactrec.check(result).defect == "wrong-verdict"


FAKE = {"tex": r"\input{FAKE}", "text": "FAKE"}
EDITS = {
    "formula": {"claims.0.steps.0.formula": FAKE},
    "value": {"claims.0.steps.0.values": {"boundary": FAKE}},
    "wording": {"claims.0.summary": "FAKE", "claims.0.steps.0.says": "FAKE"},
    "step": {"claims.0.steps.0.name": "FAKE"},
    "theorem": {"claims.0.steps.0.theorem": "FAKE"},
    "source": {"claims.0.equations": [99]},
    "build": {"coq": {"passed": True, "assumptions": {"FAKE": []}, "failure": None}},
}


@pytest.mark.parametrize("edit", EDITS)
def test_edited_working_is_called_unverified_and_never_shown(run, edit):
    original = exactrec.verify("boundary-point")
    record = forged(original.to_json(), EDITS[edit])
    assert run("check", saved_as_file(record), "-o", "edited.md").status == 0
    loaded = exactrec.load("saved.json")
    assert loaded.to_json() == record
    assert "stored-working" in loaded.checked.unverified
    original.save("genuine.md")
    edited = Path("edited.md").read_text("utf-8")
    assert edited.startswith(Path("genuine.md").read_text("utf-8"))
    assert "differ from those derived now" in edited
    assert "FAKE" not in edited + str(loaded) + str(replace(loaded, selected=False))


def test_a_saved_demo_cannot_pass_another_run_off_as_the_homework(run):
    other = exactrec.train([3, 77], ["a", "b"]).to_json()
    claims = exactrec.verify("boundary-point").to_json()
    record = genuine("tour").to_json() | {"training": other, "claims": claims}
    loaded = exactrec.load(saved_as_file(record))
    assert "stored-working" in loaded.checked.unverified
    assert "w = (1, 2.1)" in str(loaded)
    assert "77" not in str(loaded)


@pytest.mark.parametrize("replay", [True, False])
def test_experiments_at_full_size_are_repeated_unless_that_is_declined(replay):
    record = exactrec.verify("boundary-point", experiments=True).to_json()
    verdict = exactrec.check(record, replay=replay)
    assert verdict
    assert ("stored-working" in verdict.unverified) != replay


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
    assert [claim.id for claim in chosen.claims] == ["boundary-point", "ellipse"]
    assert chosen.checked
    assert {claim.group for claim in exactrec.verify("homework").claims} == {"homework"}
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
        lambda _: CoqRun(built, {"tan_pi_4": ()}, None if built else said),
    )
    outcome = run("verify", "polygon-area", "--coq")
    assert outcome[0] == status
    assert said in outcome[1]


def test_coq_must_be_there_if_it_is_asked_for(monkeypatch, run):
    monkeypatch.setattr(coq, "available", lambda: False)
    status, _, complaint = run("verify", "--coq")
    assert status == 2
    assert "install Coq" in complaint
