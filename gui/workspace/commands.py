"""The menu bar and the keys, as data."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

from core.lessons.corpus_scenes import corpora_named
from core.registry import TOPICS
from gui.frame.attach import previewable_keys
from gui.frame.headline import Message
from gui.frame.menus import Item
from gui.frame.overlays import ABOUT, BLANK, KEYS
from gui.session.preview import Preview
from gui.workspace.pickers import recent_menu, unsaved_menu
from gui.workspace.workspace import Workspace
from resources import LESSONS


@dataclass(frozen=True)
class MenuCommand:
    """Something to do, with its keys, which work whether or not its menu shows."""

    label: str
    do: Callable[[], object]
    keys: Sequence[str] = ()
    _: KW_ONLY
    is_on: Callable[[], bool] | None = None  # for one that has a tick
    is_enabled: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class Submenu:
    """Of commands; or of items, which are made afresh at each showing."""

    label: str
    entries: Sequence[MenuCommand] | Callable[[], list[Item]]


# A label stands for an entry that only a host can supply, and None for a separator.
Entry = MenuCommand | Submenu | str | None


_OVER_A_PREVIEW = {
    *("Escape", "Quit", "Open…", "Paste Data or Lesson", "Full Screen", "Help on This Tab"),
    *("Larger Text", "Smaller Text", "Normal Text", "Dark Theme"),
}


def is_available(workspace: Workspace, command: MenuCommand) -> bool:
    """Nothing is done to a scene that the import preview hides."""
    is_hidden = isinstance(workspace.screen.overlay_page, Preview)
    return command.label in _OVER_A_PREVIEW if is_hidden else command.is_enabled()


def menu_bar(workspace: Workspace) -> dict[str, list[Entry]]:
    """The commands under "" have keys, and are in no menu."""
    screen = workspace.screen
    return {
        "File": _file(workspace),
        "Edit": _edit(workspace),
        "View": _view(workspace),
        "Step": _step(workspace),
        "Lesson": _lesson(workspace),
        "Help": [
            *("Help on This Tab", "Walk-Through", "Manual", None),
            MenuCommand("Keys", partial(screen.toggle_overlay, KEYS), ["?"]),
            MenuCommand("About emstep", partial(screen.toggle_overlay, ABOUT)),
        ],
        "": [MenuCommand("Escape", screen.escape, ["Esc"])],
    }


def _file(workspace: Workspace) -> list[Entry]:
    return [
        MenuCommand("Open…", workspace.documents.ask_open, ["Ctrl+O"]),
        Submenu("Open Recent", partial(recent_menu, workspace)),
        Submenu("Unsaved Work", partial(unsaved_menu, workspace)),
        MenuCommand("Corpora…", workspace.corpora.show, is_enabled=lambda: workspace.corpora.is_offered),
        MenuCommand(
            "How the Data Was Read…",
            workspace.documents.show_reading,
            is_enabled=lambda: bool(previewable_keys(workspace.tabs.front.session)),
        ),
        None,
        MenuCommand("Save Scene", workspace.saving.save_scene, ["Ctrl+S"]),
        MenuCommand("Save Scene To…", workspace.saving.ask_save_scene, ["Ctrl+Shift+S"]),
        MenuCommand("Discard Changes", workspace.documents.discard_changes),
        None,
        *("Export…", "Export the Lesson as PDF…", "Export on a Dark Background", "Worksheet…", "Publish…"),
        *(None, "Quit"),
    ]


def _edit(workspace: Workspace) -> list[Entry]:
    screen = workspace.screen
    return [
        MenuCommand(
            "Undo",
            lambda: workspace.history.undo(),
            ["Ctrl+Z"],
            is_enabled=lambda: workspace.history.can_undo,
        ),
        MenuCommand(
            "Redo",
            lambda: workspace.history.redo(),
            ["Ctrl+Y", "Ctrl+Shift+Z"],
            is_enabled=lambda: workspace.history.can_redo,
        ),
        *(None, "Paste Data or Lesson"),
        MenuCommand(
            "Edit Drawer",
            screen.toggle_drawer,
            ["Ctrl+E"],
            is_on=lambda: workspace.tabs.front.state.editing,
            is_enabled=lambda: not screen.presenting,
        ),
        MenuCommand(
            "Edit by Clicking While Presenting",
            screen.toggle_tool,
            ["A"],
            is_on=lambda: workspace.tabs.front.panel.has_tool,
            is_enabled=lambda: screen.presenting,
        ),
        *(None, "Copy Figure", "Copy Numbers", "Copy LaTeX"),
    ]


def _view(workspace: Workspace) -> list[Entry]:
    tabs, screen = workspace.tabs, workspace.screen

    def setting(label: str, name: str, *keys: str) -> MenuCommand:
        is_on = partial(workspace.settings.is_on, name)
        return MenuCommand(label, partial(screen.toggle_setting, name), keys, is_on=is_on)

    topics = [
        MenuCommand(topic.title(), partial(tabs.choose, topic), [f"Ctrl+{number}"] if number < 10 else [])
        for number, topic in enumerate(TOPICS, start=1)
    ]
    return [
        Submenu("Topic", topics),
        MenuCommand("What the Topics Share", workspace.toggle_overview, ["O"]),
        None,
        MenuCommand("Next View", lambda: tabs.front.next_view(), ["V"]),
        MenuCommand("Type the Input", screen.type_input, ["T"]),
        MenuCommand("Next Notice", lambda: tabs.front.state.next_message(), ["N"]),
        MenuCommand("Fold or Unfold the Why-Card", lambda: tabs.front.state.toggle_card(), ["W"]),
        MenuCommand("Code", screen.toggle_code, ["C"], is_on=lambda: tabs.front.state.shows_code),
        MenuCommand(
            "Textbook Notation",
            lambda: tabs.front.session.attempt(workspace.lessons.toggle_notation),
            is_on=lambda: tabs.front.session.scene.notation == "textbook",
        ),
        None,
        MenuCommand("Larger Text", partial(screen.zoom_by, 1), ["Ctrl++", "Ctrl+="]),
        MenuCommand("Smaller Text", partial(screen.zoom_by, -1), ["Ctrl+-"]),
        MenuCommand("Normal Text", partial(screen.zoom_by, 0), ["Ctrl+0"]),
        setting("Dark Theme", "dark", "Ctrl+D"),
        setting("No Motion", "still"),
        None,
        MenuCommand("Blank the Screen", partial(screen.toggle_overlay, BLANK), ["B", "."]),
        *("Spotlight", "Full Screen", "Present", "Present On", "Lecturer's View"),
        setting("Project the Notes Too", "project_notes"),
    ]


def _step(workspace: Workspace) -> list[Entry]:
    tabs, walk = workspace.tabs, workspace.walk

    def step(label: str, move: Callable[[], object], *keys: str) -> MenuCommand:
        return MenuCommand(label, partial(workspace.screen.step, move), keys)

    return [
        step("Forward", walk.forward, "PgDown", "Right", "Down"),
        step("Back", walk.back, "PgUp", "Left", "Up"),
        step("Play or Pause", lambda: tabs.front.timeline.toggle_play(), "Space"),
        step("To the Start", lambda: tabs.front.timeline.first(), "Home"),
        step("To the End", lambda: tabs.front.timeline.last(), "End"),
        None,
        MenuCommand("Predict the Next Step, or Reveal All", partial(_predict, workspace), ["H"]),
        MenuCommand("Type a Guess", partial(_guess, workspace), ["G"]),
        None,
        MenuCommand("Pin This Run", lambda: tabs.front.ghosts.pin(), ["P"]),
        MenuCommand("Compare the Runs", lambda: tabs.front.ghosts.toggle_comparing(), ["R"]),
        MenuCommand("Remove Ghosts and Pins", lambda: tabs.front.ghosts.remove(*tabs.front.ghosts.all)),
    ]


def _predict(workspace: Workspace) -> None:
    tab, screen = workspace.tabs.front, workspace.screen
    if workspace.walk.hands_over and workspace.walk.is_on_stage:
        tab.say(Message("The scene hands over here, so there is no next step to predict."))
        return
    if tab.state.editing:  # The drawer would give the parameters away.
        screen.toggle_drawer()
    elif tab.state.shows_code:  # So would its values.
        screen.toggle_code()
    screen.step(tab.predict)


def _guess(workspace: Workspace) -> None:
    if not workspace.tabs.front.is_predicting:
        _predict(workspace)
    workspace.tabs.front.predictor.ask_guess()


def _lesson(workspace: Workspace) -> list[Entry]:
    documents, screen = workspace.documents, workspace.screen
    return [
        *(MenuCommand(title, partial(documents.open_built_in, name)) for name, title in LESSONS.items()),
        None,
        MenuCommand(
            "Lesson Editor",
            lambda: screen.show_editor(not screen.editor_is_open),
            ["Ctrl+L"],
            is_on=lambda: screen.editor_is_open,
            is_enabled=lambda: not screen.presenting,
        ),
        MenuCommand("New Lesson", documents.new_lesson),
        MenuCommand("Add This Scene", workspace.lessons.add),
        MenuCommand("Add a Slide", workspace.slides.add),
        MenuCommand(
            "Fetch Its Corpora…",
            workspace.corpora.show_lessons,
            is_enabled=lambda: bool(corpora_named(workspace.lessons.lesson)),
        ),
        None,
        MenuCommand("Save Lesson", workspace.saving.save_lesson),
        MenuCommand("Save Lesson As…", workspace.saving.ask_save_lesson),
        "Save a Copy with Its Data Inside…",
    ]
