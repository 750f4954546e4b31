"""A machine as the arcs of a diagram, in as much detail as there is room for."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from core.explain.formula import Quantity
from core.topics.automaton.blueprint import drawn
from core.topics.automaton.explain.slots import ARCS, EMISSIONS, FINAL, INITIAL, Slot
from core.topics.automaton.notices import reachable
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.topics.automaton.editor import Equip
from gui.topics.automaton.focus import Focus
from gui.views.captions import Caption, Lettering
from gui.views.state_diagram import Arc, State, StateDiagram

MOST_ARCS = 24  # with captions; more cannot be read, however they lie
MOST_EMISSIONS = 6
MOST_STATES = 12


class Detail(NamedTuple):
    """How much a diagram says about each arc."""

    symbols: bool  # or else arcs are merged, and the symbols left to a heat map
    counts: Literal["apart", "instead", "never"]
    captions: bool = True
    size: float = 1


LARGE = (Detail(True, "apart", size=1.8), Detail(True, "apart", size=1.5))  # where it stands alone
WHOLE = (Detail(True, "apart", size=1.2), Detail(True, "apart"), Detail(True, "instead"))
MERGED = (Detail(False, "apart"), Detail(False, "instead"))
BARE = Detail(False, "never", captions=False)


def is_drawable(focus: Focus, detail: Detail) -> bool:
    """A quick look, to spare the layout what is hopeless."""
    params, hmm = focus.numbers.params, focus.plan.hmm
    mask = params[drawn("transitions" if hmm else "arcs")]
    if detail.symbols and focus.plan.gaussian:  # Bells need an axis that they share.
        return False
    if hmm and detail.symbols and params[drawn("emissions")].sum(axis=1).max() > MOST_EMISSIONS:
        return False
    arcs = mask.sum() if hmm or detail.symbols else mask.any(axis=1).sum()
    return len(mask) <= MOST_STATES and (arcs <= MOST_ARCS or not detail.captions)


def arc_key(slot: Slot, detail: Detail, run: str = "") -> Hashable:
    """Of the arc that shows this entry."""
    return run, slot if detail.symbols and slot.kind != EMISSIONS else slot._replace(symbol=-1)


def diagram_of(
    picture: Picture,
    area: Rect,
    focus: Focus,
    detail: Detail,
    places: Sequence[Point | None] = (),
    equip: Equip | None = None,
    tints: Sequence[int] | None = None,
    counted: bool = True,
) -> StateDiagram:
    """Without `counted` it is only good for its layout, and quicker to make."""
    numbers, plan, run = focus.numbers, focus.plan, focus.numbers.run_name
    tints = tints or range(len(plan.states))

    def tinted(quantity: Quantity, state: int) -> Quantity:
        return replace(quantity, component=tints[state]) if run else quantity

    def caption(slot: Slot) -> Caption:
        name = (
            plan.alphabet[slot.symbol]
            if slot.symbol >= 0
            else {INITIAL: "start", FINAL: "stop"}.get(slot.kind, "")
        )
        count = focus.count(slot) if counted and detail.counts != "never" else None
        chance = tinted(numbers.chance(*slot), slot.state)
        equipped = partial(equip, slot) if equip else None
        return Caption(name, chance, count, numbers.is_fixed(slot), equipped, has_bar=slot.kind == EMISSIONS)

    def arc(slot: Slot) -> Arc:
        ends = {INITIAL: (None, slot.state), FINAL: (slot.state, None)}
        source, target = ends.get(slot.kind, (slot.state, slot.target))
        weight = float(numbers.params[slot.parameter][slot.place])
        return Arc(
            arc_key(slot, detail, run),
            source,
            target,
            [caption(slot)] if detail.captions else [],
            weight,
            tints[slot.state],
        )

    if plan.hmm:
        names = ("initial", "transitions", "final") if detail.captions else ("transitions",)
        arcs = [arc(slot) for slot in numbers.slots(*names)]
        for i in range(len(plan.states)) if detail.symbols else ():
            if table := [caption(slot) for slot in numbers.siblings(Slot(EMISSIONS, i))]:
                arcs.append(Arc((run, Slot(EMISSIONS, i)), i, None, table, tint=tints[i], leader=True))
    else:
        arcs = [Arc((run, "start"), None, 0, [Caption("start")], 0.1)]
        if detail.symbols:
            arcs += [arc(slot) for slot in numbers.slots()]
        else:
            for i, j in np.argwhere(numbers.params[drawn("arcs")].any(axis=1)).tolist():
                merged = tinted(numbers.merged(i, j), i)
                captions = [Caption("", merged)] if detail.captions else []
                arcs.append(Arc((run, Slot(ARCS, i, -1, j)), i, j, captions, merged.value, tints[i]))
    reached = reachable(plan, numbers.params)
    states = [State(name, tints[i], not reached[i]) for i, name in enumerate(plan.states)]
    counts = detail.counts if plan.hmm or detail.symbols else "never"
    return StateDiagram(
        picture, area, states, arcs, Lettering(counts, focus.widest_count, detail.size), places
    )


def clearest(picture: Picture, area: Rect, focus: Focus, details: Sequence[Detail]) -> Detail | None:
    """The first in which nothing collides. Dragging states about does not change the choice."""
    drawable = (detail for detail in details if is_drawable(focus, detail))
    return next(
        (d for d in drawable if diagram_of(picture, area, focus, d, counted=False).layout.clear), None
    )
