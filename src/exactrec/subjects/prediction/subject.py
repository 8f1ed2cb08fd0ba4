"""The subject `predict`."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from exactrec.core.options import argument
from exactrec.core.result import Result
from exactrec.core.saved import read_result
from exactrec.core.sources import Nothing, TableReading
from exactrec.core.subject import Subject
from exactrec.errors import InputError, quoted
from exactrec.exact.problems import Dataset
from exactrec.files.arrays import dataset
from exactrec.files.labels import respelled
from exactrec.files.text import naming
from exactrec.subjects.linear.model import Model
from exactrec.subjects.prediction import key, method
from exactrec.subjects.prediction.result import Prediction


def _model(given: Result | str | PathLike[str]) -> Model:
    """The model that a result, or its file, holds."""
    if isinstance(given, Result):
        return method.model_of(given.certified())
    if not isinstance(given, str | PathLike):
        raise InputError(f"{quoted(given)} is not a result or its file")
    result = read_result(given)
    with naming(given):
        return method.model_of(result)


def _from_python(
    model: Result | str | PathLike[str], points: Any, labels: Any = None
) -> tuple[Model, Dataset]:
    found = _model(model)
    return found, dataset(points, labels, features=found.features)


@dataclass(frozen=True, kw_only=True)
class ModelAndRows(TableReading):
    """A saved model, and a table of new rows."""

    model: Path = argument("MODEL.json", "A saved result that holds a classifier.")
    table: Path = argument("TABLE", "New rows, with the model's features as columns.")

    from_python: ClassVar[Any] = staticmethod(_from_python)

    def read(self) -> tuple[Model, Dataset]:
        model = _model(self.model)
        return model, self.points(self.table, features=model.features, labelled=False)


def _predict(problem: tuple[Model, Dataset], options: Nothing) -> Prediction:
    model, data = problem
    return method.predict(model, respelled(data, model.classes))


PREDICT = Subject(
    name="predict",
    about="""Apply a saved model exactly to new rows.

    Columns are matched by name. If the rows have labels, the errors are counted.
    """,
    example="exactrec predict model.json new.csv",
    source=ModelAndRows,
    options=Nothing,
    result=Prediction,
    solve=_predict,
    document=key.predict_document,
)
