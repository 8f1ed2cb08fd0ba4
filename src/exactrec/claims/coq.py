"""Builds the Coq development and audits what its theorems rest on.

`coqc` accepts an admitted lemma without complaint, so a compilation proves little.
A build here passes only if, besides compiling,

1. each theorem of Theorems.v and each example of Examples.v proves the statement of
   its name in Statements.v;
2. `Print Assumptions` of each theorem lists only axioms of the standard library; and
3. `coqchk` accepts every file, and finds in them no axiom, admitted lemma or disabled
   kernel check, whether it is used or not.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from exactrec.claims.result import CoqRun

THEOREMS: tuple[str, ...] = (
    "perceptron_mistake_bound",
    "multipliers_exclude_solutions",
    "substitution_keeps_solutions",
    "zero_solves_without_residuals",
    "least_index_never_cycles",
    "least_index_terminates",
    "solution_or_certificate",
    "exclusion_terminates",
    "tan_pi_4",
    "tan_below_one_from_5",
    "polygon_exceeds_circle",
    "no_fixed_polygon",
    "midpoint_tree_lower_bound",
)

# The axioms behind the standard library's real numbers, as Coq prints their names.
STANDARD_AXIOMS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "Classical_Prop.classic",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
)

_LIBRARY = "Exactrec"
_PROJECT = "_CoqProject"
_LINES_KEPT = 12  # Of the reason for which a build failed.

Assumptions = dict[str, tuple[str, ...]]  # The axioms on which each theorem rests.


class _BuildFailed(Exception):
    """The development does not compile, or assumes something that it should prove."""


def sources() -> Path | None:
    """The folder proofs/coq of this module's checkout, or of the current directory."""
    for root in (*Path(__file__).resolve().parents[3:4], Path.cwd()):
        folder = root / "proofs" / "coq"
        if (folder / _PROJECT).is_file():
            return folder
    return None


def available() -> bool:
    """Whether Coq's compiler and its stand-alone checker are on the path."""
    return all(shutil.which(program) for program in ("coqc", "coqchk"))


class _Workspace:
    """Runs Coq's programs in one folder against one deadline."""

    def __init__(self, folder: Path, timeout: float) -> None:
        self.folder = folder
        self._deadline = time.monotonic() + timeout

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def run(self, program: str, *arguments: str) -> str:
        """The output of a program that succeeds."""
        command = [program, "-Q", ".", _LIBRARY, *arguments]
        try:
            done = subprocess.run(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=self._deadline - time.monotonic(),
                check=False,
            )
        except FileNotFoundError:
            raise _BuildFailed(
                f"{program} is not on the path: install Coq 8.16"
            ) from None
        except subprocess.TimeoutExpired:
            raise _BuildFailed("the build did not finish in the time allowed") from None
        if done.returncode:
            ending = f"{' '.join(command)} failed with exit status {done.returncode}"
            raise _BuildFailed(f"{done.stdout.strip()}\n{ending}")
        return done.stdout


def build(
    folder: Path, *, theorems: Sequence[str] = THEOREMS, timeout: float = 600
) -> CoqRun:
    """Compile a copy of a folder and audit its theorems, within `timeout` seconds."""
    assumptions: Assumptions = {}
    with tempfile.TemporaryDirectory(prefix="exactrec-coq-") as scratch:
        coq = _Workspace(Path(scratch), timeout)
        try:
            files = _listed_files(folder)
            for name in files:
                shutil.copyfile(folder / name, coq.folder / name)
                coq.run("coqc", "-q", name)
            # The three audits, in the order of the list above.
            assumptions = _assumptions(coq, theorems)
            _require_standard(assumptions)
            _recheck(coq, files)
        except (_BuildFailed, OSError, UnicodeError) as reason:
            last_lines = str(reason).splitlines()[-_LINES_KEPT:]
            return CoqRun(False, assumptions, "\n".join(last_lines))
    return CoqRun(True, assumptions, None)


