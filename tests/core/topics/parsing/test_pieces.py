"""A treebank's last resort, and the passes on arrays that large grammars take."""

import json
from math import prod

import numpy as np
import pytest

from core.cli.command import named_document, run_command
from core.registry import run_of
from core.topics.parsing.model import Parsing
from core.topics.parsing.pcfg import passes

TREES = "(S (NP (D the) (N dog)) (VP (V saw) (NP (D a) (N cat))))\n(S (NP (D a) (N cat)) (VP (V ran)))"
CYCLIC = "S -> S S 0.3\nS -> A 0.3\nS -> a 0.4\nA -> S 0.5\nA -> b B 0.5\nB -> b 1"


def model_of(*keys):
    return run_of(named_document("parsing", list(keys), None).scene).model_as(Parsing)


def test_a_sentence_with_no_parse_comes_as_its_likeliest_pieces():
    keys = [f"treebank={TREES}", "input=the dog a zib"]
    report = json.loads(run_command("parsing", keys, None, as_json=True))
    (result,) = report["results"]
    assert [each["output"] for each in result["candidates"]] == [
        "(FRAG (NP (D the) (N dog)) (NP (D a) (N zib)))"
    ]
    assert result["parses"] == 0
    assert "fragment" in [notice["kind"] for notice in report["notices"]]
    model = model_of(*keys)
    parse = model.parses({"rules": model.written}, model.sentence("the dog a zib"), 2)
    assert np.exp(parse.log_total) == pytest.approx(prod(model.written[list(parse.derivations[0])]))


def test_pieces_do_not_join_the_parses_of_a_sentence_that_has_one():
    model = model_of(f"treebank={TREES}")
    parse = model.parses({"rules": model.written}, model.sentence("a cat ran"), 5)
    assert parse.count == len(parse.derivations) == 1


@pytest.mark.parametrize(
    ("key", "text"), [(f"grammar={CYCLIC}", "a b b a a"), ("corpus=everyday", "I saw her duck in a zoo")]
)
def test_arrays_give_what_the_textbooks_loops_give(monkeypatch, key, text):
    model, found = model_of(key), []
    for seconds in (0, np.inf):
        monkeypatch.setattr(passes, "LOOP_SECONDS", seconds)
        weights, words = model.weights({"rules": model.written}), model.sentence(text).words
        best = passes.viterbi(weights, words, False)
        totals = passes.log_total(weights, words, best, False), passes.count_parses(weights, words, False)
        found.append([*best.cells.ravel(), *totals])
    assert found[0][-1] > 1
    np.testing.assert_allclose(*found, rtol=1e-12)
