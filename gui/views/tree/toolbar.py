"""The controls in the top right corner of a tree: align the words, zoom, and fit."""

from collections.abc import Callable
from functools import partial

from gui.picture.controls import HEIGHT, button, button_width, icon_button
from gui.picture.picture import Action, Picture
from gui.views.tree.fitting import LEAST_SIZE
from gui.views.tree.window import Window

ZOOMS = (0.5, 0.65, 0.8, 1, 1.25, 1.6, 2, 2.5, 3.2)
ALIGN = "Align "  # The switch is wider than the icons that a button allows for.
STEP = 1.6  # units, from one icon to the next


def toolbar_size(picture: Picture) -> tuple[float, float]:
    width = button_width(picture, ALIGN, "on") + button_width(picture, "Fit")
    return width + 2 * picture.look.roomy(STEP) + 0.8 * picture.unit, (HEIGHT + 0.2) * picture.unit


def draw_toolbar(picture: Picture, window: Window, whole: Callable[[], float]) -> None:
    """`whole` gives the size at which all of the tree shows."""
    u, state, step = picture.unit, window.state, picture.look.roomy(STEP)
    y = window.area.y + HEIGHT * u / 2
    x = button(picture, window.area.right, y, "Fit", state.fit, align=1).x - 0.2 * u
    zoom_in, zoom_out = _zooms(picture, window, whole)
    icon_button(picture, x - 0.5 * step, y, "plus", "Zoom in", zoom_in)
    icon_button(picture, x - 1.5 * step, y, "minus", "Zoom out", zoom_out)
    icon = "on" if state.aligned else "off"
    button(picture, x - 2 * step - 0.2 * u, y, ALIGN, state.toggle_aligned, icon=icon, align=1)
    picture.targets[-1].name = f"Align the words, {icon}"


def _zooms(
    picture: Picture, window: Window, whole: Callable[[], float]
) -> tuple[Action | None, Action | None]:
    """Either opens what was folded to fit. Out from the usual size goes straight to where it all shows."""

    def zoom_to(size: float) -> None:
        window.state.zoom_to(size, window.holding(window.middle_node()))

    em, abridged = window.layout.lettering.em, bool(window.fit.automatic)
    pixels = picture.look.pixels
    larger = [size for size in ZOOMS if pixels(size) > em or (abridged and size >= 1)]
    smaller = [size for size in ZOOMS if pixels(size) < em]
    zoom_in = partial(zoom_to, larger[0]) if larger else None
    if (abridged or window.partial or window.layout.lowered) and pixels(LEAST_SIZE) < em <= pixels(1):
        return zoom_in, lambda: zoom_to(whole())
    return zoom_in, partial(zoom_to, smaller[-1]) if smaller else None
