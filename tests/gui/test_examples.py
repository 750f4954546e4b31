"""One tour of every example and view: all is legible, every number is explained, and steps glide.

On the way, it checks that figures are whole and that listings fit.
"""

import random
from importlib import import_module
from importlib.util import find_spec

import pytest

from tests.gui.checks import (
    assert_all_explained,
    assert_listings_fit,
    assert_not_cut_in_silence,
    faults,
    present,
)
from tests.gui.effort import THOROUGH, shorten_side_runs
from tests.gui.lecturer import EXAMPLES, FIRST_EXAMPLES

WIDE = [(1280, 720), (1920, 1080)]  # One shape: the smaller has less to spare.
NO_NUMBERS = ["Come July", "Your own voice"]
STILL_VIEWS = ("k", "starts", "score")  # They look the same at every step.
STILL = dict.fromkeys(
    ["Counting, with one path", "A zero never returns"], ("states", "posterior")
)  # One path is possible.
# Of a corpus, Translation shows a list; Model 1 learns no places.
STILL["Any sentence"] = ("table", "places")


def glides(lecturer):
    """Steps on, and says whether a frame on the way differs from both ends."""
    stage = lecturer.tab.stage
    before = stage.display.grab().toImage()
    lecturer.press("PgDown")
    stage.show_frame(0.3)
    between = stage.display.grab().toImage()
    lecturer.settle()
    return before != between != stage.display.grab().toImage()


def tour(lecturer, check, title="", at_end=lambda tab: None):
    """Calls `check` at several steps of each view, which must have numbers and glide."""
    session, panel = lecturer.session, lecturer.tab.panel
    for view in panel.offered_views():
        session.display(view=view)
        lecturer.press("Home")
        lecturer.settle()
        shown, stages = check(), len(session.track.stages)
        if view not in STILL_VIEWS and stages != 1:
            glided = title in ("", *NO_NUMBERS) or view in STILL.get(title, ()) or 0 < stages <= 2
            for _ in range(5 if session.scene.substeps else 3 if stages else 2):
                if glided:
                    lecturer.press("PgDown")
                    lecturer.settle()
                else:
                    glided = glides(lecturer)
                shown += check()
            assert glided, view
            lecturer.press("End")
            lecturer.settle()
            shown += check()
        at_end(lecturer.tab)
        nothing_to_score = view == "score" and not session.scene.test
        assert shown or nothing_to_score or title in ("", *NO_NUMBERS) or not panel.view.has_numbers, view


def open_every_kind_of_card(lecturer):
    lecturer.press("Home", *["PgDown"] * 3)
    lecturer.settle()
    waiting, kinds = [target.quantity for target in lecturer.tab.stage.picture.targets], set()
    for quantity in filter(None, waiting):
        position = quantity.address.position
        step = position.stop if THOROUGH else (position.is_e_step, position.is_m_step)
        if (kind := (quantity.address.quantity, step)) not in kinds:
            kinds.add(kind)
            lecturer.tab.state.explain(quantity)
            assert list(faults(lecturer.window)) == [], quantity.address
            waiting += [target.quantity for target in lecturer.tab.card.picture.targets]
    return kinds


def resize(lecturer, size):
    lecturer.window.resize(*size)
    lecturer.qtbot.waitUntil(lambda: lecturer.window.page.size().toTuple() == size)


def read_the_code(lecturer, views, to_the_end):
    lecturer.press("C")
    for view in views:
        lecturer.session.display(view=view)
        ends = to_the_end or lecturer.session.track.stages  # EM's last step has the listing of its first.
        for key in ["Home", "PgDown", "PgDown"] + (["End"] if ends else []):
            lecturer.press(key)
            lecturer.settle()
            assert_listings_fit(lecturer)
    lecturer.press("C")


def perturb(lecturer, dice):
    """Other numbers for the same scene: another start, unless the topic's own tests have a `perturb`."""
    session = lecturer.session
    module = f"tests.gui.topics.test_{session.scene.topic}"
    if own := find_spec(module) and getattr(import_module(module), "perturb", None):
        own(session, dice)
    else:
        session.restart(seed=dice.randrange(1, 1000))


def assert_explained_afresh(lecturer, dice):
    lecturer.session.display(view="")
    perturb(lecturer, dice)
    if not lecturer.session.pending:
        lecturer.session.cancel()  # Only its first steps are looked at.
    shown, seen = 0, set()
    for key in ["Home", *["PgDown"] * 3]:
        lecturer.press(key)
        lecturer.settle()
        shown += assert_all_explained(lecturer, dice, seen)
    assert shown


@pytest.mark.parametrize(("topic", "title"), EXAMPLES)
def test_every_example_and_view(lecturer, monkeypatch, topic, title):
    def legible():
        assert list(faults(lecturer.window)) == [], (lecturer.tab.view, lecturer.step)
        return 0

    def explained():
        return assert_all_explained(lecturer, dice, seen)

    shorten_side_runs(monkeypatch.setattr)
    dice, seen = random.Random(title), set()
    lecturer.open_example(topic, title)
    if not THOROUGH:
        monkeypatch.setattr("core.em.run.TOLERANCE", 0.01)  # Side runs need not end exactly.
    view = lecturer.session.scene.view
    present(lecturer, 1024, 768)
    if title == "An empty board":
        legible()
        lecturer.click("Inspect", lecturer.tab.headline)
        lecturer.choose("Cloud")
        lecturer.click((300, 200))
    tour(lecturer, lambda: legible() + explained(), title, assert_not_cut_in_silence)
    lecturer.session.display(view=view)
    assert open_every_kind_of_card(lecturer) or title in NO_NUMBERS or topic == "slide"
    is_first = (topic, title) in FIRST_EXAMPLES
    views = lecturer.tab.panel.offered_views() if is_first else [lecturer.tab.view]
    for size in WIDE[::-1] if THOROUGH else WIDE[:1]:
        resize(lecturer, size)
        if THOROUGH or is_first:
            tour(lecturer, legible)
    if topic != "slide":
        read_the_code(lecturer, [name for name in views if name not in ("k", "starts")], THOROUGH or is_first)
    if topic != "slide" and (THOROUGH or is_first):
        assert_explained_afresh(lecturer, dice)
