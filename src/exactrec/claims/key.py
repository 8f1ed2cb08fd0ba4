"""The document of `verify`: the table of verdicts, and each derivation in full."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import get_args

from exactrec.claims.result import (
    Claim,
    CoqRun,
    Formula,
    Measurement,
    Step,
    Verdict,
    Verification,
)
from exactrec.documents.document import (
    Answer,
    Block,
    Code,
    Display,
    Document,
    Heading,
    Items,
    Math,
    Paragraph,
    Strong,
    Table,
    Text,
    joined,
    plain,
)
from exactrec.documents.notation import rounded, rounded_root, words
from exactrec.documents.view import View

# A saved result may have been edited, so its TeX is used only if it holds nothing but plain mathematics.
_PLAIN_TEX = re.compile(
    r"(?:[^\\$%#^`~\x00-\x1f]|\^(?!\^)|\\[\\%, ]|\\(?:begin|end)\{pmatrix\}|\\(?:"
    r"frac|sqrt|left|right|text|cdot|times|pm|ge|le|ne|approx|sim|to|leftarrow|Rightarrow|in|infty|Vert|vert|lceil|"
    r"rceil|lfloor|rfloor|ldots|sum|sin|cos|tan|arctan|min|max|det|alpha|beta|gamma|delta|varepsilon|theta|lambda|mu|"
    r"pi|rho|sigma|Delta|Lambda)(?![A-Za-z]))*+"
)


def _math(formula: Formula) -> Math:
    return (
        Math(formula.tex, formula.text)
        if _PLAIN_TEX.fullmatch(formula.tex)
        else words(formula.text)
    )


def _worded(
    view: View, key: str, values: Mapping[str, Formula], stored: str | None
) -> Text:
    """A message of the catalogue or, for a claim or a step of another release, the words that were saved with it."""
    try:
        return view.say(key, **{name: _math(value) for name, value in values.items()})
    except KeyError:
        return stored or ""


def _statement(claim: Claim, part: str, view: View) -> Text:
    """`published`, `corrected` or `summary`. Of a failed derivation, only what was published can be said."""
    if claim.verdict == "failed" and part != "published":
        failed = ", ".join(
            str(index) for index, step in enumerate(claim.steps, 1) if not step.holds
        )
        return (
            view.say("verify.failed", steps=failed or "–") if part == "summary" else ""
        )
    values = {
        name: value for step in claim.steps for name, value in step.values.items()
    }
    return _worded(view, f"claim.{claim.id}.{part}", values, getattr(claim, part))


def _says(claim: Claim, step: Step, view: View) -> Text:
    key = (
        "verify.broken"
        if step.name == "broken"
        else f"claim.{claim.id}.step.{step.name}"
    )
    return _worded(view, key, step.values, step.says)


def in_english(claim: Claim) -> Claim:
    """The claim with its words filled in, so that the saved result can be read alone."""
    view = View()
    return replace(
        claim,
        published=plain(_statement(claim, "published", view)),
        corrected=plain(_statement(claim, "corrected", view)) or None,
        summary=plain(finding(claim, view)),
        steps=tuple(
            replace(step, says=plain(_says(claim, step, view))) for step in claim.steps
        ),
    )


def finding(claim: Claim, view: View) -> Text:
    """What was found, and whether it leans on prose."""
    said = _statement(claim, "summary", view)
    if (
        not claim.leans_on_prose or claim.verdict == "failed" or said == claim.summary
    ):  # saved words say it already
        return said
    backed = all(
        step.theorem
        for step in claim.steps
        if step.method == "prose" and step.role != "remark"
    )
    return (
        said,
        " ",
        view.say("verify.prose.backed" if backed else "verify.prose.unbacked"),
    )


def verdict_table(claims: Sequence[Claim], view: View) -> Table:
    """A row for each claim."""
    header = [
        view.say(f"verify.column.{key}") for key in ("claim", "verdict", "finding")
    ]
    rows: list[list[Text]] = [
        [Code(each.id), view.say(f"verify.verdict.{each.verdict}"), finding(each, view)]
        for each in claims
    ]
    return Table(header, rows)


def _tally(result: Verification, view: View) -> Answer:
    counts = Counter(claim.verdict for claim in result.claims)
    parts = [
        view.say(f"verify.tally.{each}", number=counts[each])
        for each in get_args(Verdict)
        if counts[each]
    ]
    lines = [
        view.say("verify.checked", count=len(result.claims), verdicts=joined(parts))
    ]
    if result.coq:
        built = "verify.coq.passed" if result.coq.passed else "verify.coq.failed"
        lines.append(view.say(built, number=len(result.coq.assumptions)))
    return Answer(lines)


def summary(result: Verification, view: View) -> list[Block]:
    """The count of each verdict, and the table."""
    return [
        _tally(result, view),
        verdict_table(result.claims, view),
        Paragraph(view.say("verify.legend")),
    ]


def _measurements(measurements: tuple[Measurement, ...], view: View) -> Table:
    write = view.notation("decimal")

    def row(each: Measurement) -> list[Text]:
        mean = write.number(each.mean)
        return [
            _math(each.setting),
            _math(each.published) if each.published else "–",
            mean
            if len(mean.text) <= 5 and "/" not in mean.text
            else rounded(each.mean, 3),
            rounded_root(each.variance, 2)
            if each.variance
            else "0"
            if len(each.samples) > 1
            else "–",
            str(len(each.samples)),
        ]

    header = [
        view.say(f"verify.column.{key}")
        for key in ("setting", "published", "mean", "spread", "samples")
    ]
    return Table(header, [row(each) for each in measurements], "lrrrr")


def _step(claim: Claim, index: int, step: Step, view: View) -> list[Block]:
    method = view.say(f"verify.method.{step.method}")
    if step.theorem:
        method = view.say("verify.theorem", method=method, theorem=step.theorem)
    outcome = (
        "" if step.holds else (" ", view.say("verify.fails"), " ", step.failure or "")
    )
    words_ = (
        Strong(f"{index}."),
        " ",
        _says(claim, step, view),
        " ",
        view.say("verify.by", method=method),
        outcome,
    )
    return [
        Paragraph(words_),
        *([Display(_math(step.formula))] if step.formula else []),
        *([_measurements(step.measurements, view)] if step.measurements else []),
    ]


def derivation(claim: Claim, view: View) -> list[Block]:
    """One claim in full."""
    equations = ", ".join(f"({number})" for number in claim.equations)
    source = (
        view.say("verify.published-in", equations=equations)
        if equations
        else view.say("verify.published")
    )
    verdict = view.say(
        "verify.conclusion", verdict=view.say(f"verify.verdict.{claim.verdict}")
    )
    blocks: list[Block] = [
        Heading(claim.id),
        Paragraph((source, " ", _statement(claim, "published", view))),
        Paragraph((verdict, " ", finding(claim, view))),
    ]
    if corrected := _statement(claim, "corrected", view):
        blocks.append(Paragraph((view.say("verify.corrected"), " ", corrected)))
    for role, steps in groupby(
        enumerate(claim.steps, 1), key=lambda numbered: numbered[1].role
    ):
        key = "condition" if (role, claim.verdict) == ("proof", "conditional") else role
        blocks.append(Heading(view.say(f"verify.role.{key}"), 2))
        blocks += [
            block for index, step in steps for block in _step(claim, index, step, view)
        ]
    return blocks


def _coq(run: CoqRun, view: View) -> list[Block]:
    blocks: list[Block] = [Heading("Coq"), Paragraph(view.say("verify.coq.scope"))]
    if run.failure:
        return [
            *blocks,
            Items([Code(line) for line in run.failure.splitlines() if line.strip()]),
        ]
    rows: list[list[Text]] = [
        [
            Code(theorem),
            joined(Code(name.rpartition(".")[2]) for name in axioms)
            or view.say("verify.coq.none"),
        ]
        for theorem, axioms in run.assumptions.items()
    ]
    return [
        *blocks,
        Table(
            [view.say("verify.column.theorem"), view.say("verify.column.axioms")], rows
        ),
    ]


def verify_document(result: Verification, view: View) -> Document:
    """The table and the derivations. The terminal has only those that were named or that failed."""
    brief = view.terminal and not result.selected
    blocks: list[Block] = (
        summary(result, view) if len(result.claims) > 1 else [_tally(result, view)]
    )
    if not result.experiments and any(
        claim.verdict == "measured" for claim in result.claims
    ):
        blocks.append(Paragraph(view.say("verify.small")))
    if brief:
        blocks.append(Paragraph(view.say("verify.more")))
    for claim in result.claims:
        if not brief or claim.verdict == "failed":
            blocks += derivation(claim, view)
    return Document(
        view.string("verify.title"),
        blocks + (_coq(result.coq, view) if result.coq else []),
    )
