"""The subjects `train` and `sweep`."""

from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.exact.weights import rows_of
from exactrec.subjects.linear.bias import plane_of
from exactrec.subjects.linear.model import Model, model_of_planes
from exactrec.subjects.perceptron import key, method
from exactrec.subjects.perceptron.options import SweepOptions, TrainOptions
from exactrec.subjects.perceptron.result import Sweep, Training
from exactrec.subjects.perceptron.sweep_key import sweep_document


def _model(result: Training) -> Model:
    rule = result.conventions
    planes = [plane_of(row, rule, rule.threshold) for row in rows_of(result.weights)]
    return model_of_planes(
        result.kind, result.problem, planes, at_zero=rule.at_zero, status=result.status
    )


TRAIN = Subject(
    name="train",
    about="Run the perceptron rule exactly, step by step.",
    example="exactrec train homework.csv --start=2,-7 -o key.pdf",
    source=TableFile,
    options=TrainOptions,
    result=Training,
    solve=method.train,
    document=key.train_document,
    sheet=key.train_sheet,
    model=_model,
)

SWEEP = Subject(
    name="sweep",
    about="Train from a grid of starts and rates, each run beside its proved bound.",
    example="exactrec sweep homework.csv --starts=-8:8:2 --rates 0.1,0.5,1,2",
    source=TableFile,
    options=SweepOptions,
    result=Sweep,
    solve=method.sweep,
    document=sweep_document,
)
