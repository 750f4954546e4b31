"""From a figure to what is printed: its halos gone, captioned, its gaps closed, and cropped."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from gui.picture.excerpt import described
from gui.picture.fonts import wrapped
from gui.picture.marks import FAR, Box, Image, Mark, Path, Placed, Text
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import Colour

MARGIN, WIDEST_GAP, CAPTION_LINE = 0.6, 1.6, 1.4  # units
DPI = 96  # pixels to an inch of paper


class Page(NamedTuple):
    """Plain marks on paper of just their size."""

    width: float
    height: float
    paper: Colour
    marks: list[Placed]
    scale: float = 1  # at which it is printed


def remove_halos(picture: Picture) -> None:
    theme = picture.theme
    for key, (mark, clip) in list(picture.marks.items()):
        if isinstance(mark, Path | Box) and mark.style.stroke == theme.lit:  # The halo of what is chosen.
            picture.marks[key] = Placed(mark._replace(style=mark.style._replace(stroke=theme.paper)), clip)


def _inked(mark: Mark) -> Rect:
    """Without the room that a path needs as it glides, or an image's empty foot."""
    if isinstance(mark, Image):
        used = np.flatnonzero(mark.pixels.values.any(axis=1)).max(initial=-1) + 1
        return mark.rect._replace(height=mark.rect.height * int(used) / len(mark.pixels.values))
    return (mark._replace(reach=None) if isinstance(mark, Path) else mark).bounds


def _seen(placed: Placed, picture: Picture) -> Rect | None:
    (x, y, width, height), clip = _inked(placed.mark), placed.clip or picture.rect
    left, top = max(x, clip.x), max(y, clip.y)
    right, bottom = min(x + width, clip.right), min(y + height, clip.bottom)
    return Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None


def extent(pictures: Iterable[Picture]) -> Rect:
    """What holds all that is drawn in any of them, with a margin."""
    rects, margin = list[Rect](), 0.0
    for picture in pictures:
        rects += filter(None, (_seen(placed, picture) for placed in picture.marks.values()))
        margin = MARGIN * picture.unit
    rects = rects or [Rect(0, 0, 1, 1)]
    left, top = floor(min(r.x for r in rects) - margin), floor(min(r.y for r in rects) - margin)
    right, bottom = ceil(max(r.right for r in rects) + margin), ceil(max(r.bottom for r in rects) + margin)
    return Rect(left, top, right - left, bottom - top)


def add_caption(picture: Picture) -> None:
    """Under all that is drawn, says what is shown only in part."""
    if not picture.excerpts:
        return
    u, drawn = picture.unit, extent([picture])
    left, text = max(0, drawn.x + MARGIN * u), f"Shown: {described(picture.excerpts)}."
    width = max(drawn.width - 2 * MARGIN * u, (picture.rect.width - left) / 2)
    lines = wrapped(text, picture.font(), width, len(text.split()))
    for n, line in enumerate(lines):
        picture.text(left, drawn.bottom + (n + 0.5) * CAPTION_LINE * u, line, picture.theme.muted)
    bottom = drawn.bottom + len(lines) * CAPTION_LINE * u
    picture.rect = picture.rect._replace(height=max(picture.rect.height, bottom))


def page_of(picture: Picture) -> Page:
    """Images that can be vectors become vectors."""
    frame = extent([picture])
    seen = [(placed, rect) for placed in picture.marks.values() if (rect := _seen(placed, picture))]
    lifts, lift, bottom = dict[float, int](), 0, frame.y
    for rect in sorted((rect for _, rect in seen), key=lambda rect: rect.y):
        lift += max(0, floor(rect.y - bottom - WIDEST_GAP * picture.unit))
        lifts[rect.y], bottom = lift, max(bottom, rect.bottom)
    marks: list[Placed] = []
    for placed, rect in seen:
        marks += _moved([placed], -frame.x, -frame.y - lifts[rect.y])
    return Page(int(frame.width), int(frame.height) - lift, picture.theme.paper, marks)


def cropped(picture: Picture, frame: Rect) -> Page:
    """To just this frame, with its gaps as they are."""
    marks = (Placed(mark, clip or picture.rect) for mark, clip in picture.marks.values())
    return Page(frame.width, frame.height, picture.theme.paper, list(_moved(marks, -frame.x, -frame.y)))


def pasted(pages: Sequence[tuple[Page, float, float]], width: float, height: float) -> Page:
    """Each with its top left corner."""
    marks = [placed for page, x, y in pages for placed in _moved(page.marks, round(x), round(y))]
    return Page(width, height, pages[0][0].paper, marks)


def stacked(pictures: Sequence[Picture]) -> Page:
    """Whole, one under another."""
    *tops, height = accumulate((picture.rect.height for picture in pictures), initial=0.0)
    places = [(cropped(each, each.rect), 0.0, top) for each, top in zip(pictures, tops, strict=True)]
    return pasted(places, pictures[0].rect.width, height)


def _moved(marks: Iterable[Placed], right: float, down: float) -> Iterator[Placed]:
    for mark, clip in marks:
        moved = clip and _shifted(clip, right, down)
        yield from (Placed(part, moved) for part in _parts(mark, right, down))


def _shifted(rect: Rect, right: float, down: float) -> Rect:
    return Rect(rect.x + right, rect.y + down, rect.width, rect.height)


def _parts(mark: Mark, right: float, down: float) -> Iterator[Mark]:
    if isinstance(mark, Text):
        yield mark._replace(x=mark.x + right, y=mark.y + down)
    elif isinstance(mark, Path):
        for line in mark.lines:
            yield Path(np.add(np.clip(line, -FAR, FAR), (right, down), dtype=float).tobytes(), mark.style)
    elif isinstance(mark, Image) and mark.pixels.shapes:
        for shape in mark.pixels.shapes(mark.rect):
            yield from _parts(shape, right, down)
    else:
        yield mark._replace(rect=_shifted(mark.rect, right, down))
