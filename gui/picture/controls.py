"""Buttons, choices, sliders and handles, drawn into a picture. In a figure they only keep their room."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial

from gui.picture.fonts import cut_on_purpose, shortened
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Action, Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import Colour

HEIGHT, TALLEST = 1.75, 1.95  # in units. Rows of controls are no closer than the second.


def _height(picture: Picture) -> float:
    return min(picture.look.roomy(HEIGHT), TALLEST * picture.unit)


def button_width(picture: Picture, text: str, icon: str = "") -> float:
    return max(picture.measure(text) + (2.3 if icon else 1.2) * picture.unit, picture.look.finger)


def button_face(picture: Picture, rect: Rect, text: str, icon: str, style: Style, colour: Colour) -> None:
    u, (x, y) = picture.unit, rect.centre
    with picture.fading():
        picture.box(rect.grown(-1, -1), style, 0.4 * u)
        if text and icon:
            picture.text(rect.x + 0.6 * u, y, text, colour)
            draw_icon(picture, icon, rect.right - 0.95 * u, y, colour)
        elif icon:
            draw_icon(picture, icon, x, y, colour, 0.24 * rect.height / u)
        else:
            picture.text(x, y, text, colour, align=0.5)


def button(
    picture: Picture,
    x: float,
    y: float,
    text: str,
    action: Action,
    *,
    icon: str = "",
    align: float = 0,
    name: str = "",
) -> Rect:
    """`name` tells it from others with the same text."""
    theme, width, height = picture.theme, button_width(picture, text, icon), _height(picture)
    rect = Rect.aligned(x, y, width, height, align).rounded()
    if picture.furniture:
        button_face(picture, rect, text, icon, Style(theme.paper, theme.rule, 1.5), theme.ink)
    picture.target(Target(rect, name or text, action))
    return rect


def icon_button(
    picture: Picture, x: float, y: float, icon: str, name: str, action: Action | None, colour: Colour = 0
) -> None:
    """Greyed if there is no action."""
    if not picture.furniture:
        return
    draw_icon(picture, icon, x, y, (colour or picture.theme.muted) if action else picture.theme.rule)
    rect = Rect.around(x, y, 0.8 * picture.unit)
    if action:
        picture.target(Target(rect, name, action, tip=True))
    elif picture.look.finger:  # Or its neighbour would take the tap.
        picture.target(Target(rect, name, click=lambda _: None, cursor=Cursor.ARROW))


def _choice_width(picture: Picture, label: str) -> float:
    return max(picture.measure(label) + picture.unit, picture.look.finger)


def choices_width(picture: Picture, options: Mapping[str, str]) -> float:
    return sum(_choice_width(picture, label) for label in options.values())


def choices(
    picture: Picture,
    x: float,
    y: float,
    options: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object],
    align: float = 0,
) -> float:
    """The options side by side, with the chosen one in ink. Gives the left edge."""
    theme, u = picture.theme, picture.unit
    whole = Rect.aligned(x, y, choices_width(picture, options), _height(picture), align)
    if not picture.furniture:
        return whole.x
    with picture.fading():
        picture.box(whole, Style(theme.card), 0.4 * u)
        x = whole.x
        for value, label in options.items():
            rect, on = whole._replace(x=x, width=_choice_width(picture, label)), value == chosen
            if on:
                picture.box(rect, Style(theme.ink), 0.4 * u)
            picture.text(*rect.centre, label, theme.paper if on else theme.muted, align=0.5)
            picture.target(Target(rect, f"{label}, chosen" if on else label, partial(choose, value)))
            x = rect.right
    return whole.x


def dropdown(
    picture: Picture,
    x: float,
    y: float,
    options: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object],
    align: float = 0,
) -> Rect:
    """The choices in a menu, where there is no room to lay them out."""
    requests = picture.requests

    def drop() -> None:
        requests.drop_menu(rect, options, chosen, choose)

    rect = button(picture, x, y, options[chosen], drop, icon="down", align=align)
    return rect


def text_box(
    picture: Picture,
    x: float,
    y: float,
    width: float,
    name: str,
    text: str,
    apply: Callable[[str, object], object],
    *,
    size: float = 1,
    align: float = 0,
    is_input: bool = False,
) -> Rect:
    """A click opens it, and `apply` gets the text and the gesture at every key."""
    u, height = picture.unit, (HEIGHT - 1 + size) * picture.unit
    rect = Rect.aligned(x, y, width, height, align).rounded()
    if picture.furniture:
        with picture.fading():  # The text stays, so a frame that lies over it is clear.
            fill = 0 if picture.look.presenting else picture.theme.paper
            picture.box(rect, Style(fill, picture.theme.muted, 1), 0.3 * u)
    shown = shortened(text, picture.font(size), width - 1.2 * u)
    picture.text(rect.x + 0.4 * u, y, shown if shown == text else cut_on_purpose(shown), size=size)
    target = Target(rect, name, live=apply, text=text, cursor=Cursor.TEXT, is_input=is_input)
    picture.target(replace(target, action=partial(picture.requests.ask, target)))
    return rect


def handle(picture: Picture, x: float, y: float, radius: float, colour: Colour, key: Hashable) -> None:
    """What is estimated looks like this in every topic: a ring that can be dragged."""
    picture.disc(x, y, radius, Style(picture.theme.paper, colour, 0.17 * picture.unit), key)


def slider(
    picture: Picture,
    rect: Rect,
    name: str,
    value: float,
    colour: Colour,
    change: Callable[[float, object], object],
    typed: Callable[[str], object],
) -> None:
    """From 0 to 1 in hundredths. `change` takes the value and the gesture."""
    u, y = picture.unit, rect.centre[1]
    track = Rect(rect.x + 0.5 * u, y - 0.16 * u, rect.width - u, 0.32 * u)
    picture.box(track, Style(picture.theme.rule))
    picture.box(track._replace(width=value * track.width), Style(colour), key=("slider", name))
    if picture.furniture:
        handle(picture, track.x + value * track.width, y, 0.48 * u, colour, ("knob", name))

    def move(share: float, gesture: object = None) -> None:
        change(round(min(1, max(0, share)), 2), gesture)

    picture.target(
        Target(
            rect,
            f"{name}, {value:.2f}",
            click=lambda point: move((point[0] - track.x) / track.width),
            drag=lambda drag: move((drag.now[0] - track.x) / track.width, drag.gesture),
            nudge=lambda right, up: move(value + 0.01 * (right + up)),
            typed=typed,
            text=f"{value:.6g}",
            cursor=Cursor.ACROSS,
            edits=True,
        )
    )
