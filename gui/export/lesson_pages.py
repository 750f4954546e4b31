"""A whole lesson as pages, each like the presented screen."""

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from core.base.errors import InputError
from core.base.notice import listed
from core.em.position import Position
from core.em.scene import Scene
from core.export.printing import SCREENS, PrintedLesson, Printing
from core.files.published import AbsentCorpusError
from core.lessons.document import Document
from core.lessons.hand_over import hand_over_step, has_reached
from core.slides.images import image_problems
from core.slides.markdown import read_slide
from core.topics.slide.model import SlideScene
from gui.export.page import Page, stacked
from gui.export.progress import Progress
from gui.export.studio import Studio
from gui.frame.headline import MARGIN
from gui.frame.layout import Layout
from gui.frame.overview import PAGES, draw_overview, in_notation
from gui.frame.timeline import timeline_height
from gui.picture.excerpt import described
from gui.picture.fonts import elided
from gui.picture.picture import Picture
from gui.picture.prose import prose_lines
from gui.picture.theme import LIGHT, Look, Theme, unit_for
from gui.views.verdict import draw_verdict

MOST_STOPS = 500  # of one scene
FOOT, MOST_NOTE_LINES = 1.9, 30  # the foot's height is in units


class Broken(NamedTuple):
    """A scene, and what is wrong with it."""

    number: int
    name: str
    error: InputError

    def __str__(self) -> str:
        return str(InputError(str(self.error), where=f"scene {self.number}, “{self.name}”"))


class BrokenScenesError(InputError):
    """Names every scene that cannot be printed, with the cause for the first."""

    def __init__(self, broken: list[Broken]) -> None:
        others = [each.number for each in broken[1:]]
        more = f". Nor can {'scenes' if others[1:] else 'scene'} {listed(others)} be opened" if others else ""
        super().__init__(f"{str(broken[0]).rstrip('.')}{more}")
        self.broken = broken


def stops(studio: Studio) -> list[Position]:
    """Those that the clicker goes through, from where the scene opens to where it hands over."""
    session = studio.session
    found = [session.position]
    goal = hand_over_step(session.track, session.position, session.scene.until)
    studio.go(goal)
    track = session.track
    while not has_reached(track, found[-1], goal) and (following := track.after(found[-1])):
        found.append(following)
    return found


def flaws(document: Document) -> list[InputError]:
    if not isinstance(scene := document.scene, SlideScene):
        return []
    return [*read_slide(scene.text).problems, *image_problems(scene.text, document.origin.folder)]


