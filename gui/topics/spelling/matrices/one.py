"""One matrix on the whole stage: all of it, its busiest part magnified, and the pairs behind a cell."""

from functools import partial

from core.base.notice import counted
from core.topics.spelling.edits import MATRICES, MEANINGS, Cell
from gui.picture.controls import choices, choices_width
from gui.picture.fonts import shortened
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.spelling.matrices import grid
from gui.topics.spelling.matrices.cells import Cells
from gui.views.overview import Overview
from gui.views.pager import STEP, Page

TITLE, ROW, GAP = 1.9, 1.45, 1.0
LETTER = 1.08  # the room that a letter needs on an axis
TIERS = (1, 2, 3)  # how many lines of letters an axis may have
WHOLE_SHARE, LIST_SHARE = 0.39, 0.25  # of the stage's width
NARROWEST = 50  # stage that has room for the whole
SIZES = (1.7, 1.35, 1.15, 1)
TABS = {"matrices": "All", **{name: name for name in MATRICES}}


def draw_one(picture: Picture, area: Rect, cells: Cells) -> None:
    u, (kind,) = picture.unit, cells.kinds
    name, y = MATRICES[kind], area.y + 0.75 * u
    side = min((WHOLE_SHARE if area.width > NARROWEST * u else 0.3) * area.width, area.height - TITLE * u)
    listed = min(17 * u, LIST_SHARE * area.width)
    x = area.x + picture.text(area.x, y, f"{name}(x,y)", picture.tint(kind), size=1.15, bold=True) + 0.6 * u
    if x + choices_width(picture, TABS) <= area.x + side:
        display = cells.edits.session.display
        choices(picture, area.x + side, y, TABS, name, lambda view: display(view=view), align=1)
    part = _draw_magnified(picture, area.cut(left=side + GAP * u, right=listed + GAP * u), cells, kind)
    _draw_lettered(
        picture, Rect(area.x, area.y + TITLE * u, side, area.height - TITLE * u), cells, kind, part
    )
    if cells.selected:
        _draw_behind(picture, area.cut(left=area.width - listed), cells, cells.selected)


def _draw_magnified(picture: Picture, area: Rect, cells: Cells, kind: int) -> grid.Part:
    """The busiest rows and columns. The arrows lead on to quieter ones."""
    u, body = picture.unit, area.cut(top=TITLE * picture.unit)
    ranked = [cells.by_count(kind, axis) for axis in range(2)]
    maps = [grid.heat_map(picture, cells, kind, size) for size in SIZES]
    rows, columns = (max(grid.FEWEST, used) for _, used in ranked)
    roomy = (each for each in maps if each.room(body)[0] >= rows and each.room(body)[1] >= columns)
    heat, scrolls = next(roomy, maps[-1]), cells.selection.matrix_scroll
    shown, right, y = list[list[int]](), area.right, area.y + 0.75 * u
    for axis, scroll in ((1, scrolls.columns), (0, scrolls.rows)):
        order, first = ranked[axis][0], grid.busiest(cells, kind, axis, heat.room(body)[axis])
        order = list(dict.fromkeys([*first, *order]))
        page = (
            scroll.page(len(first), len(order))
            if scroll.moved
            else Page(range(len(first)), len(order), scroll.to)
        )
        shown.insert(0, sorted(order[page.shown.start : page.shown.stop]))
        if not page.is_whole:
            right -= 2 * STEP * u
            page.draw(picture, right + 0.3 * u, y, f"{grid.AXES[axis]} by count", upright=not axis)
    meaning = MEANINGS[kind]
    titles = (f"{meaning}; x goes down, y across", f"{meaning}; x goes down", meaning, "")
    title = next(title for title in titles if picture.measure(title) <= max(0, right - area.x))
    picture.text(area.x, y, title, picture.theme.muted)
    grid.draw_part(picture, body, cells, kind, heat, part := grid.Part(*shown))
    return part


def _draw_lettered(picture: Picture, area: Rect, cells: Cells, kind: int, part: grid.Part) -> None:
    """The whole matrix. Letters that are too close for one line take turns on several."""
    u, size = picture.unit, len(cells.alphabet)
    side = min(area.width, area.height) / u
    tiers = next((n for n in TIERS if n * (side - n * LETTER - 0.5) >= size * LETTER), 2)
    margin = (tiers * LETTER + 0.4) * u
    rect = area.cut(left=margin, top=margin)
    whole = grid.draw_whole(picture, rect._replace(height=min(rect.height, 1.25 * rect.width)), cells, kind)
    grid.draw_ticks(picture, whole, kind, part)
    for axis, magnified in enumerate(part):
        _draw_letters(picture, whole, cells, axis, tiers, magnified)


def _draw_letters(
    picture: Picture, whole: Overview, cells: Cells, axis: int, tiers: int, magnified: list[int]
) -> None:
    """All of them; but of an alphabet that is too large for that, the magnified ones that fit."""
    u, theme, rect = picture.unit, picture.theme, whole.rect
    pitch, letters = (whole.down, whole.across)[axis], cells.alphabet[axis:]
    all_fit = tiers * pitch >= LETTER * u
    ends = [-LETTER * u] * tiers  # of the last letter on each line
    for n in range(len(letters)) if all_fit else magnified:
        free = [tier for tier, end in enumerate(ends) if n * pitch - end >= LETTER * u - 0.01]
        if not free:
            continue
        tier, (x, y) = free[0], whole.cell(n, n).centre
        ends[tier], out = n * pitch, (0.95 + tier * LETTER) * u
        spot = (x, rect.y - out - 0.1 * u) if axis else (rect.x - out, y)
        colour = picture.tint(cells.kinds[0]) if n in magnified else theme.muted
        picture.text(*spot, letters[n], colour, bold=n in magnified, align=0.5)


def _draw_behind(picture: Picture, area: Rect, cells: Cells, cell: Cell) -> None:
    u, pitch = picture.unit, picture.look.roomy(ROW)
    picture.text(area.x, area.y + 0.75 * u, f"Behind {cell}", picture.tint(cell.kind), bold=True)
    room = max(1, int((area.height - 3.6 * u) / pitch))
    page = cells.selection.pairs.page(room, cells.behind(cell, 0, 0)[1])
    pairs, total = cells.behind(cell, page.shown.start, room)
    for n, (wrong, right) in enumerate(pairs):
        y = area.y + (2.4 - ROW / 2) * u + (n + 0.5) * pitch
        text = next(
            (t for t in (f"{wrong} → {right}", wrong) if picture.measure(t) <= area.width),
            shortened(wrong, picture.font(), area.width),
        )
        picture.text(area.x, y, text)
        picture.target(
            Target(
                Rect(area.x, y - pitch / 2, area.width, pitch),
                f"Rank {wrong}, for {right}",
                partial(cells.edits.show_ranking, wrong, right),
                tip=True,
            )
        )
    y = area.y + 2.6 * u + len(pairs) * pitch
    x = page.draw(picture, area.x, y, "misspellings", upright=True)
    picture.text(
        x, y, counted(total, "pair" if cells.numbers.model.training else "typo"), picture.theme.muted
    )
