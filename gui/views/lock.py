"""The padlock beside a parameter."""

from gui.picture.controls import icon_button
from gui.picture.picture import Action, Picture


def draw_lock(picture: Picture, x: float, y: float, what: str, is_fixed: bool, toggle: Action) -> None:
    """`what` names the parameter, at the start of a sentence."""
    if is_fixed:
        icon_button(picture, x, y, "locked", f"{what} is fixed: let EM learn it", toggle, picture.theme.ink)
    else:
        icon_button(picture, x, y, "unlocked", f"{what} is learned: fix it", toggle)
