"""A method that a student carries out step by step, written as the textbook has it.

One `Iteration` makes the steps of a key, the runs under a student's possible faults,
and the step that is due from a student's own numbers.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol, TypeVar

State = TypeVar("State")
# A step holds what its key shows, and as `after` the state that it leads to.
Step = TypeVar("Step", covariant=True)


class Iteration(Protocol[State, Step]):
    """States are immutable, so that a run can be taken up again from any of them."""

    def start(self) -> State:
        """The state before the first step."""

    def step(self, state: State) -> Step | None:
        """The step that is due, or None if the method stops here."""

    def faults(self) -> Mapping[str, "Iteration[State, Step]"]:
        """The method as it runs under each usual mistake, by that mistake's name."""


def steps(iteration: Iteration[Any, Step]) -> Iterator[Step]:
    """Each step from the start, for as long as the method goes on."""
    step: Any = iteration.step(iteration.start())
    while step is not None:
        yield step
        step = iteration.step(step.after)
