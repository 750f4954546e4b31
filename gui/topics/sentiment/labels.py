"""A user's words and class names, cut to the room that there is."""

from core.explain.formula import Quantity
from core.explain.notation import RAISED
from core.topics.sentiment.corpus import one_line
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.scene import SWITCHES, SentimentScene
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import Colour, mix


def cut(picture: Picture, text: str, width: float, size: float = 1, bold: bool = False) -> str:
    """A user's text of any length, on one line that fits the width."""
    font, text = picture.font(size, bold), one_line(text[:300])
    if picture.measure(text, size, bold) <= width:
        return text
    kept = shortened(text, font, width - 0.2 * font.pixels).removesuffix("…").rstrip()
    return f"{kept}.." if width > font.pixels else kept


def filter_label(picture: Picture, scene: SentimentScene, choice: int) -> str:
    """The name of one of the four choices of improvements."""
    only_parts = filter_of(scene, SWITCHES["only_parts"]).name
    name = ("Every word", only_parts, "No objective sentences", "Both improvements")[choice]
    return cut(picture, name[0].upper() + name[1:], 13 * picture.unit)


def badge(numbers: SentimentNumbers, c: int) -> str:
    """A class's number as a superscript. Two classes need none: one is drawn up, and one down."""
    return str(c + 1).translate(RAISED) if len(numbers.classes) > 2 else ""


def draw_class(picture: Picture, row: Rect, width: float, name: str, c: int | None) -> Rect:
    """A label in its class's colour, at the start of a row."""
    theme, u = picture.theme, picture.unit
    pill = Rect(row.x, row.centre[1] - 0.66 * u, width, 1.32 * u)
    picture.box(pill, Style(theme.card if c is None else mix(theme.paper, picture.fill(c), 0.3)), 0.4 * u)
    picture.text(*pill.centre, cut(picture, name, width - 0.5 * u), align=0.5)
    return pill


def draw_effect(
    picture: Picture,
    right: float,
    y: float,
    effect: Quantity,
    colours: tuple[Colour, Colour],
    size: float = 1,
) -> Colour:
    """Draws it with its sign, in the colour of a gain or of a loss. Gives that colour."""
    value = 0 if picture.hides(effect) else round(effect.value, 9)
    colour = colours[value < 0] if value else picture.theme.ink
    left = picture.number(right, y, effect, colour, size=size, bold=True, align=1).rect.x
    if value > 0:
        picture.text(left - 0.05 * picture.unit, y, "+", colour, size=size, bold=True, align=1)
    return colour


def class_width(picture: Picture, names: list[str]) -> float:
    return min(7 * picture.unit, max(map(picture.measure, names)) + picture.unit)
