"""Whatever a user has typed or clicked survives until they discard it."""

import os
import stat

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from core.em.editing import typed
from core.lessons.lesson import read_lesson
from core.lessons.privacy import only_columns_in_use
from core.registry import TOPICS
from tests.gui.lecturer import EXAMPLES, PLAIN

TRIALS = "HHT\nTTH\nHxH\nTTT\nHHH"
HMM = "initial C 0.5\ninitial H 0.5\ntransition C H 1\ntransition H C 1\n"
HMM += "".join(f"emission {state} {symbol} 0.5\n" for state in "CH" for symbol in "ab")
MARKS = "Name,Quiz,Exam,Age\nAsha,7,61,19\nBen,5,48,22\nChen,9,88,23\nDev,4,35,21\n"
TREES = "(S (NP (NN dogs)) (VP (VB bark)))\n(S (NP (NN cats)) (VP (VB sleep)))\n"


def paste_in(lecturer, box, text):
    QApplication.clipboard().setText(text)
    box.setFocus()
    lecturer.press("Ctrl+A", "Ctrl+V")
    box.typed.flush()


@pytest.fixture
def slip(lecturer):
    lecturer.settle()  # On a slow machine, the line of progress would hide the message.
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.drawer.data, TRIALS)
    return lecturer


def test_typing_with_a_slip_outlasts_a_click_and_is_used_once_mended(slip):
    slip.click("Add trial")
    assert "mend or discard that" in slip.headline  # Or mending it would undo the click.
    slip.click("Trial 1, toss 1")
    slip.forward(2)
    box = slip.drawer.data
    assert (box.toPlainText(), box.message.text()[:6]) == (TRIALS, "Line 3")
    slip.type(box, TRIALS.replace("x", "T"))
    assert (len(slip.rows), slip.session.scene.drafts, box.message.isVisible()) == (5, {}, False)


def test_it_is_discarded_by_a_button_and_comes_back_by_undo(slip):
    slip.click("Discard it", slip.tab.headline)
    assert slip.drawer.data.toPlainText().startswith("HTTTHHTHTH")
    slip.press("Ctrl+Z")
    assert slip.drawer.data.toPlainText() == TRIALS
    slip.press("Ctrl+Z")
    assert (slip.session.can_undo, slip.session.document.unsaved) == (False, False)


def test_it_is_saved_and_the_save_says_so(slip, tmp_path):
    slip.workspace.saving.save_scene_to(path := tmp_path / "a.toml")
    assert "saved with its error" in slip.headline
    assert read_lesson(path).scene(1, TOPICS).drafts["data"].text == TRIALS


def test_it_is_back_at_the_next_launch(slip, launch):
    slip.window.close()
    again = launch()
    again.press("Ctrl+E")
    assert again.drawer.data.toPlainText() == TRIALS
    assert "'X' is not a toss" in again.drawer.data.message.text()


def test_a_grammar_with_a_slip_waits_while_another_example_is_open(lecturer):
    lecturer.press("Ctrl+5", "Ctrl+E")
    lecturer.type(lecturer.field("Grammar"), text := "S -> a 0.5\nS -> -> b")
    lecturer.open_example("parsing", [title for topic, title in EXAMPLES if topic == "parsing"][1])
    assert lecturer.field("Grammar").toPlainText() != text
    lecturer.workspace.documents.open_document(*lecturer.workspace.tabs.set_aside)
    assert lecturer.field("Grammar").toPlainText() == text


def test_text_that_the_worker_refuses_is_kept_too(lecturer, monkeypatch):
    lecturer.press("Ctrl+5", "Ctrl+E")
    monkeypatch.setattr("gui.session.jobs.is_quick_to_read", lambda *_: False)
    lecturer.type(lecturer.field("Trees"), "(S (NP he")
    lecturer.settle()
    assert lecturer.session.scene.drafts["trees"].text == lecturer.field("Trees").toPlainText() == "(S (NP he"


