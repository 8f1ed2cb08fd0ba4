"""The subject `polygon`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from exactrec.core.options import argument, option
from exactrec.core.subject import Subject
from exactrec.errors import InputError, quoted
from exactrec.files.writing import write_whole
from exactrec.subjects.polygon import key, method
from exactrec.subjects.polygon.counts import csv_lines, read_counts
from exactrec.subjects.polygon.result import Polygon


@dataclass(frozen=True, kw_only=True)
class PointCount:
    """The number of points, not yet read."""

    points: str | None = argument(
        "N", "The number of points, such as 1000, 1e6 or 10^100.", None
    )

    from_python: ClassVar[Any] = staticmethod(lambda points=None: points)

    def read(self) -> str | None:
        return self.points


@dataclass(frozen=True, kw_only=True)
class PolygonOptions:
    """The options of `polygon`."""

    circle: Any = option(
        None, "Also build a point set that needs M inequalities in any tree.", "M"
    )
    table: Path | None = option(
        None, "Write that point set as a table, for `tree`.", "FILE.csv"
    )

    def __post_init__(self) -> None:
        if self.table and self.circle is None:
            cause = "it writes the point set of --circle M, which was not given"
            raise InputError(cause, option="table")
        if self.table and self.table.suffix.lower() != ".csv":
            cause = f"{quoted(self.table)} does not end in .csv"
            raise InputError(cause, option="table")


def _polygon(points: Any, options: PolygonOptions) -> Polygon:
    result = method.polygon(*read_counts(points, options.circle)).certified()
    if options.table and result.circle:
        write_whole(options.table, csv_lines(result.circle.problem))
    return result


POLYGON = Subject(
    name="polygon",
    about="""Count the sides of the paper's regular polygon around N points.

    The paper's count and the corrected one stand side by side, with rational bounds
    that settle the latter.
    """,
    example="exactrec polygon 10^6",
    source=PointCount,
    options=PolygonOptions,
    result=Polygon,
    solve=_polygon,
    document=key.polygon_document,
    writes=lambda points, options: [options.table] if options.table else [],
)
