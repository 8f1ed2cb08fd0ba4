"""True results of `polygon`, and forgeries of them."""

import mpmath
from forging import again

import exactrec

SAMPLES = {
    "polygon": lambda: exactrec.polygon(100, circle=12),
    "triangle": lambda: exactrec.polygon(1),
    "vast polygon": lambda: exactrec.polygon(10**40),
}

CERTIFIED = {
    "polygon": "points sides published_sides equation_15_sides closed_form crossing "
    "circle",
}


def enclosure(sides):
    """A true enclosure of g(sides) for 100 points."""
    strays = 100 * (sides * mpmath.tan(mpmath.pi / sides) / mpmath.pi - 1)
    return {
        "sides": sides,
        "lower": f"{int(strays * 1000)}/1000",
        "upper": f"{int(strays * 1000) + 1}/1000",
        "decimal": f"{int(strays * 10**12)}/{10**12}",
    }


def with_sides(sides):
    return {"sides": sides, "enough": enclosure(sides), "too_few": enclosure(sides - 1)}


POINTS = "circle.problem.points"

_CHANGES = {
    "one side more": ("not-least", with_sides(20)),
    "one side fewer": ("too-few-sides", with_sides(18)),
    "a count without its bounds": ("wrong-sides", {"sides": 20}),
    "bounds for another N": ("false-enclosure", {"points": 101}),
    "an upper bound below g": ("false-enclosure", {"enough.upper": "9213984/10000000"}),
    "a lower bound above g": ("false-enclosure", {"too_few.lower": "103/100"}),
    "a decimal outside its bounds": ("wrong-decimal", {"enough.decimal": "1/2"}),
    "a decimal with wrong last places": (
        "wrong-decimal",
        {"enough.decimal": f"92139840054130/{10**14}"},
    ),
    "another count for (16)": ("wrong-published-sides", {"published_sides": 4}),
    "another count for (15)": ("wrong-published-sides", {"equation_15_sides": 5}),
    "a low closed form": ("wrong-closed-form", {"closed_form": [18, 19]}),
    "a high closed form": ("wrong-closed-form", {"closed_form": [19, 20]}),
    "an early crossing": ("wrong-crossing", {"crossing": "91/5"}),
    "a late crossing": ("wrong-crossing", {"crossing": "183/10"}),
    "a greater bound on trees": ("wrong-lower-bound", {"circle.inequalities": 13}),
    "an outer point twice": ("wrong-lower-bound", {f"{POINTS}.1": ["5", "0"]}),
    "an outer point off the circle": ("off-circle", {f"{POINTS}.0": ["6", "0"]}),
    "an inner point on the circle": ("off-circle", {f"{POINTS}.72": ["5", "0"]}),
    "a midpoint left out": ("missing-midpoint", {f"{POINTS}.72": ["0", "0"]}),
    "a midpoint counted twice": (
        "missing-midpoint",
        {POINTS: again, "circle.problem.labels": again},
    ),
    "a point off the lattice": ("malformed", {f"{POINTS}.72": ["1/3", "0"]}),
    "no bounds for one side fewer": ("malformed", {"too_few": None}),
    "too many points for a polygon": ("malformed", {"points": 10**1001}),
    "an endless bound": ("malformed", {"enough.lower": "1/1" + "0" * 50_000}),
}

FORGERIES = {name: ("polygon", *forgery) for name, forgery in _CHANGES.items()}
