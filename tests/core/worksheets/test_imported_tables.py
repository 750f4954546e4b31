"""A worksheet writes its own small table, which the layout of the user's table does not describe."""

import numpy as np
import pytest

from core.lessons.opening import pasted_import
from core.registry import TOPICS, run_of
from tests.core.runs import scene_of

LABELS = "".join(f"{who}\tq{q}\t{'xy'[(q + (who == 'C')) % 2]}\n" for q in range(4) for who in "ABC")
TABLES = {
    "coins": ("name;heads;tails\nA;5;5\nB;9;1\nC;8;2\nD;1;9\n", 4),
    "liars": (f"worker\ttask\tlabel\n{LABELS}", 4),
    "pixels": ("a;b;c;d;label\n1;1;0;0;x\n1;0;0;0;x\n0;0;1;1;y\n0;1;1;1;y\n", 4),
    "points": ("Title\n\nn;a;b\nP;1,5;2\nQ;2,5;3\nR;8;9\nS;9;9,5\nT;1;1\n", 5),
}


@pytest.mark.parametrize("topic", TABLES)
def test_an_imported_table_makes_a_worksheet_and_a_variant(topic):
    text, rows = TABLES[topic]
    run = run_of(pasted_import(text, topic, TOPICS).scene()).finish()
    pose = run.topic.part("exercise", "pose")
    assert run.scene.layout
    own, variant = (pose(run, random).given[0].parts[0].rows for random in (None, np.random.default_rng(1)))
    assert len(own) == rows
    assert variant != own


PAIRS = [("das haus", "the house"), ("das buch", "the book"), ("ein buch", "a book")]
REVIEWS = [("pos", "good fun film"), ("pos", "good plot"), ("neg", "bad dull film"), ("neg", "bad plot")]
LEXICON = [
    ("marathi", "maan", "60", "neck prestige"),
    ("hindi", "galaa", "40", "neck voice"),
    ("hindi", "aadar", "9", "prestige"),
    ("marathi", "aavaaj", "20", "voice"),
]
WORDS = [("apple", "50"), ("ample", "20"), ("maple", "30")]
TAGGED = [("1", "they", "N"), ("1", "fish", "V"), ("2", "fish", "N"), ("2", "swim", "V")]
LANGUAGE_TABLES = {
    "translation": ("data", ("foreign", "english"), PAIRS, {}),
    "sentiment": ("training", ("label", "text"), REVIEWS, {"input": "good film"}),
    "senses": ("data", ("language", "word", "count", "senses"), LEXICON, {}),
    "spelling": ("words", ("word", "count"), WORDS, {"input": "aple"}),
    "tagging": ("training", ("sentence", "word", "tag"), TAGGED, {"input": "they fish"}),
    "automaton": ("data", ("symbol",), [*"abbab"], {}),
}


@pytest.mark.parametrize("topic", LANGUAGE_TABLES)
def test_a_table_with_a_layout_gives_the_worksheet_of_a_clean_one(topic):
    key, roles, rows, keys = LANGUAGE_TABLES[topic]

    def answers(lines, **more):
        run = run_of(scene_of(topic, **{key: "\n".join(lines)}, **keys, **more)).finish()
        exercises = (run.topic.part("exercise", "pose")(run, r) for r in (None, np.random.default_rng(1)))
        return [
            getattr(cell, "value", cell)
            for exercise in exercises
            for question in exercise.questions
            for part in question.parts
            for cell in part.cells()
        ]

    headings = [f"My {role}" for role in roles]
    untidy = ["Week 3", *(";".join(["x", *row]) for row in (headings, *rows))]
    layout = {"separator": "semicolon", "header": 2, "roles": dict(zip(roles, headings, strict=True))}
    assert answers(untidy, layout={key: layout}) == answers(map(",".join, (roles, *rows)))
