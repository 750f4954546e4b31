"""Scenes that were published as pictures. To the walk each is a slide, with a pause for each picture."""

from dataclasses import dataclass

from core.lessons.document import Origin
from core.lessons.lesson import check_scene
from core.lessons.open_lesson import Contents, OpenLesson, Slot
from core.publishing.site import SiteScene, StepPicture
from core.registry import SLIDE, TOPICS
from gui.frame.headline import Message
from gui.session.session import Session

NOT_LIVE = Message("This scene is not live in a browser, so it cannot be edited here.", "notice")


@dataclass(frozen=True)
class _PicturedSlot(Slot):
    """A stand-in's slot. It keeps the scene's table, so that a downloaded lesson has the scene itself."""

    def text(self, key: str) -> str:
        return {"step": "start", "until": ""}.get(key, super().text(key))


class Pictured:
    """Puts stand-in slides in the lesson, and knows which picture goes with each of their steps."""

    def __init__(self, lesson: OpenLesson, scenes: list[SiteScene]) -> None:
        self._pictures: dict[Origin, list[StepPicture]] = {}
        slots = list(lesson.slots)
        for index, (slot, scene) in enumerate(zip(lesson.slots, scenes, strict=True)):
            if scene.pictures:
                text = "\n\n---\n\n".join(f"Picture {n + 1}" for n in range(len(scene.pictures)))
                stand_in = check_scene(
                    {"topic": SLIDE, "title": slot.name, "text": text}, lesson.folder, TOPICS
                )
                slots[index] = _PicturedSlot(slot.table, slot.source, slot.origin, stand_in)
                self._pictures[slot.origin] = scene.pictures
        lesson.saved = lesson.contents = Contents(lesson.title, tuple(slots))

    def on_show(self, session: Session) -> StepPicture | None:
        pictures = self._pictures.get(session.origin)
        return pictures[int(session.position.substep or 1) - 1] if pictures else None