def test_the_machines_text_chooses_the_model(lecturer):
    lecturer.press("Ctrl+3", "Ctrl+E")
    box = lecturer.field("Machine")
    arcs = box.toPlainText()
    for text, model in ((HMM, "hmm"), (arcs, "arcs")):
        paste_in(lecturer, box, text)
        assert (lecturer.session.scene.model or "arcs", lecturer.session.scene.machine) == (model, text)
        assert box.hasFocus()
        assert not lecturer.state.expectation.fault


def test_an_hmm_with_a_slip_is_told_of_the_slip(lecturer):
    lecturer.press("Ctrl+3", "Ctrl+E")
    paste_in(lecturer, lecturer.field("Machine"), HMM.replace("C H 1", "C H one"))
    assert lecturer.field("Machine").message.text().startswith("Line 3: 'one'")


def test_a_machine_that_fits_other_symbols_outlasts_choosing_them(lecturer):
    lecturer.open_scene("automaton", machine=HMM, model="hmm", data="a b a")
    lecturer.press("Ctrl+E")
    lecturer.push(lecturer.field("Symbols"))
    lecturer.choose("Words")
    assert (lecturer.session.scene.symbols, lecturer.session.scene.machine) == ("words", HMM)


def test_typing_after_a_click_keeps_the_tables_other_columns(lecturer, tmp_path):
    (path := tmp_path / "marks.csv").write_text(MARKS)
    lecturer.drop(path)
    lecturer.press("Ctrl+E")
    plane = lecturer.target("The plane").rect
    lecturer.click((plane.right - 40, plane.bottom - 40))
    box = lecturer.drawer.data
    lecturer.type(box, box.toPlainText() + "Eve,6,50,30")
    lecturer.push(lecturer.field("y column"))
    lecturer.choose("Age")
    assert lecturer.rows.values[:, 1].tolist() == [19, 22, 23, 21, 30]
    lecturer.workspace.saving.save_scene_to(saved := tmp_path / "a.toml")
    assert "Asha" not in saved.read_text()
    assert not lecturer.session.document.unsaved


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_typed_table_is_saved_whole_and_a_pasted_one_as_far_as_it_is_used(lecturer, tmp_path, is_pasted):
    lecturer.press("Ctrl+2", "Ctrl+E")
    if is_pasted:
        paste_in(lecturer, lecturer.drawer.data, MARKS)
    else:
        lecturer.type(lecturer.drawer.data, MARKS)
    lecturer.workspace.saving.save_scene_to(saved := tmp_path / "a.toml")
    assert ("Asha" not in saved.read_text()) == ("only the columns in use" in lecturer.headline) == is_pasted


@pytest.mark.parametrize("is_opened", [False, True])
def test_a_private_table_with_an_error_stays_out_of_the_lesson_and_unsaved(lecturer, tmp_path, is_opened):
    lecturer.press("Ctrl+2", "Ctrl+E")
    box, saved = lecturer.drawer.data, tmp_path / "a.toml"
    if is_opened:
        (path := tmp_path / "marks.csv").write_text(MARKS)
        lecturer.drop(path)
        lecturer.type(box, MARKS + "x,1,oops,3")
    else:
        paste_in(lecturer, box, MARKS + "x,1,oops,3")
    lecturer.workspace.saving.save_scene_to(saved)
    assert "text with an error is not in it" in lecturer.headline
    assert ("Asha" in saved.read_text(), lecturer.session.document.unsaved) == (False, True)
    lecturer.type(box, MARKS)
    lecturer.press("Ctrl+S")
    assert ("Asha" in saved.read_text(), "Quiz" in saved.read_text()) == (False, True)


def test_a_table_typed_over_an_opened_one_is_saved_whole(lecturer):
    lecturer.paste("u,v,w\n1,2,3\n4,5,9\n")
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.drawer.data, MARKS)
    assert (
        only_columns_in_use(lecturer.session.scene, TOPICS[lecturer.session.scene.topic].data).data == MARKS
    )


