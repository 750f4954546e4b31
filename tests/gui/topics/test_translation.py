import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from core.em.position import Position
from gui.picture.marks import Path
from tests.gui.checks import faults, present
from tests.gui.lecturer import LEFT, PLAIN, enter, pixel, shown


def perturb(session, dice):
    pairs = [" ||| ".join(" ".join(dice.choices(words, k=3)) for words in ("uvwx", "abc")) for _ in range(4)]
    session.restart(data="\n".join(pairs), edit=[], model=2, null=True, iterations=3)


@pytest.fixture
def haus(lecturer):
    lecturer.open_example("translation", "das Haus")
    return lecturer


def test_links_thicken_and_the_table_sharpens(haus):
    def widths():
        return [haus.tab.stage.picture.marks[Path, ("link", 1, 0, i)].mark.style.width for i in (0, 1)]

    haus.forward()
    even = widths()
    haus.forward(5)
    assert widths()[0] > even[0] == even[1] > widths()[1]
    assert haus.card.startswith("Why 0.75?")
    assert "Estimated: t(German | English)" in shown(haus)


def test_pairs_entries_and_the_model_are_edited_in_mid_run_and_undone(haus):
    haus.forward(2)
    before = haus.numbers
    haus.click("Add pair")
    enter("das Auto ||| the car")
    haus.click("Pair 3: retype")
    enter("ein Auto ||| a car")
    haus.click("Remove pair 2")
    assert haus.rows.values.tolist() == [
        "das haus ||| the house",
        "ein auto ||| a car",
        "das auto ||| the car",
    ]
    QTest.mouseDClick(haus.tab.stage.display, LEFT, PLAIN, pixel(haus.shown("t")[0].rect.centre))
    enter("0.9")
    haus.click("Model 2")
    assert (haus.step, haus.shown("t")[0].quantity.value, haus.param("model")) == ("M1", 0.9, [2])
    haus.press(*["Ctrl+Z"] * 5)
    assert haus.numbers == before


def test_a_sentence_is_typed_searched_word_by_word_and_ranked(haus):
    haus.session.display(view="beam")
    haus.press("N")
    haus.click("Train it", haus.tab.headline)
    haus.press("T")
    enter("ein Haus Auto")
    haus.forward()
    assert (haus.step, "auto ?" in shown(haus), "passed through" in haus.headline) == (
        "M12/input/1/word/1",
        True,
        True,
    )
    haus.press("End")
    haus.click("Why not")
    enter("house a Auto")
    assert "a house auto? against house a auto?" in haus.card


@pytest.mark.parametrize("view", ["beam", "ranking"])
def test_the_headline_says_which_factor_is_switched_off(haus, view):
    haus.session.configure(input="das Haus", without="prior")
    haus.session.display(view=view)
    haus.press("End")
    assert "Which would win without fluency?" in haus.headline


def test_files_of_unequal_length_lose_nothing(haus, tmp_path, monkeypatch):
    paths = [tmp_path / "f.txt", tmp_path / "e.txt"]
    names = iter(map(str, paths * 2))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (next(names), ""))
    haus.press("Ctrl+E")
    for english, rows in (("the cat", 3), ("the cat\na cat", 2)):
        for path, text in zip(paths, ("le chat\nun chat", english), strict=True):
            path.write_text(text)
        haus.field("Open two files…").click()
        assert len(haus.rows) == rows
    haus.type(haus.drawer.data, "x y|||u v")
    assert haus.rows.values.tolist() == ["x y ||| u v"]


def test_the_old_texts_test_pairs_go_with_it(haus, tmp_path, monkeypatch):
    (path := tmp_path / "pairs.txt").write_text("le chat ||| the cat")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    haus.session.configure(test="ein Haus ||| a house")
    assert "score" in haus.tab.panel.offered_views()
    haus.press("Ctrl+E")
    haus.field("Open parallel text…").click()
    assert (len(haus.rows), haus.session.scene.test) == (1, None)


def test_a_corpus_is_pasted_and_searched(lecturer):
    sides = (
        [" ".join(f"{side}{(n + k) % 40}" for k in range(14)) for side in ("mot", "word")] for n in range(20)
    )
    lecturer.open_scene("translation", data="\n".join(map("\t".join, sides)), iterations=1)
    lecturer.click("Later words of pair 1")
    assert ("mot0" in shown(lecturer), "mot13" in shown(lecturer)) == (False, True)
    lecturer.click("Find a word")
    enter("word32")
    assert lecturer.target("Remove pair").name == "Remove pair 20"
    for view in ("links", "table", "places"):
        lecturer.session.display(view=view)
        assert [fault for fault in faults(lecturer.window) if "Stage" in fault] == []
    lecturer.workspace.tabs.choose("coins")
    lecturer.paste("le chat ||| the cat")
    assert lecturer.workspace.tabs.topic == "translation"


