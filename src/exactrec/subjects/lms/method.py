"""`lms`: a run of the Widrow–Hoff rule, with every step recorded."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from math import ceil

import numpy as np
from sympy import QQ

from exactrec import progress
from exactrec.core.learning import as_weights, in_field, mapped
from exactrec.core.options import part_of
from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.linear.bias import augmented, first_weights
from exactrec.subjects.lms import growth
from exactrec.subjects.lms.least_squares import NormalEquations
from exactrec.subjects.lms.options import Coding, LmsConventions, LmsOptions
from exactrec.subjects.lms.result import LmsRun, LmsStep, SquaredErrors
from exactrec.subjects.lms.rule import GAINS, LOW_TARGETS, WidrowHoff, widrow_hoff

_FRACTIONAL = re.compile(r"[+-]?\d*[.,/]\d*[1-9]\d*")


def _from_labels(data: Dataset, coding: Coding) -> tuple[Dataset, Matrix]:
    """One output for a class against the rest, or else an output for each class."""
    data.need_classes()
    if any(_FRACTIONAL.fullmatch(label) for label in data.classes):
        raise InputError(
            "the labels are not whole numbers, so they look like targets; name their "
            "column with --outputs, or write them as words if they are classes"
        )
    if coding == "one-hot":
        if data.positive is not None and len(data.classes) > 2:
            cause = (
                "one-hot gives each class an output, so it cannot go with --positive"
            )
            raise InputError(cause, option="targets")
        data = replace(data, positive=None)
    owners = data.classes if data.positive is None else [data.positive]
    own = data.codes[:, None] == [data.classes.index(owner) for owner in owners]
    targets = np.where(own, 1, LOW_TARGETS[coding])
    return data, Matrix(targets, np.ones(len(targets), dtype=np.int64))


def _from_columns(data: Dataset, outputs: tuple[str, ...]) -> tuple[Dataset, Matrix]:
    """Split the named columns off a table, whatever their letter case."""
    names = [feature.casefold() for feature in data.features]
    for output in outputs:
        if names.count(output.casefold()) != 1:
            known = ", ".join(map(quoted, data.features[:20]))
            cause = f"{quoted(output)} is not one of the columns {known}"
            raise InputError(cause, option="outputs")
    chosen = [names.index(output.casefold()) for output in outputs]
    kept = [column for column in range(len(names)) if column not in chosen]
    if not kept or len(set(chosen)) < len(chosen):
        cause = "name each column once, and leave at least one as a feature"
        raise InputError(cause, option="outputs")
    numerators, denominators = data.points.numerators, data.points.denominators
    inputs = replace(
        data,
        features=tuple(data.features[column] for column in kept),
        points=Matrix(numerators[:, kept], denominators),
        labels=(),
        positive=None,
    )
    return inputs, Matrix(numerators[:, chosen], denominators)


def _steps(rule: WidrowHoff, start: Weights) -> Iterator[LmsStep]:
    """Every step of a run, those too in which a pattern has no error."""
    weights, presented = rule.first, 0
    due = rule.step(rule.start())
    batch = rule.schedule == "batch"
    groups = [rule.order] if batch else [[pattern] for pattern in rule.order]
    for pass_ in range(1, (rule.max_passes or 1) + 1):
        at_rest = True
        for patterns in groups:
            outputs = [rule.outputs(weights, pattern) for pattern in patterns]
            errors = [rule.errors(weights, pattern) for pattern in patterns]
            # The rule passes over patterns with no error, so its next update may
            # belong to a later step.
            presented += len(patterns)
            if due and due.after.presented == presented:
                at_rest &= due.after.weights == weights
                weights = due.after.weights
                due = rule.step(due.after)
            progress.tell("presentations", presented)
            yield LmsStep(
                pass_=pass_,
                patterns=tuple(pattern + 1 for pattern in patterns),
                outputs=mapped(QQ.to_sympy, outputs),
                errors=mapped(QQ.to_sympy, errors),
                weights=as_weights(weights, start),
            )
        if at_rest:
            return


def _length(options: LmsOptions, size: int) -> tuple[int, int, int]:
    """The most passes and steps of a run, and the patterns in each step."""
    if options.order and max(options.order) > size:
        cause = f"there is no pattern {max(options.order)}; the table has {size}"
        raise InputError(cause, option="order")
    in_pass = len(options.order) if options.order else size
    together = in_pass if options.schedule == "batch" else 1
    steps_a_pass = in_pass // together
    # A run has one pass, unless a number of steps is asked for that needs more.
    wanted = options.max_updates
    passes = options.max_passes or (ceil(wanted / steps_a_pass) if wanted else 1)
    steps = passes * steps_a_pass
    return passes, min(steps, wanted or steps), together


def lms(table: Dataset, options: LmsOptions) -> LmsRun:
    """Run the rule, and find the weights of least squares beside it."""
    if options.outputs:
        data, targets = _from_columns(table, options.outputs)
    else:
        data, targets = _from_labels(table, options.targets)
    # Whole numbers show no preference, and books work this rule in decimals.
    if (data.points.denominators == 1).all():
        data = replace(data, style="decimal")
    if len(data.features) > growth.FEATURES:
        raise InputError(f"lms takes at most {growth.FEATURES} features")

    # Settle the run's shape, and refuse it if its numbers would grow too long.
    inputs = augmented(data.points, options)
    start = first_weights(options.start, options, len(data.features), targets.width)
    passes, most_steps, together = _length(options, len(inputs))
    growth.refuse_outgrowing(
        inputs,
        options.rate * GAINS[options.loss],
        steps=most_steps,
        together=together,
        weights=len(flat(start)),
        places=options.round,
    )

    # Make the run, and then measure its end against the best weights.
    conventions = replace(part_of(options, LmsConventions), max_passes=passes)
    rule = widrow_hoff(inputs, targets, conventions, start, options.rate)
    steps = tuple(
        islice(_steps(replace(rule, places=options.round), start), most_steps)
    )
    path = [start, *(step.weights for step in steps)]
    equations = NormalEquations(inputs, targets)
    best, preimage = equations.shortest_solution()
    compared = (rule.first, in_field(path[-1]), best)
    return LmsRun(
        weights=path[-1],
        updates=sum(before != after for before, after in pairwise(path)),
        passes=steps[-1].pass_,
        start=start,
        rate=options.rate,
        steps=steps,
        least_squares=as_weights(best, start),
        preimage=as_weights(preimage, start),
        squared_errors=SquaredErrors(*map(equations.squared_error, compared)),
        targets=targets,
        outputs=options.outputs,
        max_updates=options.max_updates,
        round=options.round,
        conventions=conventions,
        problem=data,
    )
