"""The options of `lms`."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from exactrec.core.options import Count, option, read_by, whole
from exactrec.errors import InputError
from exactrec.exact.weights import flat
from exactrec.subjects.linear.options import Presenting, Start, is_list

Loss = Literal["half-squared", "squared"]
Coding = Literal["signs", "one-hot"]


def _read_names(given: Any) -> tuple[str, ...]:
    names = given if is_list(given) else str(given).split(",")
    return tuple(str(name).strip() for name in names)


@dataclass(frozen=True, kw_only=True)
class LmsConventions(Presenting):
    """What books differ on, apart from the start and the rate."""

    schedule: Literal["cyclic", "batch"] = option(
        "cyclic", "A step for each pattern in turn, or one step a pass."
    )
    # A result always states it.
    max_passes: Count | None = option(
        None, "Make N passes, unless one changes nothing.  [default: 1]", "N"
    )
    loss: Loss = option("half-squared", "The loss. squared doubles the step.")
    targets: Coding = option(
        "signs", "The targets: 1 and -1, or 1 and 0 in an output for each class."
    )


@dataclass(frozen=True, kw_only=True)
class Outputs:
    """The option that takes targets from the table."""

    outputs: Annotated[tuple[str, ...], read_by(_read_names)] = option(
        (), "Columns of numeric targets, in place of labels.", "T1,T2"
    )


@dataclass(frozen=True, kw_only=True)
class LmsOptions(Outputs, LmsConventions, Start):
    """The options of `lms`."""

    max_updates: Count | None = option(
        None, "Stop after N steps, within a pass if need be.", "N"
    )
    round: Annotated[int, whole(0, 100)] | None = option(
        None, "Round each output, error and weight to N places before it is used.", "N"
    )

    def __post_init__(self) -> None:
        if self.outputs and self.targets != "signs":
            cause = "it codes labels, and --outputs gives the targets in their place"
            raise InputError(cause, option="targets")
        start = flat(self.start) if self.start else ()
        if self.round is not None and any(10**self.round % w.q for w in start):
            cause = f"it has more decimal places than --round {self.round} keeps"
            raise InputError(cause, option="start")
