"""The forward-backward trellis with the counts that it gives, and Viterbi's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.topics.automaton.blueprint import drawn
from core.topics.automaton.explain.numbers import AutomatonNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.tape import (
    draw_column_pager,
    draw_entry_pager,
    draw_string_picker,
    scroll_with_wheel,
)
from gui.views.trellis import Cell, Lattice, Step, TrellisView

BAR, COUNTS = 1.9, 5.4
MOST_STEPS = 40  # into one column; of more, only the likeliest are drawn
MOST_LABELLED = 9  # steps into one column, with their probabilities


def draw_forward_backward(picture: Picture, area: Rect, focus: Focus) -> None:
    source, walk, row, u = focus.e or focus.numbers, focus.walk, focus.row, picture.unit
    trellis = source.trellis(row)

    def is_known(t: int) -> tuple[bool, bool, bool]:
        """Alpha, beta, and the posteriors that they give."""
        if not focus.e or not walk:
            return (focus.e is not None,) * 3
        if walk.phase == "column":
            return t <= walk.column, False, False
        if walk.phase == "back":
            return True, max(t, 1) >= walk.column, False
        return True, True, t <= walk.column

    def cell(t: int, j: int) -> Cell | None:
        if not t and j:
            return None
        alpha, beta, posteriors = is_known(t)
        numbers = [source.alpha(row, t, j) if alpha else None, source.beta(row, t, j) if beta else None]
        return Cell(numbers, float(trellis.gamma(t)[j]) if posteriors else 0)

    def steps(t: int) -> list[Step]:
        if not t:
            return []
        xi, possible = trellis.xi(t), np.argwhere(np.isfinite(trellis.step(t)))
        if len(possible) > MOST_STEPS:
            pairs = len(focus.plan.states) ** 2
            picture.note_excerpt(Excerpt("transitions into a column", MOST_STEPS, pairs, picked=True))
        likeliest = possible[np.argsort(-xi[tuple(possible.T)], kind="stable")[:MOST_STEPS]]
        if walk and walk.phase != "count":  # The steps that this column's sums go over.
            ends = trellis.alpha(t - 1)[:, None] if walk.phase == "column" else trellis.beta(t)[None]
            current = walk.column + 1 if walk.phase == "back" else walk.column
            summed = np.isfinite(ends + trellis.step(t)) & (t == current)
            return [Step(i, j, 0.4 if summed[i, j] else 0) for i, j in likeliest.tolist()]
        return [Step(i, j, float(xi[i, j]) if is_known(t)[2] else 0) for i, j in likeliest.tolist()]

    lattice = Lattice(
        focus.plan.states,
        "αβ",
        lambda t: focus.written(t) if t else "start",
        cell,
        steps,
        walk and walk.column,
    )
    has_counts = focus.e is not None and (not walk or walk.counted > 0)
    below = COUNTS * u if has_counts and area.height > 17 * u else 0
    shown = _draw(
        picture,
        area.cut(bottom=below),
        focus,
        source,
        lattice,
        source.evidence(row) if is_known(focus.length)[0] else None,
    )
    if below:
        _draw_counts(picture, area.cut(top=area.height - below), focus, shown)
    elif has_counts:
        picture.note_excerpt(Excerpt("entries", 0, focus.numbers.slot_count))


def draw_viterbi(picture: Picture, area: Rect, focus: Focus) -> None:
    numbers, row = focus.numbers, focus.row
    trellis, walk = numbers.trellis(row), focus.walk
    filled, traced = focus.length, 0  # The columns up to the one are known, and the path from the other on.
    if walk and walk.phase == "column":
        filled, traced = walk.column, focus.length + 1
    elif walk and walk.column > 1:
        traced = walk.column

    def cell(t: int, j: int) -> Cell | None:
        best = t >= traced and trellis.best(t) == j
        return None if not t and j else Cell([numbers.delta(row, t, j) if t <= filled else None], best, best)

    def steps(t: int) -> list[Step]:
        """Only the best way into each state is kept."""
        ways = trellis.delta(t - 1)[:, None] + trellis.step(t) if 0 < t <= filled else np.empty((1, 0))
        best = [(int(column.argmax()), j) for j, column in enumerate(ways.T) if np.isfinite(column).any()]
        return [Step(i, j, 0.25, t > traced and j == trellis.best(t)) for i, j in best]

    lattice = Lattice(
        focus.plan.states,
        "δ",
        lambda t: focus.written(t) if t else "start",
        cell,
        steps,
        walk.column if walk else None,
    )
    _draw(picture, area, focus, numbers, lattice, numbers.viterbi(row) if filled == focus.length else None)


def _most_steps(focus: Focus, lattice: Lattice) -> int:
    """Into one column. Viterbi keeps one for each state."""
    params = focus.numbers.params
    arcs = params[drawn("transitions")][:, None] if focus.plan.hmm else params[drawn("arcs")]
    return len(lattice.states) if len(lattice.letters) == 1 else int(arcs.sum(axis=(0, 2)).max())


def _with_factors(
    source: AutomatonNumbers, row: int, steps: Callable[[int], Sequence[Step]], t: int
) -> list[Step]:
    return [step._replace(factors=source.step_factors(row, t, step.source, step.target)) for step in steps(t)]


def _draw(
    picture: Picture,
    area: Rect,
    focus: Focus,
    source: AutomatonNumbers,
    lattice: Lattice,
    result: Quantity | None,
) -> range:
    u, y, first, k = picture.unit, area.y + 0.85 * picture.unit, focus.plan.first_column, len(lattice.states)
    widest, body, widest_step = "0.0888", area.cut(top=BAR * u), ""
    if _most_steps(focus, lattice) <= MOST_LABELLED:
        lattice = replace(lattice, steps=partial(_with_factors, source, focus.row, lattice.steps))
        widest_step = "0.88 × 0.0888" if focus.plan.gaussian else "0.88 × 0.88" if focus.plan.hmm else "0.88"
    for _ in range(4):  # Wider numbers mean fewer columns, which may not be the same ones.
        view = TrellisView(picture, body, lattice, widest, widest_step, focus.length + 1 - first)
        shown = focus.columns(view.columns_that_fit, first)
        rows = focus.selection.state.page(view.rows_that_fit, k)
        tables = (source.delta,) if len(lattice.letters) == 1 else (source.alpha, source.beta)
        texts = [printed(table(focus.row, t, j)) for table in tables for t in shown for j in rows.shown]
        needed = max(texts, key=picture.measure)
        if picture.measure(needed) <= picture.measure(widest):
            break
        widest = needed
    scroll_with_wheel(picture, body, focus, shown, first)
    view.draw(shown, rows.shown)
    x = draw_string_picker(picture, area.x, y, focus)
    if not rows.is_whole:
        x += picture.text(x + 0.5 * u, y, picture.aside("States"), picture.theme.muted) + 0.8 * u
        x = rows.draw(picture, x, y, "states", upright=True)
    if result:
        picture.equation(x + 0.6 * u, y, result)
    draw_column_pager(picture, area.right, y, focus, shown, first, label_from=area.x)
    return shown


def _draw_counts(picture: Picture, area: Rect, focus: Focus, shown: range) -> None:
    source, theme, u = focus.e or focus.numbers, picture.theme, picture.unit
    trellis, first = source.trellis(focus.row), max(0, shown.start - 1)
    slots = focus.slots_along(
        first, [tuple(int(trellis.gamma(t).argmax()) for t in range(first, shown.stop))]
    )
    label = "Count so far" if focus.walk else "Count"
    left = area.x + picture.measure("New probability") + 0.3 * u
    markups = [slot.markup(focus.plan) for slot in slots]
    widths = [picture.formula(markup).width for markup in markups]
    cell = max(picture.measure(focus.widest_count, bold=True), 3 * u, *widths) + u
    page = focus.selection.slot.page(max(1, int((area.right - left) / cell)), len(slots))
    cell = min(1.4 * cell, (area.right - left) / (len(page.shown) or 1))
    heading, counts, chances = (area.y + line * u for line in (1.5, 3.15, 4.65))
    picture.rule(area.x, area.y + 0.15 * u, area.width, 1)
    x = draw_entry_pager(picture, area.x, heading, focus, page)
    if len(page.shown) < focus.numbers.slot_count:
        picture.text(
            x, heading, picture.aside(f"{len(page.shown)} of {focus.numbers.slot_count:,}"), theme.muted
        )
    is_m_step = focus.numbers.position.is_m_step
    picture.text(area.x, counts, label, theme.muted)
    picture.text(area.x, chances, "New probability" if is_m_step else "Probability", theme.muted)
    for n, index in enumerate(page.shown):
        slot, x = slots[index], left + (n + 1) * cell
        picture.math(x, heading, markups[index], picture.tint(slot.state), align=1)
        if count := source.count_by_trellis(*slot) if focus.e and not focus.walk else focus.count(slot):
            picture.number(x, counts, count, bold=not is_m_step, align=1)
        picture.number(x, chances, focus.numbers.chance(*slot), bold=is_m_step, align=1)
