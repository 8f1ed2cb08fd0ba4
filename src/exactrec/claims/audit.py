"""`verify`: runs the derivations of the published claims."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from importlib import import_module

from exactrec import progress
from exactrec.claims import coq
from exactrec.claims.key import in_english
from exactrec.claims.result import Claim, CoqRun, ProofStep, Verification
from exactrec.claims.steps import Derivation, remark, verdict_of
from exactrec.core.options import option
from exactrec.errors import CheckError, InputError, quoted

# Each group is a module in derivations/, and a page in proofs/.
GROUPS = ("homework", "elimination", "factors", "tree", "polygon")


@dataclass(frozen=True, kw_only=True)
class VerifyOptions:
    """The options of `verify`."""

    experiments: bool = option(
        False, "Run the experiments and searches at full size (minutes)."
    )
    coq: bool = option(False, "Also build the proofs in proofs/coq; needs Coq.")


def _derivations() -> dict[Derivation, str]:
    """Every claim with its group, in the order written."""
    return {
        member: group
        for group in GROUPS
        for member in vars(import_module(f"{__package__}.derivations.{group}")).values()
        if isinstance(member, Derivation)
    }


def _chosen(given: Sequence[str]) -> dict[Derivation, str]:
    """The claims that are named, or whose group is. No name means all."""
    derivations = _derivations()
    known = [*(derivation.id for derivation in derivations), *GROUPS]
    names = [str(name).strip().lower().replace("_", "-") for name in given] or known
    for name in names:
        if name not in known:
            near = " or ".join(get_close_matches(name[:100], known, 3))
            hint = (
                f"did you mean {near}?" if near else f"choose from {', '.join(known)}"
            )
            raise InputError(
                f"{quoted(name)} is not a claim or a group of claims; {hint}"
            )
    return {
        derivation: group
        for derivation, group in derivations.items()
        if derivation.id in names or group in names
    }


def _derive(derivation: Derivation, group: str, full: bool) -> Claim:
    """Check one claim. A derivation that breaks off gets a last step that fails."""
    steps: list[ProofStep] = []
    try:
        steps.extend(derivation.steps(full) if derivation.sized else derivation.steps())
    except (CheckError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        steps.append(replace(remark.exact("broken", False), failure=repr(error)))
    claim = Claim(
        id=derivation.id,
        verdict=verdict_of(steps),
        group=group,
        equations=derivation.equations,
        leans_on_prose=any(step.is_needed_prose for step in steps),
        steps=tuple(steps),
    )
    return in_english(claim)


def _build_coq() -> CoqRun:
    folder = coq.sources()
    if folder is None:
        raise InputError(
            "the folder proofs/coq was not found; run this in a checkout of exactrec",
            option="coq",
        )
    if not coq.available():
        raise InputError(
            "coqc and coqchk are not on the path; install Coq 8.16", option="coq"
        )
    progress.tell("Coq builds", 0, 1)
    return coq.build(folder)


def verify(names: Sequence[str], options: VerifyOptions) -> Verification:
    """Check the named claims and groups, or all of them."""
    chosen = _chosen(names)
    built = _build_coq() if options.coq else None
    claims: list[Claim] = []
    for derivation, group in chosen.items():
        progress.tell("claims", len(claims), len(chosen))
        claims.append(_derive(derivation, group, options.experiments))
    derived = all(claim.verdict != "failed" for claim in claims)
    return Verification(
        passed=derived and (built is None or built.passed),
        claims=tuple(claims),
        selected=bool(names),
        experiments=options.experiments,
        coq=built,
    )


def rederive(saved: Verification, replay: bool) -> Verification:
    """Derive the claims of a saved result afresh, and require the same verdicts.

    Experiments at full size are repeated so only with `replay`. Coq is not run.
    """
    known = {derivation.id for derivation in _derivations()}
    stated = {claim.id: claim.verdict for claim in saved.claims}
    for name in stated:
        if name not in known:
            raise CheckError(f"{quoted(name)} is not a claim that exactrec knows")
    fresh = verify([*stated], VerifyOptions(experiments=saved.experiments and replay))
    for claim in fresh.claims:
        if claim.verdict != stated[claim.id]:
            raise CheckError(
                f"{quoted(claim.id)} is said to be {stated[claim.id]}, "
                f"but its derivation gives the verdict {claim.verdict}"
            )
    return replace(fresh, selected=saved.selected)
