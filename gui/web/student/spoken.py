"""What the panes say and offer, for the page to give to screen readers."""

from typing import Any

from gui.frame.spoken import card_words, headline_words, slide_words
from gui.host.timers import Timer
from gui.picture.marks import Text
from gui.picture.picture import Picture, Target
from gui.picture.surface import Surface
from gui.web.pictured import Pictured
from gui.web.window import Window

PAUSE_SECONDS = 0.25  # A step or a drag does not wait for it, and is not read out at every frame.
MOST_CONTROLS = 150  # of one pane


class Spoken:
    """The panes' words and controls, since a canvas is blank to a screen reader."""

    def __init__(self, window: Window, pictured: Pictured) -> None:
        self._window, self._pictured, self._pause = window, pictured, Timer()
        self._told: list[Picture] = []
        window.showing.connect(self._note_changes)
        window.bridge.on("activate", self._activate)

    def _note_changes(self) -> None:
        if (showing := [pane.surface.picture for pane in self._window.panes.values()]) != self._told:
            self._told = showing
            self._pause.start(PAUSE_SECONDS, self._tell)

    def _tell(self) -> None:
        window, tab, screen = self._window, self._window.tab, self._window.workspace.screen
        if screen.overlay_page:
            parts = [_part(screen.overlay, _texts(screen.overlay.picture), True)]
        elif frame := tab.frame:
            still = self._pictured.on_show(tab.session)
            said = {
                tab.headline: (headline_words(tab, frame), True),
                tab.stage: ([still.alt] if still else slide_words(tab, frame), True),
                tab.card: (card_words(tab, frame), bool(tab.state.trail)),  # unasked, only after a click
            }
            others = [pane.surface for pane in window.panes.values() if pane.surface not in said]
            parts = [_part(surface, *said.get(surface, ([], False))) for surface in (*said, *others)]
        else:
            return
        window.bridge.update("spoken", parts=parts)

    def _activate(self, pane: str, index: int, name: str) -> None:
        """Unless the picture has changed since, and has something else there."""
        if pane in self._window.panes:
            surface = self._window.panes[pane].surface
            for target in _controls(surface)[index : index + 1]:
                if target.name == name and target.action:
                    self._window.workspace.tabs.attempt(target.action)


def _controls(surface: Surface) -> list[Target]:
    return [target for target in surface.reachable if target.action][:MOST_CONTROLS]


def _texts(picture: Picture) -> list[str]:
    """Row by row."""
    rows: dict[int, list[str]] = {}
    for mark, _ in picture.marks.values():
        if isinstance(mark, Text):
            rows.setdefault(round(mark.y / picture.unit), []).append(mark.text)
    return [" ".join(rows[y]) for y in sorted(rows)]


def _part(surface: Surface, lines: list[str], live: bool) -> dict[str, Any]:
    controls = [target.name for target in _controls(surface)]
    return {"name": surface.name, "lines": lines, "live": live, "controls": controls}
