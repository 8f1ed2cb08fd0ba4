"""`exactrec.check` and `exactrec.load`."""

from os import PathLike
from typing import Any

from exactrec import checker
from exactrec.certify import certified
from exactrec.core.record import for_checker
from exactrec.core.result import Result
from exactrec.core.saved import read_record, read_result
from exactrec.errors import InputError, quoted


def check(
    result: Result | dict[str, Any] | str | PathLike[str], *, replay: bool = False
) -> checker.Check:
    """Test a result, its JSON form or its file. The verdict is true if accepted, and else names the defect.

    >>> import exactrec
    >>> record = exactrec.solve("x >= 1").to_json()
    >>> bool(check(record)), check(record | {"solution": {"x": "0"}}).defect
    (True, 'wrong-solution')
    """
    if isinstance(result, str | PathLike):
        result = read_record(result)
    if not isinstance(result, Result | dict):
        raise InputError(f"{quoted(result)} is not a result, its JSON form or its file")
    return checker.check(
        for_checker(result) if isinstance(result, Result) else result, replay=replay
    )


def load(path: str | PathLike[str]) -> Result:
    """Open a saved result. Raises `CheckError` unless the checker accepts it."""
    return certified(read_result(path))
