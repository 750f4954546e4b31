"""The drawer, storage, files, the address and screen readers, on a laptop and on a phone."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from resources import FOLDER
from tests.browser.visitor import PHONE, Visitor

LESSON = Path(__file__).with_name("student.toml")
TABLE = b"height,weight\n1,2\n2,1\n1.5,1\n8,9\n9,8\n8.5,9.5\n"
FORBIDDEN = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
)


@pytest.fixture(scope="module")
def student(visit, publish):
    return visit(f"{publish(LESSON)}#scene=2&step=M2")


@pytest.fixture(scope="module")
def phone(visit, publish):
    return visit(f"{publish(LESSON)}#scene=99&step=%3Cb%3E", PHONE)


def follow(visitor, address):
    visitor.page.evaluate(
        """(hash) => new Promise((done) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", done, { once: true });
          location.hash = hash;
        })""",
        address,
    )
    visitor.settle()


def command(visitor, label):
    visitor.click("Menu", "Tabs")
    visitor.choose(label)


def spoken(visitor, part):
    return visitor.page.locator(f"#spoken [aria-label='{part}']")


def test_the_address_names_the_scene_and_follows_the_steps(student):
    assert student.ask("session.scene.title, str(session.position)") == ["Two coins", "M2"]
    student.press("ArrowRight")
    student.page.wait_for_url("**/#scene=2&step=E3")
    follow(student, "topic=automaton&example=1&step=E1")
    assert student.ask("workspace.tabs.topic, str(session.position)") == ["automaton", "E1"]


def test_a_slide_the_headline_and_the_card_reach_screen_readers(student):
    follow(student, "scene=1")
    expect(spoken(student, "Stage")).to_have_text("The mean is μ = √x.")
    expect(spoken(student, "Headline")).to_contain_text("Welcome <b>all</b>")
    student.press("ArrowRight")
    expect(spoken(student, "Stage")).to_contain_text("A second thought.")
    follow(student, "scene=2")
    student.page.get_by_role("button", name="Step forward").dispatch_event("click")
    expect(spoken(student, "Headline")).to_contain_text("E-step 1: Find each coin's responsibility")
    value = student.ask("f'{tab.frame.about.value:.2f}'")
    expect(spoken(student, "Why")).to_contain_text(f"Why {value}?")


def test_the_drawer_marks_the_faulty_line_and_keeps_the_last_good_picture(student):
    page = student.page
    follow(student, "scene=2")
    student.click("Edit", "Tabs")
    data = page.get_by_role("textbox", name="Data")
    data.fill("HHT\n<i>HX</i>\nTTH")
    expect(page.locator("#drawer .error:visible")).to_contain_text("Line 2:")
    expect(page.locator("#drawer mark")).to_have_text("<i>HX</i>")
    assert student.ask("len(session.run.rows)") == 4
    data.fill("HHT\nHHH\n")
    data.press_sequentially("TTH", delay=60)
    expect(page.locator("#drawer h2").first).to_have_text("Data: 3 trials")
    expect(data).to_have_value("HHT\nHHH\nTTH")
    restarts = page.get_by_role("textbox", name="Restarts")
    restarts.fill("many")
    expect(page.locator("#drawer .error:visible")).to_contain_text("whole number")
    restarts.press("Enter")
    expect(restarts).to_have_value("1")
    lock = page.locator("#drawer [aria-pressed=false]").first
    name = lock.get_attribute("aria-label")
    lock.click()
    expect(page.locator("#drawer").get_by_role("button", name=name, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    assert page.locator("#drawer :is(input, select, textarea):not([aria-label])").count() == 0
    student.click("Edit", "Tabs")


def test_a_table_and_an_edit_survive_a_reload_and_open_on_the_desktop(student, tmp_path):
    page = student.page
    follow(student, "scene=2")
    student.click("Add trial")
    trials = student.ask("len(session.run.rows)")
    follow(student, "scene=3")
    with page.expect_file_chooser() as chooser:
        command(student, "Open a Table")
    chooser.value.set_files({"name": "<b>mine.csv", "mimeType": "text/csv", "buffer": TABLE})
    page.wait_for_url("**/#topic=points&step=start")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('height')")
    page.reload()
    student.wait_until_live()
    assert student.ask("session.scene.data") == TABLE.decode()
    follow(student, "scene=2")
    assert student.ask("len(session.run.rows), session.document.unsaved") == [trials, True]
    with page.expect_download() as download:
        command(student, "Download")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    run = [sys.executable, FOLDER.parent / "main.py", "run", path, "--scene", "4"]
    assert "6 rows; height" in subprocess.run(run, check=True, capture_output=True, encoding="utf-8").stdout


def test_a_second_tab_and_a_second_site_do_not_take_this_ones_work(student, publish, sites):
    follow(student, "scene=2")
    student.click("Add trial")
    student.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes(' work '))")
    found = "async () => Object.keys((await (await import('./storage.js')).stored()).work).length"
    (sites / "other").symlink_to(sites / "course" / LESSON.stem)
    for address in (publish(LESSON), publish(LESSON).replace(f"course/{LESSON.stem}", "other")):
        (page := student.page.context.new_page()).route("**/boot.js", lambda route: route.fulfill(body=""))
        page.goto(address)
        assert page.evaluate(found) == 0
        page.close()


def test_a_dropped_table_in_doubt_is_previewed(student):
    follow(student, "scene=3")
    student.page.evaluate(
        """() => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["1,234;5,678\\n2,345;6,789\\n3,456;1,111\\n"], "doubt.csv"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
    )
    expect(spoken(student, "Overlay")).to_contain_text("doubt.csv")
    student.press("Escape")