def _listed_files(folder: Path) -> list[str]:
    """The sources in the project's order. It must list all, so that all are audited."""
    project = (folder / _PROJECT).read_text(encoding="utf-8")
    words = re.sub(r"#.*", "", project).split()
    listed = [word for word in words if word.endswith(".v")]
    mismatch = {path.name for path in folder.glob("*.v")} ^ set(listed)
    if mismatch:
        raise _BuildFailed(
            f"{_PROJECT} must list exactly the .v files beside it; "
            f"they differ in {', '.join(sorted(mismatch))}"
        )
    return listed


def _assumptions(coq: _Workspace, theorems: Sequence[str]) -> Assumptions:
    """Have Coq match each proof with its statement, and list what it assumes."""
    examples = re.findall(r"(?m)^Definition (\w+_example)\b", coq.read("Statements.v"))
    script = f"Require {_LIBRARY}.Statements.\n"
    for module, names in (("Theorems", theorems), ("Examples", examples)):
        for name in names:
            script += (
                f"Require {_LIBRARY}.{module}.\n"
                f"Check ({_LIBRARY}.{module}.{name} : {_LIBRARY}.Statements.{name}).\n"
            )
    # Coq writes each theorem's assumptions to the file NAME.out.
    for name in theorems:
        script += f'Redirect "{name}" Print Assumptions {_LIBRARY}.Theorems.{name}.\n'
    (coq.folder / "AssumptionAudit.v").write_text(script, encoding="utf-8")
    coq.run("coqc", "-q", "AssumptionAudit.v")
    return {name: _assumed_names(coq.read(f"{name}.out")) for name in theorems}


def _assumed_names(printed: str) -> tuple[str, ...]:
    r"""The names that `Print Assumptions` lists. Each starts an unindented line.

    >>> _assumed_names("Axioms:\nlong\n  : False\nA.f is assumed to be guarded.\n")
    ('A.f', 'long')
    >>> _assumed_names("Closed under the global context\n")
    ()
    """
    headings = ("Axioms:", "Closed under the global context")
    unindented = [line for line in printed.splitlines() if line[:1].strip()]
    names = [line.split()[0] for line in unindented if line.strip() not in headings]
    return tuple(sorted(names))


def _require_standard(assumptions: Assumptions) -> None:
    """Reject theorems that rest on anything but the standard library's axioms."""
    complaints = [
        f"{theorem} assumes {name}, which is not an axiom of the standard library"
        for theorem, names in assumptions.items()
        for name in names
        if name not in STANDARD_AXIOMS
    ]
    if complaints:
        raise _BuildFailed("\n".join(complaints))


def _recheck(coq: _Workspace, files: Sequence[str]) -> None:
    """Reject all that the files assume, even unused or under a standard name."""
    modules = [f"{_LIBRARY}.{Path(name).stem}" for name in files]
    arguments = [word for module in modules for word in ("-norec", module)]
    summary = coq.run("coqchk", "-silent", "--output-context", *arguments)
    if "* Axioms:" not in summary:
        raise _BuildFailed(f"{summary.strip()}\ncoqchk printed no list of axioms")
    assumed = sorted(set(re.findall(rf"\b{_LIBRARY}\.\S+", summary)))
    if assumed:
        raise _BuildFailed(f"assumed without proof: {', '.join(assumed)}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Build the proofs alone, print each theorem's axioms, and give the exit status."""
    parser = argparse.ArgumentParser(
        prog="python -m exactrec.claims.coq",
        description="Build the Coq proofs and audit their assumptions.",
    )
    parser.add_argument("folder", nargs="?", type=Path, help="default: proofs/coq")
    folder = parser.parse_args(arguments).folder or sources()
    if folder is None:
        advice = "run this in a checkout, or name the folder"
        print(f"proofs/coq was not found: {advice}", file=sys.stderr)
        return 1
    run = build(folder)
    for theorem, names in run.assumptions.items():
        print(theorem, *(names or ["no axioms"]), sep="\n    ")
    if not run.passed:
        print(run.failure, file=sys.stderr)
        return 1
    count = len(run.assumptions)
    print(f"{count} theorems proved from the standard library's axioms alone.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
