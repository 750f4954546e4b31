"""Colours and sizes. Every length in the window is a multiple of one unit, the smallest text size."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

Colour = int  # 0xAARRGGBB; 0 is none

OKABE_ITO = (0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xF0E442, 0x56B4E9, 0xE69F00)  # the most alike come last
BLACK, WHITE = 0xFF000000, 0xFFFFFFFF
CONTRAST = 4.5
MUTED = -1  # a tint that is no component's
LEAST_WIDTH = 48  # of a window, in units
FINGER, FINGERTIP = 44, 24  # pixels: WCAG's sizes of a target, the better and the least


def mix(a: Colour, b: Colour, share: float) -> Colour:
    if a == b:
        return a
    channels = ((shift, a >> shift & 255, b >> shift & 255) for shift in (0, 8, 16, 24))
    return sum(round(x + (y - x) * share) << shift for shift, x, y in channels)


def translucent(colour: Colour, opacity: float) -> Colour:
    return colour & 0xFFFFFF | round(255 * opacity) << 24


def contrast(a: Colour, b: Colour) -> float:
    """The ratio that WCAG 2 defines."""

    def luminance(colour: Colour) -> float:
        channels = [(colour >> shift & 255) / 255 for shift in (16, 8, 0)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted([luminance(a), luminance(b)])
    return (lighter + 0.05) / (darker + 0.05)


@dataclass(frozen=True, eq=False)
class Theme:
    """The colours of the light or the dark look."""

    paper: Colour
    card: Colour
    rule: Colour
    muted: Colour
    ink: Colour
    lit: Colour
    notice: Colour
    alert: Colour

    @cached_property
    def fills(self) -> list[Colour]:
        """One colour for each component: the Okabe-Ito seven, then darker and lighter shades of them."""
        pure = [BLACK | colour for colour in OKABE_ITO]
        shades = [*pure, *(mix(c, BLACK, 0.4) for c in pure), *(mix(c, WHITE, 0.4) for c in pure)]
        return [self._legible(colour, self.paper, 2.2 if self.paper == WHITE else 5.5) for colour in shades]

    @cached_property
    def inks(self) -> list[Colour]:
        """The same colours for text, legible on the paper, the card and a highlight."""
        ratio = CONTRAST if self.paper == WHITE else 6  # Thin light strokes fade on a dark screen.
        return [self._legible(colour, self.lit, ratio) for colour in self.fills]

    def tint(self, component: int | None) -> Colour:
        """The colour of text about a component, or about none."""
        if component is None:
            return self.ink
        return self.muted if component == MUTED else self.inks[component % len(self.inks)]

    def _legible(self, colour: Colour, ground: Colour, ratio: float) -> Colour:
        far = BLACK if contrast(BLACK, ground) > contrast(WHITE, ground) else WHITE
        shades = (mix(colour, far, step / 25) for step in range(26))
        return next(shade for shade in shades if contrast(shade, ground) >= ratio)


LIGHT = Theme(WHITE, 0xFFF2F4F8, 0xFFD3D9E2, 0xFF545E6E, 0xFF1B1F27, 0xFFFFEDB3, 0xFF7A4F00, 0xFFB3261E)
DARK = Theme(0xFF14171C, 0xFF20252D, 0xFF3D4552, 0xFFADB6C4, 0xFFEDF0F5, 0xFF473A10, 0xFFF2C661, 0xFFFF9C94)


@dataclass(frozen=True)
class Look:
    """All that a picture needs to know of the window that shows it."""

    theme: Theme = LIGHT
    unit: float = 18
    density: float = 1  # device pixels to a pixel
    motion: bool = True
    presenting: bool = False
    furniture: bool = True  # whether buttons, boxes and pagers are drawn; false on paper
    is_small: bool = False  # a phone, or a small frame in a course page
    finger: float = 0  # on a touch screen, the pixels that a control needs each way

    @property
    def unfading(self) -> "Look":
        """For a picture whose controls are its substance, or that fades as a whole."""
        return replace(self, presenting=False)

    def roomy(self, units: float) -> float:
        """So many units from one control to the next, in pixels; more if a finger needs it."""
        return max(units * self.unit, self.finger)

    def pixels(self, size: float = 1) -> int:
        return ceil(size * self.unit - 1e-6)


def unit_for(
    width: int, height: int, zoom: float, presenting: bool, least_width: float = LEAST_WIDTH
) -> float:
    """A 45th of the height, zoomed as far as the layout has room for; never less when presenting."""
    unit = min(min(height / 45, width / 60) * zoom, height / 36, width / least_width)
    return max(unit, height / 45 if presenting else 10)
