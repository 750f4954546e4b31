"""The data along a long string: a row of ticks for each symbol, or numbers as a series beside their bells."""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.topics.automaton.explain.gaussian import GaussianNumbers
from gui.picture.controls import handle
from gui.picture.fonts import shortened
from gui.picture.marks import Path, Style
from gui.picture.picture import Cursor, Drag, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.automaton.bells import bell, density_scale, draw_bell, span_of
from gui.topics.automaton.edits import Edits
from gui.topics.automaton.focus import Focus
from gui.views.axes import Axes, ticks

ROW, ROOMY_ROW, MOST_ROWS = 1.1, 1.35, 8
MOST_HANDLES = 8


class Lane(NamedTuple):
    """A strip of the stage, across which some columns of a string are spread."""

    rect: Rect
    columns: range

    @property
    def pitch(self) -> float:
        return self.rect.width / len(self.columns)

    @property
    def centres(self) -> Array:
        return self.rect.x + (np.arange(len(self.columns)) + 0.5) * self.pitch

    def centre(self, t: int) -> float:
        return self.rect.x + (t - self.columns.start + 0.5) * self.pitch

    def column_at(self, x: float) -> int:
        return self.columns[min(len(self.columns) - 1, max(0, int((x - self.rect.x) / self.pitch)))]

    def band(self, is_on: Array, middle: float, half: float, style: Style) -> Path:
        """It is thick in some columns and has no height in the others, so that it glides."""
        lefts, halves = self.centres - self.pitch / 2, half * is_on
        corners = np.column_stack([lefts, middle - halves, lefts + self.pitch, middle + halves])
        return Path(corners.tobytes(), style, _runs)


def _runs(corners: Array) -> Array:
    """A rectangle for each run of equal columns. One outline around them all is ten times slower to paint."""
    left, top, right, bottom = corners.reshape(-1, 4).T
    firsts = np.flatnonzero(np.diff(top, prepend=np.inf))
    lasts = np.append(firsts[1:], len(top)) - 1
    left, top, right, bottom = left[firsts], top[firsts], right[lasts], bottom[firsts]
    rectangles: Array = np.column_stack([left, top, right, top, right, bottom, left, bottom])[top < bottom]
    return rectangles.reshape(-1, 4, 2)


def _segments(ends: Array) -> Array:
    return ends.reshape(-1, 2, 2)


def symbol_rows(focus: Focus, height: float) -> int:
    """One for each symbol, if they are few and this height, in units, holds them."""
    return len(focus.plan.alphabet) if len(focus.plan.alphabet) <= min(MOST_ROWS, height / ROW) else 1


def draw_symbols(picture: Picture, lane: Lane, focus: Focus, rows: int, margin: float) -> None:
    """They are spelled out where they fit. `margin` is the room for names, to the left."""
    theme, u, rect, alphabet = picture.theme, picture.unit, lane.rect, focus.plan.alphabet
    symbols = focus.symbols[lane.columns.start - 1 : lane.columns.stop - 1]
    ys = rect.bottom - (np.arange(rows) + 0.5) * rect.height / rows
    names = [shortened(name, picture.font(), margin - 0.5 * u) for name in alphabet] if rows > 1 else ["Seen"]
    for name, y in zip(names, ys.tolist(), strict=True):
        picture.text(rect.x - 0.5 * u, y, name, theme.muted, align=1)
        picture.rule(rect.x, y, rect.width, 1, theme.card)
    places = np.column_stack([lane.centres, ys[symbols % rows]])
    if max(picture.measure(alphabet[w], bold=True) for w in set(symbols.tolist())) + 0.15 * u <= lane.pitch:
        for (x, y), w in zip(places.tolist(), symbols.tolist(), strict=True):
            picture.text(x, y, alphabet[w], bold=True, align=0.5)
    elif rows > 1:
        ends = places[:, None] + np.array([(0, -0.3), (0, 0.3)]) * rect.height / rows
        width = min(0.3 * u, max(1, 0.7 * lane.pitch))
        picture.line(ends.reshape(-1, 2), Style(stroke=theme.ink, width=width), outline=_segments)
    else:
        picture.text(*rect.centre, picture.aside("Zoom in to read the symbols"), theme.muted, align=0.5)


def draw_series(
    picture: Picture,
    lane: Lane,
    side: Rect,
    numbers: GaussianNumbers,
    values: Array,
    path: Array,
    edits: Edits,
) -> None:
    """Each state's band is its mean, give or take a standard deviation, where the Viterbi path is in it."""
    theme, u, rect, span = picture.theme, picture.unit, lane.rect, span_of(numbers.model)
    axes, bells = Axes(rect, (0, 1), span), Axes(side, (0, density_scale(numbers)), span)
    for value, label in ticks(span, rect.height / (2.2 * u)).items():
        picture.rule(rect.x, y := axes.at(0, value)[1], rect.width, 1, theme.card)
        if rect.y + 0.5 * u <= y <= rect.bottom - 0.5 * u and picture.measure(label) <= rect.x - 0.5 * u:
            picture.text(rect.x - 0.5 * u, y, label, theme.muted, align=1)
    means = [
        axes.at(0, mean)[1]
        for mean in numbers.params["means"].clip(2 * span[0] - span[1], 2 * span[1] - span[0])
    ]
    halves = np.minimum(np.sqrt(numbers.params["variances"]) * -axes.scale[1], 2 * rect.height)
    for j, (y, half) in enumerate(zip(means, halves.tolist(), strict=True)):
        with picture.clipped(rect._replace(width=side.right - rect.x)):
            picture.add(lane.band(path == j, y, half, Style(translucent(picture.fill(j), 0.25))), ("band", j))
            picture.line([(rect.x, y), (side.x, y)], Style(0, picture.fill(j), 0.08 * u, True), ("mean", j))
        draw_bell(picture, side, bells.to_screen(np.column_stack(bell(numbers, j)[::-1])), j, j)
    picture.rule(side.x, side.y, 1, side.height, theme.muted)
    points = np.column_stack([lane.centres, axes.to_screen(np.column_stack([0 * values, values]))[:, 1]])
    has_dots = lane.pitch >= 0.3 * u
    picture.line(points, Style(stroke=theme.muted if has_dots else theme.ink, width=max(1, 0.05 * u)))
    for x, y in points.tolist() if has_dots else ():
        picture.disc(x, y, min(0.24 * u, 0.36 * lane.pitch), Style(theme.ink))
    for j, y in enumerate(means if len(means) <= MOST_HANDLES else ()):
        y, name = min(max(y, side.y), side.bottom), numbers.plan.states[j]
        handle(picture, side.x, y, 0.36 * u, picture.fill(j), ("mean", j))
        move = partial(_move_mean, edits, name, axes, numbers.model.decimals)
        grip = Rect.around(side.x, y, 0.7 * u)
        picture.target(
            Target(
                grip, f"Drag the mean of {numbers.name(j)}", drag=move, cursor=Cursor.UP_AND_DOWN, tip=True
            )
        )


def _move_mean(edits: Edits, state: str, axes: Axes, decimals: int, drag: Drag) -> None:
    mean = float(np.clip(axes.to_data(drag.now)[1], *axes.ys))
    edits.set_entry(("means", state), round(mean, decimals), drag.gesture)
