"""What must hold of every picture: it is legible, and each number equals its own explanation."""

import math
from dataclasses import replace
from itertools import takewhile

from core.explain.formula import leaves
from core.explain.notation import printed
from core.explain.numbers import numbers_at
from gui.export.sizing import TALLEST, WIDEST
from gui.export.subject import live_subject
from gui.picture.fonts import MATH, advance
from gui.picture.marks import Text
from gui.picture.prose.formula import ACCENTS
from gui.picture.theme import Look
from gui.qt.button import Button
from gui.qt.canvas import Canvas
from tests.core.explained import assert_explained
from tests.core.listings import checked_listing
from tests.gui.effort import THOROUGH

CHAINS = 2 if THOROUGH else 1  # of explanations, followed at random from each step
LOOK = Look(unit=18)
FIGURE_SIZE = 56 * LOOK.unit, 22 * LOOK.unit  # about the stage of a small window
# More room only puts another view's table beside these, or numbers on shapes that are all there already.
WHOLE_ANYWAY = {("automaton", "diagram"), ("automaton", "states"), ("sentiment", "review")}


def faults(window):
    for widget in [*window.findChildren(Canvas), *window.findChildren(Button)]:
        if not widget.isVisible():
            continue
        name, picture = widget.accessibleName(), widget.picture
        if not widget.parentWidget().rect().contains(widget.geometry()):
            yield f"{name} leaves its place"
        for other in widget.parentWidget().children():
            apart = not isinstance(other, Canvas | Button) or other is widget or not other.isVisible()
            if not apart and widget.geometry().intersects(other.geometry()):
                yield f"{name} covers {other.accessibleName()}"
        # The headline's controls may lie over its title; all others have room of their own.
        marks = picture.marks if name == "Headline" else picture.marks | picture.controls
        texts = [(mark, clip) for mark, clip in marks.values() if isinstance(mark, Text)]
        for text, clip in texts:
            box, room = text.bounds, (clip or picture.rect).grown(1, 1)
            if text.font.pixels < window.height() / 45:
                yield f"{name}: {text.text!r} is small"
            is_cut = text.text.endswith("…") and (text.text, text.font.face) != ("…", MATH)
            if is_cut or not (room.contains(box.x, box.y) and room.contains(box.right, box.bottom)):
                yield f"{name}: {text.text!r} is clipped"
        yield from (f"{name}: {overlap}" for overlap in overlaps([text for text, _ in texts]))


def _unindented(text):
    """Qt counts a leading blank as ink, and a bold or italic letter before it may lean into that."""
    words = text.text.lstrip(" ")
    blanks = text.text.removesuffix(words)
    return text._replace(x=text.left + advance(blanks, text.font), text=words, align=0) if blanks else text


def overlaps(texts):
    # An accent shares its letter's box.
    texts = [_unindented(text) for text in texts if text.text not in ACCENTS.values()]
    # A script is tucked into the corner of its letter's box.
    slack = [0.12 * text.font.pixels if text.font.face == MATH else 0.5 for text in texts]
    boxes = sorted((text.bounds.grown(-by, -by), text.text) for text, by in zip(texts, slack, strict=True))
    for number, (box, text) in enumerate(boxes, start=1):
        for other, other_text in takewhile(lambda later, box=box: later[0].x < box.right, boxes[number:]):
            if box.meets(other):
                yield f"{text!r} overlaps {other_text!r}"


def present(lecturer, width, height):
    """As F5 does, at a size of our choosing."""
    lecturer.press("F5")
    lecturer.window.showNormal()
    lecturer.window.resize(width, height)
    lecturer.qtbot.waitUntil(lambda: lecturer.window.page.size().toTuple() == (width, height))


def assert_all_explained(lecturer, dice, seen=None):
    """`seen` gathers the addresses that need no second look."""
    stage, card = lecturer.tab.stage.picture, lecturer.tab.card.picture
    shown = [target.quantity for picture in (stage, card) for target in picture.targets if target.quantity]
    counting = [
        mark.text for mark, _ in stage.marks.values() if isinstance(mark, Text) and mark.value is not None
    ]
    assert set(counting) <= set(map(printed, shown))
    numbers = numbers_at(lecturer.session.run, lecturer.session.position)
    seen = set() if seen is None else seen
    fresh = [quantity for quantity in shown if quantity.address not in seen]
    seen |= {quantity.address for quantity in shown}
    for quantity in fresh:
        assert_explained(quantity)
        if not quantity.address.run:
            assert math.isclose(numbers.find(quantity.address).value, quantity.value, abs_tol=1e-12)
    for quantity in dice.sample(fresh, min(CHAINS, len(fresh))):
        for _ in range(25):
            inputs = list(leaves(assert_explained(quantity).tree))
            if not inputs:
                break
            assert all(leaf.address.position.stop <= quantity.address.position.stop for leaf in inputs)
            quantity = dice.choice(inputs)
    return len(shown)


def assert_listings_fit(lecturer):
    """With the Code view open: its own listing, and that of each kind of number on the stage."""
    tab = lecturer.tab
    assert tab.code.display.isVisible()
    assert [fault for fault in faults(lecturer.window) if fault.startswith("Code")] == []
    assert not any(
        isinstance(mark, Text) and " at 0x" in mark.text for mark, _ in tab.code.picture.marks.values()
    )
    quantities = [target.quantity for target in tab.stage.picture.targets if target.quantity]
    for quantity in [None, *{each.address.quantity: each for each in quantities}.values()]:
        checked_listing(tab.frame.numbers, tab.panel.view.listing, quantity).values()


def addresses(figure):
    return {quantity.address for quantity in figure.quantities}


def assert_not_cut_in_silence(tab):
    """Whatever has more numbers in a larger figure must have noted an excerpt, which grows or captions it."""
    stage = replace(live_subject(tab, lambda: None), look=LOOK)
    small = stage.drawn(numbers := stage.numbers, 1, True, *FIGURE_SIZE)
    if not small.excerpts and (tab.session.scene.topic, tab.view) not in WHOLE_ANYWAY:
        large = stage.drawn(numbers, 1, True, WIDEST * LOOK.unit, TALLEST * LOOK.unit)
        added = {address.quantity for address in addresses(large) - addresses(small)}
        assert added <= {"objective"}, tab.view  # Its plot is a supporting one, which may fold away.
