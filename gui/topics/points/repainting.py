"""An image beside its copy in k colours: each pixel is painted with its mean."""

from functools import lru_cache, partial

import numpy as np

from core.base.notice import counted
from core.base.rows import Array, Rows, Source
from core.em.model import State
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from core.topics.points.image import image_of
from gui.picture.marks import Image, Pixels, Style
from gui.picture.picture import Cursor, Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import BLACK, WHITE
from gui.topics.points.selection import Selection

CAPTION, PALETTE, GAP = 1.5, 2.3, 0.7  # in units


class Repainting:
    """Draws an image and its copy. It keeps the latest copies, for steps that change nothing."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self._original = lru_cache(1)(lambda image: _pixels(image, image.arrays["rows"]))
        self._copies: dict[tuple[Rows, State, State], Pixels] = {}

    def draw(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        u, image = picture.unit, image_of(numbers.rows)
        assert image is not None
        height, width = image.arrays["shape"].tolist()
        room = area.cut(top=CAPTION * u, bottom=PALETTE * u)
        half = (room.width - GAP * u) / 2
        scale = min(half / width, room.height / height)
        top = room.y + (room.height - scale * height) / 2
        left = Rect(room.x + half - scale * width, top, scale * width, scale * height).rounded()
        right = left._replace(x=round(room.x + half + GAP * u))
        picture.add(Image(left, self._original(image)))
        picture.add(Image(right, self._copy(image, numbers)), "repainted")
        for rect in (left, right):  # White in an image would run into the page.
            picture.box(rect, Style(stroke=picture.theme.rule))
        colours = counted(numbers.k, "colour")
        caption = f"Mixed from {colours}" if isinstance(numbers, SoftNumbers) else f"In {colours}"
        picture.text(left.right - max(left.width, 6 * u), top - 0.75 * u, "Original", picture.theme.muted)
        picture.text(right.x, top - 0.75 * u, caption, picture.theme.muted)
        row = self.selection.subject(numbers)[0]
        for rect, name in ((left, "The original"), (right, "The repainted image")):
            choose = partial(self._choose_pixel, rect, height, width)
            picture.target(Target(rect, name, click=choose, cursor=Cursor.CROSS))
            if row is not None:
                down, across = divmod(row - 1, width)
                for colour, stroke in ((WHITE, 0.24), (BLACK, 0.1)):
                    place = rect.x + (across + 0.5) * scale, rect.y + (down + 0.5) * scale
                    picture.disc(*place, 0.4 * u, Style(stroke=colour, width=stroke * u))
        span = max(right.right - left.x, 0.6 * room.width)
        palette = Rect(room.centre[0] - span / 2, left.bottom + 0.5 * u, span, (PALETTE - 0.6) * u)
        self._draw_palette(picture, palette, numbers)

    def _choose_pixel(self, rect: Rect, height: int, width: int, point: Point) -> None:
        across = min(width - 1, int((point[0] - rect.x) / rect.width * width))
        down = min(height - 1, int((point[1] - rect.y) / rect.height * height))
        self.selection.choose(row=down * width + across + 1)

    def _copy(self, image: Source, numbers: PointsNumbers) -> Pixels:
        """An M-step keeps the assignments and changes the colours. Gaussians mix theirs."""
        e = numbers.e_step or numbers
        if (key := (numbers.rows, e.state, numbers.state)) not in self._copies:
            colours = e.responsibilities(numbers.rows.values).T @ _means(numbers)
            self._copies = dict([*self._copies.items(), (key, _pixels(image, colours))][-4:])
        return self._copies[key]

    def _draw_palette(self, picture: Picture, rect: Rect, numbers: PointsNumbers) -> None:
        u, width = picture.unit, rect.width / numbers.k
        for j, colour in enumerate(_packed(_means(numbers)).tolist()):
            swatch = Rect(rect.x + j * width, rect.y, width, rect.height).grown(-2, 0)
            picture.box(swatch, Style(colour, picture.theme.rule), 0.3 * u, ("swatch", j))
            label, (x, y) = numbers.notation.label(j), swatch.centre
            if (half := picture.measure(label, bold=True) / 2 + 0.3 * u) < swatch.width / 2:
                # The tag is as in the table of means, where a mean has its own colour.
                tag = Rect(x - half, y - 0.6 * u, 2 * half, 1.2 * u)
                picture.box(tag, Style(picture.tint(j), picture.theme.paper), 0.3 * u)
                picture.text(x, y, label, picture.theme.paper, bold=True, align=0.5)
            picture.target(
                Target(swatch, f"Show {numbers.noun} {numbers.name(j)}", partial(self.selection.choose, j))
            )


def _means(numbers: PointsNumbers) -> Array:
    """The means as colours, whatever units they are fitted in."""
    means, units = numbers.params["means"], numbers.model.units
    return units.restored(means) if units else means


def _packed(colours: Array) -> Array:
    red, green, blue = (colours.clip(0, 255) + 0.5).astype(np.uint32).T
    packed: Array = np.uint32(BLACK) | red << 16 | green << 8 | blue
    return packed


def _pixels(image: Source, colours: Array) -> Pixels:
    return Pixels(_packed(colours).reshape(image.arrays["shape"]))
