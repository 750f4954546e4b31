"""The log-odds as the words move it: a waterfall for two classes, and a line for each of more."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.base.rows import Array
from core.em.position import Position
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.picture.marks import Box, Style
from gui.picture.picture import Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.session.session import Session
from gui.topics.sentiment.labels import cut
from gui.topics.sentiment.move_labels import MoveLabels
from gui.views.axes import Axes, ticks
from gui.views.ghost import ghost_line, ghost_name

MOST_BARS, LEAST_SPAN, AXIS, LABELS = 60, 1.5, 2.9, 2.7
FIRST_STEPS = 12  # of a long review; the axis doubles whenever the reading passes its end


def _last_shown(step: int, last: int) -> int:
    end = FIRST_STEPS
    while end < step:
        end *= 2
    return last if last <= 2 * FIRST_STEPS else min(end, last)


def _go_to_step(session: Session, numbers: SentimentNumbers, axes: Axes, end: int, point: Point) -> None:
    review, step = numbers.review(numbers.line), min(end, max(0, round(axes.to_data(point)[0])))
    place = review.places[step - 1] + 1 if review.token(step) else 0
    stage = f"word/{place}" if place or not step else "absent"
    session.go(Position(0, f"input/{numbers.line + 1}/{stage}"))


class Odds:
    """The plot of the log-odds. `read` is the last step whose outcome may be shown."""

    def __init__(
        self, picture: Picture, area: Rect, numbers: SentimentNumbers, classes: Sequence[int], read: int
    ) -> None:
        self.picture, self.numbers, self.read, u = picture, numbers, read, picture.unit
        self.review, self.two = numbers.review(numbers.line), len(numbers.classes) == 2
        self.classes = [0] if self.two else list(classes)
        self.others = self._of_ghosts()
        seen = np.concatenate([self.review.log_odds[: read + 1, self.classes].ravel(), *self.others.values()])
        seen = seen[np.isfinite(seen)]
        low, high = seen.min(initial=-LEAST_SPAN), seen.max(initial=LEAST_SPAN)
        self.end = _last_shown(numbers.step, self.review.last)
        self.is_roomy = self.end < MOST_BARS
        below, beside = LABELS if self.is_roomy else LABELS / 1.8, 0 if self.two else 1.2
        rect = area.cut(left=AXIS * u, right=beside * u, top=1.5 * u, bottom=below * u).rounded()
        room = (high - low) * min(0.5, 1.5 * u / max(u, rect.height - 3 * u))  # for a number past each end
        self.axes = Axes(rect, (-0.5, self.end + 0.5), (low - room, high + room))
        self.pitch = rect.width / (self.end + 1)

    def _of_ghosts(self) -> dict[str, Array]:
        """Each ghost's log-odds at our steps, though its switches may leave other words out."""
        numbers, found = self.numbers, {}
        for ghost in self.picture.ghosts if self.two and self.read >= 0 else ():
            theirs = ghost.at(numbers.position)
            if (
                isinstance(theirs, SentimentNumbers)
                and theirs.lines == numbers.lines
                and theirs.classes == numbers.classes
            ):
                review = theirs.review(numbers.line)
                steps = [0, *np.searchsorted(review.places, self.review.places, "right"), review.last]
                steps[self.review.last] = review.last  # Its pairs may come after our last word.
                found[ghost.name] = review.log_odds[steps[: self.read + 1], 0]
        return found

    def _points(self, values: Array) -> Array:
        """Infinity is at the edge, and the line ends where no class is possible."""
        values = values[~np.isnan(values)]
        return self.axes.to_screen(np.column_stack([np.arange(len(values)), np.clip(values, *self.axes.ys)]))

    def draw(self, session: Session) -> None:
        picture, rect, step = self.picture, self.axes.rect, self.numbers.step
        if step >= 0:
            column = Rect(rect.x + step * self.pitch, rect.y, max(2, self.pitch), rect.height)
            picture.box(column, Style(picture.theme.card), key="column")
        self._draw_axis()
        self._draw_names()
        go = partial(_go_to_step, session, self.numbers, self.axes, self.end)
        picture.target(Target(rect, "The log-odds, word by word", click=go))
        ghosts = {name: points for name, values in self.others.items() if len(points := self._points(values))}
        for name, points in ghosts.items():
            sides = np.resize([(-self.pitch / 2, 0), (self.pitch / 2, 0)], (2 * len(points), 2))
            ghost_line(picture, np.repeat(points, 2, axis=0) + sides, name)
        if self.two and self.is_roomy:
            self._draw_bars()
        else:
            self._draw_lines()
        for name, points in ghosts.items():
            ghost_name(picture, rect, points[-1, 0] + self.pitch / 2, points[-1, 1], name)

    def _draw_axis(self) -> None:
        picture, theme, u, rect = self.picture, self.picture.theme, self.picture.unit, self.axes.rect
        for value, label in ticks(self.axes.ys, rect.height / (2.2 * u)).items():
            y = self.axes.at(0, value)[1]
            picture.rule(rect.x, y, rect.width, 1, theme.card)
            if picture.measure(label) <= (AXIS + 0.5) * u:
                picture.text(rect.x - 0.4 * u, y, label, theme.muted, align=1)
        picture.rule(rect.x, self.axes.at(0, 0)[1], rect.width, 0.09 * u, theme.muted)
        x, y, names = rect.x, rect.y - 0.85 * u, self.numbers.classes
        title = "Log-odds" if self.two else "Log-odds against the rest"
        x += picture.text(x, y, cut(picture, title, rect.width), theme.muted) + u
        for c in (0, 1) if self.two else ():
            if (room := (rect.right - x) / (2 - c) - 2.2 * u) > 2 * u:
                tip, base = (y + side * (0.35 if c else -0.35) * u for side in (1, -1))
                picture.line([(x, base), (x + 0.8 * u, base), (x + 0.4 * u, tip)], Style(picture.fill(c)))
                name = cut(picture, names[c], room, bold=True)
                x += picture.text(x + 1.1 * u, y, name, picture.tint(c), bold=True) + 2.1 * u

    def _draw_names(self) -> None:
        """Draws the words under the axis, the present one first. One that finds no room is left out."""
        picture, theme, u, rect = self.picture, self.picture.theme, self.picture.unit, self.axes.rect
        review, now = self.review, self.numbers.step
        steps = [max(0, now), 0, self.end, *(range(self.end) if self.is_roomy else ())]
        names = {
            step: token.text if (token := review.token(step)) else "absent" if step else "prior"
            for step in steps
        }
        stagger = self.is_roomy and any(
            picture.measure(name[:30], bold=True) > self.pitch - 0.3 * u for name in names.values()
        )
        taken: list[Rect] = []
        for step, whole in names.items():
            name = cut(picture, whole, min(8 * u, rect.width), bold=True)
            width, row = picture.measure(name, bold=True) + 0.25 * u, step % 2 if stagger else 0
            x = min(self.axes.at(step, 0)[0] - width / 2, rect.right - width)
            spot = Rect(max(rect.x - AXIS * u, x), rect.bottom + (0.15 + 1.25 * row) * u, width, 1.2 * u)
            if not any(map(spot.meets, taken)):
                taken.append(spot)
                colour = theme.ink if step == now else theme.muted if review.token(step) else theme.notice
                picture.text(*spot.centre, name, colour, bold=step == now, align=0.5)

    def _draw_bars(self) -> None:
        picture, review, u, now = self.picture, self.review, self.picture.unit, self.numbers.step
        levels = [self.axes.at(0, 0)[1], *self._points(review.log_odds[: self.read + 1, 0])[:, 1].tolist()]
        half, spots = min(0.36 * self.pitch, 1.6 * u), dict[int, Point]()
        for step in range(len(levels) - 1):
            x, (old, new) = self.axes.at(step, 0)[0], levels[step : step + 2]
            if step:
                picture.box(
                    Rect(x - self.pitch + half, old - 0.5, self.pitch - 2 * half, 1),
                    Style(picture.theme.muted),
                    key=("link", step),
                )
            colour = picture.theme.muted if abs(new - old) < 1e-6 else picture.fill(new > old)
            bar = Rect(x - half, min(old, new) - 1, 2 * half, abs(new - old) + 2)
            picture.box(bar, Style(colour), key=("move", step))
            if step == now:
                picture.begin_as(Box(bar._replace(y=old, height=0), Style(colour), 0), ("move", step))
            spots[step] = x, new + (0.8 if new > old + 1e-6 else -0.8) * u
        if (step := len(levels) - 1) <= now:  # It is being predicted, or no class is possible from here on.
            x, zero = self.axes.at(step, 0)
            spots[step] = x, levels[-1] - 0.8 * u if step > self.read else zero
        MoveLabels(picture, self.numbers, self.axes, self.read).draw(spots)

    def _draw_lines(self) -> None:
        lines = {c: self._points(self.review.log_odds[: self.read + 1, c]) for c in self.classes}
        lines = {c: points for c, points in lines.items() if len(points)}
        for c, points in lines.items():
            self._draw_line(c, points)
        if not self.two:
            self._number_lines({c: tuple(points[-1].tolist()) for c, points in lines.items()})

    def _number_lines(self, ends: dict[int, Point]) -> None:
        """Draws the classes' numbers beside the ends of their lines, and in the same order."""
        picture, u, rect = self.picture, self.picture.unit, self.axes.rect
        order, gap, y = sorted(ends, key=lambda c: ends[c][1]), 1.2 * u, rect.y - 0.6 * u
        for place, c in enumerate(order):
            y = min(max(ends[c][1], y + gap), rect.bottom - (len(order) - place - 0.5) * gap)
            picture.text(ends[c][0] + 0.5 * u, y, str(c + 1), picture.tint(c), bold=True, key=("number", c))

    def _draw_line(self, c: int, points: Array) -> None:
        picture, u = self.picture, self.picture.unit
        colour = picture.theme.ink if self.two else picture.fill(c)
        if self.two:
            zero = self.axes.at(0, 0)[1]
            for side, clip in enumerate((np.minimum, np.maximum)):
                edge = np.column_stack([points[:, 0], clip(points[:, 1], zero)])
                wash = Style(mix(picture.theme.paper, picture.fill(side), 0.3))
                picture.line(
                    [(points[0, 0], zero), *edge, (points[-1, 0], zero)], wash, ("wash", side, len(points))
                )
        # Steps to come wait at the line's end, so that it grows as it glides.
        whole = points[np.minimum(np.arange(self.end + 1), len(points) - 1)]
        picture.line(whole, Style(stroke=colour, width=(0.1 if self.two else 0.17) * u), ("odds", c))
        x, y = points[-1].tolist()
        picture.disc(x, y, 0.3 * u, Style(colour), ("end", c))
