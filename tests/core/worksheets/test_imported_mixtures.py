"""A worksheet writes its own small table, which the layout of the user's table does not describe."""

import numpy as np
import pytest

from core.lessons.opening import pasted_import
from core.registry import TOPICS, run_of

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
