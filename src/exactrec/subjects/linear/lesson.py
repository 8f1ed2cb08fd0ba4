"""What the lessons of all linear rules share: how weights are asked for and read."""

from abc import abstractmethod

from exactrec.classroom.lesson import Key, Lesson
from exactrec.core.exercise import Blank
from exactrec.documents.document import Math, Text
from exactrec.documents.view import View
from exactrec.exact.weights import Weights, rows_of
from exactrec.files.text import naming
from exactrec.subjects.linear import answers, planes
from exactrec.subjects.linear.answers import WeightForm


class LinearLesson(Lesson[Key]):
    """The lesson of a rule whose weights are a vector, or one for each class."""

    @abstractmethod
    def form(self, key: Key) -> WeightForm:
        """What reading a student's weights needs to know of their key."""

    def read_answer(self, text: str, key: Key) -> Weights | None:
        with naming("answer"):
            return answers.read_weights(text, self.form(key)) if text else None

    def read_steps(self, text: str, key: Key) -> tuple[Weights, ...]:
        with naming("steps"):
            empty = text in ("", "()")
            return () if empty else answers.read_steps(text, self.form(key))

    def written(self, weights: Weights, key: Key, view: View) -> Math:
        return planes.vectors(view.notation(key.problem.style), weights, view)

    def blanks(self, key: Key, view: View) -> list[Blank]:
        """A blank for each of the last weights."""
        form, blanks = self.form(key), []
        names = planes.weight_names(key.problem.features, form.bias, view)
        for vector, row in enumerate(rows_of(key.weights)):
            for (symbol, role), value in zip(names, row, strict=True):
                label: Text = (symbol, " (", role, ") =")
                if form.several:
                    owner = form.classes[vector]
                    label = view.say("assign.gap.class", label=owner, weight=label)
                blanks.append(Blank(label, value, vector))
        return blanks
