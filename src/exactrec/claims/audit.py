"""Runs the derivations of the published claims."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module

from exactrec import progress
from exactrec.claims import coq as prover
from exactrec.claims.form import Derivation, verdict_of
from exactrec.claims.key import in_english
from exactrec.claims.result import Claim, CoqRun, Step, Verification
from exactrec.errors import CheckError, InputError, quoted

GROUPS = ("homework", "elimination", "factors", "tree", "polygon")
"""Each is a module of this package, and a page in proofs/."""

_LOG_LINES = 12


def derivations(group: str) -> list[Derivation]:
    """The claims of a group, in the order written."""
    module = import_module(f"exactrec.claims.{group}")
    return [each for each in vars(module).values() if isinstance(each, Derivation)]


def _chosen(ids: Iterable[str]) -> list[tuple[str, Derivation]]:
    """The claims that are named, or whose group is; all if nothing is named."""
    names = [str(each).strip().lower().replace("_", "-") for each in ids]
    every = [(group, each) for group in GROUPS for each in derivations(group)]
    known = [*(each.id for _, each in every), *GROUPS]
    for name in names:
        if name not in known:
            near = get_close_matches(name[:100], known, 3)
            hint = (
                f"did you mean {' or '.join(near)}?"
                if near
                else f"choose from {', '.join(known)}"
            )
            raise InputError(
                f"{quoted(name)} is not a claim or a group of claims; {hint}"
            )
    return [
        (group, each)
        for group, each in every
        if not names or group in names or each.id in names
    ]


def derive(group: str, derivation: Derivation, *, full: bool = False) -> Claim:
    """Check one claim. A derivation that breaks off gets a last step that fails."""
    steps: list[Step] = []
    try:
        steps.extend(derivation.steps(full) if derivation.sized else derivation.steps())
    except (CheckError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        steps.append(
            Step(
                name="broken",
                role="remark",
                method="exact",
                holds=False,
                failure=repr(error),
            )
        )
    bare = Claim(
        id=derivation.id,
        verdict=verdict_of(steps),
        group=group,
        equations=derivation.equations,
        published="",
        corrected=None,
        summary="",
        leans_on_prose=any(
            step.method == "prose" and step.role != "remark" for step in steps
        ),
        steps=tuple(steps),
    )
    return in_english(bare)


def _build_coq() -> CoqRun:
    folder = prover.sources()
    if folder is None:
        raise InputError(
            "--coq: the folder proofs/coq was not found; run this in a checkout of exactrec"
        )
    if not prover.available():
        raise InputError("--coq: coqc and coqchk are not on the path; install Coq 8.16")
    progress.tell("Coq builds", 0, 1)
    build = prover.build(folder)
    return CoqRun(
        build.ok,
        build.assumptions,
        None if build.ok else "\n".join(build.log.splitlines()[-_LOG_LINES:]),
    )


def verify(
    ids: Iterable[str] | None = None, *, experiments: bool = False, coq: bool = False
) -> Verification:
    """Check the named claims and groups, or all. `experiments` runs them at full size; `coq` builds the proofs too."""
    names = list(ids or ())
    chosen = _chosen(names)
    built = _build_coq() if coq else None
    claims = []
    for done, (group, derivation) in enumerate(chosen):
        progress.tell("claims", done, len(chosen))
        claims.append(derive(group, derivation, full=experiments))
    passed = all(each.verdict != "failed" for each in claims) and (
        built is None or built.passed
    )
    return Verification(
        passed=passed,
        claims=tuple(claims),
        selected=bool(names),
        experiments=experiments,
        coq=built,
    )
