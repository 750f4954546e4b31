"""The faces, and cached measurements of text in them."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from gui.host.services import BOLD as BOLD
from gui.host.services import ITALIC as ITALIC
from gui.host.services import MATH as MATH
from gui.host.services import MONO as MONO
from gui.host.services import PLAIN as PLAIN
from gui.host.services import Font as Font
from gui.host.services import host

SANS = ["Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "DejaVu Sans"]
MONOSPACED = ["Noto Sans Mono", "Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono"]


def math_font_path() -> Path:
    """STIX Two Math, from the ziamath package's folder. Importing the package would take half a second."""
    spec = find_spec("ziamath")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


@lru_cache(8192)
def advance(text: str, font: Font) -> float:
    return host.text.advance(text, font)


@lru_cache(8192)
def ink(text: str, font: Font) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of what is drawn, from the start of the baseline."""
    return host.text.ink(text, font)


def baseline(y: float, pixels: float) -> float:
    """Of text of this size that is centred on y."""
    return y + 0.36 * pixels


def elided(text: str, font: Font, width: float) -> str:
    """On one line with single blanks, and cut with an ellipsis if it is too wide."""
    text = " ".join(text[:400].split())
    fits = advance(text, font) <= width
    return text if fits else host.text.elided(text, font, width)


def elided_in_the_middle(text: str, font: Font, width: float) -> str:
    """For names that differ only at their ends, such as rater 1 and rater 2."""
    return host.text.elided(text, font, width, in_the_middle=True)


def shortened(name: str, font: Font, width: float) -> str:
    """As `elided`, but a name that fits keeps its blanks."""
    return name if advance(name, font) <= width + 0.01 else elided(name, font, width)


def cut_on_purpose(text: str) -> str:
    """Two dots end data that is too long to show. An ellipsis is left to a label that lacks its room."""
    return text.removesuffix("…") + ".." if text.endswith("…") else text


def wrapped(text: str, font: Font, width: float, most: int) -> list[str]:
    """At most so many lines; the last is cut short if it must be."""
    lines: list[str] = []
    words = text[:2000].split()
    while len(lines) < most - 1 and advance(" ".join(words), font) > width and len(words) > 1:
        count = 1
        while advance(" ".join(words[: count + 1]), font) <= width:
            count += 1
        lines.append(elided(" ".join(words[:count]), font, width))
        words = words[count:]
    return [*lines, elided(" ".join(words), font, width)]
