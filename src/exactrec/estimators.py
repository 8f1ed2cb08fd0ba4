"""scikit-learn estimators for the perceptron, the factors and the tree. They need the extra `sklearn`.

Each keeps its checked result as `result_`. Predictions are exact; only `ExactFactors.transform` returns floats, since
that is what the next step of a pipeline takes.
"""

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
from exactrec.subjects.factors.method import rounded_scores


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Labels are handed on as their places in `classes_`, so of two classes the second is positive."""

    def _fitted(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        points, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("two classes are needed, but the labels are of one class")
        self.result_ = self._fitted(points, codes)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """A row that the model leaves undecided gets the first class of those with the highest score."""
        check_is_fitted(self)
        found = exactrec.predict(self.result_, validate_data(self, X, reset=False))
        codes = [0 if label is None else int(label) for label in found.labels]
        if found.scores is not None and found.scores.width > 1:
            for row in found.on_boundary:
                scores = found.scores[row - 1]
                codes[row - 1] = min(
                    int(c)
                    for c, s in zip(found.model.classes, scores, strict=True)
                    if s == max(scores)
                )
        return np.asarray(self.classes_[codes])


class ExactPerceptron(_Classifier):
    """The perceptron rule, with the options of `exactrec.train`."""

    def __init__(
        self,
        *,
        start: Any = None,
        rate: Any = 1,
        bias: str = "first",
        bias_input: Any = 1,
        at_zero: str = "mistake",
        threshold: Any = 0,
        margin: Any = 0,
        schedule: str = "cyclic",
        multiclass: str | None = None,
        max_passes: int | None = 100,
    ) -> None:
        self.start, self.rate, self.bias, self.bias_input, self.at_zero = (
            start,
            rate,
            bias,
            bias_input,
            at_zero,
        )
        self.threshold, self.margin, self.schedule = threshold, margin, schedule
        self.multiclass, self.max_passes = multiclass, max_passes

    def _fitted(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        return exactrec.train(
            points, codes, max_margin=False, record=0, **self.get_params()
        )


class ExactTree(_Classifier):
    """The tree of inequalities, with the options of `exactrec.tree`."""

    def __init__(
        self,
        *,
        compact: bool = False,
        factors: int | None = None,
        variance: Any = None,
        method: str | None = None,
    ) -> None:
        self.compact, self.factors, self.variance, self.method = (
            compact,
            factors,
            variance,
            method,
        )

    def _fitted(self, points: NDArray[Any], codes: NDArray[Any]) -> Any:
        return exactrec.tree(points, codes, **self.get_params())


class ExactFactors(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Factor reduction, with the options of `exactrec.factors`."""

    def __init__(
        self,
        *,
        factors: int | None = None,
        variance: Any = None,
        method: str = "principal",
        rotate: str | None = None,
    ) -> None:
        self.factors, self.variance, self.method, self.rotate = (
            factors,
            variance,
            method,
            rotate,
        )

    def fit(self, X: Any, y: Any = None) -> Self:
        self.result_ = exactrec.factors(
            validate_data(self, X, ensure_min_samples=2), **self.get_params()
        )
        self._n_features_out = len(self.result_.factors)
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """The factors, of variance 1, rounded to twelve decimal places."""
        check_is_fitted(self)
        points = dataset(validate_data(self, X, reset=False)).points
        return rounded_scores(self.result_, points).floats()
