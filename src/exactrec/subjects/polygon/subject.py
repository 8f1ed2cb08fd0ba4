"""The subject `polygon`."""

from exactrec.core.subject import Subject
from exactrec.files.writing import write_whole
from exactrec.subjects.polygon import circle, key, method
from exactrec.subjects.polygon.options import PointCount, PolygonOptions
from exactrec.subjects.polygon.result import Polygon


def _count_and_write(points: int | None, options: PolygonOptions) -> Polygon:
    """Count the sides. The circle set is written only once it has been checked."""
    result = method.polygon(points, options).certified()
    if options.table and result.circle:
        write_whole(options.table, circle.csv_lines(result.circle.problem))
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
    solve=_count_and_write,
    document=key.polygon_document,
    writes=lambda points, options: [options.table] if options.table else [],
)
