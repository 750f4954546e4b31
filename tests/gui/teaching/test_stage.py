"""What a class sees, and what a click does, while presenting."""

import pytest
from msgspec import structs
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from core.lessons.document import Document, Origin
from core.lessons.examples import example, relabelled
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from gui.frame.overview import ARGMAX, EM
from gui.frame.tab import Tab
from gui.picture.marks import Text
from resources import examples_path
from tests.gui.checks import present
from tests.gui.lecturer import FIRST_EXAMPLES, RIGHT, enter, shown, texts

TOSSES = {"data": "HHT\nTTH\nHHH", "start": {"heads": [0.6, 0.3]}}
POINTS = {"data": "0 0\n1 0\n0 1\n9 9\n8 9\n9 8", "k": 2}


@pytest.fixture
def hall(lecturer):
    lecturer.workspace.screen.toggle_setting("still")
    present(lecturer, 1024, 768)
    return lecturer


def move_mouse(lecturer, x):
    QTest.mouseMove(lecturer.window.windowHandle(), QPoint(x, 5))


def controls_show(lecturer):
    states = {
        lecturer.window.bar.isVisible(),
        lecturer.page.timeline.isVisible(),
        bool(lecturer.tab.stage.controls_opacity),
    }
    assert len(states) == 1
    return states.pop()


def test_the_title_leads_and_what_is_for_the_lecturer_is_behind_n(hall):
    hall.open_scene("coins", title="Two coins", question="Which?", notes="The first", erratum="0.7", **TOSSES)
    hall.forward()
    marks = [mark for mark, _ in hall.tab.headline.picture.marks.values() if isinstance(mark, Text)]
    assert max(marks, key=lambda mark: mark.font.pixels).text == "Two coins"
    rest, place = hall.headline, hall.page.stage.geometry()
    assert ("Which?" in rest, "E-step 1" in rest) == (True, True)
    for private in ("The first", "Erratum", "Click a toss"):
        assert private not in rest
        hall.press("N")
        assert (private in hall.headline, hall.page.stage.geometry()) == (True, place)
    hall.press("N")
    assert hall.headline == rest


def test_with_a_second_screen_n_keeps_the_notes_there_unless_they_are_to_be_projected(hall):
    hall.open_scene("coins", notes="The first", **TOSSES)
    hall.workspace.screen.note_screens(True)
    hall.press("N")
    assert "The first" not in hall.headline
    hall.press("Esc")
    hall.window.commands["Project the Notes Too"].trigger()
    assert "The first" in hall.headline


def test_a_notice_stays_but_waits_while_it_would_answer_the_question(hall):
    hall.open_scene("coins", question="Will they part?", data=TOSSES["data"], start={"heads": [0.5, 0.5]})
    notice = hall.state.notices[0].message[:20]
    assert notice not in hall.headline
    place = hall.page.stage.geometry()
    hall.forward()
    assert (notice in hall.headline, hall.page.stage.geometry()) == (True, place)
    assert hall.tab.frame.numbers.headline() in hall.headline


def test_the_class_sees_the_credit_and_a_card_can_wait_for_a_click(hall):
    hall.open_scene("coins", credit="Invented data", card=False, **TOSSES)
    assert ("Invented data" in hall.headline, hall.card, hall.page.card.height()) == (True, "", 0)
    hall.click(next(target for target in hall.tab.stage.picture.targets if target.quantity).rect.centre)
    assert "Why" in hall.card


def test_the_mouse_brings_the_controls_back_and_nothing_shifts(hall):
    def stage():
        return hall.page.stage.mapTo(hall.window, QPoint()), hall.page.stage.size(), hall.tab.stage.picture

    before, image = stage(), hall.page.stage.grab().toImage()
    assert ("Add trial" in shown(hall), controls_show(hall)) == (False, False)
    move_mouse(hall, 300)
    assert (controls_show(hall), stage()) == (True, before)
    assert hall.page.stage.grab().toImage() != image
    hall.workspace.screen.fader.rest()
    assert (controls_show(hall), hall.page.stage.grab().toImage()) == (False, image)
    hall.press("F5")
    assert ("Add trial" in shown(hall), controls_show(hall)) == (True, True)


def test_the_tabs_come_above_the_title_and_the_badge(hall):
    move_mouse(hall, 320)
    tops = [placed.mark.bounds.y for placed in hall.tab.headline.picture.marks.values()]
    assert controls_show(hall)
    assert min(tops) >= hall.window.bar.height() - 1


def test_a_tooltip_goes_with_the_controls(hall):
    canvas, (x, y) = hall.page.stage, hall.target("Add a toss").rect.centre
    QTest.mouseMove(hall.window.windowHandle(), canvas.mapTo(hall.window, QPoint(round(x), round(y))))
    QToolTip.showText(QPoint(), canvas.toolTip(), canvas)
    assert "Add a toss" in QToolTip.text()
    hall.workspace.screen.fader.rest()
    assert canvas.toolTip() == ""
    hall.qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_typing_the_keyboards_focus_and_a_menu_hold_the_controls(hall):
    def stay():
        hall.workspace.screen.fader.rest()
        return controls_show(hall)

    hall.open_example("parsing", "The gunman")
    assert "The gunman sprayed the building with bullets." in shown(hall)
    hall.press("T")
    assert stay()
    hall.press("Esc")
    assert not stay()
    QTest.keyClick(hall.window.windowHandle(), Qt.Key.Key_Tab)
    assert stay()
    hall.press("Esc")
    assert not stay()
    move_mouse(hall, 310)
    hall.use_bar("More")
    assert stay()
    hall.choose("Bayes")
    assert not stay()