def test_a_row_pasted_above_a_lessons_table_cuts_nothing(lecturer):
    lecturer.open_scene("points", data="1,2,3\n4,5,9\n7,1,2\n")
    lecturer.press("Ctrl+E")
    QApplication.clipboard().setText("8,8,8\n")
    lecturer.drawer.data.paste()
    lecturer.tab.flush()
    assert (
        only_columns_in_use(lecturer.session.scene, TOPICS[lecturer.session.scene.topic].data).data
        == "8,8,8\n1,2,3\n4,5,9\n7,1,2\n"
    )


@pytest.fixture
def pinned(lecturer):
    lecturer.forward(4)
    lecturer.press("P")
    lecturer.session.restart(k=3)
    lecturer.forward(2)
    return lecturer


def ghosts(lecturer):
    return [
        (g.name, g.seen, g.at(lecturer.session.position).params["heads"].tolist())
        for g in lecturer.tab.ghosts.all
    ]


def test_pinned_runs_are_saved(pinned, launch, tmp_path):
    pinned.workspace.saving.save_scene_to(path := tmp_path / "a.toml")
    assert "data" not in read_lesson(path).table(1)["pins"]["A"]
    again = launch()
    again.drop(path)
    assert ghosts(again) == ghosts(pinned) != []
    assert not again.session.document.unsaved
    again.click("Remove run A", again.tab.headline)
    assert (again.session.scene.pins, again.session.document.unsaved) == ({}, True)


def test_pinned_runs_outlast_undo_and_are_back_at_the_next_launch(pinned, launch):
    pinned.press("P", "Ctrl+Z")
    before = ghosts(pinned)
    pinned.window.close()
    assert [name for name, *_ in before] == ["A", "B"]
    assert ghosts(launch()) == before


def test_discarded_pins_come_back_by_undo(pinned):
    before = ghosts(pinned)
    pinned.workspace.documents.discard_changes()
    assert pinned.session.scene.pins == {}
    pinned.press("Ctrl+Z")
    assert ghosts(pinned)[:1] == before


def test_a_pin_whose_file_is_gone_is_named(lecturer):
    lecturer.open_scene("coins", data="HT", pins={"A": {"data_file": "gone.txt", "unset": ["data"]}})
    lecturer.qtbot.waitUntil(lambda: "pinned run A" in lecturer.headline)
    assert (lecturer.rows.values.tolist(), list(lecturer.session.scene.pins)) == (["HT"], ["A"])


@pytest.mark.parametrize(
    ("text", "topic"),
    [("HHT\nTTH\n", "coins"), ("la maison ||| the house\nla fleur ||| the flower\n", "translation")],
)
def test_a_file_for_another_tab_leaves_a_treebank_on_its_stage(lecturer, tmp_path, text, topic):
    lecturer.open_scene("parsing", treebank=TREES)
    (path := tmp_path / "other.txt").write_text(text)
    lecturer.drop(path)
    assert (
        lecturer.workspace.tabs.topic,
        lecturer.workspace.tabs.by_topic["parsing"].session.scene.treebank,
    ) == (topic, TREES)


def test_a_file_of_sentences_is_put_to_the_treebank(lecturer, tmp_path):
    lecturer.open_scene("parsing", treebank=TREES)
    (path := tmp_path / "mine.txt").write_text("cats bark\ndogs sleep\n")
    lecturer.drop(path)
    assert (lecturer.session.scene.treebank, lecturer.session.scene.input) == (TREES, path.read_text())


def test_a_grammar_that_replaces_a_treebank_offers_the_way_back(lecturer):
    lecturer.open_scene("parsing", treebank=TREES)
    lecturer.paste("S -> NP VP 1\nNP -> he 1\nVP -> ran 1")
    lecturer.click("Back to it", lecturer.tab.headline)
    assert lecturer.session.scene.treebank == TREES


