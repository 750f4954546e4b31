import random

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from core.em import reading
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from gui.session import jobs
from gui.topics.spelling.text import _flow
from tests.gui.checks import assert_all_explained
from tests.gui.lecturer import LEFT, PLAIN, RIGHT, enter, pixel, texts


def perturb(session, dice):
    session.configure(denominator="letter", smoothing=dice.random(), error_rate=0.3, without="prior")


@pytest.fixture
def aple(lecturer):
    lecturer.press("Ctrl+4")
    lecturer.settle()
    lecturer.click("One edit")
    return lecturer


def ranked(lecturer):
    rows = [t for t in lecturer.tab.stage.picture.targets if t.name.startswith("Candidate ")]
    return [t.name.split()[1] for t in sorted(rows, key=lambda t: t.rect.y)]


def stage(lecturer):
    return texts(lecturer.tab.stage.picture)


def retype(lecturer, target, text):
    QTest.mouseDClick(lecturer.tab.stage.display, LEFT, PLAIN, pixel(target.rect.centre))
    enter(text)


def test_the_tab_opens_at_once_and_english_comes_from_a_worker(lecturer, monkeypatch):
    monkeypatch.setattr(jobs, "is_quick_to_read", reading.is_quick_to_read)
    lecturer.press("Ctrl+4")
    assert (lecturer.workspace.tabs.topic, lecturer.session.pending.name) == ("spelling", "aple")
    lecturer.settle()
    lecturer.press("End")
    assert (ranked(lecturer)[0], lecturer.session.can_undo) == ("apple", False)


def test_the_rows_reorder_with_the_prior_the_channel_and_the_product(aple):
    firsts = []
    for _ in range(4):
        aple.forward()
        firsts.append(ranked(aple)[:2])
    assert firsts == [["able", "ample"], ["able", "apple"], ["aple", "apple"], ["apple", "able"]]
    assert {"del(a,p)", "del(p,p)", "del(#,m)", "trans(p,a)"} <= set(stage(aple))
    aple.click("Switch the channel off")
    assert ranked(aple)[0] == "able"


def test_the_ranking_follows_each_key_and_the_word_is_one_undo(aple):
    aple.press("End", "T")
    firsts = []
    for letter in "teh":
        QTest.keyClicks(QApplication.focusWidget(), letter)
        firsts.append(ranked(aple)[0])
    assert (firsts[-1], len(set(firsts)) > 1, aple.step) == ("the", True, "start/input/1/product")
    aple.press("PgUp", "Ctrl+Z")
    assert aple.session.scene.input == "aple"


def test_a_word_that_stays_unlisted_does_not_look_correct(aple):
    aple.press("End", "T")
    enter("skoool")
    assert "not in the word list: skoool" in aple.headline
    assert ("as typed, not in the list" in stage(aple), ranked(aple)) == (True, ["skoool"])
    aple.click("Allow two edits", aple.tab.headline)
    assert "school" in ranked(aple)


def test_no_candidate_does_not_look_correct(aple):
    aple.press("Ctrl+E")
    aple.type(aple.field("Unlisted words"), "0")
    aple.press("Ctrl+E")
    aple.press("End", "T")
    enter("skoool")
    assert "No candidate" in aple.headline
    assert ("No candidate" in stage(aple), ranked(aple)) == (True, [])
    aple.click("Allow two edits", aple.tab.headline)
    assert ranked(aple)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("maple", "loses most in the channel"),
        ("orange", "and the limit is 1"),
        ("apfle", "not in the word list"),
        ("arse", "An obscenity"),
    ],
)
def test_why_not(aple, word, reason):
    aple.press("End")
    aple.click("Why not")
    enter(word)
    assert (word in ranked(aple), reason in aple.card) == (True, True)
    aple.click("Switch the prior off")
    assert assert_all_explained(aple, random.Random(0))


def test_editing_a_words_count_or_a_cell_moves_the_ranking_and_is_saved(aple, tmp_path):
    aple.press("End")
    retype(aple, aple.shown("prior")[ranked(aple).index("maple")], "90,000,000,000")
    assert ranked(aple)[0] == "maple"
    aple.press("Ctrl+Z")
    aple.tab.stage.rest()
    aple.click("Show sub(b,p)")
    assert (aple.tab.view, "Behind sub(b,p)" in stage(aple)) == ("sub", True)
    retype(aple, aple.target("sub(b,p),"), "5000")
    aple.session.display(view="ranking")
    assert ranked(aple)[0] == "able"
    aple.workspace.saving.save_scene_to(tmp_path / "a.toml")
    assert read_lesson(tmp_path / "a.toml").scene(1, TOPICS).cells == {"sub": {"bp": 5000}}


