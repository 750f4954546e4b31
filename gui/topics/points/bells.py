"""One column: bells over a histogram, with the responsibilities beneath."""

from collections.abc import Hashable
from functools import lru_cache, partial
from math import ceil, sqrt

import numpy as np

from core.base.rows import Array, Rows
from core.em.parameters import Params
from core.explain.notation import printed
from core.topics.points.explain.base import PointsNumbers
from gui.picture.controls import handle
from gui.picture.figure import named_part
from gui.picture.fonts import shortened
from gui.picture.marks import FAR, Outline, Style, Text
from gui.picture.picture import Cursor, Picture
from gui.picture.rect import Rect
from gui.picture.theme import mix, translucent
from gui.session.session import Session
from gui.topics.points.camera import Camera
from gui.topics.points.gestures import Gestures
from gui.topics.points.selection import Selection
from gui.topics.points.shapes import comparable_ghosts, handle_target
from gui.topics.points.strip import Strip
from gui.topics.points.viewport import BoardAxes
from gui.views.axes import Axes, Span, ticks
from gui.views.ghost import ghost_line, ghost_name

STANDARD = np.linspace(-4, 4, 65)  # where a bell is sampled, in deviations
AT_ONE_DEVIATION = np.exp(-0.5)  # a bell's height, as a part of its peak
HEADROOM = 2  # times the tallest bar: a higher bell is cut off
LEGEND_LINE = 1.8
ARROW = np.array([(0, 0), (0.4, 0.7), (-0.4, 0.7)])