def test_an_examples_words_and_true_coins_go_with_its_data(lecturer):
    lecturer.press("Ctrl+E")
    lecturer.click("Add trial")
    assert lecturer.session.scene.notes
    lecturer.type(lecturer.drawer.data, TRIALS.replace("x", "T"))
    scene = lecturer.session.scene
    assert (scene.title, scene.notes, scene.truth, lecturer.session.document.name) == ("", "", (), "Coins")


@pytest.mark.parametrize(
    ("topic", "title"), [("automaton", "Eisner's ice creams"), ("translation", "das Haus")]
)
def test_they_stay_through_a_small_change(lecturer, topic, title):
    lecturer.open_example(topic, title)
    lecturer.session.change(lambda run, at: typed(run, at, run.topic.data.write(run.rows).rstrip() + " 2"))
    assert (lecturer.session.document.unsaved, lecturer.session.scene.title) == (True, title)


def test_they_go_when_it_is_typed_over_in_mid_run(lecturer):
    lecturer.forward(2)
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.drawer.data, TRIALS.replace("x", "T"))
    assert (lecturer.session.scene.title, lecturer.session.scene.truth) == ("", ())


def test_an_erratum_goes_with_the_word_even_after_a_new_launch_but_ones_own_title_stays(lecturer, launch):
    lecturer.press("Ctrl+4", "Ctrl+E")
    lecturer.settle()
    lecturer.type(lecturer.field("Title"), "Week 3")
    lecturer.window.close()
    again = launch()
    again.settle()
    assert again.session.scene.erratum
    again.press("T", "t", "e", "h")
    assert (again.session.scene.title, again.session.scene.erratum) == ("Week 3", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's profile private by itself")
def test_backups_are_for_their_owner_alone(launch, tmp_path):
    (tmp_path / "state").mkdir(0o755)
    lecturer = launch()
    lecturer.click("Add trial")
    lecturer.workspace.backups.back_up()
    backup = lecturer.window.recovery.path
    assert [stat.S_IMODE(path.stat().st_mode) for path in (backup, backup.parent)] == [0o600, 0o700]


def test_a_tooltip_shows_markup_as_text(lecturer):
    target = lecturer.target("Add trial")
    target.name, target.tip = "<s>a</s> & <h1>b", True
    place, none = QPointF(*target.rect.centre), Qt.MouseButton.NoButton
    QApplication.sendEvent(
        lecturer.tab.stage.display, QMouseEvent(QEvent.Type.MouseMove, place, place, none, none, PLAIN)
    )
    assert QTextDocumentFragment.fromHtml(lecturer.tab.stage.display.toolTip()).toPlainText() == target.name


def test_a_copy_shows_its_files_and_takes_one_from_elsewhere_only_if_ticked(lecturer, tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    (tmp_path / "diary.txt").write_text("hush")
    (path := tmp_path / "course" / "a.toml").write_text(
        '[[scene]]\ntopic = "coins"\ndata = "HT"\n'
        '[[scene]]\ntopic = "automaton"\ndata_file = "../diary.txt"\n'
    )
    copy = tmp_path / "copy.toml"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(copy), ""))
    lecturer.drop(path)
    for is_ticked in (False, True):
        lecturer.window.commands["Save a Copy with Its Data Inside…"].trigger()
        (dialog,) = filter(QDialog.isVisible, lecturer.window.findChildren(QDialog))
        assert str(tmp_path / "diary.txt") in dialog.files.item(0).text()
        if is_ticked:
            dialog.files.setCurrentRow(0)
            QTest.keyClick(dialog.files, Qt.Key.Key_Space)
        dialog.accept()
        assert ("hush" in copy.read_text()) == is_ticked


def test_retyping_the_hidden_coins_keeps_their_weights(lecturer):
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.field("Their weights"), "0.3 0.7")
    lecturer.type(lecturer.field("Their heads"), "0.8 0.1")
    assert lecturer.session.scene.simulation.weights == [0.3, 0.7]
