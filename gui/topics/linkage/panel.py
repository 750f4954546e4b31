"""The Linkage tab: a bar for each count, the first in its two hidden parts, and the likelihood."""

from functools import partial

import numpy as np

from core.em.climb import Coordinate
from core.explain.formula import Quantity
from core.topics.linkage.explain import LinkageNumbers
from gui.frame.em_views import bound_view
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.views.bound_curves import draw_bound_curves
from gui.views.progress import beside_progress

PROBABILITIES = "1/2+θ/4", "(1-θ)/4", "(1-θ)/4", "θ/4"


class LinkagePanel(Panel[LinkageNumbers]):
    """The counts, which like θ can be typed over; and the bounds under the likelihood."""

    def views(self) -> dict[str, View[LinkageNumbers]]:
        hint = "Double-click a count, or θ, to change it."
        return {
            "counts": View("Counts", self.draw_counts, leading=leading, hint=hint),
            "bound": bound_view(
                self.draw_bounds, hint="Double-click θ to change it. From near 0, the climb takes more steps."
            ),
        }

    def draw_theta(self, picture: Picture, area: Rect, numbers: LinkageNumbers) -> None:
        theta = picture.equation(area.x, area.y + picture.unit, numbers.theta(), 1.4)
        theta.accept(partial(self.set_parameter, "theta"))

    def draw_bounds(self, picture: Picture, area: Rect, numbers: LinkageNumbers) -> None:
        self.draw_theta(picture, area, numbers)
        draw_bound_curves(picture, area.cut(top=2.1 * picture.unit), numbers, [Coordinate("theta", (), "θ")])

    def draw_counts(self, picture: Picture, area: Rect, numbers: LinkageNumbers) -> None:
        u, area = picture.unit, beside_progress(picture, area, numbers)
        self.draw_theta(picture, area, numbers)
        left, pitch = area.x + 7 * u, (area.height - 3 * u) / 4
        scale = (area.right - left - 7 * u) / numbers.rows.values.max()
        for cell, probability in enumerate(PROBABILITIES):
            count, y = numbers.y(cell), area.y + 3 * u + (cell + 0.6) * pitch
            bar = Rect(left, y - 0.25 * pitch, count.value * scale, 0.5 * pitch)
            picture.math(left - 0.6 * u, y, probability, align=1)
            picture.box(bar, Style(picture.theme.rule), key=cell)
            picture.equation(bar.right + 0.5 * u, y, count).accept(partial(self.set_row, cell + 1))
            if cell == 0:
                draw_parts(picture, bar, numbers)


def draw_parts(picture: Picture, bar: Rect, numbers: LinkageNumbers) -> None:
    """At the start they have no width, so the first E-step is seen to fill the bar from both ends."""
    u, split = picture.unit, numbers.e_step if numbers.in_e_step(np.array([0]))[0] else None
    for end, part in enumerate([split.x1(), split.x2()] if split else [None, None]):
        width = bar.width * part.value / split.y(0).value if split and part and part.value else 0
        box = bar._replace(x=bar.x + end * (bar.width - width), width=width)
        picture.box(box, Style(picture.fill(end)), key=("part", end))
        if part:
            x = max(bar.right - picture.equation_width(part), bar.x + 8 * u) if end else bar.x
            picture.equation(x, bar.y - 0.9 * u, part)


def leading(numbers: LinkageNumbers) -> Quantity:
    if not numbers.position.stop:
        return numbers.objective()
    return numbers.x2() if numbers.position.is_e_step else numbers.theta()


PANEL = LinkagePanel
