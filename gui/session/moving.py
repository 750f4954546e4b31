"""A button that takes an input from a small example, which cannot take it, to the topic's large one."""

from collections.abc import Callable

from msgspec import structs

from core.em.position import Position
from core.lessons.document import Document
from core.lessons.examples import example
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from gui.session.session import Session
from resources import examples_path

Button = tuple[str, Callable[[], None]]


def move_button(session: Session, title: str = "Any sentence", **keys: object) -> Button | None:
    """For a notice. It opens the example with this title, undoably; None if that one is on show.

    `keys` replace the example's own. The input and the view come along, and so does the stage of an answer.
    """
    if session.origin.example.get("title") == title:
        return None
    return f"Move to “{title}”", lambda: session.attempt(lambda: session.open(_moved(session, title, keys)))


def _moved(session: Session, title: str, keys: dict[str, object]) -> Document:
    lesson = read_lesson(examples_path(session.scene.topic))
    large = example(lesson, [table["title"] for table in lesson.tables].index(title) + 1, TOPICS)
    step = Position(Position.parse(large.scene.step).stop, session.position.substep)
    taken = {"input": session.run.input_text, "view": session.scene.view, "step": str(step)}
    return Document(structs.replace(large.scene, **(taken | keys)), large.origin)
