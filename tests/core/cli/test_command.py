"""The same words make the same scene in every command."""

import json
from pathlib import Path

import pytest

from core.cli.command import named_document, named_lesson, run_command, whole_lesson
from core.files.paths import file_stem
from core.registry import TOPICS, run_of
from resources import LESSONS

TABLE = "x,y\n0,0\n1,0.5\n0.5,1\n9,9\n8,9.5\n9,8\n"


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("coins", []),
        ("coins", ["k=3"]),
        ("points", ["iterations=2"]),
        ("points", [f"data={TABLE}"]),
        ("automaton", ["data=abba", "iterations=3"]),
    ],
)
def test_run_computes_the_scene_that_export_and_worksheet_draw(topic, words):
    scene = named_document(topic, words, None).scene
    drawn = run_of(scene).finish().iterations[-1].last.expectation.objective
    assert json.loads(run_command(topic, words, None, True))["iterations"][-1]["log_likelihood"] == drawn


def test_own_data_gets_nothing_of_the_example(tmp_path):
    (path := tmp_path / "mine.csv").write_text(TABLE)
    scene = named_document("points", [f"data_file={path}", "k=2"], None).scene
    assert scene == type(scene)(topic="points", data_file=str(path), k=2)


def test_the_built_in_image_borrows_no_table():
    assert named_document("points", ["example_image=balloons"], None).scene.data is None


@pytest.mark.parametrize("number", [None, 1])
def test_own_tosses_get_neither_the_examples_true_coins_nor_its_words(number):
    scene = named_document("coins", ["data=HH\nTT\nHT\nTH\nHH", "view=truth"], number).scene
    assert (scene.truth, scene.title, scene.notes) == ((), "", "")


def test_the_examples_own_tosses_keep_their_true_coins():
    assert (
        named_document("coins", ["seed=3"], None).scene.truth
        == named_document("coins", [], None).scene.truth
        != ()
    )


def test_a_lessons_truth_goes_with_its_data(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        '[[scene]]\ntopic = "coins"\ntitle = "Mine"\ndata = "H"\ntruth = [1]'
    )
    scene = named_document(str(path), ["data=T"], None).scene
    assert (scene.truth, scene.title) == ((), "Mine")


@pytest.mark.parametrize("topic", TOPICS)
def test_looking_at_an_example_keeps_its_title(topic):
    assert named_document(topic, ["step=start"], None).scene.title


@pytest.mark.parametrize("name", LESSONS)
def test_every_command_knows_a_built_in_lesson_by_its_name(name):
    published, printed = whole_lesson(name), named_lesson(name, [])
    assert (printed.title, len(printed.scenes)) == (published.title, len(published.slots))
    assert named_document(name, [], 2).scene.title == published.document(1).scene.title


def test_a_file_name_keeps_its_vowel_signs():
    assert file_stem("दो सिक्के: EM?", "E1/x") == "दो-सिक्के-em-E1-x"
    assert Path(file_stem("../..")).name == ""


def test_a_pin_keeps_its_own_data_when_the_scene_is_given_a_file(tmp_path):
    (path := tmp_path / "a.toml").write_text('[[scene]]\ntopic = "coins"\ndata = "H"\npins.A.data = "T"')
    assert named_document(str(path), ["data_file=t.txt"], None).scene.pins["A"].data == "T"
