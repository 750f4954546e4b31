"""Noisy pictures drawn from hidden glyphs."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.base.errors import InputError
from core.base.rows import text_array
from core.em.simulation import Probability
from core.topics.pixels.pictures import MAX_SIZE, as_array, as_bits

MAX_GLYPHS = 20
MAX_SIMULATED = 2_000
DIGIT_WIDTH = 8

_FONT = """
..####.. ...##... ..####.. .#####.. .....##. .######. ...###.. .######. ..####.. ..####..
.##..##. ..###... .##..##. .....##. ....###. .##..... ..##.... .....##. .##..##. .##..##.
.##..##. .####... .....##. .....##. ...####. .##..... .##..... .....##. .##..##. .##..##.
.##..##. ...##... ....##.. ..####.. ..##.##. .#####.. .#####.. ....##.. ..####.. .##..##.
.##..##. ...##... ...##... .....##. .##..##. .....##. .##..##. ...##... .##..##. ..#####.
.##..##. ...##... ..##.... .....##. .####### .....##. .##..##. ...##... .##..##. .....##.
.##..##. ...##... .##..... .....##. .....##. .....##. .##..##. ..##.... .##..##. ....##..
..####.. .######. .######. .#####.. .....##. .#####.. ..####.. ..##.... ..####.. ..###...
"""
_LINES = [line.split() for line in _FONT.strip().translate(str.maketrans(".#", "01")).split("\n")]
_MARGIN = "0" * DIGIT_WIDTH
DIGITS = {str(n): _MARGIN + "".join(lines) + _MARGIN for n, lines in enumerate(zip(*_LINES, strict=True))}

Glyph = Annotated[str, Meta(pattern=r"\A[01]+\Z", max_length=MAX_SIZE)]


class Simulation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The simulator's settings. What it drew is saved as data, so these change no number."""

    digits: Annotated[str, Meta(pattern=r"\A[0-9]{1,10}\Z")] = "234"
    glyphs: Annotated[list[Glyph], Meta(max_length=MAX_GLYPHS)] = []  # if any, in place of the digits
    pictures: Annotated[int, Meta(ge=1, le=MAX_SIMULATED)] = 90
    noise: Probability = 0.15  # the chance that a pixel is flipped
    seed: Annotated[int, Meta(ge=0)] = 1

    @property
    def hidden(self) -> dict[str, str]:
        """Each glyph, by its label."""
        own = {chr(ord("A") + n): glyph for n, glyph in enumerate(self.glyphs)}
        return own or {digit: DIGITS[digit] for digit in self.digits}


def simulate(simulation: Simulation) -> str:
    """A table of the pictures, each with the label of the glyph that it picked."""
    labels, glyphs = zip(*simulation.hidden.items(), strict=True)
    if len(set(map(len, glyphs))) > 1:
        raise InputError("the hidden glyphs must all have the same number of pixels")
    random = np.random.default_rng(simulation.seed)
    picks = random.integers(len(glyphs), size=simulation.pictures)
    clean = as_array(text_array(glyphs), len(glyphs[0]))[picks]
    noisy = clean ^ (random.random(clean.shape) < simulation.noise)
    lines = (f"{as_bits(pixels)},{labels[pick]}\n" for pixels, pick in zip(noisy, picks, strict=True))
    return "picture,label\n" + "".join(lines)
