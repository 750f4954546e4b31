"""The derivation of Bayes' theorem, line by line, beside the two events."""

import numpy as np

from core.explain.formula import Quantity
from core.topics.bayes.explain import BayesNumbers
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import mix, translucent
from gui.topics.bayes.one_in import draw_one_in
from gui.views.enlarging import enlarged

HEADLINES = (
    "Two events that can happen together, not drawn to scale",
    "A and B is the same as B and A",
    "There are two ways into the overlap",
    "One conditional probability gives the other",
)
LINES = (
    (r"P(\tint{0}{A}∩B)=P(B∩\tint{0}{A})", "The overlap is the same from either side"),
    (
        r"P(\tint{0}{A})\,P(B\,|\,\tint{0}{A})=P(B)\,P(\tint{0}{A}\,|\,B)",
        "Split each side by the product rule",
    ),
    (r"P(\tint{0}{A}\,|\,B)=\frac{P(\tint{0}{A})\,P(B\,|\,\tint{0}{A})}{P(B)}", "Divide by P(B)"),
)
OFFSET = 0.55  # of each circle's centre from the middle, in radii


def leading(numbers: BayesNumbers, stage: int) -> Quantity:
    if stage < 3:
        return numbers.joint(0) if stage else numbers.prior(0)
    return numbers.answer(0) if numbers.is_possible else numbers.observed()


def draw_theorem(picture: Picture, area: Rect, numbers: BayesNumbers, stage: int) -> None:
    with enlarged(picture, area, 54, 22) as u:
        width = 0.46 * area.width
        _draw_events(picture, area._replace(width=width), numbers, stage)
        _draw_derivation(picture, area.cut(left=width + 1.5 * u), numbers, stage)


def _draw_derivation(picture: Picture, area: Rect, numbers: BayesNumbers, stage: int) -> None:
    u = picture.unit
    x, pitch = area.x, min(7 * u, (area.height - 3 * u) / 3)
    for n, (markup, reason) in enumerate(LINES[:stage]):
        y = area.y + n * pitch + u
        picture.text(x, y, shortened(reason, picture.font(), area.right - x), picture.theme.muted)
        sizes = (picture.formula(markup, size) for size in (2, 1.7, 1.4))
        formula = next(
            (f for f in sizes if f.width <= area.right - x and pitch >= 5.5 * u), picture.formula(markup)
        )
        picture.place(formula, x, y + 1.2 * u + formula.above)
    if stage == 3 and numbers.is_possible:
        x = _draw_value(picture, x, area.bottom - u, r"P(A\,|\,B)", numbers.answer(0), 0)
        draw_one_in(picture, numbers, x + u, area.bottom - u, "answer", 0)


def _draw_events(picture: Picture, area: Rect, numbers: BayesNumbers, stage: int) -> None:
    theme, u = picture.theme, picture.unit
    radius = min(area.width / (2.1 + 2 * OFFSET), (area.height - 7.2 * u) / 2)
    x, y = area.centre[0], area.y + 2.2 * u + radius
    half = np.arccos(OFFSET)
    turns = np.linspace(-half, half, 24)
    side = np.column_stack([np.cos(turns) - OFFSET, np.sin(turns)]) * radius
    spread = OFFSET if stage else OFFSET + 0.05
    for sign, colour, letter, name in (
        (-1, picture.fill(0), "A", numbers.name(0)),
        (1, theme.muted, "B", numbers.observation),
    ):
        within = stage == 3 and letter == "B"
        picture.disc(
            x + sign * spread * radius,
            y,
            radius,
            Style(translucent(colour, 0.13), colour, (0.26 if within else 0.12) * u),
            letter,
        )
        ink = picture.tint(0) if sign < 0 else theme.ink
        picture.math(x + sign * radius, y, letter, ink, align=0.5)
        label = shortened(f"{letter}: {name}", picture.font(bold=True), area.width / 2 - 0.5 * u)
        picture.text(x + sign * area.width / 4, area.y + u, label, ink, bold=True, align=0.5)
    if stage:
        picture.line(np.vstack([side, -side]) + np.array([x, y]), Style(mix(theme.lit, theme.notice, 0.12)))
    values = [
        ("P(A)", numbers.prior(0)),
        ("P(B)", numbers.observed()),
        (r"P(B\,|\,A)", numbers.likelihood(0)),
    ]
    if stage:
        values.append(("P(A∩B)", numbers.joint(0)))
    for n, (symbol, quantity) in enumerate(values):
        column, row = n % 2, n // 2
        _draw_value(
            picture,
            area.x + (0.06 + column * 0.48) * area.width,
            y + radius + (1.6 + 2 * row) * u,
            symbol,
            quantity,
            None,
        )


def _draw_value(
    picture: Picture, x: float, y: float, symbol: str, quantity: Quantity, tint: int | None
) -> float:
    """Gives its right edge."""
    x += picture.math(x, y, f"{symbol}=", picture.tint(tint))
    size = 1.1 if tint is None else 1.4
    return picture.number(x + 0.15 * picture.unit, y, quantity, size=size, bold=tint is not None).rect.right
