"""True results of `tree`, and forgeries of them."""

from forging import again
from strategies import THREE, TWINS

import exactrec

SAMPLES = {
    "tree": lambda: exactrec.tree(*TWINS),
    "compact": lambda: exactrec.tree(
        *THREE, compact=True, factors=2, method="diagonal"
    ),
}

CERTIFIED = {
    "tree": "inequalities depth training_errors root nodes clashes",
}

FORGERIES = {
    "a leaf of the other class": (
        "tree",
        "misplaced-pattern",
        {"nodes.1.no.label": "0", "nodes.1.yes.label": "0"},
    ),
    "a node reached twice": (
        "tree",
        "not-a-tree",
        {
            "nodes.0.no": {"node": 2, "label": None, "patterns": 1},
            "nodes.0.yes": {"node": 2, "label": None, "patterns": 1},
        },
    ),
    "a node never reached": ("tree", "not-a-tree", {"nodes": again}),
    "a loop in the tree": (
        "tree",
        "malformed",
        {"nodes.1.yes": {"node": 1, "label": None, "patterns": 1}},
    ),
    "a hidden training error": ("tree", "wrong-counts", {"training_errors": 0}),
    "a shallower tree": ("tree", "wrong-counts", {"depth": 1}),
    "twins given to the minority": ("tree", "wrong-clash", {"clashes.0.label": "1"}),
    "work for another node": (
        "tree",
        "wrong-work",
        {"work.0.node": 2, "work.1.node": 1},
    ),
    "a node that is not in the factors": (
        "compact",
        "wrong-coefficients",
        {"coefficients.0.0": "77"},
    ),
    "false factors": ("compact", "wrong-moments", {"reduction.means.0": "77"}),
    "an edge miscounted": ("tree", "wrong-counts", {"root.patterns": 5}),
    "a class that is none": ("tree", "malformed", {"classes": again}),
    "other twins": ("tree", "wrong-clash", {"clashes.0.patterns": [1, 2]}),
    "work for the other class": ("tree", "wrong-work", {"work.0.positive": "0"}),
    "a plane that is not the work's": (
        "tree",
        "wrong-work",
        {"nodes.0.weights.0": "-1/2"},
    ),
}
