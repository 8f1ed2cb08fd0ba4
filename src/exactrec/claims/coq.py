"""Builds the Coq development and audits what its theorems rest on.

``coqc`` accepts an admitted lemma without complaint, so a successful compilation proves little. A build here passes
only if, besides compiling,

1. each theorem of ``Theorems.v`` and example of ``Examples.v`` proves the statement of its name in ``Statements.v``;
2. ``Print Assumptions`` of each theorem lists only axioms of the standard library; and
3. ``coqchk`` accepts every file and finds in them no axiom, admitted lemma or disabled kernel check, used or not.

Run ``python -m exactrec.claims.coq [FOLDER]`` to print the assumptions; it exits 0 if the build passes and 1 if not.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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

#: The axioms behind the standard library's real numbers, named as ``Print Assumptions`` names them.
STANDARD_AXIOMS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "Classical_Prop.classic",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
)

_LIBRARY = "Exactrec"
_LOAD_PATH = ("-Q", ".", _LIBRARY)
_PROJECT = "_CoqProject"


@dataclass(frozen=True)
class CoqBuild:
    """The outcome of a build: the axioms that each theorem rests on, and a log whose end says why it failed."""

    ok: bool
    assumptions: dict[str, tuple[str, ...]]
    log: str


class _Rejected(Exception):
    """The development does not compile, or assumes something that it should prove."""


def sources() -> Path | None:
    """The ``proofs/coq`` folder of the checkout that this module runs from, else that of the current directory."""
    for root in (*Path(__file__).resolve().parents[3:4], Path.cwd()):
        folder = root / "proofs" / "coq"
        if (folder / _PROJECT).is_file():
            return folder
    return None


def available() -> bool:
    """Whether Coq's compiler and its stand-alone checker are on the path."""
    return all(shutil.which(program) for program in ("coqc", "coqchk"))


def build(
    folder: Path, *, theorems: Sequence[str] = THEOREMS, timeout: float = 600
) -> CoqBuild:
    """Compile a temporary copy of ``folder`` and audit ``theorems``, all within ``timeout`` seconds."""
    assumptions: dict[str, tuple[str, ...]] = {}
    with tempfile.TemporaryDirectory(prefix="exactrec-coq-") as scratch:
        coq = _Coq(Path(scratch), timeout)
        try:
            files = _listed_files(folder)
            for name in files:
                shutil.copyfile(folder / name, coq.folder / name)
                coq.run("coqc", "-q", name)
            assumptions = _assumptions(coq, theorems)
            _require_standard(assumptions)
            _recheck(coq, files)
        except (_Rejected, OSError, UnicodeError) as reason:
            return CoqBuild(False, assumptions, "\n".join([*coq.log, str(reason)]))
    return CoqBuild(True, assumptions, "\n".join(coq.log))


class _Coq:
    """Runs Coq's programs in one folder against one deadline, and keeps a log of the commands."""

    def __init__(self, folder: Path, timeout: float) -> None:
        self.folder = folder
        self.log: list[str] = []
        self._timeout = timeout
        self._deadline = time.monotonic() + timeout

    def run(self, program: str, *arguments: str) -> str:
        """The output of a program that succeeds."""
        command = [program, *_LOAD_PATH, *arguments]
        self.log.append(" ".join(command))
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
            raise _Rejected(f"{program} is not on the path: install Coq 8.16") from None
        except subprocess.TimeoutExpired:
            raise _Rejected(
                f"the build did not finish in {self._timeout:g} seconds"
            ) from None
        if done.returncode:
            raise _Rejected(
                f"{done.stdout.strip()}\n{program} failed with exit status {done.returncode}"
            )
        return done.stdout


