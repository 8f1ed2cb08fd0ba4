"""True results of `diagnose`, and forgeries of them."""

from forging import first
from strategies import HOMEWORK

import exactrec

SAMPLES = {
    "bias": lambda: exactrec.diagnose(*HOMEWORK, start=(2, -7), answer=(4.4, 1)),
    "early": lambda: exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.8; 2, -5.3"
    ),
    "slip": lambda: exactrec.diagnose(
        [2, -1], [1, 2], start=(0, -3), steps="1, -1.5; 0, -0.5; 1, 1.5"
    ),
    "unfinished": lambda: exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.8; 2, -5.3; 1, -4.2"
    ),
}

CERTIFIED = {}

FORGERIES = {
    "a wrong answer called correct": ("bias", "wrong-verdict", {"verdict": "correct"}),
    "a cause that is not": (
        "bias",
        "false-cause",
        {"causes": ["batch"], "explanations.0.faults": ["batch"]},
    ),
    "a cause left out": (
        "bias",
        "missed-cause",
        {
            "causes": [],
            "explanations": [],
            "verdict": "unexplained",
            "divergence": None,
        },
    ),
    "said to separate": ("bias", "wrong-separates", {"separates": True}),
    "a later divergence": ("bias", "wrong-divergence", {"divergence": 2}),
    "a slip said to follow": (
        "slip",
        "wrong-standing",
        {"readings.0.standing": "follows"},
    ),
    "another step said to be due": ("slip", "wrong-due", {"readings.1.due.pattern": 1}),
    "a step read that was not given": (
        "slip",
        "wrong-reading",
        {"readings.0.weights.1": "-2"},
    ),
    "a step left unread": ("slip", "wrong-reading", {"readings": first(2)}),
    "a slip called one of sign": (
        "slip",
        "wrong-standing",
        {"readings.0.standing": "sign-slip"},
    ),
    "a slip unreported": (
        "slip",
        "false-cause",
        {"causes": [], "explanations": [], "verdict": "unexplained"},
    ),
    "a slip before a stop unreported": (
        "unfinished",
        "false-cause",
        {"causes": [], "explanations": [], "verdict": "unexplained"},
    ),
    "a stop after a slip unreported": (
        "unfinished",
        "false-cause",
        {"causes": ["arithmetic-slip"], "explanations.0.faults": first(1)},
    ),
    "another slip before a stop": (
        "unfinished",
        "false-cause",
        {"causes": ["sign-slip+stopped-early"], "explanations.0.faults.0": "sign-slip"},
    ),
    "an early stop called finished": ("early", "wrong-finish", {"finished": True}),
    "causes that are not the explanations": (
        "bias",
        "wrong-causes",
        {"causes": ["batch"]},
    ),
    "said to follow the rule": ("bias", "wrong-verdict", {"followed_rule": True}),
    "a typed number taken for noise": (
        "bias",
        "false-cause",
        {"answer.1": "10001/10000"},
    ),
    "a long number taken for noise": (
        "bias",
        "false-cause",
        {"answer.1": "10001000000000001/10000000000000000"},
    ),
    "an unknown fault": ("bias", "malformed", {"tried.1": ["bad-luck"]}),
}
