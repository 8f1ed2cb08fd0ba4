"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from exactrec.errors import InputError
from exactrec.files.text import PathName


def _pour(path: Path, mode: str, content: bytes | str | Iterable[bytes | str]) -> None:
    with open(path, mode) as stream:
        for piece in [content] if isinstance(content, bytes | str) else content:
            stream.write(
                piece.encode(errors="backslashreplace")
                if isinstance(piece, str)
                else piece
            )


def _replace(target: Path, content: bytes | str | Iterable[bytes | str]) -> None:
    draft = target.with_name(f".exactrec-{os.urandom(8).hex()}.part")
    try:
        _pour(draft, "xb", content)
        with suppress(
            OSError
        ):  # a new file has no mode to keep, and some file systems have none at all
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: PathName, content: bytes | str | Iterable[bytes | str]) -> None:
    """Write beside the file and then rename, so that a failure or an interrupt leaves what was there. Text is UTF-8."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            _pour(Path(path), "wb", content)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = (
            "its folder does not exist"
            if isinstance(error, FileNotFoundError)
            else error.strerror or error
        )
        raise InputError(f"{os.fspath(path)}: cannot be written: {cause}") from None


def refuse_overwrite(output: PathName, inputs: Iterable[PathName | None]) -> None:
    """Refuse an output that is one of the inputs, under any of its names."""
    for source in inputs:
        with suppress(OSError):
            if source is not None and os.path.samefile(output, source):
                raise InputError(
                    f"{os.fspath(output)}: the output would overwrite the input {os.fspath(source)}"
                )
