"""What fills a ranking's place before its candidates come, or when there are none."""

from gui.picture.fonts import wrapped
from gui.picture.picture import Picture
from gui.picture.rect import Rect


def draw_question(picture: Picture, area: Rect, seen: str, markup: str) -> None:
    """What was observed, and under it the argmax that is to be worked out."""
    (x, y), u = area.centre, picture.unit
    size = next(
        (size for size in (4, 3.2, 2.6, 1.9, 1.4) if picture.measure(seen[:400], size, True) <= area.width),
        1.4,
    )
    lines = wrapped(seen, picture.font(size, True), area.width, 4)
    for n, line in enumerate(lines):
        picture.text(
            x, y - 3 * u - (len(lines) - 1 - n) * 1.4 * size * u, line, size=size, bold=True, align=0.5
        )
    formula = next(
        (f for size in (2.6, 2, 1.7) if (f := picture.formula(markup, size)).width <= area.width),
        picture.formula(markup),
    )
    picture.place(formula, x - formula.width / 2, y + 3 * u)


def draw_verdict(picture: Picture, area: Rect, verdict: str, reason: str) -> None:
    """A word of alarm, which may be empty, over a sentence that says why or what to do."""
    (x, y), u = area.centre, picture.unit
    picture.text(x, y - 1.5 * u, verdict, picture.theme.alert, size=2, bold=True, align=0.5)
    for n, line in enumerate(wrapped(reason, picture.font(), area.width, 2)):
        picture.text(x, y + (1 + 1.35 * n) * u, line, picture.theme.muted, align=0.5)
