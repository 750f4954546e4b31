"""A picture as a row of the data: its pixels as 0 and 1, line after line, then perhaps a tab and a label."""

from math import isqrt

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array

MAX_SIZE = 4_096  # pixels in one picture
MAX_PICTURES = 100_000
MAX_PIXELS = 20_000_000


def row_of(bits: str, label: str = "") -> str:
    return f"{bits}\t{label}" if label else bits


def parts_of(row: str) -> tuple[str, str]:
    """A row's pixels and its label."""
    bits, _, label = row.partition("\t")
    return bits, label


def as_array(rows: Array, size: int) -> Array:
    """(n, size), of 0 and 1."""
    packed = "".join(row[:size] for row in rows.tolist()).encode()
    return np.frombuffer(packed, np.uint8).reshape(len(rows), size) - ord("0")


def as_bits(pixels: Array) -> str:
    return (pixels.astype(np.uint8) + ord("0")).tobytes().decode()


def shape_of(size: int, width: int) -> tuple[int, int]:
    """Height and width. Without a width it is as nearly square as it can be, or else one line."""
    if not width:
        width = max((n for n in range(2, isqrt(size) + 1) if not size % n), default=size)
    if size % width:
        raise InputError(f"a picture's {size:,} pixels do not make whole lines of {width}", where="width")
    return size // width, width
