"""ln L = bound + KL, as a column for each half-step so far."""

from collections.abc import Mapping
from math import isfinite
from typing import NamedTuple

from core.em.bound import split_at
from core.em.position import Position
from core.em.progress import climbing_span
from core.em.run import Run
from core.explain.bound import BoundNumbers
from core.explain.formula import Quantity
from core.explain.notation import printed
from gui.picture.controls import icon_button
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.pausing import may_pause
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.picture.theme import BLACK, WHITE, Colour, Theme, mix
from gui.views.axes import Axes, cut_mark

GAP_COLOUR = 0xFFF2C14E
LEDGER = 15.5  # its width, in units
KEY_WIDTH, KEY_HEIGHT = 11.5, 5.5
FEWEST_SLOTS, MOST_SLOTS = 4, 10


def bound_colour(theme: Theme) -> Colour:
    return 0xFF39405A if theme.paper == WHITE else 0xFFB4C0EC


class Column(NamedTuple):
    """One half-step. It has no bound at the start, or after an edit of the rows."""

    stop: int
    log_likelihood: float
    bound: float | None


def draw_gap(picture: Picture, area: Rect, numbers: BoundNumbers) -> None:
    """For a whole stage: the columns, and beside them every term of the sum."""
    u = picture.unit
    if area.width < 2.4 * LEDGER * u or area.height < 13 * u:
        draw_gap_plot(picture, area, numbers)
    elif _has_likelihood(picture, area, numbers):
        _draw_ledger(picture, area.cut(left=area.width - LEDGER * u), numbers)
        draw_columns(picture, area.cut(top=0.3 * u, right=(LEDGER + 2) * u), numbers)


@named_part("gap")
def draw_gap_plot(
    picture: Picture, area: Rect, numbers: BoundNumbers, buttons: Mapping[str, tuple[str, Action]] = {}
) -> None:
    """For the side of a stage: the columns under their numbers. `buttons` are by icon, with their names."""
    u = picture.unit
    for n, (icon, (name, action)) in enumerate(buttons.items()):
        icon_button(picture, area.right - 0.7 * u, area.y + (0.75 + 1.7 * n) * u, icon, name, action)
    if _has_likelihood(picture, area, numbers):
        draw_key(picture, area, numbers)
        if area.height > (KEY_HEIGHT + 4.4) * u:
            draw_columns(picture, area.cut(top=KEY_HEIGHT * u), numbers)


def draw_key(
    picture: Picture, area: Rect, numbers: BoundNumbers, instead: tuple[Quantity, Quantity] | None = None
) -> None:
    """ln L, KL and the bound, with their colours. `instead` are the last two for another q."""
    theme, u = picture.theme, picture.unit
    parts = _parts(theme, numbers, instead)
    widest = max((picture.measure(printed(number), bold=True) for *_, number in parts if number), default=0)
    right = area.x + max(
        min(KEY_WIDTH * u, area.width - 0.2 * u), picture.measure("bound") + 1.9 * u + widest
    )
    for row, (name, colour, number) in enumerate(parts):
        y = area.y + (0.75 + 1.6 * row) * u
        _draw_swatch(picture, area.x, y, colour)
        picture.text(area.x + 1.3 * u, y, name, theme.muted)
        if number:
            picture.number(right, y, number, bold=not row, align=1)


def _has_likelihood(picture: Picture, area: Rect, numbers: BoundNumbers) -> bool:
    if numbers.split_likelihood() is None:
        picture.text(area.x, area.y + 0.75 * picture.unit, "No likelihood yet", picture.theme.muted)
        return False
    return True


def _parts(
    theme: Theme, numbers: BoundNumbers, instead: tuple[Quantity, Quantity] | None = None
) -> list[tuple[str, Colour, Quantity | None]]:
    """From the top of a column down."""
    gap, bound = instead or ((numbers.kl_gap(), numbers.lower_bound()) if numbers.split else (None, None))
    likelihood = numbers.fine_objective() if instead else numbers.split_likelihood()
    return [("ln L", 0, likelihood), ("KL", GAP_COLOUR, gap), ("bound", bound_colour(theme), bound)]


def _draw_swatch(picture: Picture, x: float, y: float, colour: Colour) -> None:
    u = picture.unit
    height = 0.9 * u if colour else 0.18 * u
    picture.rule(x, y - height / 2, 0.9 * u, height, colour or picture.theme.ink)


@named_part("ledger")
def _draw_ledger(picture: Picture, area: Rect, numbers: BoundNumbers) -> None:
    theme, u, split = picture.theme, picture.unit, numbers.split
    pitch = min(2.6 * u, (area.height - 2.4 * u) / 5)
    for row, (name, colour, number) in enumerate(_parts(theme, numbers)):
        y = area.y + (row + 0.5) * pitch
        _draw_swatch(picture, area.x, y, colour)
        picture.text(area.x + 1.5 * u, y, name, size=1.2, bold=not row)
        if number:
            picture.number(area.right - 0.3 * u, y, number, size=1.2, bold=not row, align=1)
    terms = {"Q": numbers.expected_log_joint, "+ entropy": numbers.posterior_entropy}
    for row, (name, term) in enumerate(terms.items() if split else ()):
        y = area.y + (3.35 + 0.75 * row) * pitch
        picture.text(area.x + 1.5 * u, y, name if row else f"= {name}", theme.muted)
        picture.number(area.right - 0.3 * u, y, term(), align=1)


