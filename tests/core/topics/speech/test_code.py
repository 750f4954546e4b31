from functools import cache

import pytest

from core.em.position import Position
from core.explain.numbers import numbers_at
from core.registry import run_of
from core.topics.speech import stages
from core.topics.speech.explain.code import phones_listing, recognition_listing, training_listing
from tests.core.listings import assert_all_listed, checked_listing, holds
from tests.core.runs import scene_of

WORDS = {"synthesised": "yes 2 y eh s\nno 2 n ow", "states": 3, "iterations": 2}
LEXICON = "to 80 t (uw 0.3 | ah 0.7)\ntoo 6 t uw\ntoo 6 t ow"
SCENES = {
    "recordings": WORDS | {"input": "no"},
    "a word with none left": WORDS | {"edit": [{"after": 0, "remove": [1, 2]}]},
    "phones": {"lexicon": LEXICON, "input": "t uw\nzz"},
    "no phones": {"lexicon": LEXICON},
    "no words": {"lexicon": "", "input": "t uw"},
}
PHONE_VIEWS = [(phones_listing, stages.by_phone), (phones_listing, stages.ranking_phones)]
SIGNAL_VIEWS = [
    (training_listing, None),
    (recognition_listing, stages.by_word),
    (recognition_listing, stages.ranking_words),
    (recognition_listing, None),
]


@cache
def speech(name):
    scene = scene_of("speech", **SCENES[name])
    return run_of(scene).finish()


@pytest.mark.parametrize(
    ("scene", "step", "quantity", "ids", "function", "variable"),
    [
        ("phones", "start", "said", (0, 0), "pronounce", "log_alpha"),
        ("phones", "start", "likelihood", (0, 0), "pronounce", "log_alpha"),
        ("recordings", "E2", "surprise", (-1, 0, 5, 1, 2), "log_density", "surprises"),
        ("recordings", "E2", "emission", (-1, 0, 5, 1), "log_density", "log_emitted"),
        ("recordings", "E2", "alpha", (-1, 0, 5, 1), "forward", "log_alpha"),
        ("recordings", "E2", "beta", (-1, 0, 5, 1), "backward", "log_beta"),
        ("recordings", "E2", "gamma", (-1, 0, 5, 1), "forward_backward", "gamma"),
        ("recordings", "E2", "occupancy", (1, 2), "e_step", "occupancy"),
        ("recordings", "E2", "moment", (1, 2, 3, 2), "e_step", "squares"),
        ("recordings", "M2", "stay", (1, 2), "m_step", "stay"),
        ("recordings", "M2", "mean", (1, 2, 3), "m_step", "means"),
        ("recordings", "M2", "variance", (1, 2, 3), "m_step", "variances"),
        ("recordings", "M2", "likelihood", (0, 1), "score", "log_likelihood"),
    ],
)
def test_the_lit_variable_holds_the_number(scene, step, quantity, ids, function, variable):
    numbers = numbers_at(speech(scene), Position.parse(step))
    number = getattr(numbers, quantity)(*ids)
    lister = phones_listing if scene == "phones" else recognition_listing
    listing = checked_listing(numbers, lister, number)
    assert (listing.function.__name__, listing.makes) == (function, variable)
    assert holds(listing, number.log if variable.startswith("log_") else number.value)
    assert_all_listed(numbers, lister, number)


@pytest.mark.parametrize("scene", SCENES)
def test_every_stage_of_every_view_is_listed(scene):
    run = speech(scene)
    listens = run.scene.listens
    for lister, stages_of in SIGNAL_VIEWS if listens else PHONE_VIEWS:
        for stop in range(3 if listens else 1):
            for stage in stages_of(run, True) if stages_of else [""]:
                assert_all_listed(numbers_at(run, Position(stop, stage)), lister, None)