class Bells:
    """Draws points of one column, and lets a mean or a width be dragged."""

    def __init__(self, session: Session, selection: Selection, camera: Camera) -> None:
        self.session, self.selection, self.camera = session, selection, camera
        self._histogram = lru_cache(2)(_histogram)

    @named_part("board")
    def draw(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        theme, u, (plane, viewport, foreseen) = picture.theme, picture.unit, self.camera.aim
        xs = viewport.spans(area, one_scale=False)[0]
        edges, heights = self._histogram(numbers.rows, xs, len(numbers.run.rows))
        tallest = heights.max() or 1 / (xs[1] - xs[0])
        peak = max(map(_summit, foreseen)) if "weights" in numbers.params else 0
        ys = 0, 1.14 * max(tallest, min(peak, HEADROOM * tallest))
        whole = Axes.within(picture, area, xs, ys, 1.7 * u).rect
        low = round(max(3.6 * u, 0.27 * whole.height))
        axes = BoardAxes(whole.cut(bottom=low + round(0.9 * u)), xs, ys, plane)
        strip = Strip(BoardAxes(whole.cut(top=whole.height - low), xs, (0, 1), plane), numbers, u)
        both = BoardAxes(whole, xs, ys, plane)
        gestures = Gestures(
            self.session, self.selection, viewport, both, strip, numbers, u, picture.clicks_edit
        )
        picture.target(gestures.target())
        _draw_density_axis(picture, axes)
        with picture.clipped(axes.rect):
            _draw_histogram(picture, axes, edges, heights)
            if len(numbers.rows):
                _draw_others(picture, axes, numbers)
                _draw_components(picture, axes, numbers)
        name = numbers.rows.names[0] + (", standardised" if numbers.scene.standardise else "")
        strip.draw(
            picture, shortened(name, picture.font(), whole.width / 2), self.selection.subject(numbers)[0]
        )
        for j in range(numbers.k if len(numbers.rows) else 0):
            self._draw_handles(picture, axes, numbers, j, gestures)
        corners = numbers.model.corners
        if viewport.moved or ((corners < xs[0]) | (corners > xs[1])).any():
            self.camera.draw_fit_button(picture, whole)
        picture.rule(whole.x, axes.rect.bottom, whole.width, 1, theme.muted)

    def _draw_handles(
        self, picture: Picture, axes: BoardAxes, numbers: PointsNumbers, j: int, gestures: Gestures
    ) -> None:
        """Draws a numbered handle on the peak, and one on each flank, a deviation away."""
        theme, u, rect, colour = picture.theme, picture.unit, axes.rect, picture.tint(j)
        x, y, noun = axes.at(numbers.params["means"][j, 0], 0)[0], rect.y + 1.6 * u, numbers.noun
        if "covariances" in numbers.params:
            _, peak, width, base = _bell_values(axes, numbers.params)[1 + 2 * j : 3 + 2 * j].ravel().tolist()
            flank, y = base + (peak - base) * AT_ONE_DEVIATION, max(peak, y)
            for side in (-1, 1):
                place = x + side * max(width, 0.5 * u), max(flank, y + 1.3 * u if flank < y else y)
                if rect.contains(*place):
                    picture.disc(*place, 0.27 * u, Style(colour, theme.paper, 0.07 * u), ("width", j, side))
                    name = f"Width of {noun} {numbers.name(j)}, {'left' if side < 0 else 'right'}"
                    widen, choose = partial(gestures.set_width, j), partial(self.selection.choose, j)
                    picture.target(
                        handle_target(Rect.around(*place, 0.6 * u), name, choose, widen, Cursor.ACROSS)
                    )
        if rect.contains(x, y):
            handle(picture, x, y, 0.68 * u, colour, ("handle", j))
            _label_handle(picture, x, y, j, numbers.notation.label(j, 1))
            move, choose = partial(gestures.move_grip, "means", (j,)), partial(self.selection.choose, j)
            name = f"{noun.title()} {numbers.name(j)}"
            picture.target(handle_target(Rect.around(x, y, 0.75 * u), name, choose, move, Cursor.ACROSS))


def _label_handle(picture: Picture, x: float, y: float, j: int, label: str) -> None:
    """Labels the handle, unless that would overprint another's label."""
    u, others = picture.unit, (picture.marks.get((Text, ("handle", n))) for n in range(j))
    if not any(other and other.mark.bounds.meets(Rect.around(x, y, 0.7 * u)) for other in others):
        picture.text(x, y, label, picture.tint(j), bold=True, align=0.5, key=("handle", j))


@named_part("parameters")
def draw_legend(picture: Picture, area: Rect, numbers: PointsNumbers) -> float:
    """Every component's numbers, over the bells, if two lines hold them. Gives the height used, or 0."""
    u, count = picture.unit, 3 if "weights" in numbers.params else 2
    size = len(printed(numbers.mean(0, 0)).lstrip("−"))
    slot = (3.4 + 0.58 * max(4, size, numbers.decimals(0) + 2)) * u
    across = min(numbers.k, int(area.width / (count * slot + 0.6 * u)))
    if not len(numbers.rows) or numbers.k > 2 * across:
        return 0
    for j in range(numbers.k):
        line, place = divmod(j, across)
        x = area.x + (place + 0.5) * area.width / across - count * slot / 2 + 0.4 * u
        for quantity in numbers.summary(j):
            picture.equation(x, area.y + (line + 0.45) * LEGEND_LINE * u, quantity, 1)
            x += max(slot, picture.equation_width(quantity, 1) + 0.45 * u)
    return ceil(numbers.k / across) * LEGEND_LINE * u


def draw_small_bells(picture: Picture, frame: BoardAxes, numbers: PointsNumbers) -> None:
    edges, heights = _histogram(numbers.rows, frame.xs, len(numbers.rows))
    axes = Axes(frame.rect, frame.xs, (0, 1.4 * heights.max() or 1))
    with picture.clipped(axes.rect):
        _draw_histogram(picture, axes, edges, heights)
        _draw_components(picture, axes, numbers)


def _histogram(rows: Rows, xs: Span, opened: int) -> tuple[Array, Array]:
    """Edges at round values, and densities. The bins do not change as points are added."""
    first, second, *_ = marks = list(ticks(xs, min(90, max(16, 3 * sqrt(opened)))))
    step, count = second - first, len(marks) + 1
    counts, edges = np.histogram(rows.values[:, 0], count, (first - step, first + (count - 1) * step))
    return edges, counts / (max(1, len(rows)) * step)


@named_part("histogram")
def _draw_histogram(picture: Picture, axes: Axes, edges: Array, heights: Array) -> None:
    style = Style(mix(picture.theme.rule, picture.theme.paper, 0.3))
    for n in np.flatnonzero(heights):
        (left, top), (right, bottom) = axes.at(edges[n], heights[n]), axes.at(edges[n + 1], 0)
        picture.box(Rect(left + 1, top, max(1, right - left - 1.5), bottom - top).rounded(), style)


def _draw_density_axis(picture: Picture, axes: Axes) -> None:
    u, rect = picture.unit, axes.rect
    picture.rule(rect.x - 1, rect.y, 1, rect.height)
    for value, label in ticks(axes.ys, rect.height / (3 * u)).items():
        y = max(axes.at(0, value)[1], rect.y + 0.4 * u)
        if value and picture.measure(label) <= rect.x - 0.4 * u:
            picture.text(rect.x - 0.4 * u, y, label, picture.theme.muted, align=1)


def _peaks(params: Params) -> Array:
    peaks: Array = params["weights"] / np.sqrt(2 * np.pi * params["covariances"][:, 0, 0])
    return peaks


def _summit(params: Params) -> float:
    """The mixture's greatest density, which is always within a deviation of some mean."""
    means, deviations = params["means"], np.sqrt(params["covariances"][:, 0])
    x = (means + deviations * np.linspace(-1, 1, 9)).ravel()
    return float((_peaks(params) @ np.exp(-(((x - means) / deviations) ** 2) / 2)).max())


def _bell_values(axes: Axes, params: Params) -> Array:
    """On the screen: the frame's left and right; then for each bell its peak, and its deviation and base."""
    peaks = axes.to_screen(np.column_stack([params["means"], _peaks(params)])).clip(-1e7, 1e7)
    widths = np.sqrt(params["covariances"][:, 0, 0]) * axes.scale[0]
    feet = np.column_stack([widths.clip(1e-3, 1e7), np.full(len(widths), axes.rect.bottom)])
    return np.vstack([(axes.rect.x, axes.rect.right), np.hstack([peaks, feet]).reshape(-1, 2)])


def _curve(values: Array) -> list[Array]:
    """The sum of the bells that `_bell_values` describes."""
    (left, right), (means, peaks), (widths, bases) = values[0], values[1::2].T, values[2::2].T
    samples = np.append(means[:, None] + widths[:, None] * STANDARD, np.linspace(left, right, 40))
    x = np.unique(samples.clip(left, right))
    heights = (bases - peaks) @ np.exp(-(((x - means[:, None]) / widths[:, None]) ** 2) / 2)
    return [np.column_stack([x, np.maximum(bases[0] - heights, -FAR / 10)])]


def _area(values: Array) -> list[Array]:
    (left, right), base = values[0], values[2, 1]
    return [np.vstack([(left, base), *_curve(values), (right, base)])]


def _each_bell(axes: Axes, params: Params) -> list[Array]:
    values = _bell_values(axes, params)
    return [values[[0, n, n + 1]] for n in range(1, len(values), 2)]


def _upright(axes: Axes, mean: Array) -> Array:
    x = np.clip(axes.at(mean[0], 0)[0], -FAR, FAR)
    return np.array([(x, axes.rect.y), (x, axes.rect.bottom)])


def _outlines(axes: Axes, params: Params) -> list[tuple[Array, Outline | None]]:
    """Bells; or for k-means, a line at each mean."""
    if "covariances" in params:
        return [(bell, _curve) for bell in _each_bell(axes, params)]
    return [(_upright(axes, mean), None) for mean in params["means"]]


def _draw_components(picture: Picture, axes: Axes, numbers: PointsNumbers) -> None:
    u, params, run = picture.unit, numbers.params, numbers.run_name
    if "covariances" in params:
        for j, bell in enumerate(_each_bell(axes, params)):
            picture.line(bell, Style(translucent(picture.fill(j), 0.17)), ("area", j, run), _area)
        mixture = Style(stroke=picture.theme.ink, width=0.08 * u)
        picture.line(_bell_values(axes, params), mixture, ("mixture", run), _curve)
    for j, (values, outline) in enumerate(_outlines(axes, params)):
        picture.line(values, Style(stroke=picture.fill(j), width=0.15 * u), ("bell", j, run), outline)
    if "covariances" in params:
        _mark_cuts(picture, axes, params)


def _mark_cuts(picture: Picture, axes: Axes, params: Params) -> None:
    """An arrow says that a bell goes on above the frame; or if none does, that their sum does."""
    rect, values = axes.rect, _bell_values(axes, params)
    peaks = [(x, y, picture.tint(j)) for j, (x, y) in enumerate(values[1::2].tolist())]
    if all(y >= rect.y for _, y, _ in peaks):
        (curve,) = _curve(values)
        x, y = curve[curve[:, 1].argmin()]
        peaks.append((x, y, picture.theme.ink))
    for j, (x, y, colour) in enumerate(peaks):
        if y < rect.y and rect.x <= x <= rect.right:
            picture.line(ARROW * picture.unit + (x, rect.y), Style(colour), ("cut", j, rect.x, rect.y))


def _draw_others(picture: Picture, axes: Axes, numbers: PointsNumbers) -> None:
    """Dashed: other runs; or where there is none, what the M-step has just left."""
    others: dict[Hashable, Params] = {
        each.run_name: each.params for each in comparable_ghosts(picture, numbers)
    }
    if not others and numbers.position.is_m_step and not picture.before:
        others[None] = numbers.previous.params
    for name, params in others.items():
        for j, (values, outline) in enumerate(_outlines(axes, params)):
            ghost_line(picture, values, (name, "bell", j), picture.fill(j), outline)
            if name:
                x, y = values[1] if outline else values.mean(axis=0)
                ghost_name(picture, axes.rect, x + picture.unit, y, str(name))
