"""Many points scored at once, with Python's long integers for vectors.

A block's column is one integer with a 64-bit field for each entry plus 2^bits, and each field is tested to be below
2^(bits + 1). A plane *fits* if its weights' sizes add up to less than 2^(62 − bits). Its scores are then below 2^62 in
size, so the sum of the columns times the weights, plus 2^63 in each field, can be read field by field.
"""

import sys
from array import array
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import mul, or_

from exactrec.checker.reading import require

_BLOCK = 128
_ONES = sum(1 << 64 * place for place in range(_BLOCK))


def _blocks(fields: bytes) -> list[int]:
    step = 8 * _BLOCK
    return [int.from_bytes(fields[first : first + step], "little") for first in range(0, len(fields), step)]


class Packed:
    """`columns` are the points' numerators and then their denominators, as little-endian fields."""

    def __init__(self, size: int, bits: int, columns: Iterable[bytes]) -> None:
        self.size, self.bits = size, bits
        self.ones = [_ONES] * (size // _BLOCK) + [_ONES % (1 << 64 * (size % _BLOCK))] * (size % _BLOCK > 0)
        self.blocks = list(zip(*map(_blocks, columns), self.ones, strict=True))
        spare = _ONES * (2**64 - 2 ** (bits + 1))
        require(not any(reduce(or_, each) & spare for each in self.blocks), "malformed", "a packed entry is too large")

    def fits(self, weights: Iterable[int]) -> bool:
        return sum(map(abs, weights)).bit_length() <= 62 - self.bits

    def products(self, plane: list[int]) -> list[int]:
        """plane·(x, 1) for each point x, times its denominator."""
        weights, found = [*plane, 2**63 - (sum(plane) << self.bits)], array("q")
        for block in self.blocks:
            found.frombytes((sum(map(mul, weights, block)) ^ block[-1] << 63).to_bytes(8 * _BLOCK, "little"))
        if sys.byteorder == "big":
            found.byteswap()
        return found[: self.size].tolist()


class Sides:
    """Packed points, each with its label y = ±1."""

    def __init__(self, points: Packed, signs: list[int]) -> None:
        self._points, fields = points, bytearray(8 * points.size)
        fields[::8] = array("b", signs).tobytes().replace(b"\xff", b"\0")
        self._masks = [
            ((ones << 63) - positive, (ones - positive) * (2**64 - 1), ones << 63)
            for positive, ones in zip(_blocks(bytes(fields)), points.ones, strict=True)
        ]

    def behind(self, plane: list[int], level: int, first: int = 0) -> Iterator[int] | None:
        """The points from `first` on with y·plane·(x, 1) ≤ level, or None unless the plane fits with the level."""
        return self._behind(plane, level, first) if self._points.fits([*plane, level]) else None

    def _behind(self, plane: list[int], level: int, first: int) -> Iterator[int]:
        """A score s stands as 2^63 − 1 + s if y = 1, and else as 2^63 + s, whose complement is 2^63 − 1 − s."""
        bits, blocks = self._points.bits, self._points.blocks
        weights = [*plane, -sum(plane) << bits]
        for index in range(first // _BLOCK, len(blocks)):
            block, (base, negative, tops) = blocks[index], self._masks[index]
            leads = sum(map(mul, weights, block), base) ^ negative
            if level:
                leads -= level * (block[-2] - (block[-1] << bits))
            place = max(first, index * _BLOCK)
            flags = (leads & tops ^ tops) >> 64 * (place % _BLOCK)
            while flags:
                skipped = (flags ^ flags - 1).bit_length()
                place, flags = place + skipped // 64, flags >> skipped
                yield place - 1
