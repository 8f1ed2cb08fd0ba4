"""Both trees beside scikit-learn's CART: size at equal errors, and accuracy."""

from argparse import Namespace
from functools import partial
from statistics import fmean

from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

import exactrec
from benchmarks import problems
from benchmarks.timing import header, mean, row, shown, timed
from exactrec.estimators import ExactTree


def run(arguments: Namespace) -> None:
    sizes = "paper's", "ms", "compact", "ms", "CART", "× fewer"
    header("table", "errors", *sizes, "accuracy", "CART's")
    folds = RepeatedStratifiedKFold(n_repeats=5, random_state=arguments.seed)
    ratios, ours, theirs = [], [], []
    for name, (points, labels) in problems.real(arguments.tables):
        paper = timed(partial(exactrec.tree, points, labels))
        compact = timed(partial(exactrec.tree, points, labels, compact=True))
        cart = DecisionTreeClassifier(random_state=0).fit(points, labels)
        errors = compact.answer.training_errors
        if (cart.predict(points) != labels).sum() != errors:
            raise RuntimeError(f"{name}: the training errors differ")
        cart_size = cart.get_n_leaves() - 1
        ratios.append(cart_size / compact.answer.inequalities)

        accuracies = partial(cross_val_score, X=points, y=labels, cv=folds)
        ours.append(accuracies(ExactTree(compact=True)).mean())
        theirs.append(accuracies(cart).mean())
        row(
            name,
            errors,
            paper.answer.inequalities,
            paper,
            compact.answer.inequalities,
            compact,
            cart_size,
            shown(ratios[-1]),
            f"{ours[-1]:.3f}",
            f"{theirs[-1]:.3f}",
        )
    blanks = [""] * len(sizes)
    averages = f"**{fmean(ours):.3f}**", f"**{fmean(theirs):.3f}**"
    row("mean", *blanks, mean(ratios), *averages)
