"""What a finger can hit, on a phone held sideways and on a tablet."""

import pytest

from core.registry import MAIN_TOPICS
from gui.frame.overview import EM
from gui.host.services import host
from gui.picture.marks import Text
from gui.picture.picture import Target
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGER
from gui.web.reach import Reach, Spot
from tests.gui.checks import overlaps
from tests.gui.web.touch import CHROME, PHONE, TABLET, TouchScreen


@pytest.fixture
def touch_screen(monkeypatch):
    for name, value in (("is_desktop", False), ("is_touched", True), ("slack", 0)):
        monkeypatch.setattr(host, name, value)
    screens = []
    yield lambda size: screens.append(TouchScreen(size)) or screens[-1]
    for screen in screens:
        screen.workspace.close()


@pytest.mark.parametrize(
    ("finger", "meant"),
    [
        ((68, 50), ["handle"]),
        ((80, 50), ["plot"]),
        ((225, 50), ["earlier"]),
        ((259, 50), ["earlier"]),
        ((295, 50), ["later"]),
        ((350, 50), ["number"]),
        ((420, 50), ["row"]),
        ((350, 135), ["lone number"]),
        ((512, 50), ["right", "middle"]),
        ((600, 50), []),
    ],
)
def test_a_control_takes_the_free_room_around_it(finger, meant):
    targets = [
        Target(Rect(0, 0, 200, 100), "plot", click=print),
        Target(Rect.around(50, 50, 8), "handle", drag=print),
        Target(Rect.around(250, 50, 10), "earlier", print),
        Target(Rect.around(270, 50, 10), "later", print),
        Target(Rect(320, 40, 120, 20), "row", print),
        Target(Rect.around(350, 50, 8), "number", print, quantity=object()),
        Target(Rect.around(350, 120, 8), "lone number", print, quantity=object()),
        Target(Rect.around(480, 50, 10), "left", print),
        Target(Rect.around(500, 50, 10), "middle", print),
        Target(Rect.around(520, 50, 10), "right", print),
    ]
    reach = Reach([Spot(Surface(""), it, it.rect) for it in reversed(targets)], Rect(0, 0, 700, 200), 32)
    assert [spot.target.name for spot in reach.meant(finger)] == meant


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_every_control_of_the_main_tabs_answers_over_a_fingers_breadth(touch_screen, size):
    screen = touch_screen(size)
    for topic in MAIN_TOPICS:
        screen.workspace.tabs.choose(topic)
        screen.settle()
        grades = list(screen.grades())
        assert [spot.target.name for spot, _, answers in grades if not answers] == []
        assert {own for spot, own, _ in grades if spot.surface.name in CHROME} == {FINGER}
        assert screen.smallest_text() >= 11


def test_a_tap_beside_a_control_presses_it_even_from_another_pane(touch_screen):
    screen = touch_screen(PHONE)
    fold = screen.spot("Unfold the why-card").rect
    top = screen.window.touchable[screen.window.tab.card].y
    screen.touch(fold.centre[0], top - 2)
    assert not screen.window.tab.state.card_folded


def test_a_tap_between_crowded_controls_asks_which_and_changes_nothing_until_told(touch_screen):
    screen = touch_screen(TABLET)
    session, menu = screen.window.tab.session, screen.window.menu
    session.edit(replace={"1": "H" * 16})
    screen.settle()
    toss, scene = screen.spot("Trial 1, toss 5").rect, session.scene
    screen.touch(toss.right - 1, toss.centre[1])
    assert [item.label[:15] for item in menu._items] == ["Trial 1, toss 5", "Trial 1, toss 6"]
    assert session.scene is scene
    menu._choose(menu._number, 1)
    screen.settle()
    assert screen.window.tab.frame.numbers.rows.values[0] == "HHHHHT" + "H" * 10


@pytest.mark.parametrize("size", [PHONE, (667, 375)])
def test_on_a_phone_the_overview_is_paged_and_keeps_the_size_of_its_text(touch_screen, size):
    screen, seen = touch_screen(size), set()
    screen.workspace.screen.toggle_overlay(EM)
    screen.settle()
    for _ in range(2):
        picture = screen.workspace.screen.overlay.picture
        seen |= {target.name.split(":")[0] for target in picture.targets}
        texts = [mark for mark, _ in picture.marks.values() if isinstance(mark, Text)]
        assert [*overlaps(texts), *(text for text in texts if text.text.endswith("…"))] == []
        assert screen.smallest_text() >= 11
        assert all(own for _, own, _ in screen.grades())
        screen.touch(*screen.spot("Later topics").rect.centre)
    assert screen.workspace.screen.overlay.picture is picture  # The button was greyed.
    assert seen >= {f"Open {topic.title()}" for topic in EM.rows}
