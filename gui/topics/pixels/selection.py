"""Which picture and which pixel of which template are being looked at."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.explain.formula import Address
from core.topics.pixels.explain import PixelNumbers

OF_A_PICTURE = ("responsibility", "fit", "evidence")
OF_A_PIXEL = ("pixel", "seen_on")


@dataclass
class Selection:
    """The chosen picture and pixel. Those of the number on the why-card come before the last clicked."""

    redraw: Callable[[], None]
    chosen_row: int = 0
    chosen_pixel: tuple[int, int] | None = None

    def choose_row(self, row: int) -> None:
        self.chosen_row = row
        self.redraw()

    def choose_pixel(self, j: int, d: int) -> None:
        self.chosen_pixel = j, d
        self.redraw()

    def row(self, numbers: PixelNumbers, explained: Address | None = None) -> int | None:
        """The row of the chosen picture, or of the nearest that is left."""
        ids = numbers.rows.ids
        if explained and explained.quantity in OF_A_PICTURE and numbers.rows.has(explained.ids[0]):
            return explained.ids[0]
        return int(ids[min(int(np.searchsorted(ids, self.chosen_row)), len(ids) - 1)]) if len(ids) else None

    def pixel(self, numbers: PixelNumbers, explained: Address | None = None) -> tuple[int, int]:
        """The chosen template and pixel; at first, a pixel on which the pictures differ most."""
        asked = explained.ids if explained and explained.quantity in OF_A_PIXEL else None
        for j, d in filter(None, [asked, self.chosen_pixel]):
            if j < numbers.k and d < numbers.model.size:
                return j, d
        return 0, int(numbers.model.pixels_by_variance[0])
