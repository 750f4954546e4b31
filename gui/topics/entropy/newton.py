"""The view Multiplier: how far the mean is missed for each μ, and the tangent that Newton follows."""

import numpy as np

from core.em.position import Position
from core.topics.entropy.explain import EntropyNumbers
from gui.picture.controls import handle
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Point
from gui.picture.rect import Rect
from gui.views.axes import Axes, padded, plot_title


@named_part("progress")
def draw_newton(picture: Picture, area: Rect, numbers: EntropyNumbers, enlarge: Action | None = None) -> None:
    """Newton's method follows the tangent to where it meets the target."""
    theme, u, model, run = picture.theme, picture.unit, numbers.model, numbers.run
    area = plot_title(picture, area, ["The miss d, for each multiplier", "The miss d"], enlarge)
    known = picture.before or numbers
    stops = range(0, known.position.stop + 1, 2)
    visited = [float(run.state(Position(stop)).params["multiplier"][0]) for stop in stops]
    end = float(run.iterations[-1].last.params["multiplier"][0])
    end = end or float(model.offsets.mean() / model.offsets.var())  # Before any step, Newton's first.
    reach = max(abs(end), 1 / np.ptp(model.faces))
    xs = min(0, end, *visited) - 0.9 * reach, max(0, end, *visited) + 0.9 * reach

    def points(multipliers: list[float]) -> list[Point]:
        return [(mu, float(model.distribution(mu) @ model.offsets)) for mu in multipliers]

    curve = points(np.linspace(*xs, 61).tolist())
    # One huge face would flatten all that happens near the target.
    most = 10 * max(
        abs(known.state.expectation.sums["miss"][0]), np.sort(np.abs(np.unique(model.offsets)))[1]
    )
    curve = [(mu, min(max(miss, -3 * most), 3 * most)) for mu, miss in curve]
    axes = Axes.within(picture, area, xs, padded(np.clip([0, *(miss for _, miss in curve)], -most, most)))
    plot = axes.rect
    axes.draw(picture, name_room=picture.math(plot.right, plot.bottom + 0.7 * u, "μ", picture.tint(1), 1))
    ((mu, miss),), level = points([numbers.mu]), axes.at(0, 0)[1]
    with picture.clipped(plot):
        target = Style(stroke=picture.tint(1), width=0.1 * u, dashed=True)
        picture.line([(plot.x, level), (plot.right, level)], target)
        picture.line(axes.to_screen(curve), Style(stroke=theme.ink, width=0.12 * u))
        if numbers.position.is_e_step and numbers.has_lagrange_form:
            tangent = [(x, miss - numbers.variance().value * (x - mu)) for x in xs]
            picture.line(axes.to_screen(tangent), Style(stroke=theme.notice, width=0.1 * u), "tangent")
        for point in points(visited):
            picture.disc(*axes.at(*point), 0.2 * u, Style(theme.ink))
        handle(picture, *axes.at(mu, miss), 0.4 * u, picture.tint(1), "multiplier")
    width = picture.equation_width(numbers.miss())
    if numbers.position.is_e_step and width < 0.6 * plot.width:  # The curve falls, so two corners are bare.
        low = level < plot.centre[1]
        x, y = (plot.x + 0.5 * u, plot.bottom - u) if low else (plot.right - width - 0.3 * u, plot.y + u)
        picture.equation(x, y, numbers.miss())
