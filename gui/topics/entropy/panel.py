"""The Entropy tab: a coin's curve or a die's bars, with the Lagrange conditions beside them."""

from collections.abc import Callable
from functools import partial

from core.base.errors import InputError
from core.base.notice import Notice, counted
from core.files.numerals import read_typed_numbers
from core.topics.entropy.code import listing
from core.topics.entropy.explain import DERIVATION, EntropyNumbers
from core.topics.entropy.model import Entropy
from core.topics.entropy.scene import written
from gui.frame.fields import Command, Entry, Field, Heading, show_numbers
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.entropy.bars import draw_bars
from gui.topics.entropy.conditions import draw_conditions, draw_derivation
from gui.topics.entropy.curve import draw_coin_curve
from gui.topics.entropy.edits import Edits
from gui.topics.entropy.newton import draw_newton
from gui.views.progress import draw_progress

NARROW, WIDE, GAP = 13.5, 21, 1.6
CURVE_HINT = "Drag the point along the curve. Click any number to ask why."
BARS_HINT = "Drag the mean, or a bar. Home goes back to the first step. Click any number to ask why."

Plot = Callable[[Picture, Rect, EntropyNumbers], object]


class EntropyPanel(Panel[EntropyNumbers]):
    """One plot, and beside it the conditions that the answer must meet."""

    def reset(self) -> None:
        self.edits = Edits(self.session)

    def views(self) -> dict[str, View[EntropyNumbers]]:
        model = self.session.run.model_as(Entropy)
        view = partial(
            View[EntropyNumbers], leading=EntropyNumbers.leading, substeps=DERIVATION, listing=listing
        )
        views = {"bars": view("Bars", self._draw_bars, hint=BARS_HINT)}
        if model.k == 2:
            plot = partial(draw_coin_curve, edits=self.edits)
            curve = {
                "curve": view("Curve", partial(_draw_with_derivation, plot), hint=CURVE_HINT),
                "wide": view("Curve alone", partial(_draw_with_bits, plot), hint=CURVE_HINT),
            }
            views = curve | views if model.mean is None else views | curve
        if model.needs_newton:
            views["multiplier"] = view("Multiplier", partial(_draw_with_derivation, draw_newton))
        views["entropy"] = view(
            "Entropy", partial(_draw_with_derivation, draw_progress), leading=EntropyNumbers.objective
        )
        return views

    def _draw_bars(self, picture: Picture, area: Rect, numbers: EntropyNumbers) -> None:
        """While μ is being sought, Newton's method takes the derivation's place."""
        below = _draw_with_conditions(partial(draw_bars, edits=self.edits), picture, area, numbers)
        if not numbers.model.needs_newton or numbers.position.substep:
            draw_derivation(picture, below, numbers)
        elif below.height > 8 * picture.unit:
            draw_newton(picture, below, numbers, self.show("multiplier"))

    def fields(self, numbers: EntropyNumbers) -> list[Field]:
        edits, scene = self.edits, numbers.scene

        def set_faces(text: str, gesture: object) -> None:
            edits.set_faces(read_typed_numbers(text), gesture)

        return [
            Heading("What is known"),
            Entry("Faces", " ".join(map(written, scene.faces)), set_faces),
            Entry("Mean", "" if scene.mean is None else written(scene.mean), edits.type_mean, "free"),
            Command("Free the mean", partial(edits.set_mean, None)),
        ]

    def later_fields(self, numbers: EntropyNumbers) -> list[Field]:
        p = numbers.params["probabilities"]

        def set_all(text: str, gesture: object) -> None:
            if len(values := read_typed_numbers(text, len(p))) != len(p):
                raise InputError(f"this takes {counted(len(p), 'number')}, and has {len(values)}")
            self.session.edit(gesture, set={"probabilities": values})

        return [Heading("At this step"), Entry("Probabilities", show_numbers(p, 3), set_all)]

    def remedy(self, notice: Notice, numbers: EntropyNumbers) -> tuple[str, Action] | None:
        return ("Free the mean", partial(self.edits.set_mean, None)) if notice.kind == "edge" else None


def _draw_with_conditions(plot: Plot, picture: Picture, area: Rect, numbers: EntropyNumbers) -> Rect:
    """Gives the area that is left under the conditions."""
    u = picture.unit
    width = (WIDE if area.width > 52 * u else NARROW) * u
    plot(picture, area.cut(right=width + GAP * u), numbers)
    return draw_conditions(picture, area.cut(left=area.width - width), numbers)


def _draw_with_bits(plot: Plot, picture: Picture, area: Rect, numbers: EntropyNumbers) -> None:
    plot(picture, area, numbers)
    bits = numbers.bits()
    picture.equation(area.right - picture.equation_width(bits) - picture.unit, area.y + picture.unit, bits)


def _draw_with_derivation(plot: Plot, picture: Picture, area: Rect, numbers: EntropyNumbers) -> None:
    draw_derivation(picture, _draw_with_conditions(plot, picture, area, numbers), numbers)


PANEL = EntropyPanel
