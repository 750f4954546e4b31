"""A parse tree that can be folded, zoomed and pointed at."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from core.base.tree import Tree
from core.explain.formula import Quantity
from core.explain.notation import printed
from core.export.exhibits import NotedTree
from gui.picture.excerpt import Excerpt
from gui.picture.figure import exhibit, named_part
from gui.picture.picture import Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.views.tree.drawing import Drawing
from gui.views.tree.fitting import Content, Fit, Space, fitted, size_for_whole
from gui.views.tree.state import TreeState
from gui.views.tree.strip import Strip
from gui.views.tree.toolbar import draw_toolbar, toolbar_size
from gui.views.tree.window import Window

__all__ = ["Shown", "TreeState", "draw_tree", "draw_trees", "fits_whole"]

# In units.
MARGIN, STRIP_GAP, OVERVIEW_HEIGHT, OVERVIEW_GAP, OVERVIEW_WIDTH = 0.4, 0.3, 2.0, 0.25, 16
USUAL_NOTE = "0.888"
REFITS = 4

Noter = Callable[[int], Quantity | None]


@dataclass(frozen=True)
class Shown:
    """A tree in its place. Trees in one picture differ in `key`."""

    area: Rect
    tree: Tree
    state: TreeState
    key: str = ""
    notes: Noter | None = None  # a number for a node
    tints: Mapping[int, int] | None = None  # a component for a node
    folded_notes: Noter | None = None  # a number for a triangle, if it is not its node's

    @cached_property
    def numbers(self) -> list[tuple[Quantity | None, Quantity | None]]:
        own = [self.notes(node) if self.notes else None for node in range(len(self.tree))]
        return [
            (note, self.folded_notes(n) if note and self.folded_notes else note) for n, note in enumerate(own)
        ]

    @cached_property
    def content(self) -> Content:
        notes, state = tuple((_stand_in(own), _stand_in(folded)) for own, folded in self.numbers), self.state
        lit, folded = frozenset(self.tints or ()), frozenset(state.folded)
        return Content(self.tree, notes, lit, folded, state.settled_in(self.tree), state.aligned, state.zoom)


def draw_tree(
    picture: Picture, shown: Shown, *, controls: bool = False, brackets: bool = False, optional: bool = False
) -> None:
    """An `optional` tree is left out if there is no room for it, even folded."""
    if brackets:
        strip = Strip(picture, shown.area, shown.tree, shown.state, shown.key)
        strip.draw()
        shown = replace(shown, area=shown.area.cut(bottom=strip.rect.height + STRIP_GAP * picture.unit))
    fit = fitted(shown.content, _space(picture, shown.area, controls or shown.state.zoomed))
    if not (optional and fit.top is None and shown.state.pan is None):
        _draw(picture, shown, fit, controls)


def fits_whole(picture: Picture, shown: Shown) -> bool:
    """Whether it needs no folds but the user's own."""
    fit = fitted(shown.content, _space(picture, shown.area, shown.state.zoomed))
    return fit.top is not None and not fit.automatic


def draw_trees(picture: Picture, trees: Sequence[Shown]) -> None:
    """Side by side, in areas of one height: their text has one size, and their words one baseline."""
    spaces = [_space(picture, each.area, each.state.zoomed) for each in trees]
    fits = [fitted(each.content, space) for each, space in zip(trees, spaces, strict=True)]
    paired = len(trees) > 1 and all(each.state.aligned and each.state.zoom is None for each in trees)
    for _ in range(REFITS if paired else 0):
        if not all(fit.top is not None for fit in fits):
            break
        em, feet = min(fit.layout.lettering.em for fit in fits), [fit.height - fit.head for fit in fits]
        baseline = min(max((fit.top or 0) + fit.head for fit in fits), spaces[0].height - max(feet))
        level = [fit.standing_on(baseline) for fit in fits]
        larger = [fit.layout.lettering.em > em for fit in fits]
        if all(level) and not any(larger):
            fits = list(filter(None, level))
            break
        for n, each in enumerate(trees):
            if larger[n]:
                fits[n] = fitted(each.content, spaces[n]._replace(largest=em))
            elif not level[n] and not any(larger):  # The other's words take more lines.
                shorter = fitted(each.content, spaces[n]._replace(largest=em, height=baseline + feet[n]))
                fits[n] = fits[n] if shorter.top is None else shorter
    for each, fit in zip(trees, fits, strict=True):
        _draw(picture, each, fit, False)


def _rects(picture: Picture, area: Rect) -> tuple[Rect, Rect]:
    """For the whole tree, and for a window under the overview."""
    u = picture.unit
    whole = area.cut(left=MARGIN * u, top=0.15 * u, right=MARGIN * u, bottom=0.1 * u)
    return whole, whole.cut(top=(OVERVIEW_HEIGHT + OVERVIEW_GAP) * u)


def _space(picture: Picture, area: Rect, controls: bool) -> Space:
    whole, under_overview = _rects(picture, area)
    corner = toolbar_size(picture) if controls else (0, 0)
    return Space(whole.width, whole.height, picture.unit, corner, under_overview.height)


@named_part("tree")
def _draw(picture: Picture, shown: Shown, fit: Fit, controls: bool) -> None:
    u, area, tints, toolbar = picture.unit, shown.area, shown.tints or {}, toolbar_size(picture)
    exhibit(picture, lambda: NotedTree(shown.tree, [own for own, _ in shown.numbers], frozenset(tints)))
    whole, under_overview = _rects(picture, area)
    window = Window(fit, area, under_overview if fit.top is None else whole, u, shown.state)
    if window.partial:
        picture.target(window.handle(Target(window.rect, "The tree", cursor=Cursor.GRAB)))
    picture.note_excerpt(_excerpt(shown, window))
    numbers = [folded if n in fit.layout.captions else own for n, (own, folded) in enumerate(shown.numbers)]
    with picture.telling():  # A tree's marks glide, but stand for no value.
        Drawing(picture, window, shown.key, numbers, tints).draw()
    # A window, or a tree that was zoomed, always has the controls, as its way back.
    has_toolbar = (controls or window.partial or shown.state.zoomed) and area.width >= toolbar[0]
    if has_toolbar:
        draw_toolbar(picture, window, partial(size_for_whole, shown.content, _space(picture, area, True)))
    room = min(OVERVIEW_WIDTH * u, area.width - toolbar[0] if has_toolbar else area.width)
    if window.partial and picture.furniture and room > 2 * u:
        window.draw_overview(picture, Rect(area.x, area.y, room, OVERVIEW_HEIGHT * u))


def _excerpt(shown: Shown, window: Window) -> Excerpt:
    """The nodes that are neither folded away nor outside the window."""
    layout, by_hand = window.layout, bool(shown.state.folded) or shown.state.zoomed
    nodes = [node for node in layout.rows if not shown.tree.is_word[node]]
    if window.partial:
        nodes = [n for n in nodes if window.rect.contains(window.x(n), window.row_top(layout.rows[n]) + 1)]
    total = len(shown.tree) - sum(shown.tree.is_word)
    return Excerpt("nodes", len(nodes), total, "the tree", picked=by_hand)


def _stand_in(number: Quantity | None) -> str:
    """As wide as the number, and the same for most values, so that the layout holds still as they change."""
    if number is None:
        return ""
    text = printed(number)
    return USUAL_NOTE if re.fullmatch(r"\d(\.\d{1,3})?", text) else re.sub("[0-9]", "8", text)
