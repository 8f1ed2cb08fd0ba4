"""What all results share."""

from copy import copy
from dataclasses import dataclass, field
from importlib import import_module
from os import PathLike
from typing import Any, ClassVar, Self

from exactrec.checker import Check
from exactrec.core import record as codec

FORMAT = 1

KINDS = {
    "train": "subjects.perceptron.result.Training",
    "sweep": "subjects.perceptron.result.Sweep",
    "solve": "subjects.elimination.result.Elimination",
    "separate": "subjects.separation.result.Separation",
    "polygon": "subjects.polygon.result.Polygon",
    "verify": "claims.result.Verification",
    "factors": "subjects.factors.result.Factors",
    "tree": "subjects.tree.result.Tree",
    "predict": "subjects.prediction.result.Prediction",
    "diagnose": "classroom.diagnosis_result.Diagnosis",
    "assign": "classroom.variants.Assignment",
    "mark": "classroom.marks.Marking",
    "demo": "claims.demo.Demo",
}
"""Each kind's module and class. The checker and the report have a module of the same name."""


def class_of(kind: str) -> type["Result"]:
    """The dataclass of a kind of result."""
    module, name = KINDS[kind].rsplit(".", 1)
    found: type[Result] = getattr(import_module(f"exactrec.{module}"), name)
    return found


@dataclass(frozen=True, kw_only=True)
class Result:
    """An answer with all that the checker needs to test it."""

    kind: ClassVar[str]
    format: ClassVar[int] = FORMAT
    checked: Check | None = field(
        default=None, init=False, compare=False, repr=False, metadata={"stored": False}
    )
    """What the checker verified, and what it left out. A changed copy has lost it."""

    def accepted(self, verdict: Check) -> Self:
        """A copy that carries the checker's verdict."""
        twin = copy(self)
        vars(twin)["checked"] = verdict
        return twin

    def to_json(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        record: dict[str, Any] = codec.for_json(self)
        return record

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Write the result as `-o` does, with the options `lang`, `sheet`, `numbers`, `updates_only` and `title`."""
        from exactrec.output import save

        save(self, path, **options)

    def __str__(self) -> str:
        from exactrec.output import as_text

        return as_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from exactrec.output import as_notebook

        return as_notebook(self)
