"""Results as JSON files: reading, checking and opening them."""

import json
from collections import Counter
from dataclasses import replace
from os import PathLike
from typing import Any

from exactrec import limits
from exactrec.checker import Check
from exactrec.core.gate import verdict_on
from exactrec.core.record import Record, decode, for_checker
from exactrec.core.result import FORMAT, Result
from exactrec.core.subject import subject
from exactrec.errors import CheckError, InputError, quoted
from exactrec.files import text
from exactrec.files.text import PathName, naming
from exactrec.registry import SUBJECTS


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """Refuse a repeated field, since a reader could believe the unchecked one."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(f"the field {quoted(name)} is given twice")
    return found


def _parsed(source: str) -> Any:
    """Parse JSON, and put each way in which that can fail into our own words."""
    try:
        return json.loads(source, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        found = source[error.pos : error.pos + 30].partition("\n")[0]
        cause = (
            f"line {error.lineno}: {quoted(found)} is not JSON ({error.msg}); "
            "a result is written by -o FILE.json"
        )
    except RecursionError:
        cause = "the JSON is nested too deeply to be a result"
    except InputError:
        raise
    except ValueError:
        cause = "a JSON number is too long to be a count; exact numbers are strings"
    raise InputError(cause)


def read_record(path: PathName) -> Record:
    """A result's record, not yet checked."""
    with naming(path):
        content = text.read_bytes(path, limits.FILE_BYTES)
        advice = "a result is JSON, saved as UTF-8"
        record = _parsed(text.decode(content, advice=advice))
        if not isinstance(record, dict):
            raise InputError("the JSON is not an object, so it is no result")
        if type(record.get("format")) is int and record["format"] > FORMAT:
            raise InputError(
                f"the result has format {quoted(record['format'])}, "
                "which needs a later exactrec"
            )
        return record


def _built(record: Record) -> Result:
    """The dataclass of a record. The checker ignores some fields, so it may fail."""
    try:
        result: Result = decode(Result, record)
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(f"the result is malformed: {error}") from None
    return result


def examined(
    given: Result | Record, *, replay: bool = True
) -> tuple[Check, Result | None]:
    """The verdict on a result, and its fresh derivation if its subject makes one."""
    record = for_checker(given) if isinstance(given, Result) else given
    verdict = verdict_on(record, replay=replay)
    rederive = subject(record["kind"]).rederive if verdict else None
    if rederive is None:
        return verdict, None
    try:
        stored = given if isinstance(given, Result) else _built(given)
        fresh = rederive(stored, replay).certified()
    except InputError as error:
        return Check(False, "malformed", str(error)), None
    except CheckError as error:
        return Check(False, "wrong-verdict", str(error)), None

    # The verdicts agree. The rest may have been edited, or be of another release, and
    # the two cannot be told apart. It is then called unverified, and is never shown.
    left_out = [*fresh.checked.unverified, *verdict.unverified]
    if fresh != stored:
        left_out.append("stored-working")
    return replace(fresh.checked, unverified=tuple(dict.fromkeys(left_out))), fresh


def result_of(
    record: Record, verdict: Check, fresh: Result | None, path: PathName
) -> Result:
    """The result that an accepted record holds, with what `examined` found."""
    with naming(path):
        return replace(_built(record), fresh=fresh).accepted(verdict)


def read_result(path: PathName, *kinds: str) -> Result:
    """A result that the checker accepts, of one of `kinds` if any are given."""
    record = read_record(path)
    kind = record.get("kind")
    wanted = kinds or tuple(SUBJECTS)
    if kind not in wanted:
        named = isinstance(kind, str)
        found = f"a result of {quoted(kind)}" if named else "no result of exactrec"
        needed = " or ".join(wanted)
        with naming(path):
            raise InputError(f"this is {found}; a result of {needed} is needed")
    verdict, fresh = examined(record)
    if not verdict:
        raise CheckError(
            f"{path}: the checker rejected this result "
            f"({verdict.defect}: {verdict.detail})"
        )
    return result_of(record, verdict, fresh, path)


def check(result: Result | Record | PathName, *, replay: bool = True) -> Check:
    """Test a result, its JSON form or its file. The verdict is true if it is accepted.

    >>> import exactrec
    >>> record = exactrec.solve("x >= 1").to_json()
    >>> bool(check(record)), check(record | {"solution": {"x": "0"}}).defect
    (True, 'wrong-solution')
    """
    if isinstance(result, str | PathLike):
        result = read_record(result)
    if not isinstance(result, Result | dict):
        raise InputError(f"{quoted(result)} is not a result, its JSON form or its file")
    verdict, _ = examined(result, replay=replay)
    return verdict


def load(path: PathName) -> Result:
    """Open a saved result. Raises `CheckError` unless the checker accepts it."""
    return read_result(path)
