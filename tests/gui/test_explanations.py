"""Every number on screen equals its own explanation, and every chain ends at a source."""

import random
from decimal import Decimal

import numpy as np
import pytest

from core import editing
from core.formula import evaluate, leaves
from core.notation import printed
from core.numbers import numbers_at
from core.position import Position
from gui.canvas.marks import Text
from tests.core.explained import assert_explained
from tests.gui.lecturer import EXAMPLES


def assert_all_explained(lecturer, dice):
    stage, card = lecturer.tab.stage.picture, lecturer.tab.card.picture
    shown = [target.quantity for picture in (stage, card) for target in picture.targets if target.quantity]
    counting = [
        mark.text for mark, _ in stage.marks.values() if isinstance(mark, Text) and mark.value is not None
    ]
    assert set(counting) <= set(map(printed, shown))
    numbers = numbers_at(lecturer.session.run, lecturer.session.position)
    for quantity in shown:
        assert_explained(quantity)
        if not quantity.address.run:
            assert numbers.find(quantity.address).value == pytest.approx(quantity.value, rel=1e-9, abs=1e-12)
    for quantity in dice.sample(shown, min(3, len(shown))):
        for _ in range(25):
            inputs = list(leaves(assert_explained(quantity).tree))
            if not inputs:
                break
            assert all(leaf.address.position.stop <= quantity.address.position.stop for leaf in inputs)
            quantity = dice.choice(inputs)
    return len(shown)


def walk(lecturer, dice, steps=3):
    count = 0
    for key in ["Home", *["PgDown"] * steps, "End"]:
        lecturer.press(key)
        lecturer.settle()
        count += assert_all_explained(lecturer, dice)
    return count


def perturb(lecturer, dice):
    session = lecturer.session
    if session.scene.topic == "automaton":
        return session.restart(seed=dice.randrange(1, 100), iterations=8)
    if session.scene.topic == "spelling":
        return session.configure(
            denominator="letter", smoothing=dice.random(), error_rate=0.3, without="prior"
        )
    if session.scene.topic == "parsing":
        p = dice.random()
        rules = f"S -> S S {p} | a {(1 - p) / 2} | b {(1 - p) / 2}"
        return session.restart(grammar=rules, treebank=None, input="a b b a", data="a b\nb a a", iterations=3)
    if session.scene.topic == "bayes":
        return session.configure(likelihoods={name: dice.random() for name in session.scene.priors})
    start = editing.start_of(lecturer.session.run)["start"]
    for name in start.keys() & {"heads", "means", "lines", "sigmas"}:
        values = np.array(start[name])
        start[name] = (
            values * np.reshape([dice.uniform(0.8, 1.1) for _ in values.flat], values.shape)
        ).tolist()
    return session.restart(start=start)


@pytest.mark.parametrize(("topic", "title"), EXAMPLES)
def test_every_number_of_every_example(lecturer, topic, title):
    dice = random.Random(title)
    lecturer.open_example(topic, title)
    if title == "An empty board":
        lecturer.click("Cloud")
        lecturer.click((300, 200))
    for view in lecturer.tab.panel.views():
        lecturer.session.display(view=view)
        shown = walk(lecturer, dice, 5 if lecturer.session.scene.substeps else 2 if view != "k" else 0)
        assert shown or is_bare(lecturer, view)
    lecturer.session.display(view="")
    perturb(lecturer, dice)
    assert walk(lecturer, dice) > 0


def is_bare(lecturer, view):
    """Whether it rightly shows no number: a tree alone, or nothing to parse with or to score against."""
    scene = lecturer.session.scene
    no_grammar = scene.topic == "parsing" and not (scene.grammar or scene.treebank)
    return no_grammar or not lecturer.tab.panel.has_numbers(view) or (view == "score" and not scene.test)


VARIANTS = [
    {"covariance": "diagonal"},
    {"covariance": "spherical"},
    {"covariance": "tied"},
    {"model": "kmeans", "k": 4},
    {"model": "lines"},
    {"model": "lines", "distance": "vertical"},
    {"k": 1},
    {"k": 12},
    {"k": 3, "fixed": ["weights.2", "means.1"]},
    {"k": 2, "model": "lines", "fixed": ["lines.1"]},
]


@pytest.mark.parametrize("title", ["Old Faithful", "Collapse onto an outlier"])
@pytest.mark.parametrize("changes", VARIANTS, ids=str)
def test_every_model_and_through_edits(lecturer, title, changes):
    dice = random.Random(0)
    lecturer.open_example("points", title)
    lecturer.session.restart(**changes)
    walk(lecturer, dice, 2)
    lecturer.session.go(Position.parse("M1"))
    for _ in range(2):  # at an M-step, then at an E-step
        x, y = lecturer.target(f"{lecturer.session.run.model(Position().moment).noun.title()} 1").rect.centre
        lecturer.drag((x, y), (x + 30, y - 20))
        lecturer.session.edit(remove=[int(lecturer.rows.ids[0])])
        lecturer.session.edit(add=[[3.0, 4.0]])
        assert assert_all_explained(lecturer, dice) > 0
        lecturer.press("PgDown")
    assert assert_all_explained(lecturer, dice) > 0


def test_a_probability_too_small_for_a_float_is_not_shown_as_zero(lecturer):
    lecturer.paste("HT" * 3000 + "\n" + "HHT" * 2000)
    numbers = numbers_at(lecturer.session.run, Position.parse("E1"))
    evidence = numbers.evidence(1)
    assert evidence.value == 0
    assert 0 < evaluate(evidence.why().tree) < Decimal("1e-1800")
    assert_explained(evidence)
    assert_explained(numbers.share(1, 0))
