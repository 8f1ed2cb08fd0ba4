"""The estimators for scikit-learn."""

import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from exactrec.estimators import ExactFactors, ExactPerceptron, ExactTree


@parametrize_with_checks([ExactPerceptron(), ExactFactors(), ExactTree()])
def test_estimators_pass_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("last", [ExactPerceptron(), ExactTree(compact=True)])
def test_estimators_in_a_pipeline(last):
    assert (
        cross_val_score(
            make_pipeline(ExactFactors(factors=4), last),
            *load_wine(return_X_y=True),
            cv=3,
        ).mean()
        > 0.85
    )
