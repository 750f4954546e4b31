"""What a panel draws into: marks to paint, and targets that answer the mouse and the keyboard."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from core.explain.formula import Address, Quantity
from core.explain.ghost import Ghost
from core.explain.notation import SIGNIFICANT, printed
from core.explain.numbers import Numbers
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import BOLD, PLAIN, Font, advance, baseline
from gui.picture.marks import Box, Mark, Outline, Path, Placed, Style, Text
from gui.picture.rect import Rect
from gui.picture.theme import Colour, Look
from gui.picture.typeset import SCRIPT, Formula, typeset

Point = tuple[float, float]
Action = Callable[[], object]
NumberKey = tuple[str, tuple[int, ...], str, int]  # quantity, ids, run, and which of its places on show
MOST_GLIDING = 2_000  # marks
FORMULA = 1 / SCRIPT  # the size at which a formula's scripts are as large as the smallest text


class Cursor(Enum):
    """The mouse's shape over a target, by its name in CSS."""

    HAND, ARROW, TEXT, CROSS = "pointer", "default", "text", "crosshair"
    GRAB, MOVE, ACROSS, UP_AND_DOWN = "grab", "move", "ew-resize", "ns-resize"


@dataclass(frozen=True)
class Drag:
    """Where a drag began, and how far it has come."""

    start: Point
    now: Point
    gesture: object  # the same for the whole of one drag
    finished: bool


@dataclass(eq=False)
class Target:
    """A place in a picture that answers the mouse and the keyboard."""

    rect: Rect
    name: str  # for screen readers
    action: Action | None = None  # a click anywhere on it, or Enter
    click: Callable[[Point], object] | None = None
    right_click: Callable[[Point], object] | None = None
    drag: Callable[[Drag], object] | None = None
    scroll: Callable[[int], object] | None = None  # takes whole notches of a wheel, towards the end
    scrolls_across: bool = False  # so that a sideways swipe moves it too
    pan: Callable[[float, float], object] | None = None  # takes notches right and down, or parts of one
    zoom: Callable[[Point, float], object] | None = None  # by a wheel or a pinch; takes the magnification
    nudge: Callable[[int, int], object] | None = None  # Shift and an arrow
    typed: Callable[[str], object] | None = None  # a double click or F2 opens a field
    live: Callable[[str, object], object] | None = None  # the same, but told of every key, with the gesture
    text: str = ""  # what that field holds at first
    cursor: Cursor = Cursor.HAND
    tip: bool = False  # show the name on hover
    quantity: Quantity | None = None
    pointer: Hashable = None  # becomes the next picture's `pointed` while the mouse or the focus is on it
    amends: bool = False  # the live field opens unselected, to change its text rather than replace it
    is_input: bool = False  # the box for the scene's word or sentence, which T opens
    edits: bool = False  # A click changes the scene, though it is not on a button.

    def accept(self, typed: Callable[[str], object]) -> None:
        """Let its number be typed over. One that is being predicted has no value to offer."""
        if self.quantity:
            value = self.quantity.value
            self.typed, self.text = typed, f"{value:.0f}" if value.is_integer() else f"{value:.6g}"


@dataclass
class Requests:
    """What a target can ask of the frame. A target that held its picture would keep it from being freed."""

    explain: Callable[[Quantity], object] = lambda _: None
    ask: Callable[[Target], object] = lambda _: None  # opens a target's field
    # Takes the place to drop from, each choice's label, the present choice, and what to tell.
    drop_menu: Callable[[Rect, Mapping[str, str], str, Callable[[str], object]], object] = lambda *_: None

    def offer(self, under: Rect, actions: Mapping[str, Action]) -> None:
        """A menu of things to do."""
        self.drop_menu(under, {label: label for label in actions}, "", lambda label: actions[label]())


