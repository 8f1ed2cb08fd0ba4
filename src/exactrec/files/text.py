"""A file's bytes, and its text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import chardet

from exactrec.errors import InputError, on_line, refuse_over

PathName: TypeAlias = str | os.PathLike[str]

LINE_END = re.compile(r"\r\n?|\n")

# What chardet may choose from. KOI8-R and cp866 are left out, since with them it
# misreads small Windows files, which are far commoner.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp932", "euc_jp", "cp1251", "cp1252"),
)
# Any two Cyrillic capitals are also a kanji of EUC-JP, so a faint guess of that
# encoding is not taken. Russian Excel writes its truth values in capitals.
_SURE_EUC = 0.05
_ADVICE = (
    "name its encoding, as in --encoding cp932 (Shift-JIS), cp1251 (Cyrillic) "
    "or cp1252 (Western)"
)
# Bytes below 64, such as digits and commas, are no part of a letter in any of these
# encodings, but for UTF-16 and UTF-32.
_GAPS = bytes.maketrans(bytes(range(64)), b" " * 64)
# Characters that a wrong encoding makes, and that English, Japanese and Russian lack.
_GARBLED = re.compile("[¡-¯´-¸À-ÖØ-öø-ÿŒ-˜ЂЃЄ-Џђ-ґ‚„†‡‰‹›™｡-ﾟ]")


@contextmanager
def naming(source: PathName | None, *, decoded: bool = False) -> Iterator[None]:
    """Begin the cause of any `InputError` from the block with the name given.

    Of a file that the block has `decoded`, a cause that quotes garbled text also says
    how to name the encoding.
    """
    try:
        yield
    except InputError as error:
        cause = error.cause
        if decoded and _GARBLED.search(cause):
            cause += f"; if the file's text is garbled here, {_ADVICE}"
        name = "" if source is None else f"{os.fspath(source)}: "
        raise error.reworded(name + cause) from None


def read_bytes(path: PathName, most: int) -> bytes:
    """The content of a file or a pipe, which must not be over `most` bytes."""
    content = bytearray()
    try:
        with open(path, "rb") as stream:
            # A file's size is known at once, and a pipe's only as it is read.
            size = os.fstat(stream.fileno()).st_size
            while max(size, len(content)) <= most and stream.peek(1):
                content += stream.read(1 << 16)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {cause}") from None
    refuse_over(max(size, len(content)), most, "the file", "bytes")
    return bytes(content)


def _telling_bytes(data: bytes) -> bytes:
    """Each word that is not ASCII, once, from wherever it is in the file.

    The rest says nothing about the encoding, and would crowd these words out of what
    chardet examines. UTF-16 and UTF-32, which have zero bytes, cannot be cut up so.
    """
    if b"\0" in data:
        return data
    words = [] if data.isascii() else data.translate(_GAPS).split()
    telling = (word for word in dict.fromkeys(words) if not word.isascii())
    return b", ".join(telling) + b" "


def decode(data: bytes, encoding: str | None = None, advice: str = _ADVICE) -> str:
    """The text in the encoding named, or else in the one that chardet finds."""
    data = data.removesuffix(b"\n\x1a")  # DOS programs end a file with Ctrl-Z
    if not encoding:
        found = chardet.detect(_telling_bytes(data), include_encodings=_ENCODINGS)
        encoding = found["encoding"]
        if str(encoding).lower().startswith("euc") and found["confidence"] < _SURE_EUC:
            raise InputError(f"the text may be EUC-JP or Cyrillic; {advice}")
    if encoding is None:
        raise InputError(f"the file is not text, or you must {advice}")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        bad = error.object[error.start : error.start + 4].hex(" ")
        cause = f"the bytes {bad} are not {encoding} text; {advice}"
        raise on_line(line, cause) from None
    except (LookupError, ValueError):
        cause = f"{encoding!r} is not a known text encoding"
        raise InputError(cause, option="encoding") from None
    if "\0" in text:
        raise InputError(
            f"the file holds zero bytes, so it is not text, or you must {advice}"
        )
    return text.removeprefix("\ufeff")
