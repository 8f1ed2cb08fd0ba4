"""The document of `verify`: the table of verdicts, and each derivation in full.

It is given only what this release derived. A saved result is derived afresh when it
is opened, so no stored formula or wording reaches a page.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import get_args

from exactrec.claims.result import (
    Claim,
    ClaimVerdict,
    CoqRun,
    Measurement,
    ProofStep,
    Verification,
)
from exactrec.documents.document import (
    Answer,
    Block,
    Code,
    Display,
    Document,
    Grid,
    Heading,
    Items,
    Paragraph,
    Strong,
    Text,
    joined,
    plain,
)
from exactrec.documents.notation import rounded, rounded_root
from exactrec.documents.view import View


def _statement(claim: Claim, part: str, view: View) -> Text:
    """The message `published`, `corrected` or `summary` of a claim."""
    values = {key: value for step in claim.steps for key, value in step.values.items()}
    return view.say(f"claim.{claim.id}.{part}", **values)


def _correction(claim: Claim, view: View) -> Text:
    """What holds instead, if a counterexample to the claim was found."""
    wrong = claim.verdict in ("conditional", "refuted")
    return _statement(claim, "corrected", view) if wrong else ""


def _says(claim: Claim, step: ProofStep, view: View) -> Text:
    if step.name == "broken":
        return view.say("verify.broken")
    return view.say(f"claim.{claim.id}.step.{step.name}", **step.values)


def _finding(claim: Claim, view: View) -> Text:
    """What was found and whether it leans on prose, or else which steps failed."""
    if claim.verdict == "failed":
        failed = [str(n) for n, step in enumerate(claim.steps, 1) if not step.holds]
        return view.say("verify.failed", steps=", ".join(failed) or "–")
    found = _statement(claim, "summary", view)
    if not claim.leans_on_prose:
        return found
    backed = all(step.theorem for step in claim.steps if step.is_needed_prose)
    note = view.say("verify.prose.backed" if backed else "verify.prose.unbacked")
    return found, " ", note


def in_english(claim: Claim) -> Claim:
    """The claim with its words filled in, so that a saved result can be read alone."""
    view = View()
    steps = [
        replace(step, says=plain(_says(claim, step, view))) for step in claim.steps
    ]
    return replace(
        claim,
        published=plain(_statement(claim, "published", view)),
        corrected=plain(_correction(claim, view)) or None,
        summary=plain(_finding(claim, view)),
        steps=tuple(steps),
    )


def _verdict(claim: Claim, view: View) -> Text:
    return view.say(f"verify.verdict.{claim.verdict}")


def verdict_table(claims: Sequence[Claim], view: View) -> list[Block]:
    """A row for each claim, and what the verdicts mean."""
    rows: list[list[Text]] = [
        [Code(claim.id), _verdict(claim, view), _finding(claim, view)]
        for claim in claims
    ]
    header = view.headers("verify", "claim", "verdict", "finding")
    return [Grid(header, rows), Paragraph(view.say("verify.legend"))]


def summary(result: Verification, view: View) -> list[Block]:
    """The count of each verdict and, of several claims, their table."""
    counts = Counter(claim.verdict for claim in result.claims)
    tally = joined(
        view.say(f"verify.tally.{verdict}", number=counts[verdict])
        for verdict in get_args(ClaimVerdict)
        if counts[verdict]
    )
    lines = [view.say("verify.checked", count=len(result.claims), verdicts=tally)]
    if result.coq:
        built = "verify.coq.passed" if result.coq.passed else "verify.coq.failed"
        lines.append(view.say(built, number=len(result.coq.assumptions)))
    table = verdict_table(result.claims, view) if len(result.claims) > 1 else []
    return [Answer(lines), *table]


def _measurement_row(row: Measurement, view: View) -> list[Text]:
    """The mean is exact if it is a short decimal. One sample has no spread."""
    mean = view.notation("decimal").number(row.mean)
    if len(mean.text) > 5 or "/" in mean.text:
        mean = rounded(row.mean, 3)
    spread: Text = "0" if len(row.samples) > 1 else "–"
    if row.variance:
        spread = rounded_root(row.variance, 2)
    return [row.setting, row.published or "–", mean, spread, str(len(row.samples))]


def _step(claim: Claim, number: int, step: ProofStep, view: View) -> list[Block]:
    """A step's words and how it was decided, then its formula or its measurements."""
    method = view.say(f"verify.method.{step.method}")
    if step.theorem:
        method = view.say("verify.theorem", method=method, theorem=step.theorem)
    parts = [Strong(f"{number}."), _says(claim, step, view)]
    parts.append(view.say("verify.by", method=method))
    if not step.holds:
        parts += [view.say("verify.fails"), step.failure or ""]
    blocks: list[Block] = [Paragraph(joined(parts, " "))]
    if step.formula:
        blocks.append(Display(step.formula))
    if step.measurements:
        header = view.headers(
            "verify", "setting", "published", "mean", "spread", "samples"
        )
        rows = [_measurement_row(row, view) for row in step.measurements]
        blocks.append(Grid(header, rows, "lrrrr"))
    return blocks


def derivation(claim: Claim, view: View) -> list[Block]:
    """One claim in full: what was published, the verdict, and the steps."""
    equations = ", ".join(f"({number})" for number in claim.equations)
    source = "verify.published-in" if equations else "verify.published"
    published = _statement(claim, "published", view)
    verdict = view.say("verify.conclusion", verdict=_verdict(claim, view))
    blocks: list[Block] = [
        Heading(claim.id),
        Paragraph((view.say(source, equations=equations), " ", published)),
        Paragraph((verdict, " ", _finding(claim, view))),
    ]
    corrected = _correction(claim, view)
    if corrected:
        blocks.append(Paragraph((view.say("verify.corrected"), " ", corrected)))

    # Each stretch of steps with one role has a heading.
    numbered = enumerate(claim.steps, 1)
    for role, steps in groupby(numbered, key=lambda pair: pair[1].role):
        under_condition = role == "proof" and claim.verdict == "conditional"
        heading = "condition" if under_condition else role
        blocks.append(Heading(view.say(f"verify.role.{heading}"), 2))
        for number, step in steps:
            blocks += _step(claim, number, step, view)
    return blocks


def _coq_outcome(run: CoqRun, view: View) -> Block:
    """The end of a failed build's log, or the axioms on which each theorem rests."""
    if run.failure:
        return Items([Code(line) for line in run.failure.splitlines() if line.strip()])
    rows: list[list[Text]] = []
    for theorem, axioms in run.assumptions.items():
        names = joined(Code(axiom.rpartition(".")[2]) for axiom in axioms)
        rows.append([Code(theorem), names or view.say("verify.coq.none")])
    return Grid(view.headers("verify", "theorem", "axioms"), rows)


def verify_document(result: Verification, view: View) -> Document:
    """The table and the derivations. The terminal has only the named or failed ones."""
    brief = view.terminal and not result.selected
    blocks = summary(result, view)
    measured = any(claim.verdict == "measured" for claim in result.claims)
    if measured and not result.experiments:
        blocks.append(Paragraph(view.say("verify.small")))
    if brief:
        blocks.append(Paragraph(view.say("verify.more")))
    for claim in result.claims:
        if not brief or claim.verdict == "failed":
            blocks += derivation(claim, view)
    if result.coq:
        scope = Paragraph(view.say("verify.coq.scope"))
        blocks += [Heading("Coq"), scope, _coq_outcome(result.coq, view)]
    return Document(view.string("verify.title"), blocks)