class Picture:
    """The marks and the targets of one surface at one step. Text is centred on y.

    Marks with the same key in two pictures glide into each other; the rest jump.
    """

    def __init__(self, look: Look, width: float, height: float) -> None:
        self.look, self.theme, self.unit = look, look.theme, look.unit
        self.rect = Rect(0, 0, width, height)
        self.marks: dict[object, Placed] = {}
        self.controls: dict[object, Placed] = {}  # while presenting: marks over those, which fade at rest
        self.targets: list[Target] = []
        self.excerpts: list[Excerpt] = []  # of what is on show only in part
        self.furniture = look.furniture  # buttons, boxes and pagers; a figure has none
        self._fades: bool | None = None
        self._clip: Rect | None = None

        # What the frame sets before a panel draws
        self.requests = Requests()
        self.clicks_edit = True  # If not, they only inspect.
        self.pointed: Hashable = None
        self.selected: Address | None = None  # the number that the why-card explains
        self.lit: set[Address] = set()  # that number, and those that went into it
        self.ghosts: Sequence[Ghost] = ()  # other runs, to draw beside this one
        self.twins: Callable[[Quantity], list[tuple[str, Quantity]]] = lambda _: []  # in those, by name

        # The glide to this picture
        self.origins: dict[object, Placed] = {}  # where marks glide from, if not from the picture before
        self.riders: dict[object, object] = {}  # marks that arrive with a text, and its key
        self.pace = 1.0  # how many times the usual time it takes
        self._numbers: dict[str, list[tuple[NumberKey, Text]]] = {}  # by the quantity's name

        # While this step's numbers are being predicted
        self.before: Numbers | None = None  # the step before
        self.hides: Callable[[Quantity], bool] = lambda _: False
        self.hidden: list[tuple[Quantity, Target]] = []
        self.told: set[object] = set()  # the keys of marks that give no hidden number away
        self._telling = False

    @property
    def glides(self) -> bool:
        """Not if it is crowded: finding what lies on what takes time by the square of the marks."""
        return self.look.motion and len(self.marks) <= MOST_GLIDING

    @property
    def invites_clicks(self) -> bool:
        """Whether a plot's title may say what a click does."""
        return self.furniture and not self.look.presenting

    def add(self, mark: Mark, key: Hashable = None) -> None:
        layer = self.controls if self._fades and self.look.presenting else self.marks
        layer[mark if key is None else (type(mark), key)] = Placed(mark, self._clip)
        if self._telling:
            self.told.add((type(mark), key))

    @contextmanager
    def fading(self, fades: bool = True) -> Iterator[None]:
        """A class sees what is drawn here only while the mouse moves. The outermost call decides."""
        outer, self._fades = self._fades, fades if self._fades is None else self._fades
        yield
        self._fades = outer

    @contextmanager
    def telling(self, *quantities: Quantity | None) -> Iterator[None]:
        """What is drawn here shows only these, so it need not wait for the step's other hidden numbers."""
        outer, self._telling = self._telling, not any(each and self.hides(each) for each in quantities)
        yield
        self._telling = outer

    @contextmanager
    def riding(self, key: Hashable) -> Iterator[None]:
        """What is new here glides up or down with the text that has this key, such as a row's name."""
        count = len(self.marks)
        yield
        for rider in islice(reversed(self.marks), len(self.marks) - count):
            self.riders[rider] = Text, key

    def begin_as(self, mark: Mark, key: Hashable) -> None:
        """The mark with this key glides from here, and not from where it was in the picture before."""
        self.origins[type(mark), key] = Placed(mark, self._clip)

    def count_through(self, quantity: str, tallies: Callable[[tuple[int, ...]], tuple[float, ...]]) -> None:
        """The numbers of this kind that are drawn so far glide through the values that their ids give."""
        for key, mark in self._numbers.get(quantity, ()):
            self.begin_as(mark._replace(tallies=tallies(key[1])), key)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._clip = rect
        yield
        self._clip = None

    def font(self, size: float = 1, bold: bool = False) -> Font:
        return Font(self.look.pixels(size), BOLD if bold else PLAIN)

    def measure(self, text: str, size: float = 1, bold: bool = False) -> float:
        return advance(text, self.font(size, bold))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = 0,
        *,
        size: float = 1,
        bold: bool = False,
        align: float = 0,
        key: Hashable = None,
    ) -> float:
        """Gives the text's width."""
        font = self.font(size, bold)
        if text:
            mark = Text(x, round(baseline(y, font.pixels)), text, font, colour or self.theme.ink, align)
            self.add(mark, key)
        return advance(text, font)

    def aside(self, text: str) -> str:
        """Words about a control or the mouse, which a figure leaves out."""
        return text if self.furniture else ""

    def hint(self, x: float, y: float, text: str, align: float = 0) -> float:
        """A seed, or words about the mouse: not for a figure, nor for a class. Gives the width."""
        with self.fading():
            return self.text(x, y, self.aside(text), self.theme.muted, align=align)

    def note_excerpt(self, excerpt: Excerpt) -> None:
        """Whatever may be cut for lack of room says so here: a figure then grows, or names the part."""
        if excerpt.size < excerpt.total:
            self.excerpts.append(excerpt)

    def number(
        self,
        x: float,
        y: float,
        quantity: Quantity,
        colour: Colour = 0,
        *,
        size: float = 1,
        bold: bool = False,
        align: float = 0,
    ) -> Target:
        """The one way to draw a computed number: it can be clicked, lights up, and counts as it glides."""
        address, font = quantity.address, self.font(size, bold)
        text, key = printed(quantity), (address.quantity, address.ids, address.run, 0)
        while (Text, key) in self.marks:  # It may be shown in several places.
            key = (*key[:3], key[3] + 1)
        hidden = self.before is not None and self.hides(quantity)
        if self.before is not None:
            self.told |= {(Text, key), (Box, ("glow", key))}
        width = advance(text, font)
        rect = Rect.aligned(x, y, width, 1.28 * font.pixels, align).grown(0.16 * self.unit, 0)
        if hidden:
            spare = width - advance("0.00", font)  # Its own width would tell its size.
            spare = spare if quantity.decimals > 1 else max(0, spare)
            return self._blank(rect.cut(left=align * spare, right=(1 - align) * spare), quantity, font)
        if address in self.lit:
            self.glow(rect, address == self.selected, key)
        if address in self.lit or not colour:
            colour = self.tint(quantity.component)
        counts = quantity.decimals < SIGNIFICANT or quantity.log is None or quantity.value >= 1e-3
        value = quantity.value if counts else None  # Powers of ten would only flicker.
        mark = Text(x, round(baseline(y, font.pixels)), text, font, colour, align, value, quantity.decimals)
        self.add(mark, key)
        self._numbers.setdefault(address.quantity, []).append((key, mark))
        name = f"{address.quantity.replace('_', ' ')} {text}: why?"
        return self.target(Target(rect, name, partial(self.requests.explain, quantity), quantity=quantity))

    def _blank(self, rect: Rect, quantity: Quantity, font: Font) -> Target:
        """The target that it gives is not the picture's own, so that no panel can make it editable."""
        theme, asked = self.theme, quantity.address == self.selected
        style = Style(
            theme.lit if asked else theme.paper, theme.notice if asked else theme.muted, 0.08 * self.unit
        )
        self.box(rect.grown(0, -0.04 * self.unit), style, 0.28 * self.unit)
        x, y = rect.centre
        self.add(Text(x, round(baseline(y, font.pixels)), "?", font._replace(face=BOLD), theme.notice, 0.5))
        name = f"Hidden {quantity.address.quantity.replace('_', ' ')}: type a guess"
        self.hidden.append((quantity, Target(rect, name)))
        return Target(rect, name)

    def glow(self, rect: Rect, outlined: bool = False, key: Hashable = None) -> None:
        style = Style(self.theme.lit, self.theme.notice if outlined else self.theme.lit, 0.08 * self.unit)
        self.box(rect, style, 0.28 * self.unit, key and ("glow", key))

    def tint(self, component: int | None) -> Colour:
        return self.theme.tint(component)

    def fill(self, component: int) -> Colour:
        return self.theme.fills[component % len(self.theme.fills)]

    def formula(self, markup: str, size: float = FORMULA) -> Formula:
        return typeset(markup, self.look.pixels(size), self.look.pixels(size * SCRIPT))

    def place(self, formula: Formula, x: float, y: float, colour: Colour = 0) -> None:
        """With its baseline at y."""
        for glyphs in formula.glyphs:
            shade = colour or self.tint(glyphs.tint)
            self.add(Text(x + glyphs.x, round(y + glyphs.y), glyphs.text, glyphs.font, shade))
        for rule in formula.rules:
            self.line(np.add(rule, (x, y)), Style(stroke=colour or self.theme.ink, width=0.075 * self.unit))

    def math(self, x: float, y: float, markup: str, colour: Colour = 0, align: float = 0) -> float:
        """A symbol beside text. Gives its width."""
        formula = self.formula(markup)
        self.place(formula, x - align * formula.width, baseline(y, self.look.pixels(1.1)), colour)
        return formula.width

    def equation(self, x: float, y: float, quantity: Quantity, size: float = 1.1) -> Target:
        """symbol = number, from x rightwards."""
        x += self.math(x, y, quantity.symbol, self.tint(quantity.component)) + 0.3 * self.unit
        x += self.text(x, y, "=", self.theme.muted) + 0.35 * self.unit
        target = self.number(x, y, quantity, size=size)
        self.text(
            target.rect.right + 0.05 * self.unit, y, quantity.unit, self.tint(quantity.component), size=size
        )
        return target

    def equation_width(self, quantity: Quantity, size: float = 1.1) -> float:
        number = self.measure(printed(quantity) + quantity.unit, size)
        return self.formula(quantity.symbol).width + self.measure("=") + number + 0.8 * self.unit

    def box(self, rect: Rect, style: Style, radius: float = 0, key: Hashable = None) -> None:
        self.add(Box(rect, style, radius), key)

    def disc(self, x: float, y: float, radius: float, style: Style, key: Hashable = None) -> None:
        self.add(Box(Rect.around(x, y, radius), style, radius), key)

    def line(
        self, points: ArrayLike, style: Style, key: Hashable = None, outline: Outline | None = None
    ) -> None:
        self.add(Path(np.asarray(points, float).tobytes(), style, outline), key)

    def rule(self, x: float, y: float, width: float, height: float, colour: Colour = 0) -> None:
        """A crisp level or upright line."""
        self.box(Rect(x, y, width, height).rounded(), Style(colour or self.theme.rule))

    def target(self, target: Target) -> Target:
        if not self.clicks_edit:
            target.right_click = None  # It removes things.
            if target.edits:
                target.action = target.click = None
        self.targets.append(target)
        return target
