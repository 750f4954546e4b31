"""The timeline's buttons, which the desktop has as widgets."""

from collections.abc import Callable, Sequence
from functools import partial

from gui.frame.menus import Item
from gui.frame.timeline import timeline_height
from gui.picture.controls import button_face
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import Colour, Look
from gui.workspace.workspace import Workspace

Drop = Callable[[Rect, Sequence[Item]], object]


def draw_timeline_buttons(workspace: Workspace, look: Look, width: int, drop: Drop) -> Picture:
    """A tablet has no keys, so Back and Forward go on through the lesson, and are there in every scene."""
    timeline, walk = workspace.tabs.front.timeline, workspace.walk
    moves = {"back": walk.back, "next": walk.forward}
    picture, places = Picture(look.unfading, width, timeline_height(look)), timeline.places(look, width)
    theme, session = picture.theme, timeline.session

    def face(rect: Rect, label: str, icon: str, fill: Colour, ink: Colour) -> None:
        button_face(picture, rect.grown(0, -2 if look.is_small else 0), label, icon, Style(fill), ink)

    def button(rect: Rect, name: str, action: Action, label: str, icon: str, solid: bool) -> None:
        fill, ink = (theme.ink, theme.paper) if solid else (theme.card, theme.ink)
        face(rect, label, icon, fill, ink)
        picture.target(Target(rect, name, action, tip=name != label))

    if not look.presenting:
        picture.rule(0, 0, width, 1)
    for icon, (name, action) in timeline.buttons.items():
        if icon in moves:
            step = partial(workspace.tabs.attempt, partial(workspace.screen.step, moves[icon]))
            button(places[icon], name, step, "", icon, False)
        elif timeline.has_steps:
            plays = icon == "play"
            button(places[icon], name, action, "", "pause" if plays and timeline.playing else icon, plays)
        else:
            face(places[icon], "", icon, theme.card, theme.rule)
    if not timeline.has_steps:
        return picture
    if label := timeline.substeps_label:
        toggle = partial(session.display, substeps=not session.scene.substeps)
        button(places["substeps"], label, toggle, label, "", session.scene.substeps)
    speed = places["speed"]
    button(speed, "Speed", lambda: drop(speed, timeline.speed_menu()), f"{timeline.speed:g}×", "down", False)
    return picture
