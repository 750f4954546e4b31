"""A cut keeps the point of its exercise, or is refused. test_exercises.py checks every example."""

import numpy as np
import pytest
from msgspec import structs

from core.base.errors import InputError
from core.em.position import Position
from core.explain.numbers import numbers_at
from core.worksheets.cutting import best_cut, kept_rows
from core.worksheets.exercise import Answer
from tests.core.worksheets.test_exercises import (
    answers,
    begin,
    changed,
    check_doable,
    example,
    lesson,
    sheets,
)
from tests.core.worksheets.test_homework import reasons


def table(solved, section=0):
    return solved.sheet.given[section].parts[0].rows


def said(solved, label):
    cells = (cell for question in solved.sheet.questions for cell in question.cells())
    return next(cell.text for cell in cells if isinstance(cell, Answer) and cell.label == label)


def test_the_best_cut_is_the_first_with_most_merit_of_those_that_keep_the_point():
    merits = {"a": [0, 1, 1], "b": [1, 0, 1], "c": [1, 1, 0.5], "d": [1, 1, 0.5], "e": [1, 2, 1]}
    assert [best_cut(cuts, merits.get, "") for cuts in ("ab", "abcd", "ce?")] == ["b", "c", "e"]
    with pytest.raises(InputError, match="lost"):
        best_cut("a", merits.get, "lost")


def test_a_cut_keeps_a_row_for_each_cause_and_one_in_doubt():
    first = np.array([0.9, 0.91, 0.92, 0.93, 0.5, 0.94, 0.1])
    assert kept_rows(np.array([first, 1 - first]), np.arange(7), 3).tolist() == [0, 4, 6]


@pytest.mark.parametrize("title", ["The dishonest casino", "Learning the casino"])
def test_the_casino_always_has_a_six_that_the_loaded_die_can_have_rolled(title):
    scene = example("automaton", title)
    for solved in [*sheets(scene), *sheets(scene, 3)]:
        assert "6" in table(solved)[1][2:]
        fair, loaded = ([q.value for q in row[1:]] for row in solved.sheet.given[1].parts[1].rows)
        assert fair == pytest.approx([1 / 6] * len(fair))
        assert loaded[-1] == max(loaded) > 1 / 6


@pytest.mark.parametrize("title", ["The dishonest casino", "Eisner's ice creams", "Two optima: first start"])
def test_the_best_path_changes_state(title):
    scene = structs.replace(example("automaton", title), view="viterbi")
    for solved in [*sheets(scene), *sheets(scene, 2)]:
        assert len(set(said(solved, "The best path's states").partition("(")[0].split())) == 2


def test_long_trials_keep_their_share_of_heads():
    (solved,) = sheets(changed("coins", 1, f"data={'H' * 45}{'T' * 15}\n{'H' * 15}{'T' * 45}"))
    assert [row[1].count("H") for row in table(solved)] == [9, 3]


def test_a_cut_of_points_has_some_of_each_group():
    (solved,) = sheets(example("points", "A bad local optimum"))
    assert {y.value > 3.5 for _, x, y in table(solved) if x.value > 7} == {True, False}


@pytest.mark.parametrize(
    "sentence",
    [
        "The national committee remarked on a number of other issues.",
        "The old man who lives near the school will watch the play with his friends.",
    ],
)
def test_a_cut_sentence_has_the_tags_of_the_whole_and_ends_at_a_noun(sentence):
    scene = changed("tagging", 3, f"input={sentence}")
    whole, (solved,) = numbers_at(begin(scene), Position()), sheets(scene)
    words, tags = (
        [word for _, word in solved.sheet.questions[0].parts[0].heads],
        said(solved, "The best tags"),
    )
    kept = " ".join(f"{word}/{tag}" for word, tag in zip(words[:-1], tags.split(), strict=False))
    assert kept in whole.sentence.written(whole.sentence.trellis().best)
    assert tags.endswith("NOUN PUNCT")
    assert said(solved, "The greedy tags") != tags


@pytest.mark.parametrize("title", [table["title"] for table in lesson("sentiment").tables])
def test_a_cut_review_gets_the_class_of_the_whole(title):
    scene = example("sentiment", title)
    whole = numbers_at(begin(scene), Position())
    winners = " or ".join(map(whole.name, whole.ranking(0).winners))
    assert said(sheets(scene)[0], "The class") == (winners or "none: every product is 0")


def test_absent_words_still_decide():
    training = "pos: good film, fine cast, warm story, rich music, every scene\n" * 4 + "neg: dull film\n" * 4
    (solved,) = sheets(changed("sentiment", 2, f"training={training}", "input=good fine film"))
    assert said(solved, "The class") == "neg"


def test_the_commonest_word_is_kept_though_others_fit_the_phones_better():
    lexicon = "\n".join([*(f"{word} 1 t uw" for word in "abcde"), "to 90 t (uw 0.3 | ah 0.7)", "two 9 t uw"])
    (solved,) = sheets(changed("speech", 2, f"lexicon={lexicon}"))
    assert "“to” is 3.00 times as likely as “two”" in reasons(solved)


def test_a_variant_of_a_typo_is_still_corrected():
    for solved in sheets(example("spelling", "aple"), 3):
        assert {"able", "apple"} <= {row[0] for row in table(solved)}
        assert said(solved, "By both") != "aple"


def test_bare_typos_share_an_edit():
    (solved,) = sheets(changed("spelling", 4, "typos=frend\nwhch\nacros\nfrm\naple\nmple\nths\nwih\nfom"))
    edits = [row[3] for row in table(solved)]
    assert len(set(edits)) < len(edits)


def test_inside_outside_keeps_an_ambiguous_sentence_from_late_in_the_data():
    data = "the gunman sprayed bullets\n" * 5 + "the gunman sprayed the building with bullets"
    (solved,) = sheets(changed("parsing", 5, f"data={data}"))
    check_doable(solved)
    assert answers(solved, "training_tree")[-2:] == pytest.approx([0.0045, 0.0015])


@pytest.mark.parametrize(
    ("topic", "number", "override", "cause"),
    [
        ("translation", 1, "data=a b ||| c d\ne f ||| g h\ni j ||| k l\nm n ||| o p", "share a word"),
        ("tagging", 2, "input=" + "Janet " * 9, "doubtful tag"),
        ("parsing", 5, "data=" + "the gunman sprayed bullets\n" * 5, "2 to 6 parses"),
        ("automaton", 9, "data=" + "1" * 20 + "6162" * 30, "change state"),
    ],
)
def test_a_cut_without_the_point_is_refused(topic, number, override, cause):
    view = ["view=viterbi"] if topic == "automaton" else []
    with pytest.raises(InputError, match=cause):
        sheets(changed(topic, number, override, *view))


def test_a_word_lasts_as_long_as_its_recordings():
    (solved,) = sheets(example("speech", "Words in a row"))
    frames = np.mean([sum(q.value for q in row[1:]) for row in table(solved)])
    assert answers(solved, "duration") == pytest.approx([frames])
    assert f"have {frames:.1f} frames on average, and the model expects {frames:.1f}." in reasons(solved)
