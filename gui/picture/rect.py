"""A rectangle that is cheap to make, compare and cut up."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle, from its top left corner, in pixels."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Rect":
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    @classmethod
    def aligned(cls, x: float, y: float, width: float, height: float, align: float = 0) -> "Rect":
        """Centred on y, as text is. With `align` 0 it begins at x, and with 1 it ends there."""
        return cls(x - align * width, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def meets(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def grown(self, sideways: float, upright: float) -> "Rect":
        return Rect(self.x - sideways, self.y - upright, self.width + 2 * sideways, self.height + 2 * upright)

    def cut(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Rect":
        return Rect(
            self.x + left, self.y + top, max(1, self.width - left - right), max(1, self.height - top - bottom)
        )

    def rounded(self) -> "Rect":
        return Rect(round(self.x), round(self.y), max(1, round(self.width)), max(1, round(self.height)))
