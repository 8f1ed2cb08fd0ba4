"""Which factors are wanted. `tree` takes these options too."""

from dataclasses import dataclass
from typing import Annotated, Any

from sympy import Rational

from exactrec.core.options import Count, option, read_by
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact
from exactrec.subjects.factors.result import Method, Rotate

USUAL_SHARE = Rational(95, 100)


def _read_share(given: Any) -> Rational:
    percent = isinstance(given, str) and given.endswith(("%", "％"))
    share = exact(given[:-1]) / 100 if percent else exact(given)
    if not 0 < share <= 1:
        raise InputError(
            f"{quoted(given)} is not a share above 0 and at most 1, such as 0.9 or 90%"
        )
    return share


@dataclass(frozen=True, kw_only=True)
class FactorOptions:
    """A number of factors, or as many as explain a share of the variance."""

    factors: Count | None = option(None, "The number of factors.", "M")
    variance: Annotated[Rational, read_by(_read_share)] | None = option(
        None, "Take factors until they explain this share.  [default: 0.95]", "SHARE"
    )
    method: Method | None = option(
        None, "Diagonal is wholly exact.  [default: principal]"
    )
    rotate: Rotate | None = option(None, "Rotate the factors.")

    def __post_init__(self) -> None:
        if self.factors and self.variance:
            raise InputError(
                "--factors and --variance each choose the number of factors: "
                "give one of them"
            )

    @property
    def share(self) -> Rational | None:
        """The share of the variance to explain, unless the factors are counted."""
        return None if self.factors else self.variance or USUAL_SHARE