def _listed_files(folder: Path) -> list[str]:
    """The sources in the order of the project file, which must list every one so that none escapes the audit."""
    lines = (folder / _PROJECT).read_text(encoding="utf-8").splitlines()
    listed = [
        word
        for line in lines
        for word in line.partition("#")[0].split()
        if word.endswith(".v")
    ]
    present = {path.name for path in folder.glob("*.v")}
    if mismatch := sorted(present.symmetric_difference(listed)):
        raise _Rejected(
            f"{_PROJECT} must list exactly the .v files beside it; they differ in {', '.join(mismatch)}"
        )
    return listed


def _assumptions(coq: _Coq, theorems: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Have Coq confirm that each theorem and example proves its statement, and say what the theorems assume."""
    statements = (coq.folder / "Statements.v").read_text(encoding="utf-8")
    examples = re.findall(r"^Definition (\w+_example)\b", statements, re.MULTILINE)
    script = [f"Require {_LIBRARY}.Statements."]
    for module, names in (("Theorems", theorems), ("Examples", examples)):
        for name in names:
            script.append(f"Require {_LIBRARY}.{module}.")
            script.append(
                f"Check ({_LIBRARY}.{module}.{name} : {_LIBRARY}.Statements.{name})."
            )
    script += [
        f'Redirect "{name}" Print Assumptions {_LIBRARY}.Theorems.{name}.'
        for name in theorems
    ]
    (coq.folder / "AssumptionAudit.v").write_text(
        "\n".join(script) + "\n", encoding="utf-8"
    )
    coq.run("coqc", "-q", "AssumptionAudit.v")
    return {
        name: _assumed_names((coq.folder / f"{name}.out").read_text(encoding="utf-8"))
        for name in theorems
    }


def _assumed_names(printed: str) -> tuple[str, ...]:
    r"""The names in the output of ``Print Assumptions``, where each entry starts a line and wraps with an indent.

    >>> _assumed_names("Axioms:\nlong\n  : False\nA.f is assumed to be guarded.\n")
    ('A.f', 'long')
    >>> _assumed_names("Closed under the global context\n")
    ()
    """
    headings = ("Axioms:", "Closed under the global context")
    entries = (
        line
        for line in printed.splitlines()
        if line[:1].strip() and line.strip() not in headings
    )
    return tuple(sorted(entry.split()[0] for entry in entries))


def _require_standard(assumptions: dict[str, tuple[str, ...]]) -> None:
    """Reject theorems that rest on anything but the standard library's axioms."""
    complaints = [
        f"{theorem} assumes {name}, which is not an axiom of the standard library"
        for theorem, names in assumptions.items()
        for name in names
        if name not in STANDARD_AXIOMS
    ]
    if complaints:
        raise _Rejected("\n".join(complaints))


def _recheck(coq: _Coq, files: Sequence[str]) -> None:
    """Reject anything that the files assume, even if no theorem uses it or it bears a standard axiom's name."""
    modules = [
        word for name in files for word in ("-norec", f"{_LIBRARY}.{Path(name).stem}")
    ]
    summary = coq.run("coqchk", "-silent", "--output-context", *modules)
    if "* Axioms:" not in summary:
        raise _Rejected(f"{summary.strip()}\ncoqchk printed no list of axioms")
    if assumed := sorted(set(re.findall(rf"\b{_LIBRARY}\.\S+", summary))):
        raise _Rejected(f"assumed without proof: {', '.join(assumed)}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Build the development, print each theorem's assumptions, and return the exit status."""
    parser = argparse.ArgumentParser(
        prog="python -m exactrec.claims.coq",
        description="Build the Coq proofs and audit their assumptions.",
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="the folder that holds _CoqProject (default: proofs/coq)",
    )
    folder = parser.parse_args(arguments).folder or sources()
    if folder is None:
        print(
            "proofs/coq was not found: run this in a checkout, or name the folder",
            file=sys.stderr,
        )
        return 1
    outcome = build(folder)
    for theorem, names in outcome.assumptions.items():
        print(theorem, *(names or ["no axioms"]), sep="\n    ")
    if not outcome.ok:
        print(outcome.log, file=sys.stderr)
        return 1
    print(
        f"{len(outcome.assumptions)} theorems proved from the standard library's axioms alone."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
