"""The page itself: input, gliding, pictures and packs, and what it says when it cannot run."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import TABLET

LESSON = Path(__file__).with_name("page.toml")
SLIDE, POINTS, COINS, SPELLING, SOUND = range(5)
POINT_COUNT, STEP = "len(tab.frame.numbers.rows)", "str(session.position)"
PAINTED = "(name) => document.querySelector(`[data-name=${name}]`).toDataURL()"


@pytest.fixture(scope="module")
def laptop(visit, publish):
    return visit(publish(LESSON))


@pytest.fixture(scope="module")
def tablet(visit, publish):
    return visit(publish(LESSON), TABLET)


def at(student, index):
    """With no changes."""
    student.ask(f"workspace.walk.open({index})")
    student.settle()
    if student.ask("session.document.unsaved"):
        student.ask("workspace.documents.discard_changes()")
        student.settle()
    return student


def test_a_point_is_clicked_in_removed_and_brought_back(laptop):
    at(laptop, POINTS).click("The plane", across=0.6, down=0.5)
    assert laptop.ask(POINT_COUNT) == 9
    laptop.page.mouse.click(*laptop.place("The plane", across=0.6, down=0.5), button="right")
    assert laptop.ask(POINT_COUNT) == 8
    laptop.press("Control+z")
    assert laptop.ask(POINT_COUNT) == 9


def test_the_wheel_zooms_and_a_handle_changes_the_cursor(laptop):
    before = at(laptop, POINTS).place("Component 1")
    laptop.page.mouse.move(*before)
    expect(laptop.page.locator("[data-name=Stage]")).not_to_have_css("cursor", "auto")
    laptop.page.mouse.move(*laptop.place("The plane"))
    laptop.page.mouse.wheel(0, 100)
    laptop.page.wait_for_timeout(100)
    assert laptop.place("Component 1") != before


def test_a_step_glides_through_frames_that_differ_from_both_ends(laptop):
    at(laptop, COINS).press("ArrowRight")
    laptop.page.wait_for_timeout(500)
    laptop.page.evaluate(f"""() => {{
      window.seen = new Set();
      const look = () => seen && (seen.add(({PAINTED})("Stage")), requestAnimationFrame(look));
      look();
    }}""")
    laptop.press("ArrowRight")
    laptop.page.wait_for_timeout(500)
    assert laptop.page.evaluate("() => { const { size } = seen; seen = null; return size; }") > 2
    assert laptop.ask(STEP) == "M1"


def test_a_refused_value_stays_open_and_a_good_one_is_taken(laptop):
    laptop.page.mouse.dblclick(*at(laptop, COINS).place("bias"))
    field = laptop.page.locator("#field")
    field.fill("many")
    laptop.press("Enter")
    assert laptop.ask("tab.state.flash.tone") == "error"
    field.fill("0.83")
    laptop.press("Enter")
    expect(field).to_have_count(0)
    assert laptop.place("bias 0.83")


def test_word_lists_come_with_their_scene_and_a_failed_download_can_be_tried_again(laptop, sites):
    assert not [url for url in laptop.requests if "/packs/" in url]
    packs = sites / "course" / "page" / "packs"
    away = packs.rename(packs.with_name("away"))
    laptop.ask(f"workspace.walk.open({SPELLING})")
    laptop.settle()
    away.rename(packs)
    assert "could not be downloaded" in laptop.ask("tab.state.flash.text")
    assert all("404" in fault for fault in laptop.take_faults())
    assert at(laptop, SPELLING).ask("session.scene.title") == "English"


def examples_of(visitor, topic):
    visitor.ask(f"workspace.tabs.choose({topic!r})")
    visitor.settle()
    visitor.click("Examples and scenes", "Tabs")
    visitor.choose("Examples")
    return visitor.page.inner_text("#menu")


def test_only_examples_that_a_browser_can_open_are_offered(laptop):
    examples_of(laptop, "parsing")
    laptop.choose("Any sentence")
    assert laptop.ask("session.scene.title, tab.state.flash") == ["Any sentence", None]
    assert "Learning sounds" not in examples_of(laptop, "speech")
    laptop.page.locator("#menu button").last.click()
    laptop.settle()
    assert laptop.ask("session.scene.topic, session.scene.listens, tab.state.flash") == [
        "speech",
        False,
        None,
    ]


def test_no_letter_is_lost_or_taken_for_a_command_while_the_box_opens(laptop):
    at(laptop, SPELLING).page.keyboard.type("tbrodcast")
    laptop.settle()
    assert laptop.ask("session.scene.input") == "brodcast"
    laptop.press("Escape")
    expect(laptop.page.locator("#field")).to_have_count(0)


def test_a_scene_in_pictures_is_stepped_in_the_same_walk(laptop):
    picture = at(laptop, SOUND).page.locator("#still img")
    expect(picture).to_have_attribute("src", "pictures/5-1.png")
    laptop.press("PageDown")
    expect(picture).to_have_attribute("src", "pictures/5-2.png")
    laptop.press("Control+e")
    assert "cannot be edited" in laptop.ask("tab.state.flash.text")
    laptop.press("PageUp", "PageUp")
    assert laptop.ask("workspace.walk.index") == SPELLING
    expect(picture).to_be_hidden()


def test_a_menu_is_worked_by_keys_and_the_theme_reaches_the_page(laptop):
    at(laptop, COINS).click("Speed", "Steps")
    laptop.press("End", "ArrowUp", "Enter")
    assert laptop.ask("tab.timeline.speed") == 4
    laptop.click("Menu", "Tabs")
    laptop.choose("View")
    laptop.choose("Dark Theme")
    expect(laptop.page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")


def test_tab_visits_the_targets_and_enter_presses_one(laptop):
    at(laptop, COINS).page.locator("[data-name=Stage]").focus()
    for _ in range(12):
        laptop.press("Tab")
        if laptop.ask("bool(tab.stage.focused.quantity)"):
            break
    laptop.press("Enter")
    assert laptop.ask("tab.state.trail[-1].address == tab.stage.focused.quantity.address")


def test_the_policy_keeps_the_page_and_python_to_their_own_site(laptop):
    """The other origin is this test's own server, under its other name."""
    other = laptop.page.url.replace("127.0.0.1", "localhost")
    reaches = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
    assert not laptop.page.evaluate(reaches, other)
    assert not laptop.page.workers[-1].evaluate(reaches, other)
    laptop.page.wait_for_timeout(200)
    assert all("Content Security Policy" in fault for fault in laptop.take_faults())


