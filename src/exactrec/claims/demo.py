"""`demo`: the main jobs on the built-in problems, as one result and one document."""

from dataclasses import dataclass, replace
from typing import ClassVar

import exactrec
from exactrec.claims import audit, examples
from exactrec.claims.key import summary
from exactrec.claims.result import Verification
from exactrec.core.result import Result
from exactrec.core.subject import subject
from exactrec.documents.document import Document, Heading, Paragraph, section
from exactrec.documents.view import View
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.perceptron.result import Training


@dataclass(frozen=True, kw_only=True)
class Demo(Result):
    """The homework's key, one worked elimination, and the published claims."""

    kind: ClassVar[str] = "demo"
    training: Training
    elimination: Elimination
    claims: Verification


def tour(claims: Verification) -> Demo:
    """Train on the homework and solve the worked system, to go with the claims."""
    return Demo(
        training=exactrec.train(examples.homework(), start=examples.HOMEWORK_START),
        elimination=exactrec.solve(examples.worked_system()),
        claims=claims,
    )


def rederive(saved: Demo, replay: bool) -> Demo:
    """The whole tour afresh, since any true run could pose as the homework's."""
    return tour(audit.rederive(saved.claims, replay))


def demo_document(result: Demo, view: View) -> Document:
    """The homework's key, a worked elimination and the table of claims."""
    key = subject("train").document(result.training, view)
    return Document(
        view.string("demo.title"),
        [
            *section(replace(key, title=view.string("demo.homework"))),
            *section(subject("solve").document(result.elimination, view)),
            Heading(view.say("verify.title")),
            *summary(result.claims, view),
            Paragraph(view.say("verify.more")),
        ],
    )
