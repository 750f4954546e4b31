"""Where the faces stand along the beam that their bars balance on."""

from math import floor, log10

import numpy as np

from core.base.rows import Array
from gui.picture.rect import Rect


class Beam:
    """The faces' places: to scale if they are evenly spaced or each has `least` room, else in order."""

    def __init__(self, rect: Rect, faces: Array, least: float) -> None:
        self.values, alike = np.unique(faces, return_inverse=True)
        n, gaps = len(faces), np.diff(self.values)
        slots = np.argsort(np.argsort(faces, kind="stable")).astype(float)
        self.to_scale = len(self.values) == 1
        if len(self.values) == n > 1:
            scaled = (faces - faces.min()) / gaps.min()
            self.to_scale = rect.width / (scaled.max() + 1) >= least or scaled.max() < n - 0.99
            slots = scaled if self.to_scale else slots
        self.pitch = rect.width / (slots.max() + 1)
        self.xs = rect.x + (slots + 0.5) * self.pitch
        self._stops = np.bincount(alike, self.xs) / np.bincount(alike)
        self._faces, self._places = np.sort(faces), np.sort(self.xs)

    def place(self, value: float) -> float:
        """The x of a value: amid equal faces if it is theirs, and otherwise clear of them."""
        nearest = np.abs(self.values - value).argmin()
        if abs(self.values[nearest] - value) < self.step(value) / 100:
            return float(self._stops[nearest])
        return float(np.interp(value, self._faces, self._places))

    def value_at(self, x: float) -> float:
        value = float(np.interp(x, self._places, self._faces))
        return self.rounded(value, self.step(value) / 2)

    def step(self, value: float) -> float:
        """About a tenth of the way between the faces on either side."""
        gaps = np.diff(self.values)
        if not len(gaps):
            return 1
        gap = gaps[np.clip(np.searchsorted(self.values, value) - 1, 0, len(gaps) - 1)]
        return 10.0 ** (floor(log10(gap) + 1e-9) - 1)

    def rounded(self, value: float, step: float) -> float:
        """Rounds to the step, but never past the outermost faces, which can themselves be reached."""
        if self.values[0] < value < self.values[-1]:
            value = round(round(value / step) * step, 1 - floor(log10(step)))
        return float(np.clip(value, self.values[0], self.values[-1]))