def test_a_prior_may_be_typed_with_a_decimal_comma(aple):
    aple.press("End")
    retype(aple, aple.shown("prior")[ranked(aple).index("maple")], "0,25")
    assert ranked(aple)[0] == "maple"
    assert aple.shown("prior")[0].quantity.value == pytest.approx(0.25)


def test_a_candidate_lights_its_cells_and_a_cell_lists_its_misspellings(lecturer):
    lecturer.open_example("spelling", "The four matrices")
    lecturer.click("Light the cells of actress")
    assert "in which ct is typed as c" in lecturer.card
    lecturer.click("Probabilities")
    lecturer.click("Enlarge del")
    assert "The chance that ct is typed as c" in lecturer.card
    wrong, right = lecturer.target("Rank ").name.removeprefix("Rank ").split(", for ")
    assert right.count("ct") == wrong.count("ct") + 1


def test_em_learns_from_bare_typos_through_edits_and_the_ranking_uses_that_step(lecturer):
    lecturer.open_example("spelling", "Learning from bare typos")
    lecturer.session.display(view="ranking")
    lecturer.press("End")
    assert ranked(lecturer)[0] == "with"
    lecturer.session.display(view="typos")
    lecturer.forward(6)
    lecturer.click("Rank thier", button=RIGHT)
    retype(lecturer, lecturer.shown("cell_count")[0], "9")
    assert [bool(edit.set) for edit in lecturer.session.scene.edit] == [False, True]
    for _ in range(3):
        assert assert_all_explained(lecturer, random.Random(0))
        lecturer.forward()
    lecturer.click("Rank wich")
    assert (lecturer.step, ranked(lecturer)[0]) == ("E5/input/1/product", "which")


def test_the_books_example_shows_both_contexts_and_hands_a_sentence_on(lecturer):
    lecturer.open_example("spelling", "A versatile acress whose")
    assert ranked(lecturer) == ["actress", "across"]
    assert all(heading in stage(lecturer) for heading in ("Left", "Right", "Channel"))
    lecturer.click("Words alone")
    assert ranked(lecturer)[:2] == ["across", "actress"]
    lecturer.session.configure(input="Their is alot of wo rk")
    lecturer.settle()
    lecturer.click("Move to “Any sentence”", lecturer.tab.headline)
    lecturer.settle()
    lecturer.press("Home")
    assert "There is a lot of work" in stage(lecturer)
    lecturer.click("Word alot")
    assert "a lost blank" in stage(lecturer)
    assert assert_all_explained(lecturer, random.Random(0))
    for typed, best in (("Their", "there"), ("wo rk", "work")):
        lecturer.click(f"Word {typed}")
        assert ranked(lecturer)[0] == best
        assert assert_all_explained(lecturer, random.Random(0))


def test_text_keeps_its_capitals_and_only_bigrams_catch_a_real_word(lecturer):
    lecturer.open_example("spelling", "A letter form my friend")
    assert "We received a letter from my friend, Prof. Qwzzyk!" in stage(lecturer)
    assert lecturer.target("Word Qwzzyk").name.endswith("not in the word list")
    lecturer.click("Word form")
    assert ranked(lecturer)[0] == "from"
    lecturer.click("Words alone")
    assert ranked(lecturer)[0] == "form"


@pytest.mark.parametrize("prior", ["unigram", "bigram"])
def test_a_name_stays_and_each_word_is_explained_beside_it(lecturer, prior):
    lecturer.open_scene("spelling", input="Ask Powai abuot ants", view="text", prior=prior)
    assert "Ask Powai about ants" in stage(lecturer)
    for typed, best in (("Ask", "ask"), ("Powai", "powai"), ("abuot", "about"), ("ants", "ants")):
        lecturer.click(f"Word {typed}")
        assert ranked(lecturer)[0] == best
        assert assert_all_explained(lecturer, random.Random(0))


