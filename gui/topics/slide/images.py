"""A slide's images, decoded once and resampled for the screen."""

import filecmp
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.base.errors import InputError, within
from core.files.images import Size, decoded, opened_image
from core.slides.blocks import NamedImage, Slide, Span
from core.slides.images import MAX_PIXELS, image_path
from gui.host.services import host
from gui.picture.marks import Image, Pixels, ServedPixels
from gui.picture.prose.lines import paragraph
from gui.picture.prose.piece import Pen, Piece
from gui.picture.rect import Rect
from gui.topics.slide.blocks import on_card

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

LONGEST_SIDE = 3840


class Photo:
    """The pixels of an image file."""

    def __init__(self, bitmap: "Bitmap") -> None:
        self.bitmap, self.aspect = bitmap, bitmap.width / bitmap.height
        self._last: tuple[Size, Pixels] | None = None

    def pixels(self, size: Size) -> Pixels:
        """A host would stretch them without smoothing."""
        from PIL.Image import Resampling

        if not self._last or self._last[0] != size:
            resized = self.bitmap.resize(size, Resampling.BICUBIC, reducing_gap=2).convert("RGBA")
            values = np.frombuffer(bytearray(resized.tobytes("raw", "BGRA")), "<u4")
            self._last = size, Pixels(values.reshape(size[::-1]))
        return self._last[1]


class ServedPhoto:
    """An image of a published lesson, which the browser resamples."""

    def __init__(self, address: str, aspect: float) -> None:
        self._pixels, self.aspect = ServedPixels(address), aspect

    def pixels(self, size: Size) -> Pixels:
        return self._pixels


Shown = tuple[NamedImage, Photo | ServedPhoto | None]  # None for one that cannot be shown
Photos = tuple[Shown, ...]


def _shrunk(width: int, height: int) -> Size:
    """By a whole factor: a camera's JPEG is then decoded at half its size, and needs no resampling."""
    factor = ceil(max(width, height) / LONGEST_SIDE)
    return max(1, width // factor), max(1, height // factor)


@lru_cache(8)
def _photo(path: Path, version: tuple[int, int]) -> Photo | ServedPhoto:
    for published, served in host.served_images.items():
        if filecmp.cmp(published, path, shallow=False):  # A downloaded lesson has copies of them.
            return ServedPhoto(*served)
    with opened_image(path, MAX_PIXELS) as file:
        return Photo(decoded(file, _shrunk))


def photos_of(slide: Slide, folder: Path | None) -> tuple[Photos, list[InputError]]:
    """And why some cannot be shown."""
    photos, problems = list[Shown](), []
    for image in slide.images:
        try:
            path = image_path(image.name, folder)
            with within(image.name):
                photos.append((image, _photo(path, (path.stat().st_mtime_ns, path.stat().st_size))))
        except (InputError, OSError) as error:
            photos.append((image, None))
            problems.append(InputError(str(error), line=image.line))
    return tuple(photos), problems


def image_row(photos: Sequence[Shown], pen: Pen, room: tuple[float, float], density: float) -> Piece:
    """Side by side at one height, as large as they fit. With no density, only their room is taken."""
    gap, row = 0.8 * pen.size, Piece()
    aspects = [photo.aspect if photo else 1.5 for _, photo in photos]
    height = max(1, int(min(room[1], (room[0] - gap * (len(photos) - 1)) / sum(aspects))))
    for (image, photo), aspect in zip(photos, aspects, strict=True):
        width = max(1, int(aspect * height))
        piece = Piece(width, 0, height)
        if not photo:
            words = (Span(f"No image: {image.description or image.name}"[:80], "lacking"),)
            card = on_card(paragraph(words, pen.scaled(0.7), max(width, 8 * pen.size)), pen, 0)
            piece = Piece().place(card, 0, card.above)
        elif density:
            pixels = photo.pixels((max(1, round(density * width)), max(1, round(density * height))))
            piece.marks.append(Image(Rect(0, 0, width, height), pixels))
        row.append(piece, gap if row.parts else 0)
    return row
