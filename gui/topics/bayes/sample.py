"""The direct count beside the Bayes estimate, as the sample shrinks."""

from collections.abc import Callable
from math import log

from core.explain.formula import Quantity
from core.export.exhibits import Cell, table
from core.topics.bayes.explain import BayesNumbers
from core.topics.bayes.sample import CASES
from gui.picture.controls import button
from gui.picture.figure import exhibit
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.views.enlarging import enlarged

HEADLINE = "Two estimates of the posterior, from ever smaller samples"
HEADER, FOOTER, COLUMN, ROW = 3.2, 2.4, 7.2, 2.2
SPAN = log(30)  # the plot reaches this factor to either side of the truth


def leading(numbers: BayesNumbers, stage: int) -> Quantity:
    return numbers.direct(stage) if numbers.samples.drawn[stage].seen else numbers.sampled(stage, 1)


def draw_samples(picture: Picture, area: Rect, numbers: BayesNumbers, stage: int, resample: Action) -> None:
    with enlarged(picture, area, 54, HEADER + FOOTER + ROW * len(numbers.samples.drawn)):
        _draw_table(picture, area, numbers, stage, resample)


def _draw_table(picture: Picture, area: Rect, numbers: BayesNumbers, stage: int, resample: Action) -> None:
    theme, u, samples = picture.theme, picture.unit, numbers.samples.drawn
    column = min(max(COLUMN * u, 0.12 * area.width), area.width / 5)
    plot = area.cut(left=5 * column + 1.5 * u, top=HEADER * u, bottom=FOOTER * u)
    headings = (
        ("Sample", ""),
        ("With", numbers.observation),
        ("Of those,", numbers.name(0)),
        ("Direct", "count"),
        ("By Bayes'", "rule"),
    )
    for n, lines in enumerate(headings):
        for line, text in enumerate(lines):
            colour = (theme.muted, theme.muted, theme.muted, theme.ink, picture.tint(0))[n]
            text = shortened(text, picture.font(bold=n > 2), column - 0.5 * u)
            picture.text(
                area.x + (n + 1) * column, area.y + (0.8 + 1.3 * line) * u, text, colour, bold=n > 2, align=1
            )
    picture.rule(area.x, plot.y - 0.15 * u, area.width, 0.07 * u, theme.ink)
    truth, pitch = numbers.answer(0) if numbers.is_possible else None, plot.height / len(samples)
    place = _draw_axis(picture, plot, truth.value) if truth and truth.value and plot.width > 12 * u else None
    if place:  # The headings are the plot's legend.
        direct, estimate = (
            area.x + n * column - picture.measure(headings[n - 1][1], bold=True) for n in (4, 5)
        )
        picture.box(Rect.around(direct - 0.7 * u, area.y + 2.15 * u, 0.3 * u), Style(theme.ink))
        picture.disc(estimate - 0.7 * u, area.y + 2.15 * u, 0.34 * u, Style(picture.fill(0)))
    rows: list[list[Cell]] = []
    exhibit(picture, lambda: table("Samples", [" ".join(lines).strip() for lines in headings], rows))
    for n, sample in enumerate(samples[: stage + 1]):
        y = plot.y + (n + 0.5) * pitch
        values = [numbers.sampled(n, part) for part in range(3)] + (
            [numbers.direct(n), numbers.estimate(n)] if sample.seen else []
        )
        rows.append([*values, *[None] * (len(headings) - len(values))])
        for place_in_row, quantity in enumerate(values):
            picture.number(area.x + (place_in_row + 1) * column, y, quantity, bold=place_in_row > 2, align=1)
        if not sample.seen:
            picture.text(area.x + 5 * column, y, "nobody to count", theme.muted, align=1)
        elif place:
            direct, estimate = place(values[3].value), place(values[4].value)
            picture.box(Rect.around(direct, y - 0.35 * u, 0.3 * u), Style(theme.ink), key=("direct", n))
            picture.disc(estimate, y + 0.35 * u, 0.34 * u, Style(picture.fill(0)), ("estimate", n))
    y = plot.y + stage * pitch
    picture.box(
        Rect(area.x - 0.3 * u, y + 0.1 * u, area.width + 0.6 * u, pitch - 0.2 * u),
        Style(stroke=theme.rule, width=1.5),
        0.4 * u,
        "row",
    )
    y = area.bottom - FOOTER * u / 2
    with picture.fading():
        right = area.right - picture.text(area.right, y, f"seed {numbers.scene.seed}", theme.muted, align=1)
    button(picture, right - 0.4 * u, y, "New sample", resample, align=1)
    if truth:
        x = area.x + picture.text(area.x, y, "The truth is", theme.muted)
        x = picture.number(x + 0.5 * u, y, truth, bold=True).rect.right + u
        notes = (
            f"Bayes' rule has the prior on record, and {CASES} known cases.",
            f"Bayes also has the prior and {CASES} cases.",
        )
        picture.text(
            x, y, next((t for t in notes if x + picture.measure(t) < right - 8 * u), ""), theme.muted
        )


def _draw_axis(picture: Picture, plot: Rect, truth: float) -> Callable[[float], float]:
    """A log scale around the truth, with zero set apart at the left. Gives the map onto it."""
    theme, u = picture.theme, picture.unit
    zero, scale = plot.x + 0.5 * u, plot.cut(left=2.2 * u, right=0.5 * u)

    def place(value: float) -> float:
        return (
            scale.centre[0] + scale.width / 2 * min(1, max(-1, log(value / truth) / SPAN)) if value else zero
        )

    for label, value in (("0", 0), ("÷10", truth / 10), ("truth", truth), ("×10", truth * 10)):
        picture.text(place(value), plot.y - 1.1 * u, label, theme.muted, align=0.5)
        picture.rule(
            place(value),
            plot.y,
            2 if value == truth else 1,
            plot.height,
            theme.muted if value == truth else theme.rule,
        )
    return place