def test_an_unlisted_word_joins_the_list_when_it_is_given_a_count(aple):
    aple.press("End")
    retype(aple, aple.shown("prior")[ranked(aple).index("aple")], "9,000,000")
    assert (ranked(aple)[0], "as typed" in stage(aple)) == ("aple", True)


def test_jumbling_keeps_what_was_meant(aple):
    aple.paste("Several students wrote about this.")
    aple.settle()
    aple.click("Jumble")
    scene = aple.session.scene
    assert scene.meant == "Several students wrote about this." != scene.input
    assert [sorted(word) for word in scene.input.split()] == [sorted(word) for word in scene.meant.split()]


def test_a_test_list_is_opened_and_scored_and_a_mistake_leads_to_its_ranking(aple, tmp_path, monkeypatch):
    (path := tmp_path / "test.txt").write_text("teh->the\nfone->phone\nlibary->library\nzzzzzz->sleep\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    aple.session.display(view="score")
    aple.click("Open a test list")
    aple.settle()
    assert (aple.shown("accuracy")[0].quantity.value, "left as typed" in stage(aple)) == (50, True)
    aple.click("Why not phone")
    assert (aple.tab.view, ranked(aple)[-1]) == ("ranking", "phone")


def test_ones_own_lists_are_typed_and_a_malformed_line_is_named(aple):
    aple.press("End", "Ctrl+E")
    aple.type(aple.field("Words"), "maple 5\nale 5")
    aple.type(aple.field("Errors"), "ost->most")
    assert ranked(aple) == ["maple", "ale"]
    aple.type(aple.field("Errors"), "ost->most\nbroken")
    assert aple.field("Errors").message.text().startswith("Line 2")
    assert ranked(aple) == ["maple", "ale"]


def test_a_typo_that_the_learned_channel_cannot_make_offers_a_flat_start(lecturer):
    lecturer.open_scene("spelling", words="the 5\ncat 5", typos="teh", view="typos", step="M1")
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.drawer.data, "teh\ncta")
    assert "'cta' is impossible" in lecturer.headline
    lecturer.click("Start flat again", lecturer.tab.headline)
    assert (lecturer.step, len(lecturer.rows), lecturer.state.expectation.fault) == ("start", 2, None)


def test_enter_leaves_the_box_open_for_the_next_word(aple):
    aple.press("End", "T")
    enter("teh")
    enter("bananna")
    assert (ranked(aple)[0], aple.workspace.screen.overlay_page) == ("banana", None)


def test_a_rank_by_prior_is_among_all_the_candidates(lecturer):
    lecturer.open_scene("spelling", input="acress", step="start/input/1/prior")
    assert max(int(text) for text in stage(lecturer) if text.isdecimal()) > len(ranked(lecturer))


def test_acronyms_and_prefixes_are_kept_but_shouted_slips_are_not(lecturer):
    lecturer.open_scene("spelling", input="THIER NASA e-mail is OK", view="text")
    assert "THEIR NASA e-mail is OK" in stage(lecturer)


def test_a_typed_probability_is_what_the_cell_gets_and_no_likelihood_passes_1(aple):
    aple.session.configure(shown="probabilities")
    aple.session.display(view="del")
    retype(aple, aple.target("del(a,p),"), "1")
    assert aple.target("del(a,p),").quantity.value == pytest.approx(1)
    aple.session.display(view="ranking")
    aple.press("End")
    assert max(target.quantity.value for target in aple.shown("likelihood")) == 1
    assert assert_all_explained(aple, random.Random(0))


def test_a_prior_that_is_typed_as_a_probability_is_saved(aple, tmp_path):
    aple.press("End")
    retype(aple, aple.shown("prior")[ranked(aple).index("maple")], "0.5")
    aple.workspace.saving.save_scene_to(tmp_path / "half.toml")
    aple.workspace.documents.open_path(tmp_path / "half.toml")
    aple.settle()
    assert aple.shown("prior")[ranked(aple).index("maple")].quantity.value == pytest.approx(0.5)


def test_each_line_of_a_text_has_its_row_even_where_no_word_fits(lecturer):
    lecturer.open_scene("spelling", input="teh\naple", view="text")
    rows = _flow(lecturer.tab.stage.picture, lecturer.tab.frame.numbers, width=1)
    assert [[spot.question for spot in row] for row in rows] == [[(0, 0)], [(1, 0)]]
