import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.core.topics.speech.test_microphone import recorded
from tests.core.topics.speech.test_model import write_recordings, write_said
from tests.gui.checks import faults
from tests.gui.lecturer import LEFT, PLAIN, pixel, texts
from tests.gui.topics.test_translation import enter


def perturb(session, dice):
    if session.scene.takes:
        takes = {word: [recorded(word, dice.randrange(1000))] for word in session.scene.takes}
        return session.configure(takes=takes, states=3, iterations=2)
    if session.scene.listens:
        return session.configure(states=dice.randint(2, 4), iterations=2)
    p = round(dice.random(), 3)
    lexicon = f"ab 2 (a {p} | a b | -) (b | - 0.3) c\nab 1 a b c\ncab {dice.randint(1, 9)} c a b"
    return session.configure(lexicon=lexicon, input="a b c")


def values(lecturer, quantity):
    return [target.quantity.value for target in lecturer.shown(quantity)]


def stage_faults(lecturer):
    return [fault for fault in faults(lecturer.window) if "Stage" in fault]


def test_phones_are_clicked_and_the_automata_are_edited_and_undone(lecturer):
    lecturer.open_example("speech", "Tomato")
    before = lecturer.session.scene.lexicon
    for key in ("Clear", "t", "ah"):
        lecturer.click(key)
    assert (lecturer.step, values(lecturer, "so_far")) == (
        "start/input/1/phone/2",
        pytest.approx([0.8, 0.7, 0]),
    )
    QTest.mouseDClick(lecturer.tab.stage.display, LEFT, PLAIN, pixel(lecturer.shown("arc")[1].rect.centre))
    enter("0.6")
    lecturer.click("Arc p from state 1 of potato")
    lecturer.choose("Add another way")
    enter("t")
    lecturer.click("Word tomorrow")
    lecturer.choose("Remove")
    lecturer.click("Add word")
    enter("ta 4 t ah")
    assert values(lecturer, "so_far") == pytest.approx([0.4, 0.5, 1])
    lecturer.press("End")
    assert values(lecturer, "product") == pytest.approx([0, 0, 0.5])
    lecturer.click("Word ta")
    lecturer.choose("Retype")
    enter("ta 4 (t")
    assert "out of place" in lecturer.headline
    lecturer.press("Esc", *["Ctrl+Z"] * 4)
    assert lecturer.session.scene.lexicon == before


def test_a_long_word_follows_its_token(lecturer):
    phones = " ".join(f"p{letter}" for letter in "abcdefghijklmnopqrstu")
    lecturer.open_scene("speech", lexicon=f"long 1 {phones}", input=phones)
    lecturer.press("End")
    assert (lecturer.target("Arc pu").name, stage_faults(lecturer)) == ("Arc pu from state 21 of long", [])
    for _ in range(2):
        lecturer.click("Earlier in long")
    assert [target.name for target in lecturer.tab.stage.picture.targets if "Arc pu" in target.name] == []


def test_an_example_leaves_nothing_behind_when_a_folder_is_trained_on(lecturer, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "words"))
    audio = str(write_recordings(tmp_path / "words") / "no_1.wav")
    lecturer.open_scene(
        "speech", synthesised="no 1 n ow", states=2, iterations=1, audio=audio, view="recording"
    )
    lecturer.click("Train on a folder", lecturer.tab.headline)
    lecturer.settle()
    assert (lecturer.tab.view, lecturer.session.scene.states, len(lecturer.rows)) == ("training", 10, 9)


def test_a_dropped_folder_trains_and_a_dropped_file_is_recognised(lecturer, tmp_path, monkeypatch):
    folder = write_recordings(tmp_path / "words")
    lecturer.drop(folder)
    lecturer.settle()
    lecturer.press("PgDown")
    lecturer.click("Frames of no_2")
    assert "The share of frame" in lecturer.card
    lecturer.click("Remove no_3")
    lecturer.drop(write_said(tmp_path / "said.wav", "yes stop"))
    lecturer.settle()
    lecturer.press("End")
    assert (len(lecturer.rows), lecturer.step) == (8, "M10/input/1/word/2")
    assert texts(lecturer.tab.stage.picture).count("stop") == 2
    (tmp_path / "bad.wav").write_text("words")
    lecturer.drop(tmp_path / "bad.wav")
    lecturer.settle()
    assert ("not sound" in lecturer.headline, lecturer.step) == (True, "M10/input/1/word/2")
    write_said(folder / "no_8.wav", "yes")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    lecturer.session.display(view="confusion")
    lecturer.click("Score a folder")
    lecturer.settle()
    assert values(lecturer, "accuracy") == [0.9]
    lecturer.click("Show no_8.wav")
    assert (lecturer.tab.view, lecturer.step, stage_faults(lecturer)) == (
        "recording",
        "M10/input/4/word/1",
        [],
    )


def test_retyping_a_repeated_line_changes_the_one_on_show(lecturer):
    keys = {"states": 2, "iterations": 1, "view": "recording", "step": "M1/input/2/pauses"}
    lecturer.open_scene("speech", synthesised="no 1 n ow", input="no\nperhaps\nno", **keys)
    lecturer.press("T")
    enter("no no")
    assert lecturer.session.scene.input == "no\nperhaps\nno no"
