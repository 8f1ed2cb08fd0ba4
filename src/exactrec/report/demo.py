"""The document of `demo`."""

from dataclasses import replace

from exactrec.report.claims import summary
from exactrec.report.document import Document, Heading, Paragraph, section
from exactrec.report.elimination import solve_document
from exactrec.report.perceptron import train_document
from exactrec.report.view import View
from exactrec.results.demo import Demo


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
