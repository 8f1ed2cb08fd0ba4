"""The Coq build passes on the real development and fails on anything assumed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from exactrec.claims import coq
from exactrec.claims.result import CoqRun

needs_coq = pytest.mark.skipif(
    not coq.available() and not os.environ.get("EXACTREC_REQUIRE_TOOLS"),
    reason="Coq is not installed; EXACTREC_REQUIRE_TOOLS=1 makes that a failure",
)

PROOF = "Theorem claim : Statements.claim. Proof. intros n. reflexivity. Qed."


def development(folder: Path, theorems: str) -> Path:
    """Write a development with one statement, `claim`, and these proofs."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "_CoqProject").write_text(
        "-Q . Exactrec\n# Old.v is gone\nStatements.v\nTheorems.v\n"
    )
    (folder / "Statements.v").write_text(
        "Definition claim : Prop := forall n : nat, 0 + n = n.\n"
    )
    (folder / "Theorems.v").write_text(f"Require Exactrec.Statements.\n{theorems}\n")
    return folder


def build(folder: Path, theorems: str):
    return coq.build(development(folder, theorems), theorems=["claim"])


@needs_coq
def test_the_development_builds_from_standard_axioms_alone():
    before = sorted(coq.sources().iterdir())
    outcome = coq.build(coq.sources())
    assert outcome.passed, outcome.failure
    assert tuple(outcome.assumptions) == coq.THEOREMS
    assert set().union(*outcome.assumptions.values()) == coq.STANDARD_AXIOMS
    assert sorted(coq.sources().iterdir()) == before


def test_every_theorem_is_audited_and_documented_and_has_an_example():
    def defined(name):
        return re.findall(
            r"^Definition (\w+)",
            (coq.sources() / name).read_text(encoding="utf-8"),
            re.MULTILINE,
        )

    assert tuple(defined("Theorems.v")) == coq.THEOREMS
    with_example = {
        name.removesuffix("_example")
        for name in defined("Statements.v")
        if name.endswith("_example")
    }
    assert with_example == set(coq.THEOREMS) - {"tan_pi_4"}  # which has no hypothesis
    page = (coq.sources() / "README.md").read_text(encoding="utf-8")
    assert [name for name in coq.THEOREMS if f"`{name}`" not in page] == []


@needs_coq
def test_a_complete_proof_passes_and_leaves_its_folder_alone(tmp_path):
    outcome = build(tmp_path, PROOF)
    assert outcome.passed, outcome.failure
    assert outcome.assumptions == {"claim": ()}
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "Statements.v",
        "Theorems.v",
        "_CoqProject",
    ]


@needs_coq
@pytest.mark.parametrize(
    "gap", ["Lemma gap : Statements.claim. Admitted.", "Axiom gap : Statements.claim."]
)
def test_an_admitted_lemma_or_an_added_axiom_fails(tmp_path, gap):
    outcome = build(
        tmp_path, f"{gap} Theorem claim : Statements.claim. Proof. exact gap. Qed."
    )
    assert not outcome.passed
    assert outcome.assumptions == {"claim": ("Theorems.gap",)}
    assert "claim assumes Theorems.gap" in outcome.failure


@needs_coq
@pytest.mark.parametrize(
    "gap",
    [
        "Lemma gap : False. Admitted.",
        "Unset Guard Checking. Fixpoint gap (n : nat) : False := gap n.",
    ],
)
def test_a_gap_that_no_theorem_uses_fails_too(tmp_path, gap):
    outcome = build(tmp_path, f"{PROOF} {gap}")
    assert not outcome.passed
    assert outcome.failure.endswith("assumed without proof: Exactrec.Theorems.gap")


@needs_coq
def test_an_axiom_under_a_standard_name_fails(tmp_path):
    disguised = (
        "Module Classical_Prop. Axiom classic : Statements.claim. End Classical_Prop."
    )
    assert not build(
        tmp_path, f"{disguised} Definition claim := Classical_Prop.classic."
    ).passed


@needs_coq
@pytest.mark.parametrize(
    "theorems",
    [
        "Theorem claim : True. Proof. exact I. Qed.",
        "Theorem claim : Statements.claim. Proof. exact I. Qed.",
        "",
    ],
    ids=["another statement", "a wrong proof", "no theorem"],
)
def test_a_theorem_must_prove_its_statement(tmp_path, theorems):
    outcome = build(tmp_path, theorems)
    assert not outcome.passed
    assert "Error" in outcome.failure


@needs_coq
@pytest.mark.parametrize(
    ("example", "passes"),
    [
        ("Example claim_example : 0 + 1 = 1. Proof. reflexivity. Qed.", True),
        ("Example claim_example : 0 + 1 = 1. Admitted.", False),
        ("Example claim_example : True. Proof. exact I. Qed.", False),
    ],
)
def test_an_example_must_be_proved_too(tmp_path, example, passes):
    development(tmp_path, PROOF)
    for name, text in [
        ("_CoqProject", "Examples.v"),
        ("Statements.v", "Definition claim_example := 0 + 1 = 1."),
        ("Examples.v", example),
    ]:
        with (tmp_path / name).open("a") as file:
            print(text, file=file)
    outcome = coq.build(tmp_path, theorems=["claim"])
    assert outcome.passed == passes, outcome.failure


@needs_coq
def test_a_build_that_runs_out_of_time_fails(tmp_path):
    outcome = coq.build(development(tmp_path, PROOF), theorems=["claim"], timeout=0.001)
    assert not outcome.passed
    assert "did not finish" in outcome.failure


def test_a_source_left_out_of_the_project_fails(tmp_path):
    (tmp_path / "Stray.v").write_text("")
    outcome = build(tmp_path, PROOF)
    assert not outcome.passed
    assert "Stray.v" in outcome.failure


def test_a_missing_coq_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not coq.available()
    outcome = build(tmp_path, PROOF)
    assert not outcome.passed
    assert "coqc is not on the path" in outcome.failure


def test_a_folder_without_a_project_fails(tmp_path):
    outcome = coq.build(tmp_path)
    assert not outcome.passed
    assert "_CoqProject" in outcome.failure


def test_an_installed_copy_finds_the_sources_in_the_current_directory(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(
        coq,
        "__file__",
        str(tmp_path / "lib" / "site-packages" / "exactrec" / "claims" / "coq.py"),
    )
    monkeypatch.chdir(tmp_path)
    assert coq.sources() is None
    folder = development(tmp_path / "proofs" / "coq", PROOF)
    assert coq.sources() == folder


def test_the_module_lists_the_axioms_of_each_theorem(monkeypatch, capsys):
    run = CoqRun(True, {"free": (), "real": ("classic",)}, None)
    monkeypatch.setattr(coq, "build", lambda folder: run)
    assert coq.main([]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("free\n    no axioms\nreal\n    classic\n2 theorems")


def test_the_module_runs_as_a_program_and_reports_a_failure(tmp_path):
    command = [sys.executable, "-W", "error", "-m", "exactrec.claims.coq", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "_CoqProject" in done.stderr and "Traceback" not in done.stderr
