"""The TeX in which systems are set, replaced by the symbols of a keyboard."""

import re

from exactrec.errors import InputError, quoted

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε",
    "varepsilon": "ε", "zeta": "ζ", "eta": "η", "theta": "θ", "kappa": "κ",
    "lambda": "λ", "mu": "μ", "nu": "ν", "xi": "ξ", "pi": "π", "rho": "ρ",
    "sigma": "σ", "tau": "τ", "phi": "φ", "varphi": "φ", "chi": "χ", "psi": "ψ",
    "omega": "ω",
}  # fmt: skip

_KEYS = {
    "le leq leqq leqslant": "<=",
    "ge geq geqq geqslant": ">=",
    "lt": "<",
    "gt": ">",
    "ne neq": "!=",
    "cdot times ast": "*",
    "div": "/",
    "dots ldots cdots dotsc dotsb": "...",
    "land wedge": ";",
    "lor vee": "∨",
    "forall": "∀",
    "in": "∈",
    "infty": "∞",
    "to rightarrow longrightarrow": "→",
    "max": " max ",
    "min": " min ",
    "lbrace": "{",
    "rbrace": "}",
    "quad qquad": "&",
    "left right big Big bigl bigr Bigl Bigr displaystyle nonumber notag": "",
}
_COMMANDS = GREEK | {
    command: keys for commands, keys in _KEYS.items() for command in commands.split()
}

_LAYOUTS = "[dr]?cases|align(?:ed)?|gather(?:ed)?|split|eqnarray|equation|matrix"
_WITH_COLUMNS = "array|align(?:ed)?at"
_FONTS = "text(?:rm|it|bf)?|mbox|math(?:rm|it|bf|bb)|boldsymbol|operatorname"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"  # braces, up to three deep

# In order, since \\ must go before the commands that begin with its second half.
_REWRITES = [
    (r"^([^%\\]*+\\[^%]*) % ?\S.*", r"\1"),  # a comment, on a line with a command
    (r"\\\\(?:\[[0-9.]+ ?[a-z]{2}\])?(?: ?%.*)?", ";"),
    (rf"\\begin\{{(?:{_WITH_COLUMNS})\*?\}} ?{_GROUP}", ";"),
    (rf"\\(?:begin|end)\{{(?:{_LAYOUTS}|{_WITH_COLUMNS})\*?\}}", ";"),
    (rf"\\(?:tag|label|[hv]?phantom|hspace)\*? ?{_GROUP}", " "),
    (r"\\(?:left|right) ?\.|\\[][()]", " "),
    (r"\\[,;:! ]|~", " "),
    (r"\\([{}%_&])", r"\1"),
    (r"\{,\}", ","),
    (r"(?<!\^)\{\}", ""),
    (r"\\overline ?\{ ?(\w+) ?[,;] ?(\w+) ?\}", r"\1..\2"),  # Russian for 1, ..., n
    (rf"\\(?:{_FONTS}) ?\{{([^{{}}]*+)\}}", r"\1"),
    (r"\{([A-Za-z])\}(?=_)", r"\1"),
]
_FRACTION = re.compile(rf"\\[dtc]?frac ?({_GROUP}|\w) ?({_GROUP}|\w)")
_MIXED = re.compile(r"(?<![\w.])[0-9]++ *+\\[dtc]?frac ?(?:\{[0-9]+\}|[0-9]){2}")


def _command(found: re.Match[str]) -> str:
    if found[1] not in _COMMANDS:
        raise InputError(
            f"the TeX command {quoted(found[0])} is not read here; "
            "write the relation without it"
        )
    return _COMMANDS[found[1]]


def typed(line: str) -> str:
    r"""A line without TeX's commands. Its rows are divided by `;`.

    >>> typed(r"\frac{x}{2} \leq 0{,}5 \\")
    '({x}/{2}) <= 0,5 ;'
    """
    for pattern, replacement in _REWRITES:
        line = re.sub(pattern, replacement, line)
    mixed = _MIXED.search(line)
    if mixed:
        raise InputError(
            f"{quoted(mixed[0])} may be a mixed number or a product; "
            "write one fraction, or put + or * before it"
        )
    for _ in range(3):  # a fraction may hold fractions
        line = _FRACTION.sub(r"(\1/\2)", line)
    return re.sub(r"\\([A-Za-z]+)", _command, line)
