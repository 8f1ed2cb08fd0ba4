"""True results of `predict`, and forgeries of them."""

from strategies import THREE, XOR

import exactrec

SAMPLES = {
    "scored": lambda: exactrec.predict(
        exactrec.train(*THREE), [(0.5, 0.5), (5, 5)], ["a", "b"]
    ),
    "routed": lambda: exactrec.predict(exactrec.tree(*XOR), [(0, 0.5), (1, 1)], [1, 1]),
}

CERTIFIED = {
    "scored": "scores errors on_boundary tally",
}

FORGERIES = {
    "another label": ("scored", "wrong-label", {"labels.1": "a"}),
    "a tie decided": ("scored", "wrong-label", {"labels.0": "a"}),
    "another score": ("scored", "wrong-score", {"scores.0.0": "9"}),
    "a boundary unreported": ("scored", "wrong-ties", {"on_boundary": []}),
    "errors miscounted": ("routed", "wrong-counts", {"errors": 0}),
    "classes miscounted": ("routed", "wrong-counts", {"tally": [1, 0, 1]}),
    "a row without a score": ("scored", "malformed", {"scores": [["0", "0", "0"]]}),
    "a model whose node leads to itself": (
        "routed",
        "malformed",
        {"model.nodes.0.yes": {"node": 1, "label": None, "patterns": 1}},
    ),
    "a model whose nodes are never reached": (
        "routed",
        "not-a-tree",
        {"model.root": {"node": None, "label": "1", "patterns": 4}},
    ),
    "a model's leaf of no class": (
        "routed",
        "malformed",
        {"model.classes": ["x", "y"]},
    ),
    "a model of neither kind": ("routed", "malformed", {"model.root": None}),
    "another last node": ("routed", "wrong-node", {"last_nodes": [1, 1]}),
    "a tie given to no class of the model": (
        "scored",
        "malformed",
        {"model.at_zero": "z"},
    ),
}
