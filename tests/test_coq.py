"""The Coq build passes on the real development and fails on anything assumed."""

from pathlib import Path

import pytest

from exactrec.claims import coq

needs_coq = pytest.mark.skipif(not coq.available(), reason="Coq is not installed")

PROOF = "Theorem claim : Statements.claim. Proof. intros n. reflexivity. Qed."


def development(folder: Path, theorems: str) -> Path:
    """Write a development with one statement, `claim`, and the given text as its proofs."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "_CoqProject").write_text("-Q . Exactrec\n# Old.v is gone\nStatements.v\nTheorems.v\n")
    (folder / "Statements.v").write_text("Definition claim : Prop := forall n : nat, 0 + n = n.\n")
    (folder / "Theorems.v").write_text(f"Require Exactrec.Statements.\n{theorems}\n")
    return folder


def build(folder: Path, theorems: str) -> coq.CoqBuild:
    return coq.build(development(folder, theorems), theorems=["claim"])


@needs_coq
def test_a_complete_proof_passes_and_leaves_its_folder_alone(tmp_path):
    outcome = build(tmp_path, PROOF)
    assert outcome.ok, outcome.log
    assert outcome.assumptions == {"claim": ()}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Statements.v", "Theorems.v", "_CoqProject"]


@needs_coq
@pytest.mark.parametrize("gap", ["Lemma gap : Statements.claim. Admitted.", "Axiom gap : Statements.claim."])
def test_an_admitted_lemma_or_an_added_axiom_fails(tmp_path, gap):
    outcome = build(tmp_path, f"{gap} Theorem claim : Statements.claim. Proof. exact gap. Qed.")
    assert not outcome.ok
    assert outcome.assumptions == {"claim": ("Theorems.gap",)}
    assert "claim assumes Theorems.gap" in outcome.log


@needs_coq
@pytest.mark.parametrize(
    "gap", ["Lemma gap : False. Admitted.", "Unset Guard Checking. Fixpoint gap (n : nat) : False := gap n."]
)
def test_a_gap_that_no_theorem_uses_fails_too(tmp_path, gap):
    outcome = build(tmp_path, f"{PROOF} {gap}")
    assert not outcome.ok
    assert outcome.log.endswith("assumed without proof: Exactrec.Theorems.gap")


@needs_coq
def test_an_axiom_under_a_standard_name_fails(tmp_path):
    disguised = "Module Classical_Prop. Axiom classic : Statements.claim. End Classical_Prop."
    assert not build(tmp_path, f"{disguised} Definition claim := Classical_Prop.classic.").ok


@needs_coq
@pytest.mark.parametrize(
    "theorems",
    ["Theorem claim : True. Proof. exact I. Qed.", "Theorem claim : Statements.claim. Proof. exact I. Qed.", ""],
    ids=["another statement", "a wrong proof", "no theorem"],
)
def test_a_theorem_must_prove_its_statement(tmp_path, theorems):
    outcome = build(tmp_path, theorems)
    assert not outcome.ok
    assert "Error" in outcome.log


@needs_coq
def test_a_build_that_runs_out_of_time_fails(tmp_path):
    outcome = coq.build(development(tmp_path, PROOF), theorems=["claim"], timeout=0.001)
    assert not outcome.ok
    assert "did not finish" in outcome.log


def test_a_source_left_out_of_the_project_fails(tmp_path):
    (tmp_path / "Stray.v").write_text("")
    outcome = build(tmp_path, PROOF)
    assert not outcome.ok
    assert "Stray.v" in outcome.log


def test_a_missing_coq_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not coq.available()
    outcome = build(tmp_path, PROOF)
    assert not outcome.ok
    assert "coqc is not on the path" in outcome.log


def test_the_command_exits_1_on_a_folder_without_a_project(tmp_path, capsys):
    assert coq.main([str(tmp_path)]) == 1
    assert "_CoqProject" in capsys.readouterr().err


def test_an_installed_copy_finds_the_sources_in_the_current_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(coq, "__file__", str(tmp_path / "lib" / "site-packages" / "exactrec" / "claims" / "coq.py"))
    monkeypatch.chdir(tmp_path)
    assert coq.sources() is None
    assert coq.main([]) == 1
    folder = development(tmp_path / "proofs" / "coq", PROOF)
    assert coq.sources() == folder
