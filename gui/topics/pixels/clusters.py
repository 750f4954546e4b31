"""The view Clusters: each template, then the pictures for which it is the most responsible."""

import numpy as np

from core.base.rows import Array
from core.topics.pixels.explain import PixelNumbers
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.pixels.bitmap import Grid, draw_bitmap
from gui.topics.pixels.gallery import BAR, GAP, Gallery, draw_responsibilities, responsibilities_of
from gui.views.pager import Scroll

HEADER, LEAST_ROW, MOST_ROW, TALL_ROW = 1.8, 2.4, 9, 6.5
MOST_ON_SHOW = 120


def draw_clusters(
    picture: Picture, area: Rect, numbers: PixelNumbers, gallery: Gallery, scroll: Scroll
) -> None:
    u, e, shape = picture.unit, numbers.valid_e_step, numbers.model.shape
    body, y = area.cut(top=HEADER * u), area.y + 0.75 * u
    page = scroll.page(max(1, int(body.height / (LEAST_ROW * u))), numbers.k)
    page.take_wheel(picture, body, "Templates", 1)
    page.draw(picture, area.right - 3.2 * u, y, "templates", upright=True)
    picture.text(area.x, y, "Each template, and the pictures that it explains best", picture.theme.muted)
    pitch, clusters = min(MOST_ROW * u, body.height / len(page.shown)), _clusters(numbers)
    for place, j in enumerate(page.shown):
        line = Rect(body.x, body.y + place * pitch, body.width, max(1, pitch - 0.6 * u))
        picture.text(
            line.x + 1.2 * u,
            line.centre[1],
            numbers.notation.label(j, 1),
            picture.tint(j),
            bold=True,
            align=1,
        )
        grid = Grid.within(line.cut(left=1.8 * u, right=0.7 * line.width), shape, align=0)
        draw_bitmap(picture, grid, numbers.params["pixels"][j], picture.fill(j), ("template", j))
        if e:
            picture.equation(grid.rect.right + 0.7 * u, line.centre[1], e.count(j))
            room = line.cut(left=grid.rect.right - line.x + 8.5 * u)
            members = np.flatnonzero(clusters == j)
            _draw_members(picture, room, numbers, gallery, j, members, MOST_ON_SHOW // len(page.shown))


def _clusters(numbers: PixelNumbers) -> Array:
    """Each picture's template, or -1 where the E-step on show has not seen it."""
    clusters, e = np.full(len(numbers.rows), -1), numbers.valid_e_step
    if e:
        known = numbers.in_e_step(np.arange(len(clusters)))
        clusters[known] = e.clusters()[np.searchsorted(e.rows.ids, numbers.rows.ids[known])]
    return clusters


def _draw_members(
    picture: Picture, area: Rect, numbers: PixelNumbers, gallery: Gallery, j: int, members: Array, most: int
) -> None:
    """Pictures are keyed by place, so that they fade between E-steps, and wait for a prediction."""
    u, shape = picture.unit, numbers.model.shape
    down = 2 if area.height > TALL_ROW * u else 1
    pitch = (area.height + GAP * u) / down
    first = Grid.within(Rect(area.x, area.y, area.width, max(1, pitch - (BAR + GAP) * u)), shape, align=0)
    step = first.rect.width + GAP * u
    across = max(0, min(most // down, int((area.width - 1.5 * u) / step)))
    shown = members[: across * down]
    responsibilities = responsibilities_of(numbers, shown)
    for place, index in enumerate(shown.tolist()):
        line, column = divmod(place, across)
        rect = first.rect._replace(x=area.x + column * step, y=area.y + line * pitch).rounded()
        row = int(numbers.rows.ids[index])
        draw_bitmap(picture, Grid(rect, shape), numbers.model.x[index], key=("member", j, place))
        draw_responsibilities(picture, rect, responsibilities[row], (j, place))
        gallery.add_target(picture, rect, numbers, row)
    if len(shown) < len(members):
        picture.text(area.x + across * step, area.centre[1], "...", picture.theme.muted, key=("more", j))
