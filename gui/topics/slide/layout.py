"""Fits a whole slide into an area, so that nothing moves as its steps are revealed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, sqrt
from typing import NamedTuple

from core.slides.blocks import Block, Code, Images, Paragraph, Slide, Table
from gui.picture.marks import Image, Mark
from gui.picture.prose.piece import Pen, Piece
from gui.picture.rect import Rect
from gui.picture.theme import Look
from gui.topics.slide import blocks
from gui.topics.slide.images import Photos, image_row

LARGEST, SMALLEST = 1.8, 1.15  # sizes of text, in units; a slide that needs less is too full
LINE = 35  # ems at least, so that a narrow preview breaks its lines as a projector will
INDENT, LEAST_IMAGE, TEXT_SHARE = 1.5, 7, 0.54  # ems, ems, and of the width beside an image
GROWTHS, FILLED = (1.45, 1.3, 1.15), 0.8  # of a sparse slide, until it fills this much of the height
FINEST = 4  # pixels
PROJECTOR = Rect(0, 0, 986, 574), Look(unit=768 / 45)  # the stage when presenting at 1024x768


class Fitted(NamedTuple):
    """A slide's marks, each with the step that reveals it."""

    marks: list[tuple[int, Mark]]
    size: float  # of its text, in units


@dataclass(frozen=True)
class _Column:
    """Stacks blocks from y = 0 downwards."""

    pen: Pen
    photos: Photos
    is_title_page: bool
    image_height: float = 0
    density: float = 0
    spacing: float = 1  # times the usual gaps
    growth: float = 1  # of formulas and tables, over the text

    def stack(self, items: Sequence[Block], width: float, in_quote: bool = False) -> Piece:
        whole, em, last = Piece(), self.pen.size, None
        for quote, group in groupby(items, lambda block: 0 if in_quote else block.quote):
            run = list(group)
            for block in run[:1] if quote else run:
                if quote:
                    inner = self.stack(
                        [replace(b, step=b.step - block.step) for b in run], width - 1.6 * em, True
                    )
                    piece = blocks.on_card(inner, self.pen, width, has_edge=True)
                else:
                    piece = self._item(block, width)
                gap = _gap(last, block) * em * (1 if in_quote else self.spacing) if last else 0
                whole.place(piece, 0, whole.below + gap + piece.above, block.step)
                last = run[-1] if quote else block
        return whole

    def _item(self, block: Block, width: float) -> Piece:
        indent, content = INDENT * self.pen.size * block.depth, block.content
        pen, room = self.pen.scaled(0.9 if block.depth > 1 else 1), width - indent
        is_centred = self.is_title_page or not isinstance(content, Paragraph | Code)
        if isinstance(content, Paragraph):
            piece = blocks.text_block(content, pen, room, 0.5 if is_centred else 0)
        elif isinstance(content, Table):
            piece = blocks.table_block(content, pen.scaled(self.growth), room)
        elif isinstance(content, Code):
            piece = blocks.code_block(content, pen, room)
        elif isinstance(content, Images):
            photos = [(image, dict(self.photos)[image]) for image in content.images]
            piece = image_row(photos, pen, (room, self.image_height), self.density)
        else:
            piece = blocks.formula_block(content, pen.scaled(self.growth), room)
        item = Piece().place(piece, indent + (max(0, room - piece.width) / 2 if is_centred else 0))
        return item.place(blocks.marker(block.marker, block.depth, pen), indent) if block.marker else item


def _gap(above: Block, below: Block) -> float:
    """In ems."""
    if not (isinstance(above.content, Paragraph) and isinstance(below.content, Paragraph)):
        return 0.75
    if below.content.heading or above.quote != below.quote:
        return 0.85
    return 0.2 if below.depth > 1 else 0.4 if below.depth or above.content.heading > 1 else 0.65


