"""Results as JSON files."""

import json
from collections import Counter
from os import PathLike
from typing import Any

from exactrec import limits
from exactrec.checker import Check
from exactrec.core import record as records
from exactrec.core.gate import verdict_on
from exactrec.core.record import Record, for_checker
from exactrec.core.result import FORMAT, Result
from exactrec.errors import CheckError, InputError, quoted
from exactrec.files.text import PathName, decode, naming, read_bytes
from exactrec.registry import SUBJECTS


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated field, since a reader could believe the one that was not checked."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise InputError(
            f"the field {quoted(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice"
        )
    return found


def read_record(path: PathName) -> dict[str, Any]:
    """A result's JSON form, not yet checked."""
    with naming(path):
        text = decode(
            read_bytes(path, limits.FILE_BYTES),
            advice="a result is JSON, saved as UTF-8",
        )
        try:
            record = json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError as error:
            found = quoted(text[error.pos : error.pos + 30].partition("\n")[0])
            raise InputError(
                f"line {error.lineno}: {found} is not JSON ({error.msg}); a result is written by -o FILE.json"
            ) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply to be a result") from None
        except InputError:
            raise
        except ValueError:
            raise InputError(
                "a JSON number is too long to be a count; exact numbers are strings"
            ) from None
        if not isinstance(record, dict):
            raise InputError("the JSON is not an object, so it is no result")
        if type(record.get("format")) is int and record["format"] > FORMAT:
            raise InputError(
                f"the result has format {quoted(record['format'])}, which needs a later exactrec"
            )
        return record


def read_result(path: PathName, *kinds: str) -> Result:
    """A result that the checker accepts, of one of `kinds` if any are given."""
    record = read_record(path)
    with naming(path):
        kind, wanted = record.get("kind"), kinds or tuple(SUBJECTS)
        if kind not in wanted:
            found = (
                f"a result of {quoted(kind)}"
                if isinstance(kind, str)
                else "no result of exactrec"
            )
            raise InputError(
                f"this is {found}; a result of {' or '.join(wanted)} is needed"
            )
    verdict = check(record)
    if not verdict:
        raise CheckError(
            f"{path}: the checker rejected this result ({verdict.defect}: {verdict.detail})"
        )
    return result_of(record, verdict, path)


def result_of(record: dict[str, Any], verdict: Check, path: PathName) -> Result:
    """The dataclass of a record that the checker has accepted."""
    with naming(path):
        try:
            result: Result = records.decode(Result, record)
        except (TypeError, ValueError, ZeroDivisionError) as error:
            raise InputError(f"the result is malformed: {error}") from None
        return result.accepted(verdict)


def check(result: Result | Record | PathName, *, replay: bool = True) -> Check:
    """Test a result, its JSON form or its file. The verdict is true if it is accepted.

    >>> import exactrec
    >>> record = exactrec.solve("x >= 1").to_json()
    >>> bool(check(record)), check(record | {"solution": {"x": "0"}}).defect
    (True, 'wrong-solution')
    """
    if isinstance(result, Result):
        result = for_checker(result)
    elif isinstance(result, str | PathLike):
        result = read_record(result)
    elif not isinstance(result, dict):
        raise InputError(f"{quoted(result)} is not a result, its JSON form or its file")
    return verdict_on(result, replay=replay)


def load(path: PathName) -> Result:
    """Open a saved result. Raises `CheckError` unless the checker accepts it."""
    return read_result(path)
