"""No text is small, clipped or overlapping, in any example or view; and steps glide."""

import os
from itertools import takewhile

import pytest

from gui.canvas.canvas import Canvas
from gui.canvas.fonts import MATH
from gui.canvas.marks import Text
from gui.frame.button import Button
from gui.frame.overlays import ABOUT, KEYS
from gui.theme import CONTRAST, DARK, LIGHT, contrast
from tests.gui.lecturer import EXAMPLES

THOROUGH = bool(os.environ.get("EMSTEP_THOROUGH"))
FIRST_EXAMPLES = dict(reversed(EXAMPLES)).items()
# Where a step moves nothing: only one path is possible. So too k and the score.
STILL = dict.fromkeys(["Counting, with one path", "A zero never returns"], ("states",))
NO_NUMBERS = ["An empty board", "Come July"]
STEPS_BEFORE = {("bayes", "theorem"): 0}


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
        texts = [(mark, clip) for mark, clip in picture.marks.values() if isinstance(mark, Text)]
        for text, clip in texts:
            box, room = text.bounds, (clip or picture.rect).grown(1, 1)
            if text.font.pixels < window.height() / 45:
                yield f"{name}: {text.text!r} is small"
            if text.text.endswith("…") or not (
                room.contains(box.x, box.y) and room.contains(box.right, box.bottom)
            ):
                yield f"{name}: {text.text!r} is clipped"
        yield from (f"{name}: {overlap}" for overlap in overlaps([text for text, _ in texts]))


def overlaps(texts):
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


def tour(lecturer):
    found = set()
    for view in lecturer.tab.panel.views():
        lecturer.session.display(view=view)
        for key in ["Home", *["PgDown"] * (5 if lecturer.session.scene.substeps else 2), "End"]:
            lecturer.press(key)
            lecturer.settle()
            found |= {f"{view} {lecturer.step}: {fault}" for fault in faults(lecturer.window)}
    return sorted(found)


@pytest.mark.parametrize(("topic", "title"), EXAMPLES)
def test_every_example_and_view(lecturer, topic, title):
    lecturer.open_example(topic, title)
    present(lecturer, 1024, 768)
    assert tour(lecturer) == []
    for size in [(1280, 720), (1920, 1080)] * (THOROUGH or (topic, title) in FIRST_EXAMPLES):
        lecturer.window.resize(*size)
        lecturer.qtbot.waitUntil(lambda size=size: lecturer.window.page.size().toTuple() == size)
        assert tour(lecturer) == []


@pytest.mark.parametrize(("topic", "title"), EXAMPLES)
def test_every_card_that_a_click_can_open(lecturer, topic, title):
    lecturer.open_example(topic, title, whole=False)
    present(lecturer, 1024, 768)
    lecturer.press(*["PgDown"] * (4 if lecturer.session.track.stages and topic != "parsing" else 3))
    waiting, seen = [target.quantity for target in lecturer.tab.stage.picture.targets], set()
    for quantity in filter(None, waiting):
        if (kind := (quantity.address.quantity, quantity.address.position.stop)) not in seen:
            seen.add(kind)
            lecturer.tab.explain(quantity)
            assert list(faults(lecturer.window)) == [], quantity.address
            waiting += [target.quantity for target in lecturer.tab.card.picture.targets]
    assert seen or title in NO_NUMBERS


@pytest.mark.parametrize(
    ("topic", "title", "k"), [("coins", "Three coins, sixty trials", 5), ("points", "Old Faithful", 20)]
)
def test_the_most_components(lecturer, topic, title, k):
    lecturer.open_example(topic, title)
    lecturer.session.restart(k=k, iterations=3)
    present(lecturer, 1024, 768)
    for _ in range(3):
        assert list(faults(lecturer.window)) == []
        lecturer.press("PgDown")


@pytest.mark.parametrize("page", [KEYS, ABOUT])
def test_the_overlays(lecturer, page):
    present(lecturer, 1024, 768)
    lecturer.window.toggle_overlay(page)
    assert list(faults(lecturer.window)) == []


def test_the_check_finds_faults(lecturer):
    picture = lecturer.tab.stage.picture
    picture.text(5, 5, "tiny", size=0.5)
    picture.text(5, 5, "on top")
    assert {"small", "clipped", "overlaps"} <= set(" ".join(faults(lecturer.window)).split())


@pytest.mark.parametrize(("topic", "title"), [e for e in EXAMPLES if e[1] not in NO_NUMBERS])
def test_a_frame_in_mid_glide_differs_from_both_ends(lecturer, topic, title):
    lecturer.open_example(topic, title, whole=False)
    stage, checked = lecturer.tab.stage, []
    for view in sorted(lecturer.tab.panel.views().keys() - {"k", "score", *STILL.get(title, ())}):
        lecturer.session.display(view=view, substeps=False)
        if 0 < len(lecturer.session.track.stages) <= 2:
            continue
        lecturer.press("Home", *["PgDown"] * STEPS_BEFORE.get((topic, view), 1))
        lecturer.settle()
        before = stage.grab().toImage()
        lecturer.press("PgDown")
        stage.show_frame(0.3)
        between = stage.grab().toImage()
        lecturer.settle()
        assert before != between != stage.grab().toImage(), view
        checked.append(view)
    assert checked


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_colours_have_contrast(theme):
    for colour in (theme.ink, theme.muted, theme.notice, theme.alert, *theme.inks):
        assert min(contrast(colour, ground) for ground in (theme.paper, theme.card, theme.lit)) >= CONTRAST
    assert len(set(theme.fills[:20])) == 20
