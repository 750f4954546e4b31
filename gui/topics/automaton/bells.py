"""What states that write numbers emit: a bell each, with its mean and its variance."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.slots import MEANS, VARIANCES, Slot
from core.topics.automaton.gaussian import GaussianAutomaton
from gui.picture.excerpt import Excerpt
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.automaton.editor import Equip
from gui.views.axes import Axes, Span, padded, ticks
from gui.views.pager import draw_extent

LINE, TICKS, LEAST_PLOT, TALLEST = 1.6, 1.6, 3, 26
DEVIATIONS = np.linspace(-4, 4, 65)


def span_of(model: GaussianAutomaton) -> Span:
    """From the data alone, so that the axis keeps still."""
    if model.is_constant:
        return padded(np.add([-3, 3], model.values[:1].sum()))
    return padded([model.values.min(), model.values.max()], 0.12)


def bell(numbers: GaussianNumbers, j: int) -> tuple[Array, Array]:
    """Values and their densities. There are always as many, so that it glides."""
    deviation = np.sqrt(numbers.params["variances"][j])
    heights = np.exp(-(DEVIATIONS**2) / 2) / (deviation * np.sqrt(2 * np.pi))
    heights[[0, -1]] = 0
    return numbers.params["means"][j] + deviation * DEVIATIONS, heights


def density_scale(numbers: GaussianNumbers) -> float:
    """The top of the axis: it grows by steps, and a collapsing bell leaves it."""
    least = 0.8 / numbers.model.spread
    tallest = 1 / np.sqrt(2 * np.pi * numbers.params["variances"].min())
    return next((top for top in least * 1.5 ** np.arange(5) if top >= tallest), least * 1.5**4)


def draw_bell(picture: Picture, plot: Rect, points: Array, tint: int, key: object) -> None:
    style = Style(translucent(picture.fill(tint), 0.22), picture.fill(tint), 0.13 * picture.unit)
    with picture.clipped(plot):
        near = plot.grown(plot.width, plot.height)
        picture.line(points.clip((near.x, near.y), (near.right, near.bottom)), style, ("bell", key))


@cached_on_first(2)
def _histogram(model: GaussianAutomaton) -> tuple[Array, Array]:
    return np.histogram(
        model.values, min(40, 4 + int(1.5 * len(model.values) ** 0.5)), span_of(model), density=True
    )


class Bells:
    """The states' densities, under their means and variances."""

    def __init__(
        self,
        picture: Picture,
        numbers: GaussianNumbers,
        equip: Equip | None,
        order: Sequence[int] = (),
        tints: Sequence[int] = (),
    ) -> None:
        self.picture, self.numbers, self.equip = picture, numbers, equip
        self.order, self.tints = order or range(numbers.model.k), tints or range(numbers.model.k)

    def draw(self, area: Rect) -> float:
        """Over a histogram of the data. Gives the height used."""
        picture, numbers, u = self.picture, self.numbers, self.picture.unit
        area = area._replace(height=min(area.height, TALLEST * u, max(0.6 * area.width, 12 * u)))
        legend = area._replace(height=min(area.height / 2, area.height - (LEAST_PLOT + TICKS) * u))
        plot = area.cut(top=self.draw_moments(legend) + 0.2 * u, bottom=TICKS * u)
        axes = Axes(plot, span_of(numbers.model), (0, density_scale(numbers)))
        if len(numbers.rows):
            _draw_histogram(picture, axes, numbers.model)
        for j in self.order:
            points = axes.to_screen(np.column_stack(bell(numbers, j)))
            draw_bell(picture, plot, points, self.tints[j], (numbers.run_name, j))
        _draw_x_axis(picture, axes)
        return area.height

    def draw_moments(self, area: Rect) -> float:
        """The means and variances, as many states to a line as fit. Gives the height used."""
        picture, numbers, order, u = self.picture, self.numbers, self.order, self.picture.unit
        is_counting = numbers.position.is_e_step and numbers.has_paths and not numbers.run_name
        groups = [
            [replace(each, component=self.tints[j]) for each in (numbers.mean(j), numbers.variance(j))]
            + ([numbers.occupancy(j)] if is_counting else [])
            for j in order
        ]
        widths = [max(map(picture.equation_width, column)) + 0.8 * u for column in zip(*groups, strict=True)]
        while sum(widths) > area.width + 0.8 * u and widths[1:]:
            widths.pop()
        steady = (widths[0] + u) * 3  # The same whether or not there are counts.
        across = max(1, int(area.width / max(steady, sum(widths))))
        lines = max(1, int(area.height / (LINE * u)))
        room = len(order) if len(order) <= across * lines else across * max(1, lines - 1)
        for n, (j, group) in enumerate(zip(order[:room], groups, strict=False)):
            x, y = area.x + n % across * area.width / across, area.y + (n // across + 0.5) * LINE * u
            for kind, width, quantity in zip((MEANS, VARIANCES, None), widths, group, strict=False):
                target = picture.equation(x, y, quantity)
                if kind and numbers.is_fixed(Slot(kind, j)):
                    draw_icon(picture, "locked", target.rect.right + 0.35 * u, y, picture.theme.muted, 0.33)
                if self.equip and kind:
                    self.equip(Slot(kind, j), target)
                x += width
        used = -(-room // across) * LINE * u
        if room < len(order):
            draw_extent(picture, area.x, area.y + used + LINE * u / 2, Excerpt("states", room, len(order)))
            used += LINE * u
        return used


def _draw_histogram(picture: Picture, axes: Axes, model: GaussianAutomaton) -> None:
    densities, edges = _histogram(model)
    width, style = axes.rect.width / len(densities), Style(translucent(picture.theme.rule, 0.7))
    for x, y in axes.to_screen(np.column_stack([edges[:-1], np.minimum(densities, axes.ys[1])])).tolist():
        picture.box(Rect(x + 1, y, width - 1, axes.rect.bottom - y), style)


def _draw_x_axis(picture: Picture, axes: Axes) -> None:
    plot, muted, u = axes.rect, picture.theme.muted, picture.unit
    picture.rule(plot.x, plot.bottom, plot.width, 1, muted)
    pitch = max(map(picture.measure, ticks(axes.xs, 5).values())) + 2.5 * u
    for value, label in ticks(axes.xs, plot.width / pitch).items():
        x, half = axes.at(value, 0)[0], picture.measure(label) / 2
        if plot.x <= x - half and x + half <= plot.right:
            picture.rule(x, plot.bottom, 1, 0.25 * u, muted)
            picture.text(x, plot.bottom + 0.95 * u, label, muted, align=0.5)
