"""The numbers of one point, or of the components, beside the board."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import figure, printed
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from gui.picture.controls import icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.figure import named_part
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.views.pager import Scroll

ROW, TABLE_ROW = 1.9, 1.6
LEAST_BARS = 3

Line = Callable[[int], Quantity]  # of the table; it takes the component


def inspector_height(numbers: PointsNumbers) -> float:
    """Its height in units is the same at every step, so that the plot below stays put."""
    d, is_soft = numbers.model.d, isinstance(numbers, SoftNumbers)
    lines = len(numbers.summary(0)) if is_soft and d <= 2 else d + 1
    return max((LEAST_BARS + 1.2) * ROW, (lines + 1.15) * TABLE_ROW)


def _lines(numbers: PointsNumbers) -> list[tuple[str, Line]]:
    """The table's lines, named where a symbol will not do. Many columns show only the means and the size."""
    if numbers.model.d <= 2:
        summaries = [numbers.summary(j) for j in range(numbers.k)]
        return [("", line.__getitem__) for line in zip(*summaries, strict=True)]
    means: list[tuple[str, Line]] = [
        (name, partial(_mean, numbers, axis)) for axis, name in enumerate(numbers.rows.names)
    ]
    if isinstance(numbers, SoftNumbers):
        return [*means, ("weight", numbers.weight)]
    return [*means, ("count", numbers.e_step.count)] if numbers.e_step else means


def _mean(numbers: PointsNumbers, axis: int, j: int) -> Quantity:
    return numbers.mean(j, axis)


@named_part("parameters")
def draw_components(
    picture: Picture,
    area: Rect,
    numbers: PointsNumbers,
    j: int,
    choose: Callable[[int], None],
    scroll: Scroll,
) -> None:
    """A column for each. If they do not all fit, it has component j and its neighbours."""
    theme, u, lines, y = picture.theme, picture.unit, _lines(numbers), area.y + 0.75 * picture.unit
    room = max(1, int(area.height / (TABLE_ROW * u) - 1.1))
    page = scroll.page(room if len(lines) <= room else max(1, room - 1), len(lines))
    page.take_wheel(picture, area, "Parameters")
    cells = [[lines[n][1](each) for each in range(numbers.k)] for n in page.shown]
    pitch = max(picture.measure(printed(cell) + cell.unit) for line in cells for cell in line) + 0.55 * u
    longest = max(picture.measure(name) for name, _ in lines) + 0.1 * u
    labels = [numbers.notation.label(each) for each in range(numbers.k)]
    tag_width = max(2.1 * u, *(picture.measure(label, bold=True) + 0.5 * u for label in labels))
    pitch, names = max(pitch, 3 * u, tag_width + 0.3 * u), max(3.2 * u, min(longest, 6 * u))
    count = max(1, min(numbers.k, int((area.width - names) / pitch)))
    shown = range(first := min(j // count * count, numbers.k - count), first + count)
    if longest > names:
        names = max(names, min(longest, area.width - count * pitch))
    pitch = min(1.6 * pitch, (area.width - names - 0.25 * u) / count)
    picture.note_excerpt(Excerpt(f"{numbers.noun}s", shown, numbers.k))
    if count < numbers.k:
        for n, (icon, other) in enumerate((("back", first - 1), ("next", shown.stop))):
            name, action = f"{icon.title()}: {numbers.noun}s", partial(choose, other % numbers.k)
            icon_button(picture, area.x + (0.7 + 1.6 * n) * u, y, icon, name, action)
    elif numbers.model.d > 2:
        picture.text(area.x, y, "Means", bold=True)
    for place, each in enumerate(shown, start=1):
        right = area.x + names + place * pitch
        tag = Rect(right - tag_width, y - 0.6 * u, tag_width, 1.2 * u)
        picture.box(tag, Style(picture.tint(each)), 0.3 * u)
        picture.text(*tag.centre, labels[each], theme.paper, bold=True, align=0.5)
        picture.target(Target(tag, f"Explain {numbers.noun} {numbers.name(each)}", partial(choose, each)))
        for line, cell in enumerate((row[each] for row in cells), start=1):
            x = right - picture.text(right, y + line * TABLE_ROW * u, cell.unit, picture.tint(each), align=1)
            picture.number(x - 0.2 * u if cell.unit else x, y + line * TABLE_ROW * u, cell, align=1)
    for line, (n, row) in enumerate(zip(page.shown, cells, strict=True), start=1):
        if name := lines[n][0]:
            picture.text(
                area.x, y + line * TABLE_ROW * u, shortened(name, picture.font(), names), theme.muted
            )
        else:
            picture.math(area.x, y + (line * TABLE_ROW - 0.15) * u, numbers.notation.general(row[0].symbol))
    if not page.is_whole:
        y += (len(cells) + 1) * TABLE_ROW * u
        x = page.draw(picture, area.x, y, "parameters", upright=True)
        picture.text(x, y, picture.aside(page.label), theme.muted)


@named_part("parameters")
def draw_point(picture: Picture, area: Rect, numbers: PointsNumbers, row: int) -> None:
    theme, u, y = picture.theme, picture.unit, area.y + 0.75 * picture.unit
    x = area.x + picture.text(area.x, y, f"Point {row}", size=1.1, bold=True) + 0.9 * u
    coordinates = [numbers.coordinate(row, axis) for axis in range(numbers.model.d)]
    if x + sum(picture.measure(figure(c.value, c.decimals)) + 0.5 * u for c in coordinates) <= area.right:
        for coordinate in coordinates:
            x = picture.number(x, y, coordinate, theme.muted).rect.right + 0.6 * u
    if not (e := numbers.e_step_of(row)):
        picture.text(area.x, y + ROW * u, "It waits for the next E-step.", theme.muted)
        return
    values = e.responsibilities(e.value_of(row))[:, 0]
    # The largest, and any other that is not negligible and has room.
    notable = int((values >= 0.005).sum())
    count = max(LEAST_BARS, min(notable, int(area.height / (ROW * u)) - 1))
    if count < notable and x + picture.measure(more := f"+{notable - count}") <= area.right:
        picture.text(area.right, y, picture.aside(more), theme.muted, align=1)
    largest = sorted(np.argsort(-values, kind="stable")[:count].tolist())
    picture.note_excerpt(Excerpt(f"{e.responsibilities_name} of point {row}", len(largest), len(values)))
    responsibilities = {j: e.responsibility(row, j, value=values[j]) for j in largest}
    left = area.x + max(7.5 * u, *(picture.equation_width(r, 1) + 0.5 * u for r in responsibilities.values()))
    for place, (j, r) in enumerate(responsibilities.items(), start=1):
        middle = y + place * ROW * u
        picture.equation(area.x, middle, r, 1)
        bar = Rect(left, middle - 0.4 * u, 0, 0.8 * u)
        room = max(0, area.right - bar.x)
        picture.box(bar._replace(width=room), Style(theme.card))
        with picture.telling():
            width = 0 if picture.hides(r) else room * r.value
            picture.box(bar._replace(width=width), Style(theme.fills[j]), key=("responsibility", row, j))
