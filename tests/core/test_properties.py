"""What holds for every EM model on random scenes. EMSTEP_PROPERTY_SEEDS=500 makes the run long and deep."""

import os
import random
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.em import editing
from core.em.position import Position
from core.em.scene import Moment
from core.lessons.backup import decode_backup, encode_backup
from core.lessons.document import Document, Origin
from core.lessons.lesson import check_scene, read_lesson
from core.registry import TOPICS, run_of
from tests.core.random_scenes import FROM_EXAMPLES, MODELS, random_keys
from tests.core.runs import assert_never_worsens, save_document

SEEDS = int(os.environ.get("EMSTEP_PROPERTY_SEEDS", 2))
ITERATIONS = 25 if "EMSTEP_PROPERTY_SEEDS" in os.environ else 6


def grouped(values, owners):
    return [values[owners == owner] for owner in np.unique(owners)]


def either(chances):
    return [np.array([chance, 1 - chance]) for chance in chances.ravel()]


def automaton(model, p):
    if "arcs" in p:
        return list(p["arcs"])
    leaving = np.column_stack([p[name] for name in ("transitions", "final") if name in p])
    return [p["initial"], *leaving, *p["emissions"]]


def spelling(model, p):
    """Its parameters are counts, of which each typo with a candidate gives one in all."""
    usable = len(set(model.guesses.typo.tolist()))
    return [np.array(list(p.values())) / usable] if usable else []


def translation(model, p):
    positions = (
        np.split(p["alignment"], model.pairs.slots.widths.cumsum()[:-1]) if len(p["alignment"]) else []
    )
    return [*(model.parameters.row(p, e) for e in model.pairs.english.present), *positions]


DISTRIBUTIONS = {
    "coins": lambda _, p: [p["weights"], *either(p["heads"])],
    "points": lambda model, p: [
        *model.responsibilities(p, model.rows.values).T,
        *([p["weights"]] if "weights" in p else []),
    ],
    "automaton": automaton,
    "spelling": spelling,
    "parsing": lambda model, p: grouped(p["rules"], np.array([rule.left for rule in model.grammar.rules])),
    "entropy": lambda _, p: [p["probabilities"]],
    "liars": lambda model, p: [
        p["prior"],
        *(row for value in p[model.raters.parameter] for row in model.raters.matrix(value)),
    ],
    "pixels": lambda _, p: [p["weights"], *either(p["pixels"].ravel())],
    "senses": lambda model, p: grouped(p["senses"], model.lexicon.word),
    "translation": translation,
    "speech": lambda _, p: either(p["stay"]),
}


def finished_run(scene):
    return run_of(scene).finish()


def random_run(model, dice):
    """Two in three lose a row on the way, as in the window. At the start, that writes the start down."""
    run = finished_run(check_scene({**random_keys(model, dice), "iterations": ITERATIONS}, Path(), TOPICS))
    if (
        model in ("entropy", *FROM_EXAMPLES)
        or len(run.rows) < 2
        or (stop := dice.choice([None, 0, dice.randint(1, 6)])) is None
    ):
        return run
    return finished_run(editing.edited(run, Position(stop), remove=int(dice.choice(run.rows.ids))))


def numbers(run):
    return [
        (state.expectation.objective, {name: values.tolist() for name, values in state.params.items()})
        for iteration in run.iterations
        for state in (iteration.at_m, iteration.last)
    ]


def assert_distributions(run):
    for after, iteration in enumerate(run.iterations):
        state = iteration.last
        assert all(
            np.isfinite(values).all() for values in [state.expectation.objective, *state.params.values()]
        )
        if run.scene.topic == "spelling" and run.edited(after):  # The counts are still the other typos'.
            continue
        for chances in DISTRIBUTIONS.get(run.scene.topic, lambda *_: [])(
            run.model(Moment(after, True)), state.params
        ):
            assert chances.min() >= 0
            assert abs(chances.sum() - 1) < 1e-9, f"iteration {after}: {chances}"


def assert_entropys_dual_never_rises(run):
    """The entropy itself falls from the uniform start. What is minimised is ln Z, which bounds it above."""
    offsets = np.array(run.scene.faces) - run.scene.mean
    duals = [np.logaddexp.reduce(-each.last.params["multiplier"] * offsets) for each in run.iterations]
    assert np.diff(duals).max() <= 1e-9
    if run.stopped == "converged":
        assert_allclose(run.iterations[-1].last.params["probabilities"] @ offsets, 0, atol=1e-4)


def test_only_the_topics_without_em_have_no_random_scene():
    assert set(TOPICS) - {model.partition("-")[0] for model in MODELS} == {
        "bayes",
        "tagging",
        "sentiment",
        "slide",
    }


@pytest.mark.parametrize("model", MODELS)
def test_distributions_sum_to_1_the_objective_never_worsens_and_saving_changes_no_number(model, tmp_path):
    for seed in range(SEEDS):
        print(f"seed {seed}")  # pytest shows it on a failure.
        run = random_run(model, random.Random(f"{model} {seed}"))
        assert len(run.iterations) == ITERATIONS + 1
        assert_distributions(run)
        if model == "entropy":
            assert_entropys_dual_never_rises(run)
        elif model != "senses":  # A fixed-point iteration, which climbs nothing.
            assert_never_worsens(run)
        document, path = Document(run.scene, Origin("")), tmp_path / f"{seed}.toml"
        save_document(document, path)
        reopened = read_lesson(path).scene(1, TOPICS)
        assert numbers(finished_run(reopened)) == numbers(run)
        assert decode_backup(encode_backup([document], []), TOPICS)[0][0].scene == reopened
