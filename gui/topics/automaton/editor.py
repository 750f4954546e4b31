"""Drawing the machine with the mouse and the keyboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import cos, dist, pi, sin
from typing import NamedTuple, Protocol, Self

import numpy as np

from core.base.errors import InputError
from core.files.numerals import read_number
from core.topics.automaton import editing
from core.topics.automaton.explain.slots import Slot
from core.topics.automaton.machine import MOMENTS, Key
from core.topics.automaton.notices import described, short
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Action, Cursor, Drag, Picture, Point, Requests, Target
from gui.picture.rect import Rect
from gui.topics.automaton.edits import Edits
from gui.views.diagram.layout import Layout
from gui.views.state_diagram import StateDiagram

NUB = 0.62  # the radius of the handle from which an arc is drawn
MENU_SYMBOLS = 12
NUDGE = 0.01


class Equip(Protocol):
    """Makes the number of an entry editable, once it is drawn. A click on `name` opens its menu."""

    def __call__(self, slot: Slot, number: Target, name: Rect | None = None, /) -> None: ...


class DrawnDiagram(NamedTuple):
    """What targets need of a diagram as it was drawn. The diagram itself would keep its picture alive."""

    area: Rect
    layout: Layout
    names: list[str]
    requests: Requests
    stage: Rect
    unit: float

    @classmethod
    def of(cls, diagram: StateDiagram) -> Self:
        picture, names = diagram.picture, [state.name for state in diagram.states]
        return cls(diagram.area, diagram.layout, names, picture.requests, picture.rect, picture.unit)

    def place_of(self, point: Point) -> Point:
        """As a share of the area, with the whole state inside it."""
        area, radius = self.area, self.layout.radius + 2
        x = min(max(point[0], area.x + radius), area.right - radius)
        y = min(max(point[1], area.y + radius), area.bottom - radius)
        shares = (x - area.x) / area.width, (y - area.y) / area.height
        return round(min(1, max(0, shares[0])), 4), round(min(1, max(0, shares[1])), 4)

    @property
    def places(self) -> dict[str, Point]:
        """Once one state is dragged, the others stay where they are."""
        return dict(zip(self.names, map(self.place_of, self.layout.centres), strict=True))


class Editor:
    """Puts targets on a diagram or a table, and turns what is done to them into edits."""

    def __init__(self, edits: Edits, redraw: Callable[[], None]) -> None:
        self.edits, self.redraw = edits, redraw
        self.draft: tuple[Point, Point] | None = None  # the arc being drawn

    def equip_entries(self, picture: Picture) -> Equip:
        """To be called on each entry that is drawn. A token keeps it, so it must not hold the picture."""
        return partial(self._equip_entry, picture.requests, picture.targets)

    def _equip_entry(
        self, requests: Requests, targets: list[Target], slot: Slot, number: Target, name: Rect | None = None
    ) -> None:
        """A click on a number asks why; a double click types it, and a right click offers the rest."""
        edits, session = self.edits, self.edits.session
        key, is_chance = slot.key(edits.model.plan), slot.parameter not in MOMENTS

        def chance() -> float:
            return float(session.run.state(session.position).params[slot.parameter][slot.place])

        def menu(*_: object) -> None:
            fixed = editing.is_fixed(edits.model.parameters.fixed, key)
            actions: dict[str, Action] = {
                "Set its probability…" if is_chance else "Set it…": partial(requests.ask, field),
                "Let EM learn it" if fixed else "Fix it": partial(edits.toggle_fixed, key),
            }
            if is_chance:
                actions["Delete it"] = partial(edits.delete_entry, key)
            requests.offer(field.rect, actions)

        number.name = f"{number.name} For {described(key)}"
        number.typed, number.text = lambda text: edits.set_entry(key, read_number(text)), f"{chance():.4g}"
        # A menu that held its own target would leave each cell of a table to the garbage collector.
        field = Target(number.rect, number.name, typed=number.typed, text=number.text)
        number.right_click = menu
        if is_chance:
            number.nudge = lambda right, up: edits.set_entry(
                key, min(1, max(0, round(chance() + NUDGE * (right + up), 2)))
            )
        if name and name.width > 0:
            targets.append(Target(name, f"Change {described(key)}", menu, right_click=menu, tip=True))

    def equip_background(self, picture: Picture, drawn: DrawnDiagram) -> None:
        def menu(point: Point) -> None:
            add = partial(self.edits.add_state, drawn.places, drawn.place_of(point))
            actions: dict[str, Action] = {"Add a state here": add}
            if self.edits.scene.places:
                actions["Lay it out afresh"] = partial(self.edits.session.configure, places={})
            drawn.requests.offer(Rect(*point, 0, 0), actions)

        picture.target(Target(drawn.area, "Diagram", right_click=menu, cursor=Cursor.ARROW))

    def equip_states(self, picture: Picture, drawn: DrawnDiagram) -> None:
        theme, u = picture.theme, picture.unit
        for i, name in enumerate(drawn.names):
            picture.target(self._state_target(drawn, i))
            nub = free_spot(drawn.layout, i)
            if picture.pointed == ("state", i):
                picture.disc(*nub, NUB * u, Style(theme.ink))
                draw_icon(picture, "plus", *nub, theme.paper, 0.4)
            picture.target(
                Target(
                    Rect.around(*nub, 1.15 * NUB * u),
                    f"Drag an arc from {short(name)}",
                    click=partial(self._offer_targets, drawn, name),
                    drag=partial(self._draw_arc, drawn, name),
                    cursor=Cursor.CROSS,
                    tip=True,
                    pointer=("state", i),
                )
            )
        if self.draft:
            picture.line(self.draft, Style(stroke=theme.ink, width=0.12 * u, dashed=True))
            picture.disc(*self.draft[1], 0.3 * u, Style(theme.ink))

    def _state_target(self, drawn: DrawnDiagram, i: int) -> Target:
        edits, name, (x, y) = self.edits, drawn.names[i], drawn.layout.centres[i]
        rect = Rect.around(x, y, 0.9 * drawn.layout.radius)
        field = Target(rect, f"State {short(name)}", typed=partial(edits.rename, name), text=name)

        def move(across: float, down: float, gesture: object = None) -> None:
            places = drawn.places | {name: drawn.place_of((x + across, y + down))}
            edits.session.configure(gesture, places=places)

        def emit(symbol: str) -> None:
            edits.set_entry(("emissions", name, symbol))

        def menu(*_: object) -> None:
            actions: dict[str, Action] = {"Add an arc…": partial(self._offer_targets, drawn, name, (x, y))}
            if edits.hmm and not edits.model.plan.gaussian:
                actions["Let it write…"] = partial(self._offer_symbols, drawn, rect, emit)
            if edits.hmm:
                actions["It may be the start"] = partial(edits.set_entry, ("initial", name))
                actions["It may stop"] = partial(edits.set_entry, ("final", name))
            actions["Make it the start"] = partial(edits.start_in, name)
            actions["Rename…"] = partial(drawn.requests.ask, field)
            actions["Delete it"] = partial(edits.delete_state, name)
            drawn.requests.offer(rect, actions)

        return replace(
            field,
            action=menu,
            right_click=menu,
            drag=lambda drag: move(drag.now[0] - drag.start[0], drag.now[1] - drag.start[1], drag.gesture),
            nudge=lambda right, up: move(right * drawn.unit, -up * drawn.unit),
            cursor=Cursor.GRAB,
            pointer=("state", i),
        )

    def _draw_arc(self, drawn: DrawnDiagram, source: str, drag: Drag) -> None:
        """Let go on a state for an arc to it, or on the background for a new state too."""
        self.draft = None if drag.finished else (drag.start, drag.now)
        self.redraw()
        if not drag.finished or not drawn.area.contains(*drag.now):
            return
        centres = drawn.layout.centres
        j = min(range(len(centres)), key=lambda j: dist(centres[j], drag.now))
        if dist(centres[j], drag.now) <= 1.4 * drawn.layout.radius:
            self._add_arc(drawn, drag.now, source, partial(self._join, drawn.names[j]))
        else:
            grow = partial(self.edits.add_state, drawn.places, drawn.place_of(drag.now))
            self._add_arc(drawn, drag.now, source, grow)

    def _join(self, target: str, way: Key) -> None:
        if (*way, target) in self.edits.machine.chances:
            raise InputError(f"{described((*way, target))} is there already")
        self.edits.set_entry((*way, target))

    def _offer_targets(self, drawn: DrawnDiagram, source: str, at: Point) -> None:
        add = partial(self._add_arc, drawn, at, source)
        actions = {
            "A loop" if name == source else f"To {name}": partial(add, partial(self._join, name))
            for name in drawn.names
        }
        drawn.requests.offer(Rect(*at, 0, 0), actions)

    def _add_arc(self, drawn: DrawnDiagram, at: Point, source: str, finish: Callable[[Key], object]) -> None:
        """`finish` takes the arc's key, but for its target."""
        if self.edits.hmm:
            finish(("transitions", source))
        else:
            self._offer_symbols(drawn, Rect(*at, 0, 0), lambda symbol: finish(("arcs", source, symbol)))

    def _offer_symbols(self, drawn: DrawnDiagram, at: Rect, choose: Callable[[str], object]) -> None:
        edits, stage, u = self.edits, drawn.stage, drawn.unit
        symbols = edits.model.plan.alphabet[:MENU_SYMBOLS]
        actions: dict[str, Action] = {f"Writing {symbol}": partial(choose, symbol) for symbol in symbols}
        spot = Rect(min(at.x, stage.right - 6 * u), min(at.y, stage.bottom - 2 * u), 3 * u, 1.4 * u)
        field = Target(
            spot, "Symbol", typed=lambda text: choose(editing.symbol_named(text, edits.model.plan.unit))
        )
        drawn.requests.offer(at, actions | {"Another symbol…": partial(drawn.requests.ask, field)})


def free_spot(layout: Layout, i: int) -> Point:
    """On the state's rim, as far from every arc as can be."""
    (x, y), radius = layout.centres[i], layout.radius
    spots = np.array([(x + radius * cos(n * pi / 8), y - radius * sin(n * pi / 8)) for n in range(16)])
    ends = np.array([(-radius, -radius), *(curve[end] for curve in layout.curves for end in (0, -1))])
    best = spots[np.linalg.norm(spots[:, None] - ends, axis=2).min(axis=1).argmax()]
    return float(best[0]), float(best[1])
