"""The slide on the stage, and what its author should be told of it."""

from collections import defaultdict
from pathlib import Path

from core.base.errors import InputError
from core.slides.blocks import Images
from core.slides.markdown import read_slide
from core.topics.slide.explain import SlideNumbers
from core.topics.slide.model import stages
from gui.frame.fields import Field, Lines
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.marks import Mark, Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.slide.images import photos_of
from gui.topics.slide.layout import PROJECTOR, SMALLEST, fitted

PRINT_DENSITY = 2
TOO_FULL = "this slide is too full to be read from the back row: shorten it, or split it in two"


def problems_of(text: str, folder: Path | None) -> list[InputError]:
    """In the order of their lines. Fullness is judged for the smallest projector, whatever the window."""
    slide = read_slide(text)
    photos, unshown = photos_of(slide, folder)
    found = sorted([*slide.problems, *unshown], key=lambda each: each.line or 0)
    is_too_full = fitted(slide, photos, *PROJECTOR, 0).size < SMALLEST
    return [*found, InputError(TOO_FULL)] if is_too_full else found


def _around(marks: list[Mark]) -> Rect:
    rects = [mark.bounds for mark in marks]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(left, top, max(r.right for r in rects) - left, max(r.bottom for r in rects) - top).grown(2, 2)


class SlidePanel(Panel[SlideNumbers]):
    """Shows a slide, in one view with no why-card."""

    def views(self) -> dict[str, View[SlideNumbers]]:
        return {"slide": View("Slide", self._draw, hint="", stages=stages, listing=None, has_numbers=False)}

    def fields(self, numbers: SlideNumbers) -> list[Field]:
        return [Lines("Text", numbers.scene.text, self._type, "Markdown, with $maths$", 18)]

    def _type(self, text: str, gesture: object) -> None:
        if problems := read_slide(text).problems:
            raise problems[0]
        self.session.configure(gesture, text=text)

    def _draw(self, picture: Picture, area: Rect, numbers: SlideNumbers) -> None:
        slide, u, paper = numbers.slide, picture.unit, picture.theme.paper
        if not all(isinstance(block.content, Images) for block in slide.blocks):
            area = area.cut(top=0.4 * u, bottom=0.8 * u)
        density = max(picture.look.density, 1 if picture.furniture else PRINT_DENSITY)
        steps = defaultdict[int, list[Mark]](list)
        photos, _ = photos_of(slide, self.session.origin.folder)
        for step, mark in fitted(slide, photos, area, picture.look, density).marks:
            steps[step].append(mark)
        # A step fades in as its veil of paper clears. While it is hidden, the veil lies under the rest.
        for step in sorted(steps, key=lambda step: (step <= numbers.step, step)):
            for mark in steps[step] if step <= numbers.step else ():
                picture.add(mark)
            if step and picture.furniture:
                veil = Style(translucent(paper, 1 if step > numbers.step else 0))
                picture.box(_around(steps[step]), veil, key=("veil", step))


PANEL = SlidePanel
