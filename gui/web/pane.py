"""A surface's display in the page: a canvas, which goes by the surface's name."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from gui.frame.menus import choices
from gui.picture.display import Display, Showing, ValueRequest
from gui.picture.marks import Pixels, ServedPixels
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.web.bridge import Bridge
from gui.web.popups import Menu, ValueField
from gui.web.strokes import painting, strokes


class Pane(Display):
    """A display that sends its changes at the end of the turn. The page plays a glide by its own clock."""

    def __init__(self, surface: Surface, bridge: Bridge, field: ValueField, menu: Menu) -> None:
        self.surface, surface.display = surface, self
        self._bridge, self._field, self._menu = bridge, field, menu
        self._wants_keys = False
        self.forget()

    def forget(self) -> None:
        """The page no longer has what was sent."""
        self._has_changed = True
        self._sent: Showing | None = None
        self._images: set[Pixels] = set()

    def show_changes(self, area: Rect | None = None) -> None:
        self._has_changed |= area is None  # A part is asked for only by a glide's frames.

    def paint_ahead(self, showing: Showing) -> Iterator[None]:
        showing.painted = painting(showing)
        yield

    def send_changes(self) -> None:
        if not self._has_changed:
            return
        self._has_changed, surface = False, self.surface
        if self._sent is None or self._sent.picture is not surface.picture:
            self._send_picture(surface.showing)
        reachable, focused = surface.reachable, surface.focused
        self._bridge.send(
            "over",
            pane=surface.name,
            opacity=surface.controls_opacity,
            marks=strokes(surface.overlay),
            reach=len(reachable),
            focus=reachable.index(focused) if focused else -1,
        )
        if self._wants_keys:
            self._wants_keys = False
            self._bridge.send("keys", pane=surface.name)

    def _send_picture(self, showing: Showing) -> None:
        painted, name = showing.painted or painting(showing), self.surface.name
        for pixels in painted.images - self._images:
            if isinstance(pixels, ServedPixels):
                self._bridge.send("served image", pane=name, image=id(pixels), address=pixels.address)
                continue
            data, (height, width) = np.asarray(pixels.values, "<u4").tobytes(), pixels.values.shape
            self._bridge.send("image", data, pane=name, image=id(pixels), width=width, height=height)
        self._sent, self._images = showing, painted.images
        self._bridge.send(
            "picture",
            pane=name,
            marks=painted.marks,
            moves=painted.moves,
            fades=painted.fades,
            controls=strokes(showing.picture.controls.values()),
            images=list(map(id, painted.images)),
            seconds=self.surface.glide_seconds if showing.glide else 0,
        )

    def open_field(self, request: ValueRequest) -> None:
        self._field.open(self.surface, request)

    @property
    def has_open_field(self) -> bool:
        return self._field.surface is self.surface

    def close_fields(self, keep: bool, live_too: bool = True) -> None:
        if self.has_open_field:
            self._field.close(keep, live_too)

    def open_menu(
        self, under: Rect, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
    ) -> None:
        self._menu.open(self.surface.name, under, choices(options, chosen, choose))

    def announce(self, text: str) -> None:
        self._bridge.send("announce", text=text)

    def take_keys(self) -> None:
        self._wants_keys = self._has_changed = True
