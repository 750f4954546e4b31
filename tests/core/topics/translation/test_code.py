from random import Random

import numpy as np
import pytest

from core.em.position import Position
from core.topics.translation import model
from core.topics.translation.algorithm import beam_search
from core.topics.translation.decode import decode
from core.topics.translation.explain.code import (
    fluency_listing,
    places_listing,
    search_listing,
    table_listing,
)
from core.topics.translation.stages import beam_stages, fluency_stages, ranking_stages
from tests.core.listings import checked_listing, every_listing, finished_run, numbers_of

DATA = "das haus ||| the house\ndas buch ||| the book\nein buch ja ||| a book\nkleines haus ||| small house"
KEYS = {"data": DATA, "input": "das kleines buch", "iterations": 3, "model": 2}
VIEWS = [
    (None, table_listing),
    (None, places_listing),
    (beam_stages, search_listing),
    (ranking_stages, search_listing),
    (fluency_stages, fluency_listing),
]
DAS, THE = (int.from_bytes(word, "little") for word in (b"das", b"the"))


@pytest.mark.parametrize(
    ("keys", "step", "quantity", "ids", "function", "variable"),
    [
        ({"model": 1}, "E2", "link", (1, 0, 1), "e_step_model_1", "delta"),
        ({"model": 1}, "M1", "objective", (), "e_step_model_1", "log_likelihood"),
        ({}, "E2", "count", (DAS, THE), "e_step_model_2", "count"),
        ({}, "E2", "place_count", (2, 3, 0, 1), "e_step_model_2", "count_a"),
        ({}, "M2", "t", (DAS, THE), "m_step", "t"),
        ({}, "M2", "a", (2, 3, 0, 1), "m_step_alignment", "a"),
        ({}, "M2", "next_word", (0, 0, THE), "witten_bell", "p"),
        ({}, "M2", "score", (0, 2, 1), "next_beam", "scores"),
        ({}, "M2", "outlook", (0, 2, 1), "extend", "outlook"),
        ({}, "M2", "prior", (0, 1), "extend", "fluency"),
        ({}, "M2", "likelihood", (0, 1), "extend", "faithfulness"),
        ({}, "M2", "posterior", (0, 1), "decide", "posterior"),
    ],
)
def test_the_lit_variable_holds_the_number(keys, step, quantity, ids, function, variable):
    numbers = numbers_of("translation", KEYS | keys, step)
    number = getattr(numbers, quantity)(*ids)
    listing = checked_listing(numbers, table_listing, number)
    assert (listing.function.__name__, listing.makes) == (function, variable)
    values = listing.values()[variable]
    wanted = number.log if function in ("next_beam", "extend") else number.value
    assert np.isclose(
        list(values.values()) if isinstance(values, dict) else values, wanted, rtol=1e-9, atol=0
    ).any()


@pytest.mark.parametrize(
    "keys",
    [{"why_not": "a dog"}, {"model": 1, "null": False, "input": "das auto"}, {"input": ""}, {"data": ""}],
)
def test_every_step_and_number_has_a_listing(keys):
    def leading(numbers):
        candidates = range(len(numbers.ranking(0).outputs))
        found = [numbers.objective(), *(numbers.why_not(0, c) for c in candidates[-1:])]
        return [*found, numbers.score(0, 1, 0)] if candidates else found

    assert {"beam_search", "witten_bell", "decide"} < every_listing(
        "translation", KEYS | keys, VIEWS, leading
    )


def random_keys(seed):
    dice = Random(seed)

    def sentence(words):
        return " ".join(dice.choices(words, k=dice.randint(1, 7)))

    return {
        "data": "\n".join(f"{sentence('abcdef')} ||| {sentence('uvwxyz')}" for _ in range(8)),
        "input": sentence("abcdefg"),
        "iterations": 3,
        "model": 1 + seed % 2,
        "null": seed % 3 > 0,
        "beam": dice.choice([1, 4, 20]),
        "order": dice.randint(1, 3),
        "without": dice.choice(["nothing", "nothing", "prior", "likelihood"]),
    }


@pytest.mark.parametrize("seed", range(12))
def test_the_arrays_of_a_large_corpus_learn_what_the_textbook_does(seed, monkeypatch):
    textbook = finished_run("translation", random_keys(seed)).state(Position(6))
    monkeypatch.setattr(model, "FEW_LINKS", 0)
    arrays = finished_run("translation", random_keys(seed)).state(Position(6))
    assert arrays.expectation.objective == pytest.approx(textbook.expectation.objective, rel=1e-12)
    for name, values in textbook.params.items():
        assert np.allclose(arrays.params[name], values, rtol=1e-10, atol=0), name


@pytest.mark.parametrize("seed", range(24))
def test_the_long_search_keeps_the_beams_of_the_textbook(seed):
    keys = random_keys(seed)
    search = decode(finished_run("translation", keys), Position(6), keys["input"]).search
    for ours, theirs in zip(search.tuned_beams(), beam_search(search.models, keys["beam"]), strict=True):
        assert [(h.moves, h.words, h.left, h.parent) for h in ours] == [
            (h.moves, h.words, h.left, h.parent) for h in theirs
        ]
        assert np.allclose(
            *([(h.fluency, h.faithfulness, h.outlook) for h in beam] for beam in (ours, theirs))
        )


def test_a_ghosts_number_lights_no_line_of_this_runs_code():
    numbers = numbers_of("translation", KEYS, "E2")
    address = numbers.link(1, 0, 1).address
    assert table_listing(numbers, address).makes == "delta"
    assert not table_listing(numbers, address._replace(run="ghost")).makes