class LessonPages:
    """A lesson's pages, all of one size, which are drawn as they are iterated over."""

    def __init__(
        self, lesson: PrintedLesson, printing: Printing, progress: Progress, theme: Theme = LIGHT
    ) -> None:
        self.lesson, self.printing, self._progress = lesson, printing, progress
        self.broken: list[Broken] = []  # They could not be opened, or run as far as their hand-over.
        self.flawed: list[Broken] = []  # slides that are drawn without an image or a formula
        self._width, height = SCREENS[printing.screen]
        unit = unit_for(self._width, height, 1, presenting=True)
        self._look = Look(theme, unit, motion=False, furniture=False, presenting=True)
        self._height = height - round(FOOT * unit)
        self._notes: dict[int, Picture] = {}
        for number, scene in enumerate(lesson.scenes if printing.notes else (), start=1):
            with suppress(InputError):
                self._notes[number] = self._drawn_notes(scene.open().scene)

    def __iter__(self) -> Iterator[Page]:
        page = 0
        for number in range(1, len(self.lesson.scenes) + 1):
            for pictures in self._screens_or_gap(number):
                page += 1
                foot = self._foot(pictures, number, page)
                yield stacked([*pictures, foot, *self._notes_under(number)])
        if self._is_refused:
            raise BrokenScenesError(self.broken)

    @property
    def _is_refused(self) -> bool:
        return bool(self.broken) and not self.printing.skip_broken

    def _screens_or_gap(self, number: int) -> Iterator[list[Picture]]:
        scene = self.lesson.scenes[number - 1]
        try:
            document = scene.open()
            self.flawed += (Broken(number, scene.name, flaw) for flaw in flaws(document))
            yield from self._screens(document, number)
        except InputError as error:
            self.broken.append(Broken(number, scene.name, error))
            cause = "It could not be opened."  # The error itself may have a path.
            if isinstance(error, AbsentCorpusError):
                cause = f"It needs the corpus {error.name}."
            gap = Picture(self._look, self._width, self._height)
            draw_verdict(gap, gap.rect, f"Scene {number} is left out", f"“{scene.name}”. {cause}")
            yield [gap]

    def _screens(self, document: Document, number: int) -> Iterator[list[Picture]]:
        pulse = partial(self._progress, number - 1, len(self.lesson.scenes))
        pulse()
        with closing(Studio(document, pulse)) as studio:
            positions = stops(studio)[-1 if self.printing.handout else 0 :]
            if len(positions) > MOST_STOPS:
                raise InputError(
                    f"it has {len(positions):,} stops, and the limit is {MOST_STOPS}: let it hand over sooner"
                )
            if self._is_refused:  # It is opened only to see whether it, too, is broken.
                return
            if family := document.scene.overview:
                overview = Picture(self._look, self._width, self._height)
                page = in_notation(PAGES[family], document.scene.notation)
                draw_overview(overview, page, lambda _: None, lambda _: None)
                yield [overview]
            height = self._height + timeline_height(self._look)  # The foot has the timeline's place.
            layout = Layout(self._look, self._width, height, False, False, False)
            for position in positions:
                pulse()
                studio.go(position)
                frame = studio.presented(layout)
                yield [frame.headline, frame.stage, frame.card]

    def _foot(self, pictures: list[Picture], number: int, page: int) -> Picture:
        """It takes up the rest of the screen. What is cut has no pager here, so it says that too."""
        u, muted = self._look.unit, self._look.theme.muted
        height = self._height + round(FOOT * u) - sum(picture.rect.height for picture in pictures)
        foot = Picture(self._look, self._width, height)
        left, right, y = MARGIN * u, self._width - MARGIN * u, height - 0.5 * FOOT * u
        right -= foot.text(right, y, str(page), size=0.8, bold=True, align=1) + 1.5 * u
        place = f"Scene {number} of {len(self.lesson.scenes)}"
        right -= foot.text(right, y, place, muted, size=0.8, align=1) + 1.5 * u
        excerpts = [excerpt for picture in pictures for excerpt in picture.excerpts]
        text = f"Shown: {described(excerpts)}." if excerpts else self.lesson.title
        if excerpts and foot.measure(text, 0.8) > right - left:
            text = f"Shown in part: {listed(dict.fromkeys(each.within or each.things for each in excerpts))}."
        foot.text(left, y, elided(text, foot.font(0.8), right - left), muted, size=0.8)
        return foot

    def _drawn_notes(self, scene: Scene) -> Picture:
        u, notes = self._look.unit, Picture(self._look, self._width, 0)
        left, width, y = MARGIN * u, self._width - 2 * MARGIN * u, 1.7 * u
        notes.rule(left, 0, width, 0.08 * u)
        for text in filter(None, [scene.notes, scene.erratum and f"Erratum: {scene.erratum}"]):
            for line in prose_lines(notes, text, width, MOST_NOTE_LINES):
                line.draw(notes, left, y)
                y += 1.5 * u
        notes.rect = notes.rect._replace(height=round(y - 0.4 * u))
        return notes

    def _notes_under(self, number: int) -> list[Picture]:
        """As tall as the lesson's longest."""
        if not self._notes:
            return []
        notes = self._notes.get(number) or Picture(self._look, self._width, 0)
        notes.rect = notes.rect._replace(height=max(each.rect.height for each in self._notes.values()))
        return [notes]
