"""The settings of `assign` as a plan that all variants follow. What is plainly impossible is refused here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, Literal

from sympy import Rational

from exactrec.classroom.variants import Band, PerceptronPlan, Plan, SystemPlan
from exactrec.core.options import whole_number
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import plain, spell
from exactrec.exact.weights import Weights, flat
from exactrec.files.text import naming
from exactrec.subjects.perceptron.options import Conventions

Problem = Literal["perceptron", "system"]
HandRule = Literal["least-index", "first", "largest"]

MOST = {
    "patterns": 40,
    "features": 6,
    "places": 3,
    "updates": 100,
    "unknowns": 6,
    "relations": 12,
    "substitutions": 12,
}
"""The largest sizes, which are already far beyond hand work."""

SIZES = {
    "perceptron": ("patterns", "features", "places", "labels", "updates", "allow_ties"),
    "system": ("outcome", "unknowns", "relations", "substitutions", "rule"),
}
"""The settings of each problem that a later run takes from the folder when they are left out."""


def by_hand(values: Iterable[Rational], places: int = 6) -> bool:
    """Whether the numbers are below 1000 and end within some decimal places."""
    return all(
        10**places % value.denominator == 0 and abs(value) < 1000 for value in values
    )


def _size(name: str, value: Any, least: int = 1) -> int:
    with naming(f"--{name}"):
        size = whole_number(value, least)
    if size > MOST[name]:
        raise InputError(
            f"--{name}: {quoted(value)} is not fit for hand work; the most is {MOST[name]}"
        )
    return size


def _band(name: str, value: Any) -> Band:
    """`9`, `8-10` or `(8, 10)`."""
    if isinstance(value, str):
        value = re.split(r"(?<=\d)\s*(?:-|\.\.|[:,~〜])\s*", plain(value))
    ends = [
        _size(name, end) for end in (value if isinstance(value, Iterable) else [value])
    ]
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise InputError(
            f"--{name}: {quoted('-'.join(map(str, ends)))} is not a number or LEAST-MOST"
        )
    return ends[0], ends[-1]


def _labels(value: Any) -> tuple[str, ...]:
    labels = tuple(
        str(each).strip()
        for each in (value.split(",") if isinstance(value, str) else value)
    )
    if not 2 <= len(set(labels)) == len(labels) or not all(labels):
        raise InputError(
            f"--labels: {quoted(','.join(labels))} is not two or more different labels"
        )
    return labels


def _usual_updates(patterns: int, conventions: Conventions) -> Band:
    most = {"cyclic": 10, "restart": 10, "batch": 5}[conventions.schedule]
    if conventions.max_passes:
        most = min(
            most,
            conventions.max_passes
            * (max(1, patterns // 2) if conventions.schedule == "cyclic" else 1),
        )
    return most - (most + 1) // 4, most


def _perceptron(
    sizes: Mapping[str, Any], start: Weights | None, rate: Rational, rule: Conventions
) -> PerceptronPlan:
    labels = _labels(sizes.get("labels", "1,2,3" if rule.multiclass else "1,-1"))
    if len(labels) > 2 and not rule.multiclass:
        rule = replace(rule, multiclass="top-rival")
    patterns = _size(
        "patterns",
        sizes.get("patterns", len(rule.order) if rule.order else 6),
        len(labels),
    )
    numbers = {
        "rate": [rate],
        "bias-input": [rule.bias_input],
        "threshold": [rule.threshold],
        "margin": [rule.margin],
    }
    for name, values in (
        numbers | {"start": list(flat(start)) if start else []}
    ).items():
        if not by_hand(values, 3):
            spelled = quoted(",".join(map(spell, values)))
            raise InputError(
                f"--{name}: {spelled} is not fit for hand work: use at most 3 decimal places, below 1000"
            )
    plan = PerceptronPlan(
        patterns=patterns,
        features=_size(
            "features",
            sizes.get("features", 2 if rule.multiclass or rule.bias == "none" else 1),
        ),
        places=_size("places", sizes.get("places", 1), 0),
        labels=labels,
        updates=_band("updates", sizes.get("updates", _usual_updates(patterns, rule))),
        allow_ties=bool(sizes.get("allow_ties")),
        start=start,
        rate=rate,
        conventions=rule,
    )
    if (
        start
        and not any(flat(start))
        and not (plan.allow_ties or rule.threshold or rule.margin)
    ):
        raise InputError(
            "--start: from zero weights the first score is an exact tie; add --allow-ties or drop --start"
        )
    return plan


def _system(sizes: Mapping[str, Any]) -> SystemPlan:
    unknowns = _size("unknowns", sizes.get("unknowns", 3))
    usual = min(unknowns, 3)
    return SystemPlan(
        outcome=sizes.get("outcome", "mixed"),
        unknowns=unknowns,
        relations=_size("relations", sizes.get("relations", unknowns + 1)),
        substitutions=_band(
            "substitutions", sizes.get("substitutions", (min(unknowns, 2), usual))
        ),
        rule=sizes.get("rule", "least-index"),
    )


def planned(
    problem: str,
    sizes: Mapping[str, Any],
    start: Weights | None,
    rate: Rational,
    rule: Conventions,
    old: Plan | None,
) -> Plan:
    """The plan for some settings. A size that is None comes from the `old` plan, or else is the default."""
    given = {name: value for name, value in sizes.items() if value is not None}
    own = SIZES[problem]
    for name in given.keys() - own:
        other = "system" if problem == "perceptron" else "perceptron"
        raise InputError(
            f"--{name.replace('_', '-')} goes with --problem {other}, and this is a {problem} problem"
        )
    if old and old.problem == problem:
        given = {name: getattr(old, name) for name in own} | given
    return (
        _perceptron(given, start, rate, rule)
        if problem == "perceptron"
        else _system(given)
    )


def settings(plan: Plan) -> dict[str, str]:
    """A plan as options of the command, with their values."""

    def typed(name: str, value: Any) -> str:
        if isinstance(value, tuple):
            between = (
                "-"
                if name in ("updates", "substitutions")
                else ";"
                if isinstance(value[0], tuple)
                else ","
            )
            return between.join(typed("", part) for part in value)
        return (
            spell(value)
            if isinstance(value, Rational)
            else "unset"
            if value is None
            else str(value)
        )

    parts: list[Plan | Conventions] = (
        [plan, plan.conventions] if isinstance(plan, PerceptronPlan) else [plan]
    )
    found = {
        each.name: getattr(part, each.name) for part in parts for each in fields(part)
    }
    return {
        f"--{name.replace('_', '-')}": typed(name, value)
        for name, value in found.items()
        if name != "conventions"
    }
