"""A state diagram: states, arcs as wide as they are likely, and their captions."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.explain.notation import word
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.views.captions import Caption, Lettering
from gui.views.diagram.arrows import draw_arrow
from gui.views.diagram.layout import Layout, Link, lay_out

THINNEST, THICKEST = 0.07, 0.38
LARGEST_RADIUS = 3  # that a long name can ask for


class State(NamedTuple):
    """A named circle."""

    name: str
    tint: int
    doubtful: bool = False  # drawn dashed, as one that cannot be reached


@dataclass(frozen=True)
class Arc:
    """An arrow, and what is written beside it."""

    key: Hashable
    source: int | None  # None for an arrow from outside
    target: int | None  # None for an arrow to outside, or a leader to a table
    captions: Sequence[Caption]
    weight: float = 0.2  # a probability
    tint: int | None = None
    leader: bool = False


class StateDiagram:
    """States and arcs, laid out in an area of a picture. Each layer is drawn by a call of its own."""

    def __init__(
        self,
        picture: Picture,
        area: Rect,
        states: Sequence[State],
        arcs: Sequence[Arc],
        lettering: Lettering,
        places: Sequence[Point | None] = (),
        layout: Layout | None = None,
    ) -> None:
        """`places` are where states were dragged to, as shares of the area. A chain brings its `layout`."""
        self.picture, self.area, self.lettering = picture, area, lettering
        self.states, self.arcs = states, arcs
        u = picture.unit
        links = tuple(Link(arc.source, arc.target, lettering.measure(picture, arc.captions)) for arc in arcs)
        widest = max(picture.measure(state.name, 1, True) for state in states)
        least = min(LARGEST_RADIUS * u, widest / 2 + 0.4 * u)
        self.layout: Layout = layout or lay_out(
            area, u, len(states), links, tuple(places) if any(places) else (), least
        )

    def follow(self, other: "StateDiagram", states: Sequence[int]) -> None:
        """Lie exactly as another does, if that has all our arcs. `states` are our states' numbers in it."""

        def ends(arc: Arc, numbers: Sequence[int]) -> Hashable:
            source, target = (None if i is None else numbers[i] for i in (arc.source, arc.target))
            return source, target, arc.leader or arc.captions[0].name

        theirs = {ends(arc, range(len(states))): n for n, arc in enumerate(other.arcs)}
        found = [theirs.get(ends(arc, states), -1) for arc in self.arcs]
        if min(found, default=0) < 0 or any(
            len(arc.captions) != len(other.arcs[n].captions) for arc, n in zip(self.arcs, found, strict=True)
        ):
            return
        layout, across = other.layout, self.area.x - other.area.x
        self.layout = Layout(
            [(layout.centres[j][0] + across, layout.centres[j][1]) for j in states],
            layout.radius,
            [np.add(layout.curves[n], (across, 0)) for n in found],
            [layout.labels[n]._replace(x=layout.labels[n].x + across) for n in found],
            layout.clear,
        )

    def draw_arcs(self, lit: Mapping[Hashable, float], faded: bool = False) -> None:
        """`lit` gives some arcs a halo, of a strength from 0 to 1; `faded` dims the others."""
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        halo = mix(theme.lit, theme.notice, 0.08)
        for arc, curve in zip(self.arcs, self.layout.curves, strict=True):
            if strength := lit.get(arc.key):
                picture.line(curve[1:-1], Style(stroke=halo, width=(0.45 + 0.6 * strength) * u))
        crowded = 0.7 if self.layout.radius < 1.6 * u else 1
        for arc, curve in zip(self.arcs, self.layout.curves, strict=True):
            colour = theme.ink if arc.tint is None else picture.fill(arc.tint)
            pale = 0.75 if faded and arc.key not in lit else 0.45 * (1 - sqrt(min(1, 20 * arc.weight)))
            if arc.leader:
                picture.line(
                    curve[[0, -1]], Style(stroke=colour, width=0.08 * u, dashed=True), (arc.key, "leader")
                )
            else:
                width, chances = _width(arc.weight * crowded) * u, [each.chance for each in arc.captions]
                if len(chances) == 1 and chances[0] and (twins := picture.twins(chances[0])):
                    _draw_ghost(picture, curve, _width(twins[0][1].value * crowded) * u, width, arc.key)
                with picture.telling(*chances) if any(chances) else nullcontext():
                    draw_arrow(
                        picture, curve, width, mix(colour, theme.paper, pale), arc.key, dashed=not arc.weight
                    )

    def draw_captions(self, counting: bool) -> None:
        for arc, rect, curve in zip(self.arcs, self.layout.labels, self.layout.curves, strict=True):
            if arc.captions:
                nearest = curve[np.hypot(*(curve - rect.centre).T).argmin()]
                above = bool(nearest[1] > rect.centre[1] + 0.2 * rect.height)
                self.lettering.draw(self.picture, rect, arc.captions, arc.tint, counting, above)

    def draw_note(self, text: str) -> None:
        """Draws it in a corner, if one is free."""
        picture, area, layout, u = self.picture, self.area, self.layout, self.picture.unit
        width = picture.measure(text)
        taken = [*layout.labels, *(Rect.around(*c, layout.radius) for c in layout.centres)]
        for x, y in product((area.x, area.right - width), (area.bottom - 1.4 * u, area.y)):
            spot = Rect(x, y, width, 1.4 * u).grown(0.4 * u, 0.2 * u)
            crossed = any(spot.contains(*point) for curve in layout.curves for point in curve[::2].tolist())
            if not crossed and not any(map(spot.meets, taken)):
                picture.text(x, y + 0.7 * u, text, picture.theme.muted)
                return

    def draw_states(self, alarmed: Sequence[int] = (), key: Hashable = "") -> None:
        """They are not filled, so that a token can rest in them."""
        picture, radius, u = self.picture, self.layout.radius, self.picture.unit
        for i, (state, (x, y)) in enumerate(zip(self.states, self.layout.centres, strict=True)):
            colour = picture.theme.alert if i in alarmed else picture.tint(state.tint)
            width = (0.3 if i in alarmed else 0.15) * u
            picture.disc(x, y, radius, Style(0, colour, width, state.doubtful), (key, "state", state.name))
            if state.name.isascii() and len(state.name) in ((1, 2) if state.name.isdigit() else (1,)):
                size = min(2.3, 1.25 * radius / u)
                formula = picture.formula(word(state.name), size)
                lift = 0.33 if state.name.isupper() or state.name.isdigit() else 0.22
                picture.place(formula, x - formula.width / 2, y + lift * size * u, colour)
            else:
                room = 2 * radius - 0.6 * u
                size = next(
                    (size for size in (1.5, 1.25) if picture.measure(state.name, size, True) <= room), 1
                )
                name = shortened(state.name, picture.font(size, True), room)
                picture.text(x, y, name, colour, size=size, bold=True, align=0.5)


def _width(weight: float) -> float:
    return THINNEST + (THICKEST - THINNEST) * min(1, weight)


def _draw_ghost(picture: Picture, curve: Array, width: float, own: float, key: Hashable) -> None:
    """The arc as wide as another run has it, just beside this run's."""
    points = curve[:, 0] + 1j * curve[:, 1]
    along = np.gradient(points)
    beside = points + 1j * along / np.maximum(np.abs(along), 1e-9) * ((width + own) / 2 + 0.1 * picture.unit)
    inner = beside[len(beside) // 8 : -len(beside) // 5]
    style = Style(stroke=mix(picture.theme.muted, picture.theme.paper, 0.55), width=width)
    picture.line(np.column_stack([inner.real, inner.imag]), style, ("ghost", key))
