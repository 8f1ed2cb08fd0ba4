"""A result as the terminal shows it."""

from exactrec.documents.view import View
from exactrec.documents.writers.terminal import Screen


def as_text(result, *, sheet=False, **options):
    view = View(terminal=True, **options)
    return Screen().render(result.document(view, sheet=sheet))
