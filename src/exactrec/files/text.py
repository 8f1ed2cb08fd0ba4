"""A file's bytes, and its text."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from exactrec.errors import InputError

PathName: TypeAlias = str | os.PathLike[str]

LINE_END = re.compile(r"\r\n?|\n")

_ADVICE = "name its encoding, as in --encoding cp932 (Shift-JIS), cp1251 (Cyrillic) or cp1252 (Western)"


@contextmanager
def naming(source: PathName | None) -> Iterator[None]:
    """Begin the message of any `InputError` from the block with the name of the file."""
    try:
        yield
    except InputError as error:
        if source is None:
            raise
        raise InputError(f"{os.fspath(source)}: {error}") from None


def read_bytes(path: PathName, most: int) -> bytes:
    """The content of a file or a pipe, up to `most` bytes."""
    try:
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            pieces = []
            while size <= most and (piece := stream.read(max(size, 1 << 16))):
                pieces.append(piece)
                size = max(size, sum(map(len, pieces)))
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot be read: {getattr(error, 'strerror', None) or error}"
        ) from None
    if size > most:
        raise InputError(f"the file has more than {most:,} bytes")
    return b"".join(pieces)


def decode(data: bytes, encoding: str | None = None, advice: str = _ADVICE) -> str:
    """UTF-8, UTF-16 and UTF-32 are told apart by their first bytes. Any other encoding must be named.

    It is not guessed, since a few Japanese or Russian words are valid text in several encodings.
    """
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        found = error.object[error.start : error.start + 4].hex(" ")
        raise InputError(
            f"line {line}: the bytes {found} are not {error.encoding} text; {advice}"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding: {encoding!r} is not a known text encoding"
        ) from None
    if "\0" in text:
        raise InputError(
            f"the file holds zero bytes, so it is not text, or you must {advice}"
        )
    # DOS programs end a file with Ctrl-Z.
    return text.removeprefix("\ufeff").removesuffix("\x1a")
