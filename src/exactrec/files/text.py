"""A file's bytes, and its text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import chardet

from exactrec.errors import InputError

PathName: TypeAlias = str | os.PathLike[str]

LINE_END = re.compile(r"\r\n?|\n")

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp932", "cp1251", "cp1252"),
)
_ADVICE = (
    "name its encoding, as in --encoding cp932 (Shift-JIS), cp1251 (Cyrillic) "
    "or cp1252 (Western)"
)


@contextmanager
def naming(source: PathName | None) -> Iterator[None]:
    """Begin the message of any `InputError` from the block with the name given."""
    try:
        yield
    except InputError as error:
        if source is None:
            raise
        raise error.reworded(f"{os.fspath(source)}: {error.cause}") from None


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
    """The text in the encoding named, or else in the one that chardet finds."""
    data = data.removesuffix(b"\n\x1a")  # DOS programs end a file with Ctrl-Z
    encoding = (
        encoding or chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    )
    if encoding is None:
        raise InputError(f"the file is not text, or you must {advice}")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        found = error.object[error.start : error.start + 4].hex(" ")
        raise InputError(
            f"line {line}: the bytes {found} are not {encoding} text; {advice}"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding: {encoding!r} is not a known text encoding"
        ) from None
    if "\0" in text:
        raise InputError(
            f"the file holds zero bytes, so it is not text, or you must {advice}"
        )
    return text.removeprefix("\ufeff")
