"""The numbers at the ends of the waterfall's bars, as many as have room."""

from typing import NamedTuple

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.picture.marks import Style
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.topics.sentiment.weights import unbounded
from gui.views.axes import Axes

HEIGHT = 1.2
WIDEST = 1.7  # of an earlier step's label, in columns
ROOM_FOR_ZEROS = 3  # the column's width, below which only real moves are labelled


class Label(NamedTuple):
    """A step's move, as it is printed and placed."""

    step: int
    move: Quantity | None  # None if it is infinite
    text: str
    rect: Rect

    @property
    def size(self) -> float:
        return abs(self.move.value) if self.move else np.inf


class MoveLabels:
    """Places and draws the labels. `read` is the last step whose outcome may be shown."""

    def __init__(self, picture: Picture, numbers: SentimentNumbers, axes: Axes, read: int) -> None:
        self.picture, self.numbers, self.axes, self.read = picture, numbers, axes, read
        self.review = numbers.review(numbers.line)

    def draw(self, spots: dict[int, Point]) -> None:
        """The present step's label moves aside, since a label that vanished and came back would look new."""
        labels = [label for step, spot in spots.items() if (label := self._label(step, spot))]
        placed = self._that_fit([label for label in labels if label.step != self.numbers.step])
        if labels and labels[-1].step == self.numbers.step:
            now = self._nudged(labels[-1], placed)
            placed = [*(label for label in placed if not label.rect.meets(now.rect)), now]
        for label in placed:
            self._draw(label)

    def _label(self, step: int, spot: Point) -> Label | None:
        odds, move = self.review.log_odds[:, 0], None
        if np.isfinite(self.review.log_scores[step]).all():
            move = self.numbers.move(self.numbers.line, step, 0, 1)
        elif step > self.read or (step and np.array_equal(odds[step], odds[step - 1], equal_nan=True)):
            return None
        text, u = printed(move) if move else unbounded(odds[step]), self.picture.unit
        width = self.picture.measure(text, bold=not move) + 0.1 * u
        rect = Rect(spot[0] - width / 2, spot[1] - HEIGHT * u / 2, width, HEIGHT * u)
        return Label(step, move, text, self._inside(rect))

    def _inside(self, rect: Rect) -> Rect:
        plot = self.axes.rect
        x = min(max(rect.x, plot.x), plot.right - rect.width)
        return rect._replace(x=x, y=min(max(rect.y, plot.y), plot.bottom - rect.height))

    def _that_fit(self, labels: list[Label]) -> list[Label]:
        """The labels that have room, taken from the largest move down."""
        column, placed = self.axes.at(1, 0)[0] - self.axes.at(0, 0)[0], list[Label]()
        for label in sorted(labels, key=lambda label: -label.size):
            is_wanted = label.size > 1e-9 or column >= ROOM_FOR_ZEROS * self.picture.unit
            if is_wanted and label.rect.width <= WIDEST * column and _is_free(label.rect, placed):
                placed.append(label)
        return placed

    def _nudged(self, label: Label, others: list[Label]) -> Label:
        """The label moved clear of the others, and away from its bar if it can be."""
        outwards = 1 if label.move and label.move.value < 0 and label.step <= self.read else -1
        shifts = (outwards * rows * label.rect.height for rows in (0, 0.6, 1.2, -1.5, -2.1))
        rects = (self._inside(label.rect._replace(y=label.rect.y + shift)) for shift in shifts)
        return label._replace(rect=next((rect for rect in rects if _is_free(rect, others)), label.rect))

    def _draw(self, label: Label) -> None:
        picture, theme, u, rect = self.picture, self.picture.theme, self.picture.unit, label.rect
        is_now = label.step == self.numbers.step
        if rect.y < self.axes.at(0, 0)[1] < rect.bottom or not label.move or picture.ghosts:
            backing = Style(theme.card if is_now else theme.paper)  # It clears a line or a bar.
            picture.box(rect.grown(0.1 * u, -0.05 * u), backing, 0.2 * u, ("backing", label.step))
        if label.move:
            picture.number(*rect.centre, label.move, theme.ink if is_now else theme.muted, align=0.5)
        else:
            picture.text(*rect.centre, label.text, theme.alert, bold=True, align=0.5)


def _is_free(rect: Rect, labels: list[Label]) -> bool:
    return not any(rect.meets(label.rect) for label in labels)
