"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from exactrec.errors import InputError
from exactrec.files.text import PathName

Content = bytes | str | Iterable[bytes | str]


def _pour(path: PathName, mode: str, content: Content) -> None:
    """Write the content piece by piece, with text as UTF-8."""
    pieces = [content] if isinstance(content, bytes | str) else content
    with open(path, mode) as stream:
        for piece in pieces:
            if isinstance(piece, str):
                piece = piece.encode(errors="backslashreplace")
            stream.write(piece)


def _replace(target: Path, content: Content) -> None:
    """Write a draft beside the target, and then give it the target's name."""
    draft = target.with_name(f".exactrec-{os.urandom(8).hex()}.part")
    try:
        _pour(draft, "xb", content)
        # A new file has no permissions to keep, and some file systems have none.
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: PathName, content: Content) -> None:
    """Write a file so that a failure or an interrupt leaves what was there before."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            _pour(path, "wb", content)  # A device or a pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if missing else error.strerror or error
        raise InputError(f"{os.fspath(path)}: cannot be written: {cause}") from None


def refuse_overwrite(output: PathName, inputs: Iterable[PathName | None]) -> None:
    """Refuse an output that is one of the inputs, under any of its names."""
    for source in filter(None, inputs):
        with suppress(OSError):  # A file that does not exist is no input.
            if os.path.samefile(output, source):
                raise InputError(
                    f"{os.fspath(output)}: the output would overwrite the input "
                    f"{os.fspath(source)}"
                )
