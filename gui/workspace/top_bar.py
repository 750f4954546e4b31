"""The tabs, the picker, Corpora, Edit and Present: one picture, which the host shows above the page."""

from collections.abc import Callable
from functools import partial

from core.registry import MAIN_TOPICS, MORE_TOPICS
from gui.frame.dashes import draw_dashes
from gui.frame.headline import MARGIN
from gui.frame.menus import SEPARATOR, Item
from gui.frame.title import bar_height
from gui.host.signals import Signal
from gui.picture.controls import button_face, button_width
from gui.picture.fonts import elided
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGER, Look
from gui.workspace.pickers import scenes_menu
from gui.workspace.workspace import EDITED, Workspace

HEIGHT, BUTTON, GAP = 2.7, 1.95, 0.45  # in units
BUTTONS = 27  # the room that further tabs leave for the picker and the buttons
PICKER, UNDO = 16, 5
NARROW = 70  # In a window of fewer units, the tabs are smaller and closer.


class TopBar:
    """The bar of tabs and buttons. A tab's place depends only on the width, and on the tabs before it."""

    def __init__(self, workspace: Workspace, toggle_presenting: Action) -> None:
        self.surface = Surface("Tabs")
        self.menu_wanted = Signal[[Rect, list[Item]]]()
        self._workspace, self._toggle_presenting = workspace, toggle_presenting
        self.commands: Callable[[], list[Item]] | None = None  # for a host that has no menu bar
        self._opened: list[str] = []  # from More, in that order
        self._latest = ""  # of those, to have been in front

    def draw(self, look: Look, width: int) -> None:
        """While presenting, it comes into the margin over the title."""
        height = bar_height(look) if look.presenting else HEIGHT * look.unit
        picture = Picture(look.unfading, width, round(max(height, FINGER if look.finger else 0)))
        if not look.presenting:
            picture.rule(0, picture.rect.bottom - 1, width, 1)
        self._draw_buttons(picture, self._draw_tabs(picture) + GAP * look.unit)
        self.surface.show_picture(picture)

    def _draw_tabs(self, picture: Picture) -> float:
        """Gives where they end."""
        theme, u, tabs = picture.theme, picture.unit, self._workspace.tabs
        size, padding = (1.05, 0.7 * u) if picture.rect.width < NARROW * u else (1.15, 1.1 * u)

        def width(topic: str) -> float:
            return max(picture.measure(topic.title(), size, bold=True) + padding, _least(picture))

        x, y = MARGIN * u - padding / 2, picture.rect.centre[1]
        room = picture.rect.width - BUTTONS * u - x - sum(map(width, MAIN_TOPICS))
        room -= UNDO * u if self.commands else 0
        further = self._further_tabs(width, room)
        for topic in (*MAIN_TOPICS, *further):
            rect, on = Rect(x, 0, width(topic), picture.rect.height), topic == tabs.topic
            colour = theme.ink if on else theme.muted
            wide = picture.text(*rect.centre, topic.title(), colour, size=size, bold=on, align=0.5)
            if on:
                picture.rule(rect.centre[0] - wide / 2, rect.bottom - 0.2 * u, wide, 0.2 * u, theme.ink)
            name = f"{topic.title()}, chosen" if on else topic.title()
            picture.target(Target(rect, name, partial(tabs.choose, topic)))
            x = rect.right
        label = "More" if not further or sum(map(width, [*further, "more"])) < room else ""
        end = x + padding / 2 + picture.text(x + padding / 2, y, label, theme.muted, size=size) + 1.2 * u
        draw_icon(picture, "down", end - 0.55 * u, y + 0.05 * u, theme.muted)
        end = max(end, x + _least(picture))
        rect = Rect(x, 0, end - x, picture.rect.height)
        picture.target(Target(rect, "More", partial(self._drop, rect, self._more_menu)))
        return end

    def _further_tabs(self, width: Callable[[str], float], room: float) -> list[str]:
        """As many as fit. If the latest is not among them, it takes the last place."""
        if (front := self._workspace.tabs.topic) in MORE_TOPICS:
            self._opened, self._latest = list(dict.fromkeys([*self._opened, front])), front
        for count in range(len(self._opened), 0, -1):
            shown = self._opened[:count]
            shown = shown if self._latest in shown else [*shown[:-1], self._latest]
            if count == 1 or sum(map(width, shown)) <= room:
                return shown
        return []

    def _more_menu(self) -> list[Item]:
        workspace = self._workspace
        topics = [Item(topic.title(), partial(workspace.tabs.choose, topic)) for topic in MORE_TOPICS]
        return [*topics, SEPARATOR, Item("What they share", workspace.toggle_overview)]

    def _drop(self, under: Rect, items: Callable[[], list[Item]]) -> None:
        self.menu_wanted.emit(under, items())

    def _draw_buttons(self, picture: Picture, left: float) -> None:
        workspace, u = self._workspace, picture.unit
        screen, tab, caption = workspace.screen, workspace.tabs.front, workspace.caption
        row = picture.rect.cut(left=left, right=MARGIN * u)
        if not picture.look.finger:
            row = row.grown(0, min(0, BUTTON * u - row.height) / 2)
        targets: list[Target] = []

        def button(name: str, label: str, action: Action, solid: bool = False, icon: str = "") -> None:
            nonlocal row
            rect = row.cut(
                left=row.width - max(button_width(picture, label, icon) + 0.3 * u, _least(picture))
            )
            _draw_face(picture, rect, label, icon, solid)
            targets.append(Target(rect, name, action, tip=name != label))
            row = row.cut(right=rect.width + GAP * u)

        if screen.presenting:
            button("Leave", "Leave", self._toggle_presenting)
            button("Edit by clicking on the stage (A)", "Edit", screen.toggle_tool, tab.panel.has_tool)
        elif commands := self.commands:
            under = row.cut(left=row.width - 4 * u)
            button("Menu", "Menu", partial(self._drop, under, commands), solid=True)
            button("Edit", "Edit", screen.toggle_drawer, tab.state.editing)
            if row.width > (PICKER + UNDO) * u:
                button("Undo", "Undo", partial(workspace.tabs.attempt, tab.session.undo))
        else:
            button("Present", "Present", self._toggle_presenting, solid=True)
            button("Edit", "Edit", screen.toggle_drawer, tab.state.editing)
        wanted = button_width(picture, caption, "down") + 0.3 * u
        label = "" if self.commands else workspace.corpora.label
        if label and not (screen.presenting and label == "Corpora"):
            is_tight = label == "Corpora" and row.width < wanted + button_width(picture, label) + u
            label, icon = ("", "books") if is_tight else (label, "")
            button("Corpora", label, workspace.corpora.show, icon=icon)
        rect = row.cut(left=max(0, row.width - max(wanted, PICKER * u)))
        room = rect.width - button_width(picture, "", "down")
        is_short = picture.measure(caption) > room and caption.endswith(EDITED)
        shown = elided(f"• {caption.removesuffix(EDITED)}" if is_short else caption, picture.font(), room)
        _draw_face(picture, rect, shown, "down", solid=False)
        menu = partial(self._drop, rect, partial(scenes_menu, workspace, for_student=bool(self.commands)))
        picture.targets += [Target(rect, f"Examples and scenes: {caption}", menu), *reversed(targets)]
        if not screen.presenting:
            under = Rect(rect.x, picture.rect.bottom - 0.14 * u, rect.width, 0.14 * u)
            draw_dashes(picture, under, *workspace.place)


def _least(picture: Picture) -> float:
    """Of a target's width and height."""
    return FINGER if picture.look.finger else 0


def _draw_face(picture: Picture, rect: Rect, label: str, icon: str, solid: bool) -> None:
    theme = picture.theme
    style = Style(theme.ink) if solid else Style(theme.paper, theme.rule, 1.5)
    face = rect.grown(0, -4) if picture.look.finger else rect
    button_face(picture, face.rounded(), label, icon, style, theme.paper if solid else theme.ink)
