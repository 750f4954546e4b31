"""The four matrices side by side: each one's busiest part, its whole in small, and its commonest slips."""

from functools import partial

from core.topics.spelling.edits import MATRICES, MEANINGS, Cell
from gui.picture.controls import icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.spelling.matrices import grid
from gui.topics.spelling.matrices.cells import Cells
from gui.topics.spelling.matrices.slips import BRIEF, draw_brief_slips, pairs_text
from gui.views.heat_map import HeatMap

GAP, HEAD, FOOT = 1.3, 4.5, 2.1
GRID = 9  # the least height that the slips leave to a matrix
MOST_SLIPS = 3
COUNTING_SIZE = 1.2
FEWEST_NUMBERED = 4  # columns; with room for fewer, more cells are shown, by their shade alone
DIRECTIONS = "x goes down, y across"


def draw_four(picture: Picture, area: Rect, cells: Cells) -> None:
    u = picture.unit
    width, spare = (area.width - 3 * GAP * u) / 4, area.height / u - HEAD - FOOT - GRID
    slips = max(0, min(MOST_SLIPS, int(spare / BRIEF)))
    body = Rect(area.x, area.y, width, area.height).cut(top=HEAD * u, bottom=(FOOT + slips * BRIEF + 0.3) * u)
    for kind, heat in enumerate(_heat_maps(picture, body, cells)):
        room = body._replace(x=area.x + kind * (width + GAP * u))
        part = grid.Part(
            *(grid.busiest(cells, kind, axis, most) for axis, most in enumerate(heat.room(room)))
        )
        _draw_head(picture, Rect(room.x, area.y, width, HEAD * u), cells, kind, part)
        grid.draw_part(picture, room, cells, kind, heat, part)
        draw_brief_slips(picture, Rect(room.x, room.bottom + 0.3 * u, width, 0), cells, kind, slips)
    y = area.bottom - 0.85 * u
    picture.rule(area.x, y - 1.05 * u, area.width, 1)
    right = area.right - picture.text(area.right, y, DIRECTIONS, picture.theme.muted, align=1) - u
    if cells.selected:
        _draw_selected(picture, Rect(area.x, y, right - area.x, 0), cells, cells.selected)


def _heat_maps(picture: Picture, room: Rect, cells: Cells) -> list[HeatMap]:
    for size in (COUNTING_SIZE, 1) if cells.stepping else (1,):
        maps = [grid.heat_map(picture, cells, kind, size) for kind in cells.kinds]
        if all(heat.room(room)[1] >= FEWEST_NUMBERED for heat in maps):
            return maps
    return [grid.heat_map(picture, cells, kind, numbered=False) for kind in cells.kinds]


def _draw_head(picture: Picture, area: Rect, cells: Cells, kind: int, part: grid.Part) -> None:
    u, name, muted = picture.unit, MATRICES[kind], picture.theme.muted
    side, shape = area.height - 0.6 * u, cells.values(kind).shape
    room = area.width - side - 0.6 * u
    x = area.x + picture.text(
        area.x, area.y + 0.8 * u, f"{name}(x,y)", picture.tint(kind), size=1.15, bold=True
    )
    if x + 1.8 * u <= area.x + room:
        enlarge = partial(cells.edits.session.display, view=name)
        icon_button(picture, x + u, area.y + 0.8 * u, "enlarge", f"Enlarge {name}", enlarge)
    extent = f"{len(part.rows)}×{len(part.columns)} of {shape[0]}×{shape[1]}"
    for line, text in enumerate((MEANINGS[kind], extent)):
        if picture.measure(text) <= room:
            picture.text(area.x, area.y + (2.2 + 1.3 * line) * u, text, muted if line else 0)
    for things, shown, total in zip(grid.AXES, part, shape, strict=True):
        picture.note_excerpt(Excerpt(things, len(shown), total, name, picked=True))
    rect = Rect(area.right - side, area.y + 0.45 * u, side, side)
    if picture.measure(f"{max(MATRICES, key=len)}(x,y)", 1.15, True) > room:  # It goes under the title.
        rect = rect.cut(left=1.6 * u, top=1.6 * u)
    whole = grid.draw_whole(picture, rect, cells, kind)
    grid.draw_ticks(picture, whole, kind, part)


def _draw_selected(picture: Picture, room: Rect, cells: Cells, cell: Cell) -> None:
    target = picture.equation(room.x, room.y, shown := cells.quantity(cell))
    cells.equip(target, shown)
    x = target.rect.right + picture.unit
    picture.text(x, room.y, pairs_text(picture, room.right - x, cells.examples(cell)), picture.theme.muted)
