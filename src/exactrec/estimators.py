"""scikit-learn estimators for the perceptron, the factors and the tree.

They need the extra `sklearn`. Each keeps its checked result as `result_`. Predictions
are exact. Only `ExactFactors.transform` returns floats, since that is what the next
step of a pipeline takes.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

import exactrec
from exactrec.errors import InputError
from exactrec.files.arrays import dataset
from exactrec.subjects.factors.values import rounded_scores


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A label becomes its place in `classes_`. Of two, the second is positive."""

    def _result(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        points, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("two classes are needed, but the labels are of one class")
        self.result_ = self._result(points, codes)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's class. An undecided row gets the first of the classes that tie."""
        check_is_fitted(self)
        found = exactrec.predict(self.result_, validate_data(self, X, reset=False))
        codes = [int(label or 0) for label in found.labels]
        # With a plane for each class, only some of the classes may tie.
        if found.scores is not None and found.scores.width > 1:
            for row in found.on_boundary:
                scores = found.scores[row - 1]
                pairs = zip(map(int, found.model.classes), scores, strict=True)
                codes[row - 1] = min(code for code, s in pairs if s == max(scores))
        return np.asarray(self.classes_[codes])


# scikit-learn finds the parameters in the `__init__` that `dataclass` writes.
@dataclass(kw_only=True, eq=False, repr=False)
class ExactPerceptron(_Classifier):
    """The perceptron rule, with the options of `exactrec.train`."""

    start: Any = None
    rate: Any = 1
    bias: str = "first"
    bias_input: Any = 1
    at_zero: str = "mistake"
    threshold: Any = 0
    margin: Any = 0
    schedule: str = "cyclic"
    multiclass: str | None = None
    max_passes: int | None = 100

    def _result(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        options = self.get_params()
        return exactrec.train(points, codes, max_margin=False, record=0, **options)


@dataclass(kw_only=True, eq=False, repr=False)
class ExactTree(_Classifier):
    """The tree of inequalities, with the options of `exactrec.tree`."""

    compact: bool = False
    factors: int | None = None
    variance: Any = None
    method: str | None = None

    def _result(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        return exactrec.tree(points, codes, **self.get_params())


@dataclass(kw_only=True, eq=False, repr=False)
class ExactFactors(
    ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    TransformerMixin,  # type: ignore[misc]
    BaseEstimator,  # type: ignore[misc]
):
    """Factor reduction, with the options of `exactrec.factors`."""

    factors: int | None = None
    variance: Any = None
    method: str = "principal"
    rotate: str | None = None

    def fit(self, X: Any, y: Any = None) -> Self:
        points = validate_data(self, X, ensure_min_samples=2)
        self.result_ = exactrec.factors(points, **self.get_params())
        self._n_features_out = len(self.result_.factors)
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """The factors, of variance 1, rounded to twelve decimal places."""
        check_is_fitted(self)
        points = dataset(validate_data(self, X, reset=False)).points
        return rounded_scores(self.result_, points).floats()
