"""Spoils a derivation in its source, to show that its checks can fail."""

import inspect
from importlib import import_module

from exactrec.claims import derivations

# For each module: the claim and the step that must fail, a text, and its replacement.
_SPOILS = {
    "homework": {
        "homework-answer/ties": ("HOMEWORK_START, at_zero=", "(0, 0), at_zero="),
        "homework-answer/boundary": ("boundary = -bias", "boundary = bias"),
        "boundary-point/solve": ("boundary, -bias / slope", "boundary, bias / slope"),
        "boundary-point/flat": ("[(0, -1), (0, 1)]", "[(1, -1), (-1, 1)]"),
        "perceptron-converges/gain": ("after = w + rate", "after = w - rate"),
        "perceptron-converges/growth": ("w.T * z: -beta", "w.T * z: 3 * beta"),
        "perceptron-converges/root": ("sqrt(centre**2", "sqrt(2 * centre**2"),
        "perceptron-converges/literal": ('at_zero="correct"', 'at_zero="mistake"'),
        "perceptron-converges/xor": ("True, True, False)", "True, True, True)"),
        "perceptron-converges/applied": ("sqrt(longest)", "longest"),
    },
    "elimination": {
        "substitution-preserves-solutions/forward": ("/ a + new", "/ a - new"),
        "substitution-preserves-solutions/free": ("/ -a - new", "/ -a + new"),
        "substitution-preserves-solutions/zero": ('"b", nonpositive', '"b", real'),
        "substitution-preserves-solutions/worked": ("a + pivot * c", "a - pivot * c"),
        "elimination-terminates/chosen": ('"sₘ", negative', '"sₘ", real'),
        "elimination-terminates/cycles": ('rule="first"', 'rule="least-index"'),
        "inconsistency-test/stuck": ("left - shortfall", "left + shortfall"),
        "inconsistency-test/rows": ("max(coefficients) <= 0", "max(coefficients) < 0"),
        "inconsistency-test/broken": ("[(-1, 1)], free=1", "[(-1, 1)], free=0"),
    },
    "factors": {
        "correlation-identity/product": ("gram / k,", "gram / n,"),
        "correlation-identity/example": ("Z.T * Z / Z.rows", "Z.T * Z / Z.cols"),
        "factor-scores/row": ("A.T * G.I", "A.T * G"),
        "factor-scores/lost": ("True, True, False,", "True, False, True,"),
        "independence-gives-linearity/inseparable": ("a * b > 0", "a + b > 0"),
        "factor-count/trend": ("Rational(9, 10)", "Rational(1, 10)"),
    },
    "tree": {
        "tree-worst-case/share": ("- 1 + shortfall", "- 1 - shortfall"),
        "tree-worst-case/bias-last": ("{-1: 1, 1: 1, 0: -1}", "{-1: 1, 0: 1, 1: -1}"),
        "tree-worst-case/alternating": ("x % 2 == 0", "x % 3 == 0"),
        "tree-full-mixing/trend": ("rising(rows[::-1])", "rising(rows)"),
        "tree-bulge/trend": ("_counts(samples.bulge", "_counts(samples.ring"),
        "tree-overlap/trend": ("1 - strip / 2", "1 - strip"),
    },
    "polygon": {
        "polygon-area/radius": ("2 * pi * s, (s", "pi * s, (s"),
        "polygon-area/polygon": ("[r**2, r**2]", "[2 * r**2, 2 * r**2]"),
        "threshold-4-5/pentagon": ("5 - 2 * sqrt(5)", "5 + 2 * sqrt(5)"),
        "threshold-4-5/below": ("tangent(5) < 1", "tangent(4) < 1"),
        "polygon-criterion/criterion": ("(n * tan(pi / n) / pi", "(tan(pi / n)"),
        "polygon-criterion/witness": ("sides = 100, 5", "sides = 6, 5"),
        "ellipse/criterion": ("outer = scale * DISC,", "outer = DISC,"),
        "ellipse/area": ("{a: 2, b: 1}", "{a: 1, b: 1}"),
    },
    "side_counts": {
        "polygon-constant/under": ("Rational(6, 5)", "Rational(121, 100)"),
        "polygon-constant/over": ("Rational(5, 4)", "Rational(121, 100)"),
        "polygon-constant/circle": ("circle=12", "circle=10"),
        "polygon-constant/large": ("served[-1] + 1,", "served[-1],"),
    },
}

SPOILS = {
    place: (module, *change)
    for module, changes in _SPOILS.items()
    for place, change in changes.items()
}


def spoil(monkeypatch, name, old, new):
    """For this test, a module of derivations has `new` where its source has `old`."""
    module = import_module(f"{derivations.__name__}.{name}")
    source = inspect.getsource(module)
    assert source.count(old) == 1, f"{old!r} occurs {source.count(old)} times"
    spoilt = {"__name__": module.__name__}
    exec(compile(source.replace(old, new), module.__name__, "exec"), spoilt)
    for member, value in spoilt.items():
        monkeypatch.setattr(module, member, value)
