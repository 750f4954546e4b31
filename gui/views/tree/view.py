"""A parse tree that can be folded, zoomed and pointed at."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt

from core.export.exhibits import NotedTree
from core.formula import Quantity
from core.notation import printed
from core.tree import Tree
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.export.figure import exhibit
from gui.views.tree.drawing import Drawing
from gui.views.tree.fitting import Space, fitted
from gui.views.tree.state import TreeState
from gui.views.tree.strip import Strip
from gui.views.tree.toolbar import draw_toolbar, toolbar_size
from gui.views.tree.window import Window

__all__ = ["TreeState", "draw_tree"]

# In units.
MARGIN, STRIP_GAP, OVERVIEW_HEIGHT, OVERVIEW_GAP, OVERVIEW_WIDTH = 0.4, 0.3, 2.0, 0.25, 16
USUAL_NOTE = "0.888"


def draw_tree(
    picture: Picture,
    area: Rect,
    tree: Tree,
    state: TreeState,
    *,
    key: str = "",
    notes: Callable[[int], Quantity | None] | None = None,
    tints: Mapping[int, int] | None = None,
    controls: bool = False,
    brackets: bool = False,
) -> None:
    """`notes` gives a number for a node, and `tints` a component. Trees in one picture differ in `key`."""
    u = picture.unit
    if brackets:
        strip = Strip(picture, area, tree, state, key)
        strip.draw()
        area = area.cut(bottom=strip.rect.height + STRIP_GAP * u)
    numbers = [notes(node) if notes else None for node in range(len(tree))]
    exhibit(picture, lambda: NotedTree(tree, numbers, frozenset(tints or ())))
    whole = area.cut(left=MARGIN * u, top=0.15 * u, right=MARGIN * u, bottom=0.1 * u)
    under_overview = whole.cut(top=(OVERVIEW_HEIGHT + OVERVIEW_GAP) * u)
    toolbar = toolbar_size(picture)
    space = Space(whole.width, whole.height, u, toolbar if controls else (0, 0), under_overview.height)
    stand_ins, folded = tuple(map(_stand_in, numbers)), frozenset(state.folded)
    fit = fitted(tree, stand_ins, space, folded, state.settled_in(tree), state.aligned, state.zoom)
    window = Window(fit, area, under_overview if fit.top is None else whole, u, state)
    if window.partial:
        picture.target(window.handle(Target(window.rect, "The tree", cursor=Qt.CursorShape.OpenHandCursor)))
    with picture.telling():  # A tree's marks glide, but stand for no value.
        Drawing(picture, window, key, numbers, tints or {}).draw()
    # A window always has the controls, as its way back.
    has_toolbar = (controls or window.partial) and area.width >= toolbar[0]
    if has_toolbar:
        draw_toolbar(picture, window)
    room = min(OVERVIEW_WIDTH * u, area.width - has_toolbar * toolbar[0])
    if window.partial and picture.furniture and room > 2 * u:
        window.draw_overview(picture, Rect(area.x, area.y, room, OVERVIEW_HEIGHT * u))


def _stand_in(number: Quantity | None) -> str:
    """As wide as the number, and the same for most values, so that the layout holds still as they change."""
    if number is None:
        return ""
    text = printed(number)
    return USUAL_NOTE if re.fullmatch(r"\d(\.\d{1,3})?", text) else re.sub("[0-9]", "8", text)
