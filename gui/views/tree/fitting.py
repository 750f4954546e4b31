"""The best way to show a tree in an area: large, then tight, then staggered, then folded, then in part."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain
from math import ceil
from typing import NamedTuple

from core.tree import Tree
from gui.views.tree.layout import Layout, Packing
from gui.views.tree.lettering import CaptionRoom, Lettering, lettering

SIZES = (1.6, 1.45, 1.3, 1.2, 1.1)
# In ems: the gaps between neighbours, and between rows.
EASY_GAP, CLOSE_GAP, TIGHT_GAP = 0.9, 0.65, 0.45
MOST_RISE, EASY_RISE, FAIR_RISE, TIGHT_RISE, LEAST_RISE = 1.8, 0.85, 0.65, 0.5, 0.3
ONE_LINE, TWO_LINES = CaptionRoom(22, 1), CaptionRoom(12, 2)
NARROW, NARROWEST = CaptionRoom(6.5, 3), CaptionRoom(3, 3)
BROAD = (CaptionRoom(26, 2), CaptionRoom(18, 2), CaptionRoom(18, 3), CaptionRoom(12, 3), CaptionRoom(9, 3))
ROOMS = (ONE_LINE, TWO_LINES, *BROAD, NARROW, NARROWEST)


class Space(NamedTuple):
    width: float
    height: float
    unit: float
    corner: tuple[float, float]  # the width and height kept clear at the top right
    window_height: float  # what is left when the overview shows


class Fit(NamedTuple):
    layout: Layout
    pitch: float  # from one row to the next
    top: float | None  # None if it does not fit
    automatic: frozenset[int] = frozenset()  # what was folded to make it fit

    @property
    def height(self) -> float:
        return self.layout.height(self.pitch)


@lru_cache(128)
def fitted(
    tree: Tree,
    notes: tuple[str, ...],
    space: Space,
    folded: frozenset[int],
    settled: frozenset[int] | None,
    aligned: bool,
    zoom: float | None,
) -> Fit:
    fitter = _Fitter(tree, notes, space, aligned)
    if zoom is not None:
        return fitter.at_size(zoom, folded)
    if settled is not None:
        return (fitter.whole(folded | settled) or fitter.at_size(1, folded | settled))._replace(
            automatic=settled
        )
    if fit := fitter.whole(folded):
        return fit
    # Words on more lines leave a tree more width, and on fewer lines more depth.
    choices = list(filter(None, (fitter.folds(folded, room) for room in (NARROW, TWO_LINES, ONE_LINE))))
    choices = choices or [fitter.folds(folded, NARROWEST) or frozenset()]
    return max((fitted(tree, notes, space, folded, folds, aligned, None) for folds in choices), key=_shown)


def _shown(fit: Fit) -> int:
    """The nodes that can be read, less the words that cannot."""
    return len(fit.layout.rows) - sum(caption.omitted for caption in fit.layout.captions.values())


def _is_phrase(tree: Tree, node: int) -> bool:
    """Whether it is worth folding: a triangle over a tag and one word would save no room."""
    first, after = tree.spans[node]
    return after > first + 1 or tree.ends[node] > node + 3


class _Fitter:
    def __init__(self, tree: Tree, notes: tuple[str, ...], space: Space, aligned: bool) -> None:
        self.tree, self.notes, self.space, self.aligned = tree, notes, space, aligned
        self.smallest = self._lettering(1)

    def _lettering(self, size: float) -> Lettering:
        pixels, least = (ceil(each * self.space.unit - 1e-6) for each in (size, 1))
        return lettering(self.tree, self.notes, pixels, least)

    def _placed(self, layout: Layout, least_rise: float) -> Fit | None:
        space, em, band = self.space, layout.lettering.em, layout.band.height
        least = max(band + least_rise * em, layout.lettering.leading)
        free = space.width - space.corner[0] - (space.width - layout.width) / 2
        row = next((row for row, reach in enumerate(layout.reaches) if reach > free), None)
        row = row and min(row, len(layout.levels))  # A triangle's words may run on below the last row.
        drop = 0 if row is None else max(0, space.corner[1] - (row and layout.levels[row - 1] * least + band))
        if layout.width > space.width or drop + layout.height(least) > space.height:
            return None
        pitch = max(least, min(band + MOST_RISE * em, layout.pitch_within(space.height - drop)))
        return Fit(layout, pitch, max(drop, (space.height - layout.height(pitch)) / 2))

    def _hopeless(self, folded: frozenset[int]) -> bool:
        """Whether more rows or nodes show than the area could hold: quicker to tell than by a layout."""
        tree, rows = self.tree, self.space.height / self.space.unit
        node, depths, most = 0, {-1: 0}, rows * self.space.width / self.space.unit
        while node < len(tree):
            depths[node] = depths[tree.parents[node]] + 1
            if depths[node] > rows or len(depths) > most:
                return True
            node = tree.ends[node] if node in folded else node + 1
        return False

    def _rooms(self, folded: frozenset[int]) -> list[CaptionRoom]:
        """Those that leave out fewest words come first."""
        nodes = [node for node in folded if node < len(self.tree)]
        if not nodes:
            return [ONE_LINE]
        return sorted(ROOMS, key=lambda room: sum(self.smallest.caption(n, room).omitted for n in nodes))

    def _attempts(self, folded: frozenset[int]) -> Iterator[tuple[Layout, float]]:
        rooms = self._rooms(folded)
        easy = Packing(EASY_GAP, self.aligned, rooms[0])
        small = Layout(self.smallest, folded, easy)
        for size in SIZES:
            if size * small.width < 1.05 * self.space.width:
                yield Layout(self._lettering(size), folded, easy), EASY_RISE
        packings = [Packing(gap, self.aligned, room) for room in rooms for gap in (CLOSE_GAP, TIGHT_GAP)]
        if self.aligned:
            packings += [Packing(gap, True, TWO_LINES, staggered=True) for gap in (CLOSE_GAP, TIGHT_GAP)]
        tried = []
        for layout in chain([small], (Layout(self.smallest, folded, packing) for packing in packings)):
            tried.append(layout)
            yield layout, TIGHT_RISE
        yield from ((layout, LEAST_RISE) for layout in tried)

    def whole(self, folded: frozenset[int]) -> Fit | None:
        if self._hopeless(folded):
            return None
        return next(filter(None, (self._placed(*attempt) for attempt in self._attempts(folded))), None)

    def at_size(self, size: float, folded: frozenset[int]) -> Fit:
        """If it must be seen through a window, its rows close up so that it need only move sideways."""
        layout = Layout(self._lettering(size), folded, Packing(CLOSE_GAP, self.aligned, TWO_LINES))
        em, band = layout.lettering.em, layout.band.height
        rise = (layout.pitch_within(self.space.window_height) - band) / em
        rise = min(rise, MOST_RISE) if rise >= TIGHT_RISE else FAIR_RISE
        return self._placed(layout, TIGHT_RISE) or Fit(layout, band + rise * em, None)

    def folds(self, folded: frozenset[int], room: CaptionRoom) -> frozenset[int] | None:
        """Opens the tree from the root, longest phrase first, while it fits. None if the root cannot open."""
        tree, packing = self.tree, Packing(TIGHT_GAP, self.aligned, room)
        closed, waiting = frozenset({0}), [(0, 0)]
        while waiting:
            _, node = heappop(waiting)
            phrases = [n for n in tree.children[node] if _is_phrase(tree, n) and n not in folded]
            trial = closed.union(phrases) - {node}
            if self._placed(Layout(self.smallest, folded | trial, packing), FAIR_RISE):
                closed = trial
                for phrase in phrases:
                    heappush(waiting, (tree.spans[phrase][0] - tree.spans[phrase][1], phrase))
            elif tree.spans[node] == tree.spans[0] and len(tree.children[node]) > 1:
                return None
        return closed - folded
