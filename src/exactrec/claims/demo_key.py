"""The document of `demo`."""

from dataclasses import replace

from exactrec.claims.demo import Demo
from exactrec.claims.key import summary
from exactrec.documents.document import Document, Heading, Paragraph, section
from exactrec.documents.view import View
from exactrec.subjects.elimination.key import solve_document
from exactrec.subjects.perceptron.key import train_document


def demo_document(result: Demo, view: View) -> Document:
    """The homework's key, a worked elimination and the table of claims."""
    homework = replace(
        train_document(result.training, view), title=view.string("demo.homework")
    )
    claims = [
        Heading(view.say("verify.title")),
        *summary(result.claims, view),
        Paragraph(view.say("verify.more")),
    ]
    return Document(
        view.string("demo.title"),
        [
            *section(homework),
            *section(solve_document(result.elimination, view)),
            *claims,
        ],
    )
