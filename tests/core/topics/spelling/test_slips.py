"""The order of counting, and where the counts lie."""

from collections import Counter

import numpy as np
import pytest

from core.topics.spelling.edits import DEL, MATRICES, SUB, TRANS, Cell, cells_of, ways
from core.topics.spelling.slips import busiest, commonest, examples
from core.topics.spelling.training import ALL
from tests.core.topics.spelling.test_model import START, spelling

LISTED = ["ct->cat", "hat->heat", "bt->bit", "cot->cat", "grein->grain", "catt->cat", "teh->the", "het->hat"]
WORDS = "cat 9\nhat 50\ngrain 1\nthe 5"


def model(errors=LISTED, **keys):
    return spelling(WORDS, "\n".join(errors), **keys).model(START)


def typos(training):
    return [training.pair(n).wrong for n in range(len(training))]


def test_the_kinds_take_turns_and_the_totals_are_those_of_the_list():
    turns, listed = model().training, model(pair_order="list").training
    assert typos(turns) == ["ct", "cot", "catt", "teh", "hat", "grein", "bt", "het"]
    assert typos(listed) == [line.partition("-")[0] for line in LISTED]
    assert [turns.pair(n).line for n in range(4)] == [1, 4, 6, 7]
    assert turns.tally(4).counts.sum(axis=(1, 2)).tolist() == [1, 1, 1, 1]
    assert all(map(np.array_equal, turns.tally(8), listed.tally(8)))


def test_a_kind_at_the_end_of_a_long_list_comes_early_unless_it_is_in_the_test():
    errors = [f"{a}{b}x->{a}{b}y" for a in "abcdefgh" for b in "ijklmnop"] + ["teh->the"]
    assert typos(model(errors).training)[:3] == ["aix", "teh", "ajx"]
    assert typos(model(errors, test="teh->the").training) == [line[:3] for line in errors[:-1]]


def test_the_commonest_are_those_of_a_count_by_hand():
    spelt, counts = model(), Counter()
    for wrong, right in (line.split("->") for line in LISTED):
        for way in (found := ways(right, wrong, 1)):
            counts[cells_of(way)[0]] += 1 / len(found)
    table = spelt.training.tally(8).counts
    slips = commonest(table, spelt.alphabet, range(len(MATRICES)), 99)
    assert [counts[cell] for cell in slips] == pytest.approx(sorted(counts.values(), reverse=True))
    assert commonest(table, spelt.alphabet, [DEL, SUB], 1) == [Cell(SUB, "a", "e")]
    assert commonest(0 * table, spelt.alphabet, [TRANS], 3) == []


def test_examples_are_of_the_pairs_counted_so_far_and_a_long_word_comes_first():
    cell = Cell(SUB, "a", "e")
    assert examples(model(), cell, ALL) == [("grein", "grain"), ("het", "hat")]
    assert examples(model(), cell, 5) == []
    assert examples(model(["arse->arsa", "het->hat"]), Cell(SUB, "a", "e"), ALL) == [("het", "hat")]


def test_the_busiest_rows():
    assert busiest(np.array([[0, 0], [2, 2], [3, 0], [2, 0], [0, 0]]), np.arange(5)) == [2, 1, 3, 4, 0]
