"""The step's name, one sentence on it, and one line for a notice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from gui.frame.prose import capitalised, draw_fitted, draw_paragraph, draw_wrapped
from gui.host.services import host
from gui.picture.controls import button, dropdown
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect

MARGIN = 1.1  # at the left and the right of a page, in units
# A plain "click" stays: all know it for a tap, and in a note it may be a consonant or a count.
BY_TOUCH = {
    "right-click": "long-press",
    "double-click": "double-tap",
    "scroll to zoom": "pinch to zoom",
    "press T to type": "tap the box to type",
    "press T and type": "tap the box and type",
}

ViewMenu = tuple[Mapping[str, str], str, Callable[[str], object]]  # labels, the chosen name, and the action


@dataclass(frozen=True)
class Message:
    """What the headline's second line says, perhaps with a button."""

    text: str
    tone: Literal["note", "notice", "success", "error"] = "note"
    button: tuple[str, Action] | None = None
    other_button: tuple[str, Action] | None = None
    has_maths: bool = False  # A lesson's note may; in anything else, $ is only a character.


def draw_headline(
    picture: Picture,
    step: str,
    sentence: str,
    views: ViewMenu,
    message: Message,
    more: tuple[str, Action] | None,
) -> None:
    """The picture grows to hold it: as much for any notice of one line."""
    u, width = picture.unit, picture.rect.width
    left, right, y = MARGIN * u, width - MARGIN * u, max(1.55 * u, picture.look.finger / 2)
    chip = draw_badge(picture, left, y, step, 1.1)
    room = dropdown(picture, right, y, *views, align=1).x - chip.right - 1.3 * u
    draw_fitted(picture, chip.right + 0.8 * u, y, sentence, room, (1.4, 1.25, 1.1))

    y += picture.look.roomy(2.1)
    if more:
        right = button(picture, right, y, *more, align=1).x - 0.4 * u
    height = draw_message_row(picture, right, y, message, 3 if message.tone == "error" else 2)
    picture.rect = Rect(0, 0, width, round(y + max(height - 0.35 * u, 0.65 * picture.look.finger)))


def draw_badge(picture: Picture, x: float, y: float, step: str, size: float, align: float = 0) -> Rect:
    u = picture.unit
    width = max(picture.measure(text, size, True) for text in (step, "M-step 8")) + 1.4 * u
    badge = Rect.aligned(x, y, width, 1.82 * size * u, align)
    picture.box(badge, Style(picture.theme.ink), 0.4 * u)
    picture.text(*badge.centre, step, picture.theme.paper, size=size, bold=True, align=0.5)
    return badge


def draw_buttons(picture: Picture, right: float, y: float, message: Message) -> float:
    """Gives where the room for its text ends."""
    for label, action in filter(None, [message.other_button, message.button]):
        right = button(picture, right, y, label, action, align=1).x - 0.4 * picture.unit
    return right


def for_fingers(text: str) -> str:
    for mouse, finger in BY_TOUCH.items():
        text = text.replace(mouse, finger).replace(capitalised(mouse), capitalised(finger))
    return text


def draw_message_row(picture: Picture, right: float, y: float, message: Message, most_lines: int) -> float:
    """From the margin, with its buttons at the right. Gives its height."""
    u, right = picture.unit, draw_buttons(picture, right, y, message)
    if host.is_touched:
        message = replace(message, text=for_fingers(message.text))
    if message.has_maths:
        return draw_paragraph(
            picture, MARGIN * u, y, message.text, right - MARGIN * u, picture.theme.muted, most=most_lines
        )
    return draw_message(picture, MARGIN * u, right, y, message, most_lines)


def draw_message(
    picture: Picture, left: float, right: float, y: float, message: Message, most_lines: int
) -> float:
    """Its sign and its text. Gives the height."""
    theme, u = picture.theme, picture.unit
    colours = {"note": theme.muted, "notice": theme.notice, "success": theme.inks[2], "error": theme.alert}
    colour = colours[message.tone]
    if message.tone != "note":
        picture.disc(left + 0.6 * u, y, 0.6 * u, Style(colour))
        if message.tone == "success":
            tick = [
                (left + across * u, y + down * u)
                for across, down in ((0.3, 0.02), (0.52, 0.25), (0.9, -0.22))
            ]
            picture.line(tick, Style(stroke=theme.paper, width=0.13 * u))
        else:
            sign = "!" if message.tone == "error" else "i"
            picture.text(left + 0.6 * u, y, sign, theme.paper, bold=True, align=0.5)
        left += 1.65 * u
    return draw_wrapped(picture, left, y, message.text, right - left, colour, most_lines)