def test_while_python_is_busy_the_page_says_so_and_keeps_the_keys(laptop):
    busy = "() => void setTimeout(() => { for (const end = Date.now() + 2000; Date.now() < end; ); })"
    at(laptop, COINS).page.workers[-1].evaluate(busy)
    laptop.page.keyboard.press("PageDown")
    expect(laptop.page.locator("#status")).to_contain_text("Working")
    assert laptop.ask(STEP) == "E1"
    expect(laptop.page.locator("#status")).to_be_hidden()


def test_a_finger_taps_a_point_in_and_a_long_press_beside_it_removes_it(tablet):
    at(tablet, POINTS).tap("The plane", across=0.6, down=0.5)
    assert tablet.ask(POINT_COUNT) == 9
    x, y = tablet.place("The plane", across=0.6, down=0.5)
    with tablet.fingers((x + 12, y)):
        tablet.page.wait_for_timeout(800)
    assert tablet.ask(POINT_COUNT) == 8


def test_a_finger_drags_a_handle_that_it_has_just_missed(tablet):
    x, y = at(tablet, POINTS).place("Component 1")
    with tablet.fingers((x - 19, y)) as move:
        move((x + 10, y))
        move((x + 41, y))
    assert tablet.place("Component 1") == pytest.approx((x + 60, y), abs=3)


def test_a_pinch_zooms_and_edits_nothing(tablet):
    before, (x, y) = at(tablet, POINTS).place("Component 1"), tablet.place("The plane")
    with tablet.fingers((x - 100, y), (x + 100, y)) as move:
        move((x - 60, y), (x + 60, y))
    assert tablet.place("Component 1") != before
    assert not tablet.ask("session.document.unsaved")


def test_a_finger_goes_on_from_a_slide_that_has_no_steps(tablet):
    at(tablet, SLIDE).tap("Step forward", "Steps")
    assert tablet.ask("workspace.walk.index") == POINTS


def test_pictures_have_a_pixel_for_each_of_the_devices(tablet):
    assert tablet.page.locator("[data-name=Stage]").evaluate("(canvas) => canvas.width") == 2 * 1024


def says(visitor, words):
    expect(visitor.page.locator("#status")).to_contain_text(words)
    assert visitor.page.locator("#poster img").evaluate(
        "(image) => image.decode().then(() => image.naturalWidth)"
    )


def test_opened_as_a_file_it_shows_its_picture_and_says_that_it_must_be_served(visit, publish, sites):
    publish(LESSON)
    says(visit((sites / "course" / "page" / "index.html").as_uri(), live=False), "must be served")


@pytest.mark.parametrize(
    ("address", "shown"), [("", [1]), ("#scene=3&step=E1", [3]), ("#topic=points", []), ("#scene=99", [])]
)
def test_until_it_is_live_a_link_shows_its_own_scenes_picture_or_none(address, shown, visit, publish, sites):
    publish(LESSON)
    visitor = visit((sites / "course" / "page" / "index.html").as_uri() + address, live=False)
    pictures = visitor.page.locator("#poster img:visible").all()
    assert [each.get_attribute("src") for each in pictures] == [f"pictures/{n}-1.png" for n in shown]
    assert all(each.evaluate("(image) => image.naturalWidth") for each in pictures)


def test_without_webassembly_it_says_so(visit, publish):
    visitor = visit("about:blank", live=False)
    visitor.page.add_init_script("delete window.WebAssembly")
    visitor.open(publish(LESSON), live=False)
    says(visitor, "no WebAssembly")


@pytest.mark.parametrize("lost", ["site.json", "emstep.zip", "python_stdlib.zip"])
def test_a_file_that_cannot_be_downloaded_is_named(lost, visit, publish, sites):
    address = publish(LESSON).replace("/page/", f"/without-{lost}/")
    shutil.copytree(sites / "course/page", sites / f"course/without-{lost}", ignore=lambda *_: [lost])
    says(visitor := visit(address, live=False), f"{lost} could not be downloaded")
    visitor.page.close()
    visitor.faults.clear()
