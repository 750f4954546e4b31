"""One state of an HMM beside its posterior: what it writes and where it goes, as bars."""

from collections.abc import Sequence

from core.topics.automaton.explain.slots import EMISSIONS, TRANSITIONS, Slot
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.automaton.editor import Equip
from gui.topics.automaton.focus import Focus

WIDTH, LONGEST_NAME, ROW = 9.5, 3.4, 1.35  # in units


def draw_die(picture: Picture, area: Rect, rows: Rect, focus: Focus, state: int, equip: Equip) -> None:
    """Each emission is level with its symbol's row in `rows`. The transitions follow, if they all fit."""
    u, plan = picture.unit, focus.plan
    emissions = [Slot(EMISSIONS, state, w) for w in reversed(range(len(plan.alphabet)))]
    _draw_bars(picture, area._replace(height=rows.height), focus, emissions, plan.alphabet[::-1], equip)
    area = area.cut(top=rows.height)
    name = shortened(plan.states[state], picture.font(), 2.8 * u)
    picture.text(area.right, area.y + 0.9 * u, f"What {name} writes", picture.theme.muted, align=1)
    moves = area.cut(top=3.2 * u)._replace(height=ROW * u * len(plan.states))
    if moves.bottom + 1.6 * u <= area.bottom:
        transitions = [Slot(TRANSITIONS, state, target=j) for j in range(len(plan.states))]
        _draw_bars(picture, moves, focus, transitions, plan.states, equip)
        picture.text(area.right, moves.bottom + 0.8 * u, f"Where {name} goes", picture.theme.muted, align=1)
    else:
        picture.note_excerpt(Excerpt("probabilities", len(emissions), len(emissions) + len(plan.states)))


def _draw_bars(
    picture: Picture, area: Rect, focus: Focus, slots: list[Slot], names: Sequence[str], equip: Equip
) -> None:
    u, pitch = picture.unit, area.height / len(slots)
    room = min(LONGEST_NAME * u, max(map(picture.measure, [*focus.plan.alphabet, *focus.plan.states])))
    track = area.cut(left=room + u, right=picture.measure("0.00") + 0.7 * u)
    for n, (slot, name) in enumerate(zip(slots, names, strict=True)):
        y, chance = area.y + (n + 0.5) * pitch, focus.numbers.chance(*slot)
        name = shortened(name, picture.font(), room)
        picture.text(track.x - 0.4 * u, y, name, picture.theme.muted, align=1)
        whole = track._replace(y=y - 0.36 * u, height=0.72 * u)
        picture.box(whole, Style(picture.theme.card))
        bar = whole._replace(width=min(1, chance.value) * whole.width)
        picture.box(bar, Style(picture.fill(slot.state)), key=("die", slot.kind, n))
        equip(slot, picture.number(area.right - 0.2 * u, y, chance, align=1))
