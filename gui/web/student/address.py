"""The part of the page's address after the #: `scene=3&step=E2`, or `topic=points&example=2&step=M1`."""

from urllib.parse import parse_qsl, urlencode

from msgspec import structs

from core.base.errors import InputError, unknown
from core.base.notice import counted
from core.em.position import Position
from core.lessons.document import Document
from core.lessons.examples import example
from core.lessons.lesson import read_lesson
from core.lessons.open_lesson import OpenLesson
from core.registry import SLIDE, TOPICS
from gui.workspace.workspace import Workspace
from resources import examples_path

OWN = "own"  # for a scene of a lesson that the student has opened
LONGEST = 300  # characters


def address_of(workspace: Workspace, published: OpenLesson) -> str:
    session, lesson = workspace.tabs.front.session, workspace.lessons.lesson
    keys: dict[str, object] = {"topic": session.scene.topic}
    if (index := workspace.walk.index) is not None:
        keys = {"scene" if lesson is published else OWN: index + 1}
        if not workspace.walk.is_on_stage:
            return urlencode(keys)
    elif session.scene.topic == SLIDE:  # Undo can bring back one that is in no lesson, and it has no tab.
        return ""
    elif title := session.origin.example.get("title"):
        titles = [table["title"] for table in read_lesson(examples_path(session.scene.topic)).tables]
        keys |= {"example": titles.index(title) + 1} if title in titles else {}
    keys["step"] = session.position
    if workspace.tabs.front.view == session.scene.view != (session.origin.saved or session.scene).view:
        keys["view"] = session.scene.view
    return urlencode(keys, safe="/")


def go_to(workspace: Workspace, published: OpenLesson, address: str) -> None:
    """With an InputError, it has gone as far as the address makes sense."""
    if len(address := address.removeprefix("#")) > LONGEST:
        raise InputError(f"there is more after the # than the limit of {LONGEST} characters")
    keys = dict(parse_qsl(address))
    looking, problem = {"view": keys["view"]} if "view" in keys else {}, None
    try:
        looking |= {"step": str(Position.parse(keys["step"]))} if "step" in keys else {}
    except InputError as error:
        problem = InputError(error.cause)
    if "topic" in keys and "scene" not in keys:
        _go_to_tab(workspace, keys["topic"].lower(), keys.get("example"), looking)
    elif OWN in keys:
        if (lesson := workspace.lessons.lesson) is published:
            raise InputError("the scene is of a lesson file that is not open in this tab")
        workspace.walk.open(_number(keys[OWN], "scene", len(lesson.slots)) - 1, **looking)
    elif "scene" in keys or "step" in keys:
        index = _number(keys.get("scene", "1"), "scene", len(published.slots)) - 1
        if workspace.lessons.lesson is not published:
            workspace.lessons.adopt(published)
        workspace.screen.toggle_overlay(None)
        workspace.walk.open(index, **looking)
        if "step" in keys:  # The page that introduces a lecture would hide it.
            workspace.screen.toggle_overlay(None)
    else:
        raise InputError("no scene is named: write it as #scene=2&step=E1")
    if problem:
        raise problem


def _go_to_tab(workspace: Workspace, topic: str, number: str | None, looking: dict[str, str]) -> None:
    """Work that the tab has on that example, or on other data, stays."""
    if topic not in TOPICS or topic == SLIDE:
        raise unknown("topic", topic, (name for name in TOPICS if name != SLIDE))
    session = workspace.tabs.of(topic).session
    document = session.pending or session.document
    if number is not None:
        examples = read_lesson(examples_path(topic))
        named = example(examples, _number(number, "example", len(examples.tables)), TOPICS)
        document = document if document.origin.example.get("title") == named.scene.title else named
    workspace.documents.open_document(Document(structs.replace(document.scene, **looking), document.origin))


def _number(text: str, noun: str, count: int) -> int:
    if not (text.isascii() and text.isdecimal() and 1 <= int(text) <= count):
        raise InputError(f"there is no {noun} {text[:20]!r}, only {counted(count, noun)}")
    return int(text)