def _stacked(column: _Column, items: Sequence[Block], width: float, height: float, density: float) -> Piece:
    """Images share the height that the rest leaves. With none, the gaps take some of it."""
    tight, em = column.stack(items, width), column.pen.size
    spare, rows = height - tight.height, sum(isinstance(block.content, Images) for block in items)
    if rows:
        share = max(spare / rows, min(LEAST_IMAGE * em, height / rows))
        return replace(column, image_height=share, density=density).stack(items, width)
    gaps = em * sum(_gap(*pair) for pair in pairwise(items))
    if not (gaps and density and spare > 0):
        return tight
    return replace(column, spacing=1 + min(1.2, 0.5 * spare / gaps)).stack(items, width)


def _arranged(column: _Column, slide: Slide, area: Rect, density: float) -> Piece:
    """An image that ends a slide stands beside the text, if it is much larger there."""
    items, photo = slide.blocks, column.photos[0][1] if len(column.photos) == 1 else None
    if photo and items[1:] and isinstance(items[-1].content, Images) and not column.is_title_page:
        left, right = TEXT_SHARE * area.width, (0.97 - TEXT_SHARE) * area.width
        text, spare = column.stack(items[:-1], left), area.height - column.stack(items, area.width).height
        is_larger = min(area.height, right / photo.aspect) > 1.1 * spare
        if is_larger and text.width <= left + 1 and text.height <= area.height:
            image = _stacked(column, items[-1:], right, area.height, density)
            middle = max(text.height, image.height) / 2
            whole = Piece().place(text, 0, middle - text.height / 2)
            return whole.place(image, area.width - right, middle - image.height / 2)
    return _stacked(column, items, area.width, area.height, density)


def _grown(column: _Column, slide: Slide, area: Rect) -> _Column:
    """A sparse slide uses its room. Its words grow least, or they would outweigh the scene's title."""
    if slide.images:
        return column

    def heights(column: _Column) -> list[float]:
        return [column.stack([block], area.width).height for block in slide.blocks]

    usual = heights(column)
    for growth in GROWTHS:
        for words in (growth**0.25, 1):
            larger = replace(column, pen=column.pen.scaled(words), growth=growth / words)
            piece = larger.stack(slide.blocks, area.width)
            if piece.width > area.width + 1 or piece.height > FILLED * area.height:
                continue
            # A block that grows by more has had a line broken.
            if all(new <= 1.05 * growth * old for new, old in zip(heights(larger), usual, strict=True)):
                return larger
    return column


@lru_cache(4)
def fitted(slide: Slide, photos: Photos, area: Rect, look: Look, density: float) -> Fitted:
    """The text shrinks until all of it fits. With no density, it is only measured."""
    contents = [block.content for block in slide.blocks if not isinstance(block.content, Images)]
    is_text = all(isinstance(each, Paragraph) for each in contents) and not any(b.depth for b in slide.blocks)
    is_title_page = is_text and any(
        isinstance(each, Paragraph) and each.heading == 1 for each in contents[:1]
    )
    size = min(LARGEST * look.unit, area.width / LINE)
    least: float = min(look.pixels(), ceil(size / 1.5))

    def column() -> _Column:
        pen = Pen(size, min(least, size), look.theme.ink, look.theme)
        return _Column(pen, photos, is_title_page)

    while True:
        piece = _arranged(column(), slide, area, 0)
        excess = max(piece.width / (area.width + 1), sqrt(piece.height / (area.height + 1)))
        if excess <= 1 or size <= FINEST:
            break
        size = max(FINEST, size / max(1.03, excess))
        least = least if size >= least else 0.7 * size
    if density:
        piece = _arranged(_grown(column(), slide, area), slide, area, density)
    share = 0.4 if contents else 0.5
    top = area.y + share * max(0, area.height - piece.height)
    marks = [
        (step, mark._replace(rect=mark.rect.rounded()) if isinstance(mark, Image) else mark)
        for step, mark in piece.placed(area.x, top)
    ]
    return Fitted(marks, size / look.unit)
