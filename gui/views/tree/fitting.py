"""The best way to show a tree in an area: large, then tight, then staggered, then folded, then in part."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from core.base.tree import Tree
from gui.views.tree.layout import Layout, Packing
from gui.views.tree.lettering import BASELINE, CaptionRoom, Lettering, Notes, lettering

SIZES = (1.6, 1.45, 1.3, 1.2, 1.1)
LEAST_SIZE = 0.3  # only ever by zooming out
# In ems: the gaps between neighbours, and between rows.
EASY_GAP, CLOSE_GAP, TIGHT_GAP, LEAST_GAP = 0.9, 0.65, 0.45, 0.3
MOST_RISE, EASY_RISE, FAIR_RISE, TIGHT_RISE, LEAST_RISE = 1.8, 0.85, 0.65, 0.5, 0.3
ONE_LINE, TWO_LINES = CaptionRoom(22, 1), CaptionRoom(12, 2)
NARROW, NARROWEST = CaptionRoom(6.5, 3), CaptionRoom(3, 3)
BROAD = (CaptionRoom(26, 2), CaptionRoom(18, 2), CaptionRoom(18, 3), CaptionRoom(12, 3), CaptionRoom(9, 3))
TALL = (CaptionRoom(12, 4), CaptionRoom(9, 5), CaptionRoom(6.5, 6))  # rather than leave words out
ROOMS = (ONE_LINE, TWO_LINES, *BROAD, NARROW, *TALL, NARROWEST)


class Space(NamedTuple):
    """The room that a tree has, in pixels."""

    width: float
    height: float
    unit: float
    corner: tuple[float, float]  # the width and height kept clear at the top right
    window_height: float  # what is left when the overview shows
    largest: float = inf  # the text's pixels


class Fit(NamedTuple):
    """A layout, and how it stands in a space."""

    layout: Layout
    pitch: float  # from one row to the next
    top: float | None  # None if it does not fit
    automatic: frozenset[int] = frozenset()  # what was folded to make it fit

    @property
    def height(self) -> float:
        return self.layout.height(self.pitch)

    @property
    def head(self) -> float:
        """From the top down to the baseline of aligned words."""
        lettering = self.layout.lettering
        return self.layout.levels[-1] * self.pitch + lettering.word_band.above + BASELINE * lettering.em

    @property
    def omitted(self) -> int:
        return sum(caption.omitted for caption in self.layout.captions.values())

    def standing_on(self, baseline: float) -> "Fit | None":
        """With its aligned words there, if the rows can close up enough."""
        layout, level = self.layout, max(1, self.layout.levels[-1])
        most = layout.band.height + MOST_RISE * layout.lettering.em
        pitch = min(max(most, self.pitch), self.pitch + (baseline - self.head) / level)
        fit = self._replace(pitch=pitch)
        return (
            fit._replace(top=baseline - fit.head)
            if pitch >= _least_pitch(layout, LEAST_RISE) - 1e-6
            else None
        )


class Content(NamedTuple):
    """What is to be shown: a tree, its notes, and the user's folds and zoom."""

    tree: Tree
    notes: Notes
    lit: frozenset[int]  # nodes that are the last to be folded away
    folded: frozenset[int]
    settled: frozenset[int] | None
    aligned: bool
    zoom: float | None


@lru_cache(128)
def fitted(content: Content, space: Space) -> Fit:
    fitter, folded, settled = _Fitter(content, space), content.folded, content.settled
    if content.zoom is not None:
        return fitter.at_size(content.zoom, folded)
    if settled is not None:
        return (fitter.whole(folded | settled) or fitter.at_size(1, folded | settled))._replace(
            automatic=settled
        )
    if fit := fitter.whole(folded):
        return fit

    def fits(*rooms: CaptionRoom) -> list[Fit]:
        choices = filter(None, (fitter.folds(folded, room) for room in rooms))
        return [fitted(content._replace(settled=folds), space) for folds in choices]

    def merit(fit: Fit) -> tuple[int, int, int]:
        rows = fit.layout.rows
        return len(content.lit & rows.keys() - fit.automatic), -fit.omitted, len(rows)

    # Words on more lines leave a tree more width, and on fewer lines more depth.
    choices = fits(NARROW, TWO_LINES, ONE_LINE)
    if not choices or max(choices, key=merit).omitted:
        choices += fits(*TALL)
    choices = choices or fits(NARROWEST) or [fitted(content._replace(settled=frozenset()), space)]
    return max(choices, key=merit)


def size_for_whole(content: Content, space: Space) -> float:
    """The largest size below the usual one at which all of it shows; or else the least."""
    fitter, least = _Fitter(content, space), ceil(LEAST_SIZE * space.unit)
    usual = fitter.at_size(1, content.folded).layout
    room = min(space.width / usual.width, space.height / usual.height(_least_pitch(usual, TIGHT_RISE)))
    for pixels in range(min(usual.lettering.em - 1, ceil(room * usual.lettering.em)), least, -1):
        if fitter.at_size(pixels / space.unit, content.folded).top is not None:
            return pixels / space.unit
    return least / space.unit


def _least_pitch(layout: Layout, rise: float) -> float:
    return max(layout.band.height + rise * layout.lettering.em, layout.lettering.leading)


def _is_phrase(tree: Tree, node: int) -> bool:
    """Whether it is worth folding: a triangle over a tag and one word would save no room."""
    first, after = tree.spans[node]
    return after > first + 1 or tree.ends[node] > node + 3


