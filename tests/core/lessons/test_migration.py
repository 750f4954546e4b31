"""Lessons and backups of format 1 keep their numbers, however they are opened and saved."""

import json
import tomllib
from pathlib import Path

import pytest

from core.lessons.backup import decode_backup
from core.lessons.lesson import parse_lesson, read_lesson
from core.lessons.open_lesson import OpenLesson
from core.lessons.saving import save_lesson
from core.registry import TOPICS
from tests.core.runs import save_document

SCENES = """
# first
[[scene]]
topic = "Sentiment"  # c1

[[scene]]
topic = "translation"
data = "La Casa. ||| the house"

[[scene.edit]]
after = 1
add = "casa ||| house"

[[scene]]
topic = "sentiment"
model = "multinomial"
"""
HEADS = ["", "format = 1  # c0\n", 'title = "Old"\n']


def meanings(lesson):
    return lesson.scene(1, TOPICS).model, lesson.scene(2, TOPICS).tokenised, lesson.scene(3, TOPICS).model


@pytest.mark.parametrize("head", HEADS)
def test_an_old_lesson_keeps_the_old_defaults(head):
    lesson = parse_lesson(head + SCENES, Path())
    assert meanings(lesson) == ("bernoulli", True, "multinomial")
    assert lesson.tables[0]["model"] == "bernoulli"


@pytest.mark.parametrize(("head", "symbols"), [("format = 1", "letters"), ("format = 2", None)])
def test_an_old_automaton_reads_letters(head, symbols):
    lesson = parse_lesson(f'{head}\n[[scene]]\ntopic = "automaton"\ndata = "0 7 12"', Path())
    assert lesson.scene(1, TOPICS).symbols == symbols


def save_one_scene(lesson):
    save_document(lesson.document(2), lesson.path)


def save_whole_lesson(lesson):
    save_lesson(lesson, lesson.path)


@pytest.mark.parametrize("saving", [save_one_scene, save_whole_lesson])
@pytest.mark.parametrize("head", HEADS)
def test_saving_upgrades_every_scene_and_keeps_the_comments(tmp_path, head, saving):
    path = tmp_path / "old.toml"
    path.write_text(head + SCENES)
    saving(OpenLesson.read(path, TOPICS))
    text = path.read_text()
    written = tomllib.loads(text)
    assert (written["format"], len(written["scene"])) == (2, 3)
    assert written["scene"][0]["model"] == "bernoulli"
    assert meanings(read_lesson(path)) == ("bernoulli", True, "multinomial")
    assert text.count("#") == (head + SCENES).count("#")


def test_an_old_backup_keeps_the_old_defaults():
    table = {"topic": "sentiment"}
    document = {"scene": table, "name": "x", "path": None, "number": 1, "table": table, "on_stage": True}
    slots = [{"source": None, "table": {"topic": "translation"}, "work": None}]
    lesson = {"text": "format = 1\n", "folder": ".", "path": None, "on_disk": "", "title": "", "slots": slots}
    lesson |= {"unsaved": True, "is_open": True}
    content = json.dumps({"format": 1, "work": [document], "lessons": [lesson]}).encode()
    (opened,), _, [(recovered, _)] = decode_backup(content, TOPICS)
    assert opened.scene.model == opened.origin.table["model"] == "bernoulli"
    assert recovered.document(0).scene.tokenised
