"""The pages in proofs/: an index, and the checked derivations of each group.

Run `python -m exactrec.claims.pages [FOLDER]` after changing a claim. If a step fails,
nothing is written.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from exactrec.claims.audit import GROUPS, VerifyOptions, verify
from exactrec.claims.key import derivation, verdict_table
from exactrec.claims.result import Claim, Verification
from exactrec.documents.document import Document, Paragraph
from exactrec.documents.view import View
from exactrec.documents.writers import files_of
from exactrec.errors import CheckError
from exactrec.files.writing import write_whole

_NOTICE = (
    "<!-- Written by `python -m exactrec.claims.pages`. "
    "Edit the claims, not this page. -->\n\n"
)

_TITLES = {
    "homework": "The perceptron homework",
    "elimination": "Residual elimination, equations (8) to (10)",
    "factors": "Factors, equations (1) to (6)",
    "tree": "The tree of inequalities",
    "polygon": "The polygon bound, equations (11) to (16)",
}

_INDEX = """\
# The published claims

These pages go through what two sources claim: a Japanese blog page on a perceptron
homework, and "О реализации распознавателя с минимальным числом входов" by O. V. German,
N. L. Bobrova and A. R. Samko (Доклады БГУИР, 2011, no. 4). The statements are a model's
paraphrases, and equation numbers are the paper's. `exactrec verify` derives every
verdict afresh, and `exactrec verify CLAIM` prints one derivation.

{groups}
## Verdicts

A verdict is computed from the steps. Prose alone establishes none.

| verdict | the steps hold |
|---|---|
| proved | a proof |
| conditional | a proof under a stated condition, and a counterexample without it |
| refuted | a counterexample, and what is true instead |
| measured | an experiment on a distribution that we assumed, here with few samples \
(`--experiments` takes more) |

## What checks a step

| mark | meaning |
|---|---|
| sympy identity | sympy reduces the difference of the two sides to 0 |
| sympy sign | sympy deduces the sign from those of the symbols; if it cannot decide, \
the step fails |
| exact arithmetic | a calculation in rationals |
| rigorous enclosure | a comparison in FLINT's ball arithmetic |
| exhaustive search | a test of every member of the stated family |
| run, accepted by the checker | a result of the commands' own methods, kept in the \
JSON for `exactrec check` |
| prose | an argument that no program here checks, unless it names a theorem of \
[the Coq development](coq/) |

The Coq theorems are about the mathematics. The Python is tied to them only by its
certificates, which the checker tests. `exactrec verify --coq` builds them, and
[Statements.v](coq/Statements.v) states them without their proofs.
"""


def _page(group: str, claims: Sequence[Claim]) -> str:
    """A group's table of verdicts and its derivations, in Markdown."""
    view = View()
    blocks = verdict_table(claims, view)
    if any(claim.verdict == "measured" for claim in claims):
        blocks.append(Paragraph(view.say("verify.small")))
    blocks += [block for claim in claims for block in derivation(claim, view)]
    [(_, content)] = files_of([(Document(_TITLES[group], blocks), Path("page.md"))])
    return content.decode()


def _index_section(group: str, claims: Sequence[Claim]) -> str:
    """A group's heading in the index, with a link to each of its claims."""
    text = f"## [{_TITLES[group]}]({group}.md)\n\n"
    text += "| claim | verdict | leans on prose |\n|---|---|---|\n"
    for claim in claims:
        link = f"[`{claim.id}`]({group}.md#{claim.id})"
        leans = "yes" if claim.leans_on_prose else "no"
        text += f"| {link} | {claim.verdict} | {leans} |\n"
    return text


def pages(result: Verification) -> dict[str, str]:
    """The text of each page, by its file's name."""
    texts = {}
    sections = []
    for group in GROUPS:
        claims = [claim for claim in result.claims if claim.group == group]
        texts[f"{group}.md"] = _NOTICE + _page(group, claims)
        sections.append(_index_section(group, claims))
    return texts | {"README.md": _NOTICE + _INDEX.format(groups="\n".join(sections))}


def main(folder: str = "proofs") -> int:
    """Rewrite the pages, and return the exit status."""
    try:
        result = verify([], VerifyOptions()).certified()
    except CheckError as error:
        print(error, file=sys.stderr)
        return 1
    for name, text in pages(result).items():
        write_whole(Path(folder, name), text)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