def test_an_empty_why_card_is_not_shown(hall):
    hall.open_example("parsing", "The gunman")
    assert (hall.tab.frame.about, hall.card) == (None, "")
    place = hall.page.stage.geometry()
    hall.press("End")
    assert ("Why" in hall.card, hall.page.stage.geometry()) == (True, place)


def test_a_new_tab_has_the_coming_scenes_title_while_that_is_read(hall, monkeypatch):
    empty = TOPICS["coins"].scene_type(topic="coins")
    tab = Tab(type(hall.tab.panel), Document(empty, Origin("Coins", empty)))
    tab.resize(hall.tab.look, 1024, 768)
    scene = structs.replace(empty, title="Two coins")
    monkeypatch.setattr(type(tab.session), "coming", Document(scene, Origin("Coins", scene)))
    tab.set_visible(True)
    assert texts(tab.headline.picture) == ["Two coins"]
    tab.close()


def test_adding_a_point_takes_the_tool_which_a_scene_can_have_ready(hall):
    hall.open_scene("points", **POINTS)
    hall.press("Esc")
    place = hall.target("The plane").rect
    spot = place.x + 0.2 * place.width, place.y + 0.2 * place.height
    hall.click(spot)
    assert len(hall.rows) == 6
    hall.click("Inspect", hall.tab.headline)
    hall.choose("+ Point")
    hall.click(spot)
    assert len(hall.rows) == 7
    hall.press("A")
    hall.click((spot[0], spot[1] + 80))
    assert len(hall.rows) == 7
    hall.open_scene("points", tool="add", **POINTS)
    hall.click(spot)
    assert len(hall.rows) == 7
    hall.open_scene("points", **POINTS)
    hall.click(spot)
    assert len(hall.rows) == 6


@pytest.mark.parametrize("topic", ["coins", "liars", "pixels", "entropy"])
def test_no_click_beside_a_button_changes_the_scene(hall, topic):
    hall.open_example(topic, dict(FIRST_EXAMPLES)[topic], whole=False)
    hall.forward(2)
    picture, scene = hall.tab.stage.picture, hall.session.scene
    buttons = [placed.mark.bounds for placed in picture.controls.values()]
    kinds = {t.name[:4]: t for t in picture.targets if not (t.quantity or any(map(t.rect.meets, buttons)))}
    for target in kinds.values():
        if "lock" not in target.name.lower() and not target.tip:
            hall.click(target.rect.centre)
            hall.click(target.rect.centre, button=RIGHT)
            hall.press("Esc")
    assert (hall.session.scene.edit, hall.session.scene.data) == (scene.edit, scene.data)
    assert hall.session.scene.start == scene.start


def test_the_dashes_follow_the_lesson(hall, lesson):
    def inked():
        picture = hall.tab.dashes.picture
        return [mark.style.fill == picture.theme.ink for mark, _ in picture.marks.values()]

    hall.drop(lesson)
    assert inked() == [True, False, False]
    hall.forward(3)
    assert inked() == [True, True, False]


def test_tabs_keep_their_places(lecturer):
    lecturer.window.resize(1920, 1080)
    lecturer.qtbot.waitUntil(lambda: lecturer.window.bar.width() == 1920)
    places = {}
    for topic in ("bayes", "linkage", "parsing", "bayes", "coins"):
        lecturer.workspace.tabs.choose(topic)
        for target in lecturer.window.bar.picture.targets:
            if (name := target.name.split(",")[0]).lower() in ("bayes", "linkage", "parsing", "coins"):
                assert places.setdefault(name, target.rect) == target.rect
    assert len(places) == 4


def test_o_opens_the_overview_of_the_lessons_family(lecturer, lesson):
    def opened():
        lecturer.press("O")
        page = lecturer.workspace.screen.overlay_page
        lecturer.press("O")
        return page

    assert opened() is EM
    lecturer.workspace.tabs.choose("bayes")
    assert opened() is ARGMAX
    lecturer.drop(lesson)
    lecturer.forward(3)
    assert (lecturer.workspace.tabs.topic, opened()) == ("bayes", EM)


def test_a_typed_sentence_leaves_a_title_that_is_fit_to_lead(hall):
    hall.open_example("parsing", "The gunman")
    hall.press("T")
    enter("I ran")
    hall.settle()
    assert "Parsing a sentence" in texts(hall.tab.headline.picture)


def test_the_full_stop_added_to_a_sentence_from_the_floor_is_for_the_lecturer(hall):
    hall.open_scene("parsing", treebank="(S (NP I) (VP ran) (. .))", input="I ran")
    assert "Added a final" not in hall.headline
    hall.press("N")
    assert "Added a final" in hall.headline


def test_any_sentence_keeps_its_title_for_any_sentence_but_not_for_another_corpus():
    lesson = read_lesson(examples_path("tagging"))
    document = example(lesson, [table["title"] for table in lesson.tables].index("Any sentence") + 1, TOPICS)
    for keys, title in (({"input": "I ran"}, "Any sentence"), ({"training": "a/A", "corpus": None}, "")):
        scene = structs.replace(document.scene, **keys)
        scene = relabelled(scene, TOPICS["tagging"], document.origin.example)
        assert (scene.title, "Invented" in scene.credit) == (title, bool(title))


def test_maths_is_typeset_where_it_can_be_and_a_slide_has_only_its_title(hall):
    hall.open_scene("slide", title=r"Finding $\theta_A$", notes=r"Say $\mu$", text="Words")
    assert (hall.headline.split(), hall.card) == (["Finding", "𝜃", "𝐴"], "")
    assert "Finding θ_A" in hall.window.windowTitle()
    hall.press("N")
    assert "𝜇" in hall.headline
