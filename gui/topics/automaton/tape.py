"""The string on show, with buttons to move along it and to the others."""

from functools import partial
from math import inf

import numpy as np

from core.base.rows import Array
from gui.picture.excerpt import Excerpt
from gui.picture.figure import named_part
from gui.picture.fonts import shortened
from gui.picture.marks import Box, Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.automaton.blend import draw_blend
from gui.topics.automaton.focus import Focus
from gui.views.pager import STEP, Page, draw_picker

HEIGHT = 2.9
LEAST_CELL, MOST_CELL, LONGEST_WORD = 1.3, 2.3, 7


def draw_string_picker(picture: Picture, x: float, y: float, focus: Focus) -> float:
    """Gives where it ends."""
    count, muted = len(focus.numbers.rows), picture.theme.muted
    if count <= 1:
        return x + picture.text(x, y, "String", muted) + 0.6 * picture.unit
    picture.text(x, y, f"String {focus.row:,}", muted)
    x += picture.measure(f"String {focus.numbers.rows.last_id:,}") + 0.3 * picture.unit
    go = None if focus.pinned else focus.selection.go
    return draw_picker(picture, x, y, focus.string, count, go, "string", upright=True)


def draw_column_pager(
    picture: Picture,
    right: float,
    y: float,
    focus: Focus,
    shown: range,
    first: int = 1,
    label_from: float = inf,
) -> None:
    """For columns that are counted from `first`. It names them, if there is room from `label_from` on."""

    def go(symbol: int) -> None:
        focus.selection.column.to(symbol + 1 - first if symbol else 0)

    if len(shown) < focus.length + 1 - first:
        page = Page(
            range(max(0, shown.start - 1), shown.stop - 1), focus.length, None if focus.pinned else go
        )
        label = picture.aside(f"{max(1, shown.start):,} to {shown[-1]:,} of {focus.length:,}")
        end = right - (2 * STEP + 0.4) * picture.unit
        if label_from + picture.measure(label) <= end:
            picture.text(end, y, label, picture.theme.muted, align=1)
        page.draw(picture, right - 2 * STEP * picture.unit, y, "symbols")


def draw_entry_pager(picture: Picture, x: float, y: float, focus: Focus, page: Page) -> float:
    """For the table entries that are listed, which in a large machine are not all. Gives where it ends."""
    x = page.draw(picture, x, y, "entries")
    noun = "entries (those on the likeliest paths)"
    picture.note_excerpt(Excerpt(noun, page.total, focus.numbers.slot_count, picked=True))
    return x


def scroll_with_wheel(picture: Picture, area: Rect, focus: Focus, shown: range, first: int = 1) -> None:
    stride = max(1, len(shown) // 5)
    picture.target(
        Target(
            area,
            "Symbols",
            scroll=lambda notches: focus.selection.column.to(shown.start - first + stride * notches),
            scrolls_across=True,
        )
    )


def symbol_width(picture: Picture, focus: Focus, symbols: Array) -> float:
    names = [focus.numbers.model.symbol(w) for w in np.unique(symbols).tolist()]
    widest = max(picture.measure(name, bold=True) for name in names)
    return min(
        LONGEST_WORD * picture.unit, widest + (0.6 if widest > 1.2 * picture.unit else 0.2) * picture.unit
    )


@named_part("tape")
def draw_tape(picture: Picture, area: Rect, focus: Focus) -> None:
    theme, u, y = picture.theme, picture.unit, area.y + 1.3 * picture.unit
    if not focus.length:
        picture.text(area.x, y, "No strings yet", theme.muted)
        return
    left = draw_string_picker(picture, area.x, y, focus)
    near = focus.selection.column.first if focus.current is None else focus.current
    least = max(
        LEAST_CELL * u,
        symbol_width(picture, focus, focus.symbols[max(0, min(near, focus.length) - 60) : near + 60]),
    )
    room = area.right - left
    if focus.length * least > room:
        room -= 2 * STEP * u + 0.4 * u
    shown = focus.columns(max(1, int(room / least)))
    pitch = max(least, min(MOST_CELL * u, room / len(shown)))
    scroll_with_wheel(picture, area, focus, shown)
    draw_column_pager(picture, area.right, y, focus, shown)
    cells = {t: Rect(left + n * pitch, y - u, pitch - 0.15 * u, 2 * u) for n, t in enumerate(shown)}
    for cell in cells.values():
        picture.box(cell, Style(theme.card), 0.3 * u)
    if picture.furniture or focus.walk:
        _draw_marker(picture, focus, cells)
    size = 1.25 if pitch >= least + 0.7 * u else 1
    for t, cell in cells.items():
        wrong = focus.dead_end is not None and t == min(focus.dead_end, focus.length)
        if wrong:
            picture.box(cell, Style(theme.alert), 0.3 * u)
        text = shortened(focus.written(t), picture.font(size, True), pitch)
        picture.text(*cell.centre, text, theme.paper if wrong else theme.ink, size=size, bold=True, align=0.5)
        if focus.e and not (focus.walk and t > focus.walk.column):
            shares = focus.e.trellis(focus.row).gamma(t)
            draw_blend(
                picture, Rect(cell.x, cell.bottom + 0.12 * u, cell.width, 0.36 * u), shares, ("tape", t)
            )
            gamma = focus.e.gamma(focus.row, t, int(shares.argmax()))
            name = f"Symbol {t}, {focus.written(t)}: which state?"
            picture.target(Target(cell, name, partial(picture.requests.explain, gamma), quantity=gamma))


def _draw_marker(picture: Picture, focus: Focus, cells: dict[int, Rect]) -> None:
    """Where the token is."""
    walking = focus.counting and not focus.walk and len(cells) == focus.length and focus.is_quick_walk
    column = focus.walk.column if focus.walk else 0
    if cell := cells.get(focus.length if walking else column):
        marker = Box(cell, Style(picture.theme.lit, picture.theme.notice, 1), 0.3 * picture.unit)
        picture.add(marker, "marker")
        if walking:
            picture.begin_as(marker._replace(rect=cells[1]), "marker")
