"""Boards with no handles: one for each pair of columns, and one for each end of Many starts."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from math import ceil

from core.em.run import Run
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.projection import Projection, on_pair
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import shortened
from gui.picture.marks import Image, Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.points.bells import draw_small_bells
from gui.topics.points.camera import Camera, framing
from gui.topics.points.cloud import Clouds
from gui.topics.points.shapes import draw_centres, draw_shapes
from gui.topics.points.viewport import BoardAxes, Viewport
from gui.views.pager import Scroll

MOST_POINTS = 50_000  # points on a small board
MOST_PAIRS = 6  # at a time
MOST_PAIRED_COLUMNS = 8


class SmallBoards:
    """Draws small boards, and keeps their planes and images from step to step."""

    def __init__(self, session: Session, camera: Camera, scroll: Scroll) -> None:
        self.session, self.camera, self._scroll = session, camera, scroll
        self._clouds = Clouds(MOST_PAIRS, most_points=MOST_POINTS)
        self._frames = lru_cache(1)(lambda _aim: dict[tuple[int, int], tuple[Projection, Viewport]]())

    def draw_optimum(self, picture: Picture, area: Rect, ending: PointsNumbers, _: list[Run]) -> None:
        """Draws one end of Many starts, stretched to fill its card however the board is zoomed."""
        plane = self.camera.aim.projection
        spans = framing(ending, plane, [ending.params]).spans(area, one_scale=False)
        axes = BoardAxes(area.rounded(), *spans, plane)
        if ending.model.d == 1:
            draw_small_bells(picture, axes, ending)
        else:
            self._draw(picture, axes, ending)

    def draw_pairs(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        u, pairs = picture.unit, list(combinations(range(numbers.model.d), 2))
        page = self._scroll.page(MOST_PAIRS, len(pairs))
        if not page.is_whole:
            x = page.draw(picture, area.x, area.bottom - 0.9 * u, "pairs")
            picture.text(x, area.bottom - 0.9 * u, picture.aside(f"Pairs {page.label}"), picture.theme.muted)
            area = area.cut(bottom=1.9 * u)
        drawn = len(numbers.rows.values[:: len(numbers.rows) // MOST_POINTS + 1])
        picture.note_excerpt(Excerpt("points", drawn, len(numbers.rows), picked=True))
        width, height = (area.width + 0.6 * u) / 3, area.height / ceil(len(page.shown) / 3)
        for place, n in enumerate(page.shown):
            cell = Rect(area.x + place % 3 * width, area.y + place // 3 * height, width - 0.6 * u, height)
            self._draw_pair(picture, cell._replace(height=min(height, 1.4 * width)), numbers, pairs[n])

    def _draw_pair(self, picture: Picture, cell: Rect, numbers: PointsNumbers, pair: tuple[int, int]) -> None:
        theme, u, rect = picture.theme, picture.unit, cell.grown(-1, -1.35 * picture.unit).rounded()
        frames = self._frames(self.camera.aim.viewport)
        if pair not in frames:
            plane = on_pair(numbers.rows, *pair)
            frames[pair] = plane, framing(numbers, plane, self.camera.aim.foreseen)
        plane, viewport = frames[pair]
        picture.box(rect, Style(stroke=theme.rule))
        self._draw(picture, BoardAxes(rect, *viewport.spans(rect, one_scale=False), plane), numbers)
        across, up = (shortened(name, picture.font(), rect.width) for name in plane.names)
        picture.text(rect.x, rect.y - 0.65 * u, up)
        picture.text(rect.right, rect.bottom + 0.65 * u, across, theme.muted, align=1)
        picture.target(Target(rect, f"Enlarge {up} against {across}", partial(self._enlarge, pair), tip=True))

    def _enlarge(self, pair: tuple[int, int]) -> None:
        self.session.display(view="board")
        self.session.configure(pair=(pair[0] + 1, pair[1] + 1))

    def _draw(self, picture: Picture, axes: BoardAxes, numbers: PointsNumbers) -> None:
        look = replace(picture.look, unit=0.65 * picture.unit)
        name = numbers.run_name, *axes.projection.names
        cloud = self._clouds.of(numbers.rows, axes, look).lay_out()
        with picture.clipped(axes.rect):
            picture.add(Image(axes.rect, self._clouds.image(cloud, numbers, picture.theme)), name)
            draw_shapes(picture, axes, numbers, name, weight=0.65)
            draw_centres(picture, axes, numbers, name)
