"""Both trees beside scikit-learn's CART: their size at equal training errors, and their accuracy."""

from argparse import Namespace
from statistics import fmean

from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

import exactrec
from benchmarks import problems
from benchmarks.timing import header, mean, row, shown, timed
from exactrec.estimators import ExactTree


def run(arguments: Namespace) -> None:
    header(
        "table",
        "errors",
        "paper's",
        "ms",
        "compact",
        "ms",
        "CART",
        "× fewer",
        "accuracy",
        "CART's",
    )
    folds, ratios, accuracies = (
        RepeatedStratifiedKFold(n_repeats=5, random_state=arguments.seed),
        [],
        [],
    )
    for name, case in problems.real(arguments.tables):
        paper, compact = (
            timed(lambda case=case, each=each: exactrec.tree(*case, compact=each))
            for each in (False, True)
        )
        cart = DecisionTreeClassifier(random_state=0).fit(*case)
        if (cart.predict(case[0]) != case[1]).sum() != compact.answer.training_errors:
            raise RuntimeError(f"{name}: the training errors differ")
        ratios.append((cart.get_n_leaves() - 1) / compact.answer.inequalities)
        accuracies.append(
            [
                cross_val_score(each, *case, cv=folds).mean()
                for each in (ExactTree(compact=True), cart)
            ]
        )
        sizes = (
            paper.answer.inequalities,
            paper,
            compact.answer.inequalities,
            compact,
            cart.get_n_leaves() - 1,
        )
        row(
            name,
            compact.answer.training_errors,
            *sizes,
            shown(ratios[-1]),
            *(f"{each:.3f}" for each in accuracies[-1]),
        )
    row(
        "mean",
        *[""] * 6,
        mean(ratios),
        *(f"**{fmean(each):.3f}**" for each in zip(*accuracies, strict=True)),
    )
