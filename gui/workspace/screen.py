"""What covers the tabs or stands beside them, and how all of it looks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.lessons.importing import Import
from gui.frame import code
from gui.frame.corpus_page import CorpusPage, draw_corpus_page
from gui.frame.overlays import Page, draw_overlay
from gui.frame.overview import Overview, draw_overview, in_notation
from gui.frame.preview import PreviewActions, draw_preview
from gui.frame.tab import Tab
from gui.host.signals import Signal
from gui.picture.picture import Picture
from gui.picture.surface import Surface
from gui.picture.theme import DARK, FINGER, FINGERTIP, LEAST_WIDTH, LIGHT, Look, unit_for
from gui.session.preview import Preview
from gui.views.pager import Scroll
from gui.workspace.fader import Fader
from gui.workspace.lessons import Lessons
from gui.workspace.settings import Settings
from gui.workspace.tabs import Tabs

ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM = 1.1, -3, 3
LEAST_WIDTH_WITH_DRAWER = 60  # in units
SMALL_WIDTH, SMALL_HEIGHT = 600, 480  # in pixels; less than any window on a desktop
PHONE_UNIT, LEAST_HEIGHT = 13, 30  # pixels, and units: for text of that size, the why-card starts folded
PAGE_HEIGHT, OVERVIEW_WIDTH = 34, 60  # units
LEAST_TEXT = 11  # pixels

Overlay = Page | Overview | Preview | CorpusPage


class Screen:
    """The window's state, apart from its tabs. Whenever it has `changed`, the host lays it out again."""

    def __init__(self, tabs: Tabs, lessons: Lessons, settings: Settings) -> None:
        self._tabs, self._lessons, self._settings = tabs, lessons, settings
        self.changed = Signal[[]]()
        self.accepted = Signal[[Preview]]()
        self.overlay = Surface("Overlay")
        self.overlay_page: Overlay | None = None
        self.offers_lessons = self.editor_is_open = self.presenting = self.is_for_fingers = False
        self._overview_scroll = Scroll(self.changed.emit)
        self._has_second_screen, self._zoom = False, 0
        self.fader = Fader(lambda: not settings.is_on("still"))
        self.fader.changed.connect(self._show_controls)
        tabs.opened.connect(self._guard_notes)
        tabs.opened.connect(lambda tab: tab.show_controls(self.fader.opacity))
        tabs.chosen.connect(self._leave_overview)

    def look_for(self, width: int, height: int, density: float) -> Look:
        state, least = self._tabs.front.state, LEAST_WIDTH
        if state.shows_code:
            least = code.LEAST_STAGE + code.WIDTH
        elif state.editing or self.editor_is_open:
            least = LEAST_WIDTH_WITH_DRAWER
        is_small = height < SMALL_HEIGHT or width < SMALL_WIDTH
        unit = unit_for(width, height, ZOOM_STEP**self._zoom, self.presenting, least)
        if is_small:  # As large as the layout has room for. Held upright, the width decides.
            legible = min(PHONE_UNIT * ZOOM_STEP**self._zoom, height / LEAST_HEIGHT, width / least)
            unit = min(
                max(unit_for(width, height, 2, False, least), legible, LEAST_TEXT), width / LEAST_WIDTH
            )
        theme = DARK if self._settings.is_on("dark") else LIGHT
        motion, finger = not self._settings.is_on("still"), FINGERTIP if is_small else FINGER
        look = Look(theme, unit, density, motion, self.presenting, is_small=is_small)
        return replace(look, finger=finger) if self.is_for_fingers else look

    def zoom_by(self, steps: int) -> None:
        """0 is back to normal."""
        self._zoom = min(MOST_ZOOM, max(LEAST_ZOOM, self._zoom + steps)) if steps else 0
        self.changed.emit()

    def toggle_setting(self, name: str) -> None:
        self._settings.toggle(name)
        self.note_screens(self._has_second_screen)
        self.changed.emit()

    def note_screens(self, has_second_screen: bool) -> None:
        self._has_second_screen = has_second_screen
        for tab in self._tabs.all:
            self._guard_notes(tab)

    def _guard_notes(self, tab: Tab) -> None:
        """Notes that the lecturer can read on a screen of their own are not for the class, unless asked."""
        projects = self._settings.is_on("project_notes")
        state, private = tab.state, self._has_second_screen and not projects
        if (state.notes_are_private, state.projects_notes) != (private, projects):
            state.notes_are_private, state.projects_notes = private, projects
            tab.refresh()

    def _show_controls(self) -> None:
        for tab in self._tabs.all:
            tab.show_controls(self.fader.opacity)

    def set_presenting(self, presenting: bool) -> None:
        if presenting:
            self.offers_lessons = self.editor_is_open = False
            for tab in self._tabs.all:
                tab.state.hush()
                tab.stage.focus(None)
                tab.set_editing(False)
        self.presenting = presenting
        self.fader.switch(presenting)
        self.changed.emit()

    def toggle_tool(self) -> None:
        """Whether a click on the stage edits, while presenting."""
        tab = self._tabs.front
        tab.panel.has_tool = not tab.panel.has_tool
        tab.refresh()
        self.fader.stir()
        self.changed.emit()

    def offer_lessons_once(self) -> None:
        if not self._settings.is_on("offered"):
            self._settings.toggle("offered")
            self.offers_lessons = True
            self.changed.emit()

    def withdraw_offer(self) -> None:
        if self.offers_lessons:
            self.offers_lessons = False
            self.changed.emit()
            self._tabs.front.stage.display.take_keys()

    def show_editor(self, shown: bool) -> None:
        """There is room for the lesson editor, a drawer or the code, but only for one of them."""
        if shown == self.editor_is_open:
            return
        if shown:
            self._lessons.catch_up()
            for tab in self._tabs.all:
                tab.set_code(False)
        self.editor_is_open = shown
        self._tabs.front.stage.display.take_keys()  # first, since the editor may want them
        self.changed.emit()

    def toggle_drawer(self) -> None:
        self.show_editor(False)
        self._tabs.front.set_editing(not self._tabs.front.state.editing)
        self.changed.emit()

    def toggle_code(self) -> None:
        self.show_editor(False)
        self._tabs.front.set_code(not self._tabs.front.state.shows_code)
        self.changed.emit()

    def type_input(self) -> None:
        """Whatever covers the stage gives way."""
        if self.overlay_page:
            self.toggle_overlay(None)
        if self._tabs.front.layout.code_covers_stage:
            self.toggle_code()
        self.fader.stir()
        self._tabs.front.type_input()

    def toggle_overlay(self, page: Overlay | None) -> None:
        self.overlay_page, tab = None if page is self.overlay_page else page, self._tabs.front
        self._overview_scroll.first = 0
        if self.overlay_page:
            tab.timeline.pause()
        self.changed.emit()
        (self.overlay if self.overlay_page else tab.stage).display.take_keys()

    def _leave_overview(self) -> None:
        if isinstance(self.overlay_page, Overview | Preview | CorpusPage):
            self.toggle_overlay(None)

    def draw_overlay(self, look: Look, width: int, height: int) -> None:
        if look.is_small:  # The overview is paged, and need only fit across.
            is_paged = isinstance(self.overlay_page, Overview)
            fitting = width // OVERVIEW_WIDTH if is_paged else height / PAGE_HEIGHT
            look = replace(look, unit=min(look.unit, max(LEAST_TEXT, fitting)))
        picture = Picture(look.unfading, width, height)
        if isinstance(self.overlay_page, Overview):
            page = in_notation(self.overlay_page, self._tabs.front.session.scene.notation)
            draw_overview(picture, page, self.toggle_overlay, self._tabs.choose, self._overview_scroll)
        elif isinstance(self.overlay_page, Preview):
            picture.requests.drop_menu = self.overlay.drop_menu
            draw_preview(picture, self.overlay_page, self._preview_actions(self.overlay_page))
        elif isinstance(self.overlay_page, CorpusPage):
            draw_corpus_page(picture, self.overlay_page, partial(self.toggle_overlay, None))
        elif self.overlay_page:
            draw_overlay(picture, self.overlay_page, lambda: self.toggle_overlay(None))
        self.overlay.show_picture(picture)

    def _preview_actions(self, preview: Preview) -> PreviewActions:
        def correct(data: Import) -> None:
            preview.data = data
            self.changed.emit()

        def page(first: int) -> None:
            preview.first_column = max(0, first)
            self.changed.emit()

        def accept() -> None:
            self.toggle_overlay(None)
            self.accepted.emit(preview)

        return PreviewActions(correct, page, accept, partial(self.toggle_overlay, None))

    def step(self, move: Callable[[], object]) -> None:
        """While the picture is covered, the first key only brings it back."""
        if self.overlay_page:
            self.toggle_overlay(None)
        else:
            self._tabs.front.flush()
            move()

    def escape(self) -> None:
        """Clickers send Esc, so it closes nothing that matters."""
        if self.overlay_page:
            self.toggle_overlay(None)
        else:
            tab = self._tabs.front
            tab.stage.display.close_fields(keep=False)
            tab.stage.display.take_keys()
            if self.presenting:
                tab.stage.focus(None)
                self.fader.rest()
            tab.state.dismiss()
