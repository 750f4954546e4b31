"""The view Truth: the average picture of each true label over the templates, and their table."""

from collections.abc import Sequence

from core.base.rows import Array
from core.topics.pixels.explain import PixelNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.pixels.bitmap import Grid, Shape, draw_bitmap, tiles
from gui.views.heat_map import MatrixScroll
from gui.views.pager import draw_extent
from gui.views.truth_table import draw_truth_table
from gui.views.words import abridged

TITLE, NAME, GAP = 1.8, 1.5, 0.7
MOST_LABELS = 20


def draw_truth(picture: Picture, area: Rect, numbers: PixelNumbers, scroll: MatrixScroll) -> None:
    u, model = picture.unit, numbers.model
    table = min(0.6 * area.width, max(0.42 * area.width, (4 + 2.4 * numbers.k) * u))
    left = area.cut(right=table + 1.5 * u)
    upper, lower = left._replace(height=left.height / 2 - 0.3 * u), left.cut(top=left.height / 2)
    names, y = model.truth.names[:MOST_LABELS], upper.y + 0.75 * u
    title = "The average of each true label" if left.width > 20 * u else "True labels"
    picture.text(upper.x, y, title, bold=True)
    draw_extent(picture, upper.right, y, Excerpt("labels", len(names), len(model.truth.names)), align=1)
    _draw_shelf(picture, upper, model.shape, names, model.label_averages(len(names)), is_learned=False)
    picture.text(lower.x, lower.y + 0.75 * u, "Templates", bold=True)
    templates = [numbers.name(j) for j in range(numbers.k)]
    _draw_shelf(picture, lower, model.shape, templates, numbers.params["pixels"], is_learned=True)
    draw_truth_table(picture, area.cut(left=area.width - table), numbers, scroll)


def _draw_shelf(
    picture: Picture, area: Rect, shape: Shape, names: Sequence[str], greys: Array, is_learned: bool
) -> None:
    u, body = picture.unit, area.cut(0.2 * picture.unit, TITLE * picture.unit)
    for n, room in enumerate(tiles(body, len(names), shape, GAP * u, NAME * u, 2 * u) if names else ()):
        grid, j = Grid.within(room, shape), n if is_learned else None
        frame, key = (picture.fill(n), ("template", n)) if is_learned else (0, None)
        draw_bitmap(picture, grid, greys[n], frame, key)
        name = abridged(picture, names[n], room.width, bold=True)
        if room.height > u:
            picture.text(
                room.centre[0], grid.rect.bottom + 0.95 * u, name, picture.tint(j), bold=True, align=0.5
            )
