"""What is asked of a figure."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from core.base.errors import InputError
from core.em.position import Position

PIXELS_IN = {"px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
LEAST_PIXELS, MOST_PIXELS, MOST_INCHES, MOST_ASPECT = 96, 8000, 24, 5
MOST_PANELS = 12
_LENGTH = r"\s*([0-9]{1,5}(?:\.[0-9]{1,5})?)\s*"


class Size(NamedTuple):
    """A width and a height. With no unit, it is only an aspect."""

    width: float
    height: float
    unit: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(rf"{_LENGTH}(?::{_LENGTH}|[x×]{_LENGTH}(px|in|cm|mm)?\s*)", text.lower())
        if not match:
            raise InputError("write an aspect such as 4:3, or 12x8cm, 5x3in or 1600x900", where="size")
        size = cls(float(match[1]), float(match[2] or match[3]), "" if match[2] else match[4] or "px")
        short, long = sorted(size[:2])
        if not 0 < long <= MOST_ASPECT * short:
            raise InputError(f"one side may be at most {MOST_ASPECT} times the other", where="size")
        if size.unit:
            pixels = PIXELS_IN[size.unit]
            least = LEAST_PIXELS / pixels
            most = MOST_PIXELS if size.unit == "px" else MOST_INCHES * PIXELS_IN["in"] / pixels
            if short < least or long > most:
                raise InputError(f"a side must be from {least:g} to {most:g} {size.unit}", where="size")
        return size

    @property
    def aspect(self) -> float:
        return self.width / self.height


@dataclass(frozen=True)
class FigureOptions:
    """What a figure shows: by default the stage at the present step, whole and with nothing added."""

    size: Size | None = None
    label: bool = False  # the step's
    formula: bool = False  # the why-card
    only: tuple[str, ...] = ()  # names of parts
    without: tuple[str, ...] = ()
    steps: tuple[Position, ...] = ()  # several are panels
    columns: int = 0

    def __post_init__(self) -> None:
        if len(self.steps) > MOST_PANELS:
            raise InputError(f"a figure has at most {MOST_PANELS} panels", where="steps")

    def keeps(self, parts: tuple[str, ...]) -> bool:
        """Whether to draw what lies in these parts, each of which is inside the one before."""
        is_wanted = not self.only or any(name in self.only for name in parts)
        return is_wanted and not any(name in self.without for name in parts)
