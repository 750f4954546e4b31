"""The page's window: it lays the workspace out as panes, and hands the page's input to them."""

from dataclasses import asdict
from functools import partial

from gui.frame.places import places
from gui.frame.tab import Tab
from gui.host.services import host
from gui.host.signals import Signal
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGERTIP, Look
from gui.web.bridge import Bridge
from gui.web.buttons import draw_timeline_buttons
from gui.web.commands import Commands
from gui.web.pane import Pane
from gui.web.pictured import NOT_LIVE, Pictured
from gui.web.pointer import Pointer
from gui.web.popups import Menu, ValueField
from gui.web.reach import Reach, spots_of
from gui.workspace.commands import MenuCommand
from gui.workspace.top_bar import TopBar
from gui.workspace.workspace import Workspace

SURFACE_KEYS = {"Enter": "Enter", "F2": "F2"} | {
    f"Shift+{way}": way for way in ("Left", "Right", "Up", "Down")
}


class Window:
    """The workspace as panes. It follows its signals, and tells the page once, at the end of each turn."""

    def __init__(
        self,
        bridge: Bridge,
        workspace: Workspace,
        pictured: Pictured,
        width: int,
        height: int,
        density: float,
    ) -> None:
        self.bridge, self.workspace, self.commands = bridge, workspace, Commands(workspace)
        self.showing = Signal[[]]()  # at the end of a turn, for whatever else has something to tell the page
        self.field, self.menu = ValueField(bridge), Menu(bridge)
        self._pointer = Pointer(bridge, self.menu, self.reach)
        self._places: dict[Surface, Rect] = {}  # of those on show
        workspace.screen.is_for_fingers = host.is_touched
        self.top_bar = TopBar(workspace, lambda: self._present(not workspace.screen.presenting))
        self.top_bar.commands, self.buttons = self.commands.menu, Surface("Steps")
        self.look, self.size, self._density = Look(), (width, height), density
        self._pictured = pictured
        self.top = 0  # of the tab
        self.panes: dict[str, Pane] = {}  # those on show, by name
        self._bar_is_stale = True
        self._buttons_state: object = None
        self._add_panes(self.top_bar.surface, self.buttons, workspace.screen.overlay)
        self._listen()

    def _listen(self) -> None:
        tabs, screen, bridge = self.workspace.tabs, self.workspace.screen, self.bridge
        tabs.opened.connect(self._add_tab)
        tabs.fronted.connect(self._show_front)
        tabs.changed.connect(self._outdate_bar)
        screen.changed.connect(self._arrange)
        screen.fader.is_held = lambda: self.menu.is_open or self.tab.is_in_use
        self.top_bar.menu_wanted.connect(partial(self.menu.open, self.top_bar.surface.name))
        presenting = partial(self._present, True)
        self.commands.own.append(MenuCommand("Present", presenting, is_enabled=lambda: not screen.presenting))
        bridge.on("resize", self._resize)
        bridge.on("pointer", self._point)
        bridge.on("key", self._press)
        bridge.on("focus", self._focus)
        bridge.on("present", self._present)

    @property
    def tab(self) -> Tab:
        return self.workspace.tabs.front

    def _add_panes(self, *surfaces: Surface) -> None:
        for surface in surfaces:
            Pane(surface, self.bridge, self.field, self.menu)

    def _add_tab(self, tab: Tab) -> None:
        self._add_panes(tab.headline, tab.stage, tab.card, tab.code, tab.dashes, tab.timeline.scrubber)
        tab.menus_outdated.connect(self.menu.close)

    # The page's input

    def _resize(self, width: int, height: int, density: float) -> None:
        self.size, self._density = (width, height), density
        self._arrange()

    def _point(self, pane: str, event: str, x: float, y: float, finger: bool, by: list[float]) -> None:
        self.workspace.screen.fader.stir()
        if event in ("press", "right"):
            self.field.close(keep=True)
        if pane in self.panes:
            surface = self.panes[pane].surface
            self._pointer.act(surface, self._places[surface], event, (x, y), finger, by)

    @property
    def touchable(self) -> dict[Surface, Rect]:
        """The panes on show that nothing covers, and their places."""
        overlay = self.workspace.screen.overlay
        return {overlay: self._places[overlay]} if overlay in self._places else self._places

    def reach(self) -> Reach:
        return Reach(spots_of(self.touchable), Rect(0, 0, *self.size), self.look.finger or FINGERTIP)

    def _press(self, key: str, pane: str) -> None:
        if not (
            key in SURFACE_KEYS
            and pane in self.panes
            and self.panes[pane].surface.press_key(SURFACE_KEYS[key])
        ):
            self.commands.press(key)

    def _focus(self, pane: str, index: int | None) -> None:
        if pane in self.panes:
            self.workspace.screen.fader.stir()
            self.panes[pane].surface.focus(index)

    def _present(self, presenting: bool) -> None:
        if presenting != self.workspace.screen.presenting:
            self.workspace.screen.set_presenting(presenting)

    # Laying out

    def _outdate_bar(self) -> None:
        self._bar_is_stale = True

    def _show_front(self) -> None:
        for tab in self.workspace.tabs.all:
            if tab.is_visible and tab is not self.tab:
                tab.stage.display.close_fields(keep=True)
                tab.set_visible(False)
                tab.timeline.pause()
        self._arrange()
        if not self.tab.is_visible:
            self.tab.set_visible(True)
        self.tab.stage.display.take_keys()

    def _arrange(self) -> None:
        screen, (width, height) = self.workspace.screen, self.size
        self.look = screen.look_for(width, height, self._density)
        self._draw_bar()
        self.top = 0 if screen.presenting else round(self.top_bar.surface.picture.rect.height)
        self.tab.resize(self.look, width, height - self.top)
        if screen.overlay_page:
            screen.draw_overlay(self.look, width, height)

    def _draw_bar(self) -> None:
        self._bar_is_stale = False
        self.top_bar.draw(self.look, self.size[0])

    def _draw_buttons(self) -> None:
        timeline, drop = self.tab.timeline, partial(self.menu.open, self.buttons.name)
        labels = timeline.playing, timeline.speed, timeline.substeps_label, timeline.session.scene.substeps
        if (state := (timeline, timeline.has_steps, labels, self.look, self.size)) != self._buttons_state:
            self._buttons_state = state
            self.buttons.show_picture(draw_timeline_buttons(self.workspace, self.look, self.size[0], drop))

    def _placed(self, at: dict[str, Rect], is_live: bool) -> list[tuple[Surface, Rect, float]]:
        """Each surface on show, with its opacity."""
        tab, screen, bar = self.tab, self.workspace.screen, self.top_bar.surface
        foot, timeline = at["foot"], screen.fader.opacity if tab.layout.has_timeline else 0
        scrubber = tab.timeline.places(self.look, self.size[0])["scrubber"]
        placed = [
            (bar, bar.picture.rect, screen.fader.opacity),
            (tab.headline, at["headline"], is_live or tab.state.flash is not None),
            (tab.stage, at["stage"], is_live),
            (tab.card, at["card"], is_live),
            (tab.code, at["side"], tab.layout.shows_code),
            (tab.dashes, foot, screen.presenting),
            (self.buttons, foot, screen.fader.opacity),
            (tab.timeline.scrubber, scrubber._replace(y=foot.y + scrubber.y), timeline),
            (screen.overlay, Rect(0, 0, *self.size), screen.overlay_page is not None),
        ]
        return [(surface, rect, float(shown)) for surface, rect, shown in placed if shown and rect.height]

    def show(self) -> None:
        """Tell the page of all that has changed."""
        tab, look, still = self.tab, self.look, self._pictured.on_show(self.tab.session)
        if still and tab.state.editing:
            self.workspace.screen.toggle_drawer()
            tab.say(NOT_LIVE)
        if self._bar_is_stale:
            self._draw_bar()
        self._draw_buttons()
        at = {name: rect._replace(y=rect.y + self.top) for name, rect in places(tab).items()}
        placed = self._placed(at, is_live=still is None)
        self._places = {surface: rect for surface, rect, _ in placed}
        self.bridge.update("look", unit=look.unit, colours=asdict(look.theme), presenting=look.presenting)
        self.bridge.update(
            "layout",
            panes=[(surface.name, rect, opacity) for surface, rect, opacity in placed],
            drawer=at["side"] if tab.layout.editing else None,
            density=self._density,
        )
        top = at["stage" if tab.state.flash else "headline"].y
        self.bridge.update(
            "still", picture=still, rect=still and Rect(0, top, self.size[0], at["foot"].y - top)
        )
        self._show_panes([surface.display for surface, _, _ in placed if isinstance(surface.display, Pane)])
        self.field.show()
        self.showing.emit()

    def _show_panes(self, panes: list[Pane]) -> None:
        for pane in self.panes.values():
            if pane not in panes:
                pane.forget()
        self.panes = {pane.surface.name: pane for pane in panes}
        for pane in panes:
            pane.send_changes()
