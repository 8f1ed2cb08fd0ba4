"""The subject `factors`."""

from dataclasses import dataclass

from exactrec.core.options import option
from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors import key, method
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.result import Factors


@dataclass(frozen=True, kw_only=True)
class FeatureFile(TableFile):
    """A table of points that need have no labels."""

    unlabelled: bool = option(
        False, "The last column is a feature, however like classes its numbers are."
    )

    def read(self) -> Dataset:
        labelled = False if self.unlabelled else None
        return self.points(self.table, positive=self.positive, labelled=labelled)


FACTORS = Subject(
    name="factors",
    about="""Reduce the features to a few exactly uncorrelated factors.

    The table may have no labels. If it has some, the result says what the reduction
    does to the classes.
    """,
    example="exactrec factors wine.csv --variance 0.8 --rotate varimax",
    source=FeatureFile,
    options=FactorOptions,
    result=Factors,
    solve=method.factors,
    document=key.factors_document,
)
