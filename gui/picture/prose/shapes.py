"""Signs that stretch, drawn as shapes so that their strokes stay as fine as the letters'."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from core.base.rows import Array
from gui.picture.marks import Path, Style
from gui.picture.prose.piece import Pen, Piece
from gui.picture.typeset import AXIS

MIRRORED = dict(zip(")]}⟩⌋⌉", "([{⟨⌊⌈", strict=True))

_ALONG = np.linspace(0, 1, 33)
_QUARTER = np.linspace(0, np.pi / 2, 8)


def _stroke(line: ArrayLike, widths: ArrayLike) -> Array:
    """The outline of a smooth line whose width varies. Points are complex numbers."""
    points = np.asarray(line, complex)
    across = 1j * np.exp(1j * np.angle(np.gradient(points))) * np.asarray(widths) / 2
    return np.concatenate([points + across, (points - across)[::-1]])


def _segments(corners: Sequence[complex], width: float) -> list[Array]:
    ends = [(a, b, (b - a) / (abs(b - a) or 1) * width / 2) for a, b in pairwise(corners)]
    return [_stroke([a - past, b + past], width) for a, b, past in ends]


def _piece(outlines: Sequence[Array], pen: Pen, margin: float = 0) -> Piece:
    """From its left edge, with y as it is."""
    points = np.concatenate(outlines)
    left = points.real.min() - margin
    piece = Piece(
        float(points.real.max() + margin - left), float(-points.imag.min()), float(points.imag.max())
    )
    piece.marks += [
        Path((outline - left).astype(complex).tobytes(), Style(pen.colour)) for outline in outlines
    ]
    return piece


def _brace(length: float, em: float) -> list[Array]:
    """Upright about 0, with its tip to the left."""
    half, reach = length / 2, 0.15 * em
    bend = min(0.24 * em, half / 2.1)
    tip = reach * (np.sin(_QUARTER) - 1) + 1j * bend * (1 - np.cos(_QUARTER))
    end = reach * (1 - np.cos(_QUARTER)) + 1j * (half - bend + bend * np.sin(_QUARTER))
    widths = em * (0.025 + 0.055 * np.concatenate([np.sin(_QUARTER), np.cos(_QUARTER)]))
    lower = _stroke(np.concatenate([tip, end]), widths)
    return [lower, lower.conj()]


def _arrow(tail: float, tip: float, em: float, head: float) -> list[Array]:
    barbs = np.array([0, -1 + 0.5j, -0.72, -1 - 0.5j]) * head * em + tip
    return [_stroke([tail, tip - 0.6 * head * em], max(1, 0.055 * em)), barbs]


def delimiter(sign: str, height: float, pen: Pen) -> Piece:
    """Centred on the axis."""
    em, half, left = pen.size, height / 2, MIRRORED.get(sign, sign)
    thin, top, bottom = max(1, 0.055 * em), -1j * half, 1j * half
    if left == "(":
        swell = 1 - np.abs(2 * _ALONG - 1) ** 2.3
        line = top + 1j * height * _ALONG - min(0.16 * em + 0.055 * height, 0.42 * em) * swell
        outlines = [_stroke(line, em * (0.03 + 0.06 * swell))]
    elif left == "{":
        outlines = _brace(height, em)
    elif left == "⟨":
        outlines = _segments([top, -min(0.2 * height, 0.5 * em), bottom], thin)
    elif left == "/":
        outlines = _segments([top + 0.3 * height, bottom], thin)
    elif left in "↑↓":
        outlines = [outline * (1j if left == "↓" else -1j) for outline in _arrow(-half, half, em, 0.3)]
    elif left in "|‖":
        outlines = [_stroke([x + top, x + bottom], thin) for x in ([0] if left == "|" else [0, 0.2 * em])]
    else:
        corners = [top + 0.22 * em, top, bottom, bottom + 0.22 * em]
        outlines = _segments({"⌊": corners[1:], "⌈": corners[:3]}.get(left, corners), thin)
    turned = [(outline if left == sign else -outline.conj()) - 1j * AXIS * em for outline in outlines]
    return _piece(turned, pen, 0.08 * em)


def level_brace(width: float, pen: Pen, is_under: bool) -> Piece:
    length = max(width, 0.6 * pen.size)
    return _piece([outline * (-1j if is_under else 1j) for outline in _brace(length, pen.size)], pen)


def integral(pen: Pen) -> Piece:
    """Of a displayed formula."""
    em, t = pen.size, 2 * _ALONG - 1
    line = 0.1 * t + 0.27 * t**7 - 1.08j * np.sin(1.78 * t)
    tips = [tip + 0.062 * np.exp(2j * np.pi * _ALONG) for tip in (line[0] - 0.02j, line[-1] + 0.02j)]
    outlines = [_stroke(line, 0.035 + 0.085 * (1 - t**2) ** 2), *tips]
    piece = _piece([em * (outline - 1j * AXIS) for outline in outlines], pen, 0.03 * em)
    piece.lean = 0.42 * em
    return piece


def arrow(width: float, pen: Pen, points_right: bool = True, head: float = 0.3) -> Piece:
    """Along the baseline. `head` is in ems."""
    outlines = _arrow(0, width, pen.size, head)
    return _piece([outline if points_right else -outline for outline in outlines], pen)


def hat(width: float, pen: Pen, is_tilde: bool) -> Piece:
    rise = 0.05 * np.sin(2 * np.pi * _ALONG) if is_tilde else 0.16 * (1 - np.abs(2 * _ALONG - 1))
    widths = pen.size * (0.03 + 0.035 * np.sin(np.pi * _ALONG))
    return _piece([_stroke(width * _ALONG - 1j * pen.size * rise, widths)], pen)


def radical(body: Piece, pen: Pen) -> Piece:
    em, thin = pen.size, max(1, 0.05 * pen.size)
    top, foot = -1j * (max(body.above, 0.55 * em) + 0.16 * em), 1j * max(body.below, 0.1 * em) + 0.34 * em
    knee = foot - (0.2 + 0.48j) * em
    rising = _segments([foot, top + 0.62 * em, top + 0.76 * em + body.width], thin)
    hook = [_stroke([knee - (0.14 - 0.09j) * em, knee], thin), _stroke([knee, foot], 1.8 * thin)]
    return _piece([*hook, *rising], pen, 0.04 * em).place(body, 0.74 * em)


def strike(body: Piece, pen: Pen) -> Piece:
    return _piece([_stroke([1j * body.below, body.width - 1j * body.above], max(1, 0.06 * pen.size))], pen)
