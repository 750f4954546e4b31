"""The controls in the top right corner of a tree: align the words, zoom, and fit."""

from functools import partial

from gui.canvas.controls import HEIGHT, button, button_width, icon_button
from gui.canvas.picture import Action, Picture
from gui.views.tree.window import Window

ZOOMS = (1, 1.25, 1.6, 2, 2.5, 3.2)
ALIGN = "Align "  # The switch is wider than the icons that a button allows for.
STEP = 1.6  # units, from one icon to the next


def toolbar_size(picture: Picture) -> tuple[float, float]:
    width = button_width(picture, ALIGN, "on") + button_width(picture, "Fit")
    return width + (2 * STEP + 0.8) * picture.unit, (HEIGHT + 0.2) * picture.unit


def draw_toolbar(picture: Picture, window: Window) -> None:
    u, state = picture.unit, window.state
    y = window.area.y + HEIGHT * u / 2
    x = button(picture, window.area.right, y, "Fit", state.fit, align=1).x - 0.2 * u
    zoom_in, zoom_out = _zooms(picture, window)
    icon_button(picture, x - 0.5 * STEP * u, y, "plus", "Zoom in", zoom_in)
    icon_button(picture, x - 1.5 * STEP * u, y, "minus", "Zoom out", zoom_out)
    icon = "on" if state.aligned else "off"
    button(picture, x - (2 * STEP + 0.2) * u, y, ALIGN, state.toggle_aligned, icon=icon, align=1)
    picture.targets[-1].name = f"Align the words, {icon}"


def _zooms(picture: Picture, window: Window) -> tuple[Action | None, Action | None]:
    """Zooming into a tree that was folded to fit first opens it all; zooming out of that fits it again."""

    def zoom_to(size: float) -> None:
        window.state.zoom_to(size, window.holding(window.middle_node()))

    em, abridged = window.layout.lettering.em, bool(window.fit.automatic)
    larger = [size for size in ZOOMS if abridged or picture.look.pixels(size) > em]
    smaller = [size for size in ZOOMS if picture.look.pixels(size) < em]
    refit = window.state.fit if window.partial else None
    return (
        partial(zoom_to, larger[0]) if larger else None,
        partial(zoom_to, smaller[-1]) if smaller else refit,
    )
