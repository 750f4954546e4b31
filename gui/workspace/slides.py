"""Adding slides to the open lesson: an empty one to write, or images that were dropped."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.base.errors import InputError
from core.base.notice import counted
from core.lessons.lesson import check_scene
from core.lessons.open_lesson import OpenLesson, Slot
from core.registry import SLIDE, TOPICS
from core.slides.formulas import formulas_in
from core.slides.images import SUFFIXES, ImageCopies, dropped_images, image_markdown, images_of
from core.slides.markdown import read_slide
from gui.frame.headline import Message
from gui.host.services import host
from gui.picture.prose import LONGEST
from gui.workspace.documents import Documents

COPYING = Message("Copying the images…")
FEW = 4  # images, which are copied at once


@dataclass
class Slides:
    """The commands that add and write slides. New ones go after the present scene, or else last."""

    documents: Documents
    _read_ahead: Slot | None = None

    def read_ahead(self) -> None:
        """The next slide's images are decoded in the background, so that the clicker need not wait."""
        index, slots = self.documents.walk.index, self.documents.lessons.lesson.slots
        slot = slots[index + 1] if index is not None and index + 1 < len(slots) else None
        if slot and slot is not self._read_ahead and slot.is_slide and "![" in slot.text("text"):
            from gui.topics.slide.images import photos_of  # A panel is imported when it is first needed.

            self._read_ahead = slot
            decode = partial(photos_of, read_slide(slot.text("text")), slot.origin.folder)
            host.clock.in_background(decode, lambda _: None)

    def add(self, texts: Sequence[str] = ("",)) -> None:
        lessons, walk, gesture = self.documents.lessons, self.documents.walk, object()
        first = len(lessons.lesson.slots) if walk.index is None else walk.index + 1
        with lessons.changing() as lesson:
            for index, text in enumerate(texts, start=first):
                lesson.insert(index, check_scene({"topic": SLIDE, "text": text}, Path(), TOPICS), gesture)
        walk.open(first)
        lessons.changed_last = True
        self.documents.screen.withdraw_offer()
        if not self.documents.screen.presenting:
            self.documents.screen.show_editor(True)

    def write(self, index: int, text: str, gesture: object = None) -> None:
        """The stage shows the whole of it."""
        lessons, walk = self.documents.lessons, self.documents.walk
        if walk.index != index:
            walk.open(index)
        with lessons.changing() as lesson:
            lesson.set_keys(index, gesture, text=text)
        session = self.documents.tabs.front.session
        if session.origin is lesson.slots[index].origin:
            session.go(session.track.last(session.position))

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Several images are slides. So is one, on a slide; anywhere else it is data, as other files are."""
        images = [path.absolute() for path in paths if path.suffix.lower() in SUFFIXES]
        if not (images[1:] or (images and self.documents.tabs.topic == SLIDE)):
            self.documents.open_path(paths[0])
            return
        gather = partial(_gathered_images, images, self.documents.lessons.lesson)
        show = partial(self._show, len(paths) - len(images))
        self.documents.read(gather, show, len(images) <= FEW, COPYING)

    def ask_image(self) -> None:
        kinds = f"Images ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if path := host.dialogs.ask_file("Add an image", kinds, self.documents.settings.folder):
            self._show(0, _gathered_images([path.absolute()], self.documents.lessons.lesson))

    def _show(self, left_out: int, gathered: tuple[Path, list[str]]) -> None:
        documents, (folder, names) = self.documents, gathered
        lesson, index = documents.lessons.lesson, documents.walk.index
        lesson.image_folder, texts = folder, list(map(image_markdown, names))
        is_writing = documents.screen.editor_is_open and documents.tabs.topic == SLIDE
        if index is not None and is_writing and not texts[1:]:
            self.write(index, f"{lesson.slots[index].text('text').rstrip()}\n\n{texts[0]}\n".lstrip())
            return
        self.add(texts)
        where = (
            "are beside the lesson" if lesson.path else "will be copied beside the lesson when it is saved"
        )
        rest = f" Left out, as no image: {counted(left_out, 'file')}." if left_out else ""
        text = f"Added {counted(len(texts), 'slide')}. The images {where}.{rest}"
        documents.tabs.front.say(Message(text, button=("Undo", documents.lessons.undo)))


def scene_problems(slot: Slot) -> list[InputError]:
    """What cannot be typeset in its title, question and notes; and all that is wrong with a slide."""
    found = [
        InputError(problem.cause, where=f"In the {key}")
        for key in ("title", "question", "notes")
        for formula in formulas_in(slot.text(key)[:LONGEST])
        for problem in formula.problems
    ]
    if not slot.is_slide:
        return found
    from gui.topics.slide.panel import problems_of  # A panel is imported when it is first needed.

    return problems_of(slot.text("text"), slot.origin.folder) + found


def _gathered_images(paths: Sequence[Path], lesson: OpenLesson) -> tuple[Path, list[str]]:
    """The lesson's folder of images, and their names there. Until it is saved, they stay where they are."""
    images, folder = dropped_images(paths), lesson.image_folder
    if lesson.path and folder:
        copies = ImageCopies(((path.name, path) for path in images), folder)
        copies.write()
        return folder, copies.names
    if folder is None or not images_of(lesson.slide_texts, folder):
        folder = images[0].resolve().parent
    if not all(path.resolve().is_relative_to(folder) for path in images):
        raise InputError("save the lesson first, so that images from several folders can be copied beside it")
    return folder, [path.resolve().relative_to(folder).as_posix() for path in images]
