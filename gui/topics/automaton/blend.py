"""A posterior as a bar of the states' colours, each by its share. It stands upright if there is room."""

from collections.abc import Iterator
from functools import partial
from math import ceil

import numpy as np

from core.base.rows import Array
from gui.picture.marks import Box, Image, Pixels, Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect

MOST_BOXES = 12  # states; the bar of more is one image, which fades at a step


def draw_blend(picture: Picture, rect: Rect, shares: Array, key: object) -> None:
    upright = rect.height > 0.6 * picture.unit
    if len(shares) <= MOST_BOXES:
        kept = (shares > 0.01) | (len(shares) <= 4)
        for j, part in parts(rect, _without_slivers(shares, kept), upright, kept):
            picture.box(part, Style(picture.tint(j)), key=(key, j))
        return
    length = max(1, ceil((rect.height if upright else rect.width) * picture.look.density))
    owners = shares.cumsum()[:-1].searchsorted((np.arange(length) + 0.5) / length)
    colours = np.array(picture.theme.inks, np.uint32).take(owners, mode="wrap")
    pixels = Pixels(
        colours[:, None] if upright else colours[None], partial(_boxes, picture.theme.inks, shares, upright)
    )
    picture.add(Image(rect, pixels), key)


def _without_slivers(shares: Array, kept: Array) -> Array:
    """Each that is left out goes to the part before it, or the paper would show through."""
    if kept.all() or not kept.any():
        return shares
    owners = np.flatnonzero(kept)[(kept.cumsum() - 1).clip(0)]
    return np.bincount(owners, shares, len(shares))


def parts(rect: Rect, shares: Array, upright: bool, kept: Array) -> Iterator[tuple[int, Rect]]:
    """`kept` says for each state whether its part is wanted."""
    kept = np.flatnonzero(kept)
    for j, end, share in zip(
        kept.tolist(), shares.cumsum()[kept].tolist(), shares[kept].tolist(), strict=True
    ):
        if upright:
            yield j, Rect(rect.x, rect.y + (end - share) * rect.height, rect.width, share * rect.height)
        else:
            yield j, Rect(rect.x + (end - share) * rect.width, rect.y, share * rect.width, rect.height)


def _boxes(inks: list[int], shares: Array, upright: bool, rect: Rect) -> Iterator[Box]:
    return (Box(part, Style(inks[j % len(inks)])) for j, part in parts(rect, shares, upright, shares > 1e-3))
