"""The subject `lms`."""

from dataclasses import dataclass, replace

from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.errors import InputError
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import rows_of
from exactrec.subjects.linear.bias import plane_of
from exactrec.subjects.linear.model import Model, model_of_planes
from exactrec.subjects.lms.key import lms_document, lms_sheet
from exactrec.subjects.lms.method import lms
from exactrec.subjects.lms.options import LmsOptions, Outputs
from exactrec.subjects.lms.result import LmsRun


@dataclass(frozen=True, kw_only=True)
class TargetFile(Outputs, TableFile):
    """A table of points with labels, or with columns of targets."""

    def read(self) -> Dataset:
        if not self.outputs:
            return super().read()
        if self.positive is not None:
            cause = "it names a class, and --outputs gives numbers in place of classes"
            raise InputError(cause, option="positive")
        # The targets are read as features, and the method splits them off.
        reading = replace(self, feature=self.feature + self.outputs)
        try:
            return reading.points(self.table, labelled=False)
        except InputError as error:
            if error.option == "feature" and not self.feature:
                error.option = "outputs"
            raise


def _model(result: LmsRun) -> Model:
    if result.outputs:
        raise InputError(
            "this run learnt numbers and not classes, so it cannot predict"
        )
    planes = [plane_of(row, result.conventions) for row in rows_of(result.weights)]
    return model_of_planes(result.kind, result.problem, planes)


LMS = Subject(
    name="lms",
    about="""Run the Widrow-Hoff rule of least mean squares exactly, step by step.

    Each pattern moves the weights by rate*(t - w.x)*x. The weights of least squares
    stand beside the answer. --order may repeat or omit patterns.
    """,
    example="exactrec lms homework.csv --rate 0.1 -o key.pdf",
    source=TargetFile,
    options=LmsOptions,
    result=LmsRun,
    solve=lms,
    document=lms_document,
    sheet=lms_sheet,
    model=_model,
)