class _Fitter:
    """Tries the layouts of one tree in one space."""

    def __init__(self, content: Content, space: Space) -> None:
        self.tree, self.notes, self.lit = content.tree, content.notes, content.lit
        self.aligned, self.space = content.aligned, space
        self.smallest = self._lettering(1)

    def _lettering(self, size: float) -> Lettering:
        pixels, least = (ceil(each * self.space.unit - 1e-6) for each in (size, 1))
        return lettering(self.tree, self.notes, pixels, least)

    def _placed(self, layout: Layout, least_rise: float) -> Fit | None:
        space, em, band = self.space, layout.lettering.em, layout.band.height
        least = _least_pitch(layout, least_rise)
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

    def _rooms(self, folded: frozenset[int]) -> list[list[CaptionRoom]]:
        """In groups that leave out as many words, the fewest first."""
        nodes = [node for node in folded if node < len(self.tree)]
        nodes = [n for n in nodes if not any(other < n < self.tree.ends[other] for other in nodes)]
        if not nodes:
            return [[ONE_LINE]]
        omitted = {room: sum(self.smallest.caption(n, room).omitted for n in nodes) for room in ROOMS}
        return [list(rooms) for _, rooms in groupby(sorted(ROOMS, key=omitted.__getitem__), omitted.get)]

    def _staggers(self, layout: Layout) -> Iterator[frozenset[int]]:
        """Ever more words to lower, the widest first and no two neighbours; at last every other one."""
        row, halves = list(layout.word_rows), self.smallest.halves
        words = [place for place, node in enumerate(row) if node not in layout.captions]
        places: list[int] = []
        for place in sorted(words, key=lambda place: -halves[row[place]]):
            if place - 1 not in places and place + 1 not in places:
                places.append(place)
        for count in sorted({min(len(places), count) for count in (1, 2, 3, 5, 8, 12, len(places))} - {0}):
            yield frozenset(row[place] for place in places[:count])
        yield frozenset(row[place] for place in words if place % 2)

    def _attempts(self, folded: frozenset[int]) -> Iterator[tuple[Layout, float]]:
        groups = self._rooms(folded)
        easy = Packing(EASY_GAP, self.aligned, groups[0][0])
        small = Layout(self.smallest, folded, easy)
        for size in SIZES:
            if (
                size * small.width < 1.05 * self.space.width
                and size * self.space.unit <= self.space.largest + 1e-6
            ):
                yield Layout(self._lettering(size), folded, easy), EASY_RISE
        yield small, TIGHT_RISE
        # The outlines of lit nodes need room.
        gaps = [CLOSE_GAP, TIGHT_GAP] if self.lit else [CLOSE_GAP, TIGHT_GAP, LEAST_GAP]
        for rooms in groups:
            level = (Packing(gap, self.aligned, room) for room in rooms for gap in gaps)
            staggered = (
                Packing(TIGHT_GAP, True, rooms[0], words) for words in self._staggers(small) if self.aligned
            )
            for packings in (level, staggered):
                tried = []
                for packing in packings:
                    tried.append(layout := Layout(self.smallest, folded, packing))
                    yield layout, TIGHT_RISE
                yield from ((layout, LEAST_RISE) for layout in tried)

    def whole(self, folded: frozenset[int]) -> Fit | None:
        if self._hopeless(folded):
            return None
        return next(filter(None, (self._placed(*attempt) for attempt in self._attempts(folded))), None)

    def at_size(self, size: float, folded: frozenset[int]) -> Fit:
        """If it must be seen through a window, its rows close up so that it need only move sideways."""
        wordiest = self._rooms(folded)[0]
        room = TWO_LINES if TWO_LINES in wordiest else wordiest[0]
        packing = Packing(CLOSE_GAP if size >= 1 else TIGHT_GAP, self.aligned, room)
        layout = Layout(self._lettering(size), folded, packing)
        em, band = layout.lettering.em, layout.band.height
        rise = (layout.pitch_within(self.space.window_height) - band) / em
        rise = min(rise, MOST_RISE) if rise >= TIGHT_RISE else FAIR_RISE
        return self._placed(layout, TIGHT_RISE) or Fit(layout, band + rise * em, None)

    def folds(self, folded: frozenset[int], room: CaptionRoom) -> frozenset[int] | None:
        """Opens the tree from the root while it fits: phrases that hold a lit node first, then the longest.

        None if the root cannot open.
        """
        tree, packing = self.tree, Packing(TIGHT_GAP, self.aligned, room)
        closed, waiting, rise = frozenset({0}), [(False, 0, 0)], FAIR_RISE
        while waiting:
            unlit, _, node = heappop(waiting)
            phrases = [n for n in tree.children[node] if _is_phrase(tree, n) and n not in folded]
            trial = closed.union(phrases) - {node}
            layout = Layout(self.smallest, folded | trial, packing)
            if self.lit and not unlit and not self._placed(layout, rise) and self._placed(layout, LEAST_RISE):
                rise = LEAST_RISE
            if self._placed(layout, rise):
                closed = trial
                for phrase in phrases:
                    first, after = tree.spans[phrase]
                    heappush(
                        waiting,
                        (self.lit.isdisjoint(range(phrase, tree.ends[phrase])), first - after, phrase),
                    )
            elif tree.spans[node] == tree.spans[0] and len(tree.children[node]) > 1:
                return None
        return closed - folded
