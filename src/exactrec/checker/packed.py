"""Many points scored at once, with Python's long integers for vectors.

A block's column is one integer with a 64-bit field for each entry plus the column's offset, a power of two. Each field
is tested to be below twice the offset, so no entry is larger in size than the offset. A plane *fits* if that keeps its
scores below 2^62 in size. The sum of the columns times its weights, with 2^63 in each field, then has no carries.
"""

import sys
from array import array
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import mul, or_

from exactrec.checker.reading import dot, require

_BLOCK = 96
_ONES = sum(1 << 64 * place for place in range(_BLOCK))


def _blocks(fields: bytes) -> list[int]:
    step, read = 8 * _BLOCK, int.from_bytes
    return [
        read(fields[first : first + step], "little")
        for first in range(0, len(fields), step)
    ]


class Packed:
    """`columns` are the points' numerators and then their denominators: the offset's bits, and little-endian fields."""

    def __init__(self, size: int, columns: Iterable[tuple[int, bytes]]) -> None:
        self.size, self.offsets, packed = size, list[int](), []
        for bits, fields in columns:
            self.offsets.append(1 << bits)
            packed.append(_blocks(fields))
            spare = _ONES * (2**64 - (2 << bits))
            require(
                not reduce(or_, packed[-1]) & spare,
                "malformed",
                "a packed entry is too large",
            )
        ones = [_ONES] * (size // _BLOCK) + [_ONES % (1 << 64 * (size % _BLOCK))] * (
            size % _BLOCK > 0
        )
        self.blocks = list(zip(*packed, ones, strict=True))
        """Each block's columns, and last a 1 in each of its fields."""

    def fits(self, plane: list[int], level: int = 0) -> bool:
        """Whether every score, less the level, is surely below 2^62 in size."""
        return bool(
            sum(map(mul, map(abs, plane), self.offsets)) + abs(level) * self.offsets[-1]
            < 2**62
        )

    def products(self, plane: list[int]) -> list[int]:
        """plane·(x, 1) for each point x, times its denominator."""
        weights, found = [*plane, 2**63 - dot(plane, self.offsets)], array("q")
        for block in self.blocks:
            found.frombytes(
                (dot(weights, block) ^ block[-1] << 63).to_bytes(8 * _BLOCK, "little")
            )
        if sys.byteorder == "big":
            found.byteswap()
        return found[: self.size].tolist()


class Sides:
    """Packed points of two classes. `positive` has a byte 1 for each point with y = 1, and 0 for y = −1."""

    def __init__(self, points: Packed, positive: bytes) -> None:
        self.points, fields = points, bytearray(8 * points.size)
        fields[::8] = positive
        self._masks = []
        for positives, block in zip(_blocks(bytes(fields)), points.blocks, strict=True):
            tops, negatives = block[-1] << 63, block[-1] - positives
            self._masks.append((tops - positives, (negatives << 64) - negatives, tops))

    def behind(self, plane: list[int], level: int, first: int) -> Iterator[int]:
        """The points from `first` on with y·plane·(x, 1) ≤ level, for a plane that fits.

        A score s stands as 2^63 − 1 + s if y = 1, and else as 2^63 + s, whose complement is 2^63 − 1 − s.
        """
        offsets, blocks = self.points.offsets, self.points.blocks
        weights, (start, skip) = (
            [*plane, -sum(map(mul, plane, offsets))],
            divmod(first, _BLOCK),
        )
        for index in range(start, len(blocks)):
            block, (base, negatives, tops) = blocks[index], self._masks[index]
            leads = sum(map(mul, weights, block), base) ^ negatives
            if level:
                leads -= level * (block[-2] - offsets[-1] * block[-1])
            place, flags, skip = (
                index * _BLOCK + skip,
                (leads & tops ^ tops) >> 64 * skip,
                0,
            )
            while flags:
                skipped = (flags ^ flags - 1).bit_length()
                place, flags = place + skipped // 64, flags >> skipped
                yield place - 1
