"""The entropy, the multipliers, and whether each Lagrange condition holds."""

from core.explain.formula import Quantity
from core.topics.entropy.explain import STEPS, EntropyNumbers
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect

ROW = 1.95


@named_part("conditions")
def draw_conditions(picture: Picture, area: Rect, numbers: EntropyNumbers) -> Rect:
    """A condition holds once it does to the digits on show. Gives the area that is left below."""
    theme, u, model, y = picture.theme, picture.unit, numbers.model, area.y + picture.unit
    x = area.x
    for quantity, unit in ((numbers.bits(), "bits"), (numbers.objective(), "nats")):
        width = picture.equation_width(quantity) + picture.measure(unit) + 0.3 * u
        if x + width > area.right:
            x, y = area.x, y + ROW * u
        picture.text(picture.equation(x, y, quantity).rect.right + 0.15 * u, y, unit, theme.muted)
        x += width + u
    y += ROW * u
    if model.mean is None:
        picture.equation(area.x, y, numbers.normaliser())
    else:
        picture.equation(area.x, y, numbers.multiplier())
        x = area.x + max(10.2 * u, picture.equation_width(numbers.multiplier()))
        if model.needs_newton and x + 7 * u < area.right:
            picture.equation(x, y, numbers.normaliser())
    y += 2.2 * u
    picture.text(area.x, y, "Lagrange conditions", theme.muted)
    picture.rule(area.x, y + 0.8 * u, area.width, 1)
    conditions = [(numbers.total(), True, "1")]
    if model.mean is not None:
        miss = numbers.miss()
        met = not round(miss.value, miss.decimals) or abs(model.imbalance(numbers.p)) < 1e-9
        conditions.append((numbers.mean(), met, "m"))
    if not model.edge:
        slope = numbers.slope(numbers.steepest)
        conditions.append((slope, not round(slope.value, slope.decimals), "0"))
    for quantity, holds, wanted in conditions:
        y += ROW * u
        _draw_condition(picture, Rect(area.x, y - u, area.width, 2 * u), quantity, holds, wanted)
    return area.cut(top=y + 1.3 * u - area.y)


def _draw_condition(picture: Picture, line: Rect, quantity: Quantity, holds: bool, wanted: str) -> None:
    theme, u, (x, y) = picture.theme, picture.unit, (line.x + 0.55 * picture.unit, line.centre[1])
    end = picture.equation(line.x + 1.6 * u, y, quantity).rect.right
    if picture.hides(quantity):
        return
    picture.disc(x, y, 0.55 * u, Style(theme.inks[2] if holds else theme.alert))
    tick = [[(-0.28, 0.02), (-0.07, 0.24), (0.28, -0.2)]]
    cross = [[(-0.2, s), (0.2, -s)] for s in (-0.2, 0.2)]
    for stroke in tick if holds else cross:
        picture.line(
            [(x + dx * u, y + dy * u) for dx, dy in stroke], Style(stroke=theme.paper, width=0.12 * u)
        )
    if not holds and end + 3 * u < line.right:
        picture.math(end + 0.3 * u, y, rf"≠\,{wanted}", theme.alert)


def draw_derivation(picture: Picture, area: Rect, numbers: EntropyNumbers) -> None:
    """The lines so far, where there is room for all of them; the why-card always has the present one."""
    if numbers.model.edge:
        return
    u, position = picture.unit, numbers.position
    lines = [r"f=H-λ(\sum_i p_i-1)", r"-\text{ln}\,p_i-1-λ=0", rf"p_i=\text{{exp}}(-1-λ)=1/{numbers.model.k}"]
    if numbers.is_coin:
        lines = ["f=H-λ(P_H+P_T-1)", r"-\text{ln}\,P_H-1-λ=0", "P_H=P_T=1/2"]
    if numbers.model.needs_newton:
        lines = [lines[0] + "-μd", r"-\text{ln}\,p_i-1-λ=μ(x_i-m)", r"p_i=\text{exp}(-μ(x_i-m))/Z"]
    count = len(lines) if position.stop > 1 else 0
    if position.substep:
        count = list(STEPS).index(position.substep) + 1
    formulas, pitch = [*map(picture.formula, lines)], min(2.6 * u, area.height / len(lines))
    if pitch < 1.9 * u or max(formula.width for formula in formulas) > area.width:
        return
    for number, formula in enumerate(formulas[:count], start=1):
        colour = picture.theme.ink if number == count else picture.theme.muted
        picture.place(formula, area.x, area.y + number * pitch - 0.55 * u, colour)