def test_a_pair_added_at_an_m_step_waits_for_the_next_e_step(haus):
    haus.forward(4)
    counted = [target.quantity.value for target in haus.shown("link")]
    haus.click("Add pair")
    enter("ein Haus ||| a house")
    assert [target.quantity.value for target in haus.shown("link")] == counted
    haus.press("H")
    assert "16 numbers hidden" in haus.headline


def test_hindi_is_typed_in_latin_letters(lecturer):
    lecturer.open_example("translation", "Hindi and English")
    lecturer.session.display(view="beam")
    lecturer.press("T")
    enter("Ram baahar gaya Delhi")
    assert lecturer.session.scene.input == "Ram baahar gaya Delhi"
    lecturer.session.go(Position(lecturer.session.position.stop, "input/1/product"))
    lecturer.settle()
    assert {"Read as", "राम बाहर गया delhi"} <= set(shown(lecturer))


def test_english_is_moved_to_the_large_example_and_turned_round(lecturer):
    lecturer.open_example("translation", "Hindi and English")
    lecturer.session.display(view="ranking")
    lecturer.session.go(Position(20, "input/1/product"))
    lecturer.press("T")
    enter("Ram came home today")
    lecturer.click("Move to “Any sentence”", lecturer.tab.headline)
    lecturer.settle()
    assert lecturer.session.run.rows.names == ("English", "Hindi")
    lecturer.press("T")
    enter("mujhe paani chahiye")
    lecturer.click("Translate from Hindi", lecturer.tab.headline)
    lecturer.settle()
    assert "i need water ." in shown(lecturer)


def test_hindi_is_moved_from_the_first_example_in_one_click(haus):
    haus.press("T")
    enter("mujhe paani chahiye")
    assert haus.session.scene.languages == ("German", "English")
    haus.click("Move to “Any sentence”", haus.tab.headline)
    haus.settle()
    haus.press("End")
    haus.settle()
    assert "i need water ." in shown(haus)


def test_german_is_moved_to_the_captions_as_soon_as_they_are_fetched(haus, server, monkeypatch):
    monkeypatch.setattr("core.em.reading._is_small", lambda _: True)
    haus.press("T")
    enter("der Hund")
    haus.click("Use Multi30k", haus.tab.headline)
    haus.click("Fetch it", haus.tab.headline)
    haus.click("Fetch", haus.window.overlay)
    haus.qtbot.waitUntil(lambda: haus.session.scene.corpus == "multi30k-german")
    assert haus.session.scene.input == "der Hund"


def test_a_word_is_found_as_it_is_typed(lecturer):
    lecturer.open_scene(
        "translation", data="Le chat. ||| The cat.\n" * 19 + "L'eau. ||| The water.", iterations=1
    )
    lecturer.click("Find a word")
    enter("L'Eau")
    assert (lecturer.target("Remove pair").name, lecturer.tab.panel.selection.query) == (
        "Remove pair 20",
        "L'Eau",
    )


def test_the_drawer_can_leave_the_text_as_it_stands_with_the_pairs_that_were_added(haus):
    haus.click("Add pair")
    enter("Das Auto! ||| The car!")
    assert haus.rows.values[-1] == "das auto ! ||| the car !"
    haus.press("Ctrl+E")
    haus.push(haus.field("Text"))
    haus.choose("As it stands")
    assert haus.rows.values[[0, -1]].tolist() == ["das Haus ||| the house", "Das Auto! ||| The car!"]


def test_a_sentence_with_a_stop_that_the_text_lacks_is_stepped_without_it(haus):
    haus.press("End")
    haus.session.display(view="beam")
    haus.press("T")
    enter("Ein Haus.")
    haus.forward(3)
    assert haus.step == "M12/input/1/prior"
    assert "Left out punctuation" in haus.headline


def test_faithfulness_shows_the_cost_of_reordering_where_nothing_moves(lecturer):
    keys = {"data": "a b ||| x y\na ||| x", "input": "a b", "view": "ranking", "step": "M3", "iterations": 3}
    lecturer.open_scene("translation", **keys)
    lecturer.forward(2)
    why = max((target.quantity for target in lecturer.shown("likelihood")), key=lambda q: q.value).why()
    assert "0 positions jumped" in why.sentence


@pytest.mark.parametrize(("size", "is_whole"), [((1920, 1080), True), ((1024, 768), False)])
def test_long_candidates_are_written_out_where_there_is_room(haus, size, is_whole):
    haus.session.configure(input="das Haus " * 6)
    haus.session.display(view="ranking")
    present(haus, *size)
    haus.press("End")
    assert any(text.startswith("Best: ") for text in shown(haus)) != is_whole
    assert any(text.startswith(".. house") for text in shown(haus)) != is_whole
    assert list(faults(haus.window)) == []
