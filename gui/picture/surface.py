"""A place that shows one picture after another, glides between them, and hands input to their targets."""

from collections.abc import Callable, Generator, Hashable, Mapping
from functools import partial
from math import dist
from time import perf_counter
from typing import Any

from core.base.errors import InputError
from gui.host.faults import contained
from gui.host.signals import Signal
from gui.host.timers import Timer
from gui.picture.display import Display, Showing, ValueRequest
from gui.picture.glide import Glide
from gui.picture.marks import Box, Placed, Style
from gui.picture.picture import Drag, Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import Look, translucent
from gui.picture.wheel import Wheel, pinch

FRAME_SECONDS = 0.016
DRAG_PIXELS = 4
GUARDED_DRAG = 0.6  # units: where clicks only inspect, an unsteady one must not move anything
NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class Surface:
    """One pane of a page. Its host paints `showing`, its `controls` and `overlay`, and passes input in."""

    def __init__(self, name: str) -> None:
        self.name, self.display = name, Display()
        self.refused = Signal[[InputError]]()
        self.dropped = Signal[[]]()  # at the end of a drag
        self.pointed = Signal[[Hashable]]()  # a target's `pointer`, or None
        self.showing = Showing(Picture(Look(), 1, 1))
        self.progress = 1.0  # of the glide, in time
        self.glide_seconds = 0.0  # for a display that plays the glide by its own clock
        self._frames, self._wheel = Timer(), Wheel()
        self.is_dimmed = False
        self.controls_opacity = 1.0
        self._focused: int | None = None
        self._hovered: Rect | None = None
        self._clicked: Point = (-1, -1)
        self._pressed: Point | None = None
        self._grabbed: Target | None = None  # the topmost under the press
        self._gesture: object | None = None

    @property
    def picture(self) -> Picture:
        return self.showing.picture

    @property
    def glide(self) -> Glide | None:
        return self.showing.glide

    @property
    def eased_progress(self) -> float:
        """Quick to start, so that a key press shows at once, and gentle to land."""
        return 1 - (1 - self.progress) ** 2

    @property
    def overlay(self) -> list[Placed]:
        """What is painted over the picture: a veil, an outline under the mouse, the keyboard's ring."""
        theme, marks = self.picture.theme, []
        if self.is_dimmed:
            marks.append(Box(self.picture.rect, Style(translucent(theme.paper, 0.8))))
        if self._hovered and not self.glide:
            marks.append(Box(self._hovered, Style(stroke=theme.muted, width=1.5), 0.28 * self.picture.unit))
        if target := self.focused:
            marks.append(Box(target.rect.grown(2, 2), Style(stroke=theme.ink, width=2, dashed=True), 4))
        return [Placed(mark, None) for mark in marks]

    def prepare(self, picture: Picture, glides: bool = False) -> Generator[None, None, Showing]:
        """Get a picture ready to follow the present one, a slice at a time."""
        showing = Showing(picture, Glide(self.picture.marks, picture) if glides else None)
        yield
        yield from self.display.paint_ahead(showing)
        return showing

    def show_picture(self, picture: Picture, seconds: float = 0, prepared: Showing | None = None) -> None:
        """A glide that is still going is cut short, so that nothing waits for it."""
        old, self._hovered, self.glide_seconds = self.picture, None, seconds
        if seconds and picture.glides and picture.rect.width == old.rect.width:
            if not (prepared and prepared.glide and prepared.glide.old is old.marks):
                prepared = Showing(picture, Glide(old.marks, picture))
            self.showing, self.progress = prepared, min(1, FRAME_SECONDS / seconds)
            self._frames.start(FRAME_SECONDS, partial(self._tick, perf_counter() - FRAME_SECONDS, seconds))
        else:
            self._frames.stop()
            self.showing, self.progress = prepared if prepared and not prepared.glide else Showing(picture), 1
        self.display.show_changes()

    def _tick(self, began: float, seconds: float) -> None:
        if (progress := (perf_counter() - began) / seconds) < 1:
            self._frames.start(FRAME_SECONDS, partial(self._tick, began, seconds))
            self.show_frame(progress)
        else:
            self.rest()

    def show_frame(self, progress: float) -> None:
        if self.glide:
            self.progress = progress
            self.display.show_changes(self.glide.changing)

    def rest(self) -> None:
        """End any glide."""
        if self.glide:
            self._frames.stop()
            self.showing, self.progress = Showing(self.picture), 1
            self.display.show_changes()

    def dim(self, is_dimmed: bool) -> None:
        if is_dimmed != self.is_dimmed:
            self.is_dimmed = is_dimmed
            self.display.show_changes()

    def show_controls(self, opacity: float) -> None:
        self.controls_opacity = opacity
        if not opacity:
            self._hover(None)
            self.display.hide_tip()
        if self.picture.controls:
            self.display.show_changes()

    @property
    def is_in_use(self) -> bool:
        return self.dragging or self.typing or self.focused is not None

    # The mouse

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    @property
    def is_clicking(self) -> bool:
        return self._pressed is not None and not self.dragging

    def press(self, point: Point, on: Target | None = None) -> None:
        """On the topmost target there, unless a finger is known to mean another."""
        self.focus(None)
        self._pressed, self._grabbed, self._gesture = point, on or next(iter(self.under(point)), None), None

    def right_click(self, point: Point) -> None:
        self.focus(None)
        handler = next((t.right_click for t in self.under(point) if t.right_click), None)
        if handler and not self.dragging:
            self._call(handler, point)

    def double_click(self, point: Point, on: Target | None = None) -> None:
        self.press(point, on)
        if (target := self._grabbed) and target.typed:
            self.abandon_drag()
            self.ask(target)

    def move(self, point: Point) -> Target | None:
        """Gives the target whose cursor and tip are to show."""
        grabbed = self._grabbed
        if self._pressed is None:
            top = next((t for t in self.under(point) if t.action or t.click or t.drag), None)
            self._hover(top.rect if top and top.quantity else None)
            self._point_at(next((t.pointer for t in self.under(point) if t.pointer is not None), None))
            return top
        slack = DRAG_PIXELS if self.picture.clicks_edit else GUARDED_DRAG * self.picture.unit
        if grabbed and grabbed.drag and (self.dragging or dist(point, self._pressed) > slack):
            self._gesture = self._gesture or object()
            self._call(grabbed.drag, Drag(self._pressed, point, self._gesture, finished=False))
        return grabbed

    def release(self, point: Point) -> None:
        pressed, gesture, target = self._pressed, self._gesture, self._grabbed
        self.abandon_drag()
        if pressed is None or target is None:
            return
        self._clicked = target.rect.centre
        if gesture and target.drag:
            self._call(target.drag, Drag(pressed, point, gesture, finished=True))
            self.dropped.emit()
        elif target.click and target.rect.contains(*point):
            self._call(target.click, pressed)
        elif target.action and target.rect.contains(*point):
            self._call(target.action)

    def abandon_drag(self) -> None:
        self._pressed = self._gesture = self._grabbed = None

    def leave(self) -> None:
        self._hover(None)
        self._point_at(None)

    def turn_wheel(self, point: Point, left: int, up: int) -> None:
        self._call(self._wheel.turn, self.under(point), point, left, up)

    def pinch(self, point: Point, growth: float) -> None:
        self._call(pinch, self.under(point), point, growth)

    def under(self, point: Point) -> list[Target]:
        """The topmost first."""
        return [target for target in reversed(self.picture.targets) if target.rect.contains(*point)]

    def _point_at(self, pointer: Hashable) -> None:
        if pointer != self.picture.pointed:
            self.pointed.emit(pointer)

    def _hover(self, rect: Rect | None) -> None:
        """A number under the mouse is outlined, to say that it can be clicked."""
        if rect != self._hovered:
            self._hovered = rect
            self.display.show_changes()

    # The keyboard

    @property
    def reachable(self) -> list[Target]:
        return [target for target in self.picture.targets if target.action or target.nudge]

    @property
    def focused(self) -> Target | None:
        if self._focused is None or not (reachable := self.reachable):
            return None
        return reachable[min(self._focused, len(reachable) - 1)]

    def focus(self, index: int | None) -> None:
        """On one of the reachable targets."""
        if index != self._focused:
            self._focused = index
            self.display.show_changes()
        if target := self.focused:
            self.display.announce(target.name)
            self._point_at(target.pointer)

    def move_focus(self, step: int) -> bool:
        """Tab visits each target before it leaves the surface. Says whether it has stayed."""
        index = (-1 if self._focused is None else self._focused) + step
        if stays := 0 <= index < len(self.reachable):
            self.focus(index)
        return stays

    def press_key(self, key: str) -> bool:
        """Says whether it was taken. With no target focused, F2 and the arrows go to the last one clicked."""
        target = self.focused or (None if key == "Enter" else next(iter(self.under(self._clicked)), None))
        if target and target.action and key == "Enter":
            self._call(target.action)
        elif target and target.typed and key == "F2":
            self.ask(target)
        elif target and target.nudge and key in NUDGES:
            self._call(target.nudge, *NUDGES[key])
        else:
            return False
        return True

    # Asking for a value

    @property
    def typing(self) -> bool:
        return self.display.has_open_field

    def ask(self, target: Target) -> None:
        name, text, rect, u = target.name, target.text, target.rect, self.picture.unit
        if apply := self.live_typing(target):
            self.display.open_field(ValueRequest(name, text, rect, apply, True, target.amends))
        elif target.typed:
            over = rect if rect.width <= 8 * u else rect._replace(width=3 * u)  # Not all of a slider.
            self.display.open_field(ValueRequest(name, text, over, partial(self._call, target.typed)))

    def live_typing(self, target: Target) -> Callable[[str], bool] | None:
        """What takes the text at each key of one spell of typing."""
        live, gesture = target.live, object()
        return (lambda text: self._call(live, text, gesture)) if live else None

    def drop_menu(
        self, under: Rect, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
    ) -> None:
        self.display.open_menu(under, options, chosen, partial(self._call, choose))

    def _call(self, handler: Callable[..., object], *arguments: Any) -> bool:
        """Says whether all went well."""
        with contained():
            try:
                handler(*arguments)
            except InputError as error:
                self.refused.emit(error)
            else:
                return True
        return False