def test_full_storage_is_said(student):
    student.page.evaluate(
        """() => {
          for (let size = 2 ** 23, n = 0; size >= 1; size /= 2) {
            try { localStorage.setItem(n++, "x".repeat(size)); } catch {}
          }
        }"""
    )
    follow(student, "scene=2")
    for _ in range(3):
        student.click("Add trial")
    expect(student.page.locator("#announcements")).to_contain_text("no more room")


def test_a_nonsense_address_opens_the_first_scene_and_says_why(phone):
    assert phone.ask("workspace.walk.index") == 0
    assert "no scene '99'" in phone.ask("tab.state.flash.text")


def test_a_finger_reaches_the_commands_and_the_drawer_on_a_phone(phone):
    page = phone.page
    follow(phone, "scene=2")
    phone.tap("Add trial")
    phone.tap("Undo", "Tabs")
    assert phone.ask("len(session.run.rows), session.can_redo") == [4, True]
    phone.tap("Edit", "Tabs")
    notes = page.get_by_role("textbox", name="Notes")
    notes.tap()
    assert notes.bounding_box()["height"] >= 40
    page.evaluate(  # as an on-screen keyboard does
        """() => {
          Object.defineProperty(visualViewport, "height", { value: 150, configurable: true });
          visualViewport.dispatchEvent(new Event("resize"));
          delete visualViewport.height;
        }"""
    )
    box = notes.bounding_box()
    assert 0 <= box["y"] <= 151 - box["height"]
    expect(page.locator("#upright")).to_be_hidden()
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("#upright")).to_be_visible()
    page.wait_for_selector("#drawer.sheet")


def test_it_is_live_in_a_course_page_that_forbids_storage(visit, publish, sites):
    frame = f'<iframe src="{publish(LESSON)}#scene=2&step=E1" width="900" height="560"></iframe>'
    (sites / "week.html").write_text(f'<link rel="icon" href="data:,"><input autofocus>{frame}')
    visitor: Visitor = visit("about:blank", live=False)
    visitor.page.add_init_script(FORBIDDEN)
    visitor.page.goto(publish(LESSON).replace(f"course/{LESSON.stem}/", "week.html"))
    lesson = visitor.page.frame_locator("iframe")
    lesson.locator("body[data-live]").wait_for()
    expect(lesson.locator("#spoken")).to_contain_text("E-step 1")
    expect(visitor.page.locator("input")).to_be_focused()
    lesson.get_by_role("button", name="Add trial").dispatch_event("click")
    expect(lesson.locator("#announcements")).to_contain_text("does not let the page store anything")
