"""Small pictures for buttons, drawn as lines so that no font need have them."""

import numpy as np

from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.theme import Colour

Strokes = list[list[tuple[float, float]]]


def _mirrored(strokes: Strokes) -> Strokes:
    return [[(-x, y) for x, y in stroke] for stroke in strokes]


def _block(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _pill(left: float, right: float, radius: float) -> list[tuple[float, float]]:
    turns = np.linspace(-np.pi / 2, np.pi / 2, 9)
    half = list(zip((radius * np.cos(turns)).tolist(), (radius * np.sin(turns)).tolist(), strict=True))
    return [*((right + x, y) for x, y in half), *((left - x, -y) for x, y in half), (right, -radius)]


_NEXT: Strokes = [[(-0.4, -0.8), (0.45, 0), (-0.4, 0.8)]]
_LAST: Strokes = [[(-0.7, -0.8), (0.15, 0), (-0.7, 0.8)], [(0.75, -0.85), (0.75, 0.85)]]
_LEANING_BOOK = [(0.25, -0.75), (0.68, -0.87), (1.2, 0.83), (0.77, 0.95)]
_SHACKLE = [(-0.45, -0.1), (-0.45, -0.55), (-0.3, -0.85), (0, -0.97), (0.3, -0.85), (0.45, -0.55)]

# Each is (filled shapes, lines), within -1 to 1.
ICONS: dict[str, tuple[Strokes, Strokes]] = {
    "first": ([], _mirrored(_LAST)),
    "back": ([], _mirrored(_NEXT)),
    "next": ([], _NEXT),
    "last": ([], _LAST),
    "play": ([[(-0.65, -0.95), (0.95, 0), (-0.65, 0.95)]], []),
    "pause": ([_block(-0.75, -0.9, -0.2, 0.9), _block(0.2, -0.9, 0.75, 0.9)], []),
    "down": ([], [[(-0.6, -0.3), (0, 0.35), (0.6, -0.3)]]),
    "up": ([], [[(-0.6, 0.3), (0, -0.35), (0.6, 0.3)]]),
    "books": ([_block(-1, -0.95, -0.55, 0.95), _block(-0.35, -0.6, 0.1, 0.95), _LEANING_BOOK], []),
    "plus": ([], [[(-0.75, 0), (0.75, 0)], [(0, -0.75), (0, 0.75)]]),
    "minus": ([], [[(-0.75, 0), (0.75, 0)]]),
    "close": ([], [[(-0.6, -0.6), (0.6, 0.6)], [(-0.6, 0.6), (0.6, -0.6)]]),
    "enlarge": (
        [],
        [[(0.1, -0.75), (0.75, -0.75), (0.75, -0.1)], [(-0.1, 0.75), (-0.75, 0.75), (-0.75, 0.1)]],
    ),
    "on": ([_pill(0.45, 0.45, 0.42)], [_pill(-0.45, 0.45, 0.72)]),
    "off": ([_pill(-0.45, -0.45, 0.25)], [_pill(-0.45, 0.45, 0.72)]),
    "locked": ([_block(-0.8, -0.1, 0.8, 1.05)], [[*_SHACKLE, (0.45, -0.1)]]),
    "unlocked": ([], [_block(-0.7, 0, 0.7, 0.95), [(x + 0.7, y) for x, y in _SHACKLE]]),
}

# A class still sees these at rest: they say that a value is held, a factor is off, or a list goes on.
UNFADING = {"locked", "off", "back", "next", "up", "down"}


def draw_icon(picture: Picture, name: str, x: float, y: float, colour: Colour, size: float = 0.5) -> None:
    if not picture.furniture:
        if name == "locked":  # On an arc, it stands in the place of a colon.
            picture.text(x, y, ":", colour, align=0.5)
        return
    shapes, lines = ICONS[name]
    for strokes, style in (
        (shapes, Style(colour)),
        (lines, Style(stroke=colour, width=0.24 * size * picture.unit)),
    ):
        with picture.fading(name not in UNFADING):
            for stroke in strokes:
                picture.line(np.array(stroke) * size * picture.unit + (x, y), style)
