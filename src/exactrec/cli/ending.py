"""How a command ends: with a status that tells the cause, and at most one message."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TextIO

from exactrec.errors import CheckError, InputError

FAILED_CHECK, BAD_INPUT = 1, 2
# As a shell reports them: 128 and the number of the signal.
INTERRUPTED, CLOSED_PIPE, TERMINATED = 130, 141, 143


def _terminate(number: int, frame: object) -> None:
    """Unwind, which stops workers and removes drafts. A second signal ends at once."""
    signal.signal(number, signal.SIG_DFL)
    sys.exit(TERMINATED)


def _null_stream(access: int, mode: Literal["r", "w"]) -> TextIO:
    return os.fdopen(os.open(os.devnull, access), mode, errors="replace")


def prepare_process() -> None:
    """Handle SIGTERM, and stand in for any standard stream that is closed."""
    signal.signal(signal.SIGTERM, _terminate)
    sys.stdin = sys.stdin or _null_stream(os.O_RDONLY, "r")
    # Writing to this one fails, so that a lost answer is not taken for a success.
    sys.stdout = sys.stdout or _null_stream(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _null_stream(os.O_WRONLY, "w")


def _run(command: Callable[[], object]) -> int:
    """The status with which a command exits, once its output has been delivered."""
    status = 0
    try:
        command()
    except SystemExit as stop:
        # typer turns a closed pipe into the status of a failed check.
        if isinstance(stop.__context__, BrokenPipeError):
            return CLOSED_PIPE
        status = int(stop.code or 0)
    if status not in (INTERRUPTED, TERMINATED):
        sys.stdout.flush()
    return status


def _fail(message: object, status: int) -> int:
    with suppress(OSError):
        print(f"exactrec: {message}", file=sys.stderr)
    return status


def _drop_undeliverable() -> None:
    """Python flushes again at exit, where a failure would replace the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def status_of(command: Callable[[], object]) -> int:
    """Run a command, say what went wrong if anything did, and give its exit status."""
    try:
        return _run(command)
    except InputError as error:
        return _fail(error, BAD_INPUT)
    except CheckError as error:
        return _fail(error, FAILED_CHECK)
    except MemoryError:
        return _fail("the problem does not fit in this computer's memory", BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except ChildProcessError as error:
        return _fail(error, BAD_INPUT)
    except OSError as error:
        place = error.filename or "the output cannot be written"
        return _fail(f"{place}: {error.strerror or error}", BAD_INPUT)
    finally:
        _drop_undeliverable()
