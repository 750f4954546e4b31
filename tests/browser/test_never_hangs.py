"""Input that is too much for a browser, or that ends Python, costs the student none of their work."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_student import FORBIDDEN, LESSON, follow
from tests.browser.visitor import ASK
from tests.core.files.packed import ods

TOO_MUCH = "too much for a browser"
EDITS = "session.scene.title, len(session.scene.edit)"
SENTENCE = "astronomers saw stars" + " with ears" * 98
HOLD = "() => void setTimeout(() => { for (;;); })"  # as one long call to a library does
LONG_TEXTS = (
    '<table:table-cell office:value-type="string" table:number-columns-repeated="1000">'
    f"<text:p>{'x' * 1_000_000}</text:p></table:table-cell>"
)


@pytest.fixture(scope="module")
def student(visit, publish):
    """With a fifth trial added to the second scene."""
    visitor = visit(f"{publish(LESSON)}#scene=2")
    visitor.click("Add trial")
    visitor.page.wait_for_function("() => JSON.stringify(localStorage).includes('Two coins')")
    return visitor


def said(visitor):
    return visitor.page.locator("#announcements")


def comes_back(visitor, words):
    expect(said(visitor)).to_contain_text(words)
    visitor.page.locator("body[data-live]").wait_for(state="attached")
    visitor.settle()


def stop(visitor, words):
    visitor.page.workers[-1].evaluate(HOLD)
    visitor.page.get_by_role("button", name="Stop", exact=True).click()
    expect(said(visitor)).to_contain_text(words)


def test_a_string_that_is_known_to_be_too_long_is_refused_in_its_box(student):
    follow(student, "topic=automaton")
    rows = student.ask("len(session.run.rows)")
    student.click("Edit", "Tabs")
    student.page.get_by_role("textbox", name="Data").fill("ab" * 30_000)
    expect(student.page.locator("#drawer .error:visible")).to_contain_text(TOO_MUCH)
    assert student.ask("len(session.run.rows)") == rows
    student.click("Edit", "Tabs")


def test_a_turn_that_runs_on_is_broken_off_and_its_edit_taken_back(student):
    follow(student, "topic=parsing&example=2")
    before = student.ask("session.scene.input, session.can_undo")
    # The edit's own turn must parse the sentence. A job would do so after the edit had been drawn in time.
    student.ask("setattr(__import__('sys').modules['core.topics.parsing.model'], 'QUICK_SECONDS', 1e99)")
    student.ask("setattr(application.watchdog, 'seconds', 0.4)")
    student.press("t")
    student.page.locator("#field").fill(SENTENCE)
    comes_back(student, TOO_MUCH)
    student.ask("setattr(application.watchdog, 'seconds', 5)")
    assert student.ask("session.scene.input, session.can_undo") == before
    assert "with ears with ears" not in student.page.evaluate("JSON.stringify(localStorage)")
    expect(student.page.locator("#field")).to_have_value(SENTENCE)
    student.press("Escape")
    step = student.ask("str(session.position)")
    student.press("ArrowRight")
    assert student.ask("str(session.position)") != step


def test_heavy_work_in_storage_is_set_aside_and_its_scene_still_opens(visit, publish):
    visitor = visit(f"{publish(LESSON)}#scene=3")
    visitor.click("The plane", across=0.6)
    visitor.page.wait_for_function("() => JSON.stringify(localStorage).includes('Six points')")
    key, text = visitor.page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(' work '))")
    heavy = text.replace("x,y\\n", "x,y\\n" + "1,2\\n" * 510_000, 1)
    assert heavy != text
    visitor.page.add_init_script(f"localStorage.setItem({json.dumps(key)}, {json.dumps(heavy)})")
    visitor.page.reload()
    comes_back(visitor, TOO_MUCH)
    follow(visitor, "scene=3")
    assert visitor.ask(EDITS) == ["Six points", 0]
    assert visitor.ask("[len(each.scene.data) > 2e6 for each in workspace.tabs.set_aside]") == [True]
    visitor.page.close()


def test_a_workbook_that_ends_python_is_named_and_the_work_comes_back(student):
    follow(student, "scene=2")
    student.drop("marks.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    comes_back(student, "damaged")
    worker = student.page.workers[-1]
    student.drop("marks.ods", ods(LONG_TEXTS, 9))
    comes_back(student, "marks.ods is damaged, or too large")
    assert student.page.workers[-1] is not worker
    assert student.ask(EDITS) == ["Two coins", 1]
    student.faults.clear()  # Pyodide logs its end.


def test_stop_brings_the_work_back_even_where_nothing_can_be_stored(visit, publish):
    visitor = visit("about:blank", live=False)
    visitor.page.add_init_script(FORBIDDEN)
    visitor.open(f"{publish(LESSON)}#scene=2")
    visitor.click("Add trial")
    comes_back(visitor, "does not let the page store")
    stop(visitor, "Stopped. Your work is as it was")
    assert json.loads(visitor.page.workers[-1].evaluate(ASK, EDITS)) == ["Two coins", 1]  # with no key sent
    stop(visitor, "under Unsaved work")  # It hung again with no input, so the work itself is suspected.
    visitor.page.wait_for_url("**/#scene=1*")
    follow(visitor, "scene=2")
    assert visitor.ask(EDITS) == ["Two coins", 0]
    assert visitor.ask("[len(each.scene.edit) for each in workspace.tabs.set_aside]") == [1]