def _column(run: Run, stop: int) -> Column:
    position = Position(stop)
    log_likelihood = run.state(position).expectation.objective
    if position.is_e_step:  # It touches, so Q need not be worked out.
        return Column(stop, log_likelihood, log_likelihood)
    if not run.is_small:
        may_pause()
    split = split_at(run, position)
    return Column(stop, log_likelihood, split.bound if split else None)


def draw_columns(picture: Picture, area: Rect, numbers: BoundNumbers) -> None:
    """The axes move only at an E-step, so that what an M-step gains is seen against a still ground."""
    u, run, position = picture.unit, numbers.run, numbers.position
    if picture.before and any(part and picture.hides(part) for *_, part in _parts(picture.theme, numbers)):
        position = picture.before.position
    slots = 2 * round(min(MOST_SLOTS, max(FEWEST_SLOTS, area.width / (6.5 * u))) / 2)
    axes = Axes.within(picture, area, (0, slots), climbing_span(run, position), picture.measure("−00.00"))
    axes.draw_levels(picture)
    first = max(1, 2 * position.iteration - slots + 1)
    stops = range(first, position.stop + 1) if position.stop else [0]
    crowded = picture.measure(run.label(2 * position.iteration), bold=True) + 0.3 * u > axes.scale[0]
    with picture.telling():
        if position.is_m_step:
            _draw_old_level(picture, axes, position.stop - first, _column(run, position.stop - 1))
        for stop in stops:
            slot, is_present = max(0, stop - first), stop == position.stop
            draw_column(picture, axes, slot, _column(run, stop), is_present)
            if not crowded or (position.stop - stop) % 2 == 0:
                draw_label(picture, axes, slot, run.label(stop), is_present)


def _draw_old_level(picture: Picture, axes: Axes, slot: int, old: Column) -> None:
    """Where the bound touched ln L, carried on behind the M-step's column to measure its rise from."""
    if axes.ys[0] < old.log_likelihood < axes.ys[1]:
        ends = [axes.at(x, old.log_likelihood) for x in (slot - 0.5, axes.xs[1])]
        picture.line(
            ends, Style(stroke=picture.theme.ink, width=0.07 * picture.unit, dashed=True), "old level"
        )


def draw_label(picture: Picture, axes: Axes, slot: int, label: str, is_present: bool) -> None:
    x, y = axes.at(slot + 0.5, 0)[0], axes.rect.bottom + 0.95 * picture.unit
    colour = picture.theme.ink if is_present else picture.theme.muted
    picture.text(x, y, label, colour, bold=is_present, align=0.5, key=("half-step", label))


def draw_column(picture: Picture, axes: Axes, slot: int, column: Column, is_present: bool) -> None:
    """The present one keeps its keys, so it glides on from the last: its gap closes, or it rises."""
    if not isfinite(column.log_likelihood):
        return
    theme, u, frame = picture.theme, picture.unit, axes.rect
    width, middle = min(0.66 * axes.scale[0], 4.6 * u), axes.at(slot + 0.5, 0)[0]
    levels = column.log_likelihood, axes.ys[0] if column.bound is None else column.bound
    top, waist = (axes.at(0, min(max(level, axes.ys[0]), axes.ys[1]))[1] for level in levels)
    gap = Rect(middle - width / 2, top, width, waist - top)
    bound = gap._replace(y=waist, height=frame.bottom - waist)
    key, fading = ("present", 0) if is_present else (column.stop, 0.55)
    gap_colour = theme.card if column.bound is None else mix(GAP_COLOUR, theme.paper, fading)
    picture.box(bound, Style(mix(bound_colour(theme), theme.paper, fading)), key=("bound", key))
    picture.box(gap, Style(gap_colour), key=("gap", key))
    if not axes.ys[0] <= column.log_likelihood <= axes.ys[1]:
        cut_mark(picture, middle, top, upward=column.log_likelihood > axes.ys[1])
        return
    cap = Rect(gap.x - 0.12 * width, top - 0.16 * u, 1.24 * width, 0.16 * u)
    picture.box(cap, Style(theme.ink), key=("likelihood", key))
    if column.bound is not None and column.bound < axes.ys[0]:
        cut_mark(picture, middle, frame.bottom)
    if not is_present:
        return
    if top - frame.y > 1.4 * u:
        picture.text(middle, top - 0.85 * u, "ln L", bold=True, align=0.5, key="cap")
    for name, part, colour in (("KL", gap, BLACK), ("bound", bound, theme.paper)):
        if column.bound is not None and part.height > 1.2 * u and picture.measure(name) + 0.2 * u < width:
            y = part.y + min(part.height / 2, 1.1 * u)
            picture.text(middle, y, name, colour, align=0.5, key=("part", name))
