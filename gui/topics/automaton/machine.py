"""The machine on the stage: its diagram, with the token, a lit path, and what is wrong."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from core.topics.automaton.explain.slots import Slot
from core.topics.automaton.notices import unbalanced
from gui.frame.timeline import GLIDE_SECONDS
from gui.picture.figure import exhibit, named_part
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.automaton.arcs import Detail, arc_key, diagram_of
from gui.topics.automaton.editor import DrawnDiagram, Editor, free_spot
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.paths import chosen_path
from gui.views.machine_exhibit import machine_of
from gui.views.state_diagram import StateDiagram
from gui.views.tokens import FAINTEST, draw_token

SECONDS_A_SYMBOL = 0.35


@named_part("diagram")
def draw_machine(picture: Picture, area: Rect, focus: Focus, detail: Detail, editor: Editor) -> None:
    places = [editor.edits.scene.places.get(name) for name in focus.plan.states]
    diagram = diagram_of(picture, area, focus, detail, places, editor.equip_entries(picture))
    exhibit(picture, partial(machine_of, diagram))
    drawn = DrawnDiagram.of(diagram)
    editor.equip_background(picture, drawn)
    lit: dict[Hashable, float] = {}
    if path := chosen_path(picture, focus):
        lit = {arc_key(slot, detail): 1 for slot in focus.numbers.slots_along(focus.row, *path)}
    elif focus.walk and focus.walk.column:
        keys = [arc.key for arc in diagram.arcs]
        lit = {keys[n]: share for n, share in _moving(focus, keys, detail, focus.walk.column)}
    diagram.draw_arcs(lit, faded=path is not None)
    diagram.draw_captions(focus.counting)
    _draw_token(picture, focus, diagram, detail)
    alarms = _alarms(focus)
    diagram.draw_states(list(alarms))
    for i, text in alarms.items():
        _draw_alarm(picture, diagram, i, text)
    editor.equip_states(picture, drawn)
    if focus.e and diagram.lettering.counts != "never" and (focus.counting or detail.counts == "apart"):
        diagram.draw_note("# expected count")


def _moving(focus: Focus, keys: list[Hashable], detail: Detail, t: int) -> list[tuple[int, float]]:
    """The arcs that write the t-th symbol, by number, with their shares."""
    numbers, xi = focus.numbers, focus.numbers.trellis(focus.row).xi(t)
    order = {key: n for n, key in enumerate(keys)}
    taken = {
        (i, j): arc_key(numbers.step_slots(focus.row, t, i, j)[0], detail)
        for i, j in np.argwhere(xi > FAINTEST).tolist()
    }
    return [(order[key], float(xi[ends])) for ends, key in taken.items() if key in order]


def _draw_token(picture: Picture, focus: Focus, diagram: StateDiagram, detail: Detail) -> None:
    if not focus.counting or not (focus.walk or focus.is_quick_walk):
        return

    def resting(t: int) -> list[tuple[int, float]]:
        if focus.plan.hmm and not t:
            return []
        return list(enumerate(focus.numbers.trellis(focus.row).gamma(t).tolist()))

    column = focus.walk.column if focus.walk else focus.length
    origin = 0 if column == 1 or not focus.walk else None
    key = "token", focus.numbers.position.stop, focus.row
    moving = partial(_moving, focus, [arc.key for arc in diagram.arcs], detail)
    draw_token(picture, diagram, column, resting, moving, key, origin)
    picture.pace = 1.5 if focus.walk else max(1, SECONDS_A_SYMBOL * focus.length / GLIDE_SECONDS)
    if not focus.walk:
        picture.count_through("count", lambda ids: focus.numbers.tallies(Slot(*ids)))


def _alarms(focus: Focus) -> dict[int, str]:
    """What to say at each state that is at fault."""
    expectation = focus.numbers.state.expectation
    if focus.dead_end is None:
        faults = unbalanced(focus.numbers.params) if expectation.fault else []
        return {row: f"sum {total:.3g}" for name, row, total in faults if name != "initial"}
    if focus.plan.hmm and focus.dead_end == 1:
        stuck = focus.numbers.params["initial"] > 0
    else:
        stuck = expectation.sums["stuck in"]
    text = "no stop" if focus.dead_end > focus.length else f"no {focus.written(focus.dead_end)}"
    return dict.fromkeys(np.flatnonzero(stuck).tolist(), text)


def _draw_alarm(picture: Picture, diagram: StateDiagram, i: int, text: str) -> None:
    u, (x, y), centre = picture.unit, free_spot(diagram.layout, i), diagram.layout.centres[i]
    text = shortened(text, picture.font(bold=True), 8 * u)
    width = picture.measure(text, bold=True) + 0.8 * u
    tag = Rect(
        x - width / 2 + 0.3 * width * (x - centre[0]) / diagram.layout.radius, y - 0.72 * u, width, 1.45 * u
    )
    picture.box(tag, Style(picture.theme.alert), 0.5 * u)
    picture.text(*tag.centre, text, picture.theme.paper, bold=True, align=0.5)
