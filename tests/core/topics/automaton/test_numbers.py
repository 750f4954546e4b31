import random

import numpy as np
import pytest
from msgspec import structs

from core.em.position import Position
from core.explain.formula import leaves
from core.explain.notation import printed, working
from core.explain.numbers import numbers_at
from core.topics.automaton.explain.slots import ARCS, Slot
from core.topics.automaton.walk import COUNTING, FORWARD_BACKWARD, substeps, walk_at
from tests.core.explained import assert_explained
from tests.core.runs import ABABB_MACHINE, automaton

E1, M1 = Position(1), Position(2)


def finished_run(**keys):
    return automaton(**({"iterations": 2} | keys))


def every_number(numbers):
    slots = numbers.slots()
    yield numbers.objective()
    yield from (numbers.chance(*slot) for slot in slots)
    yield from (numbers.count(*slot) for slot in slots)
    yield from (numbers.count_by_trellis(*slot) for slot in slots)
    for row in numbers.rows.ids.tolist():
        length, k = numbers.trellis(row).length, numbers.model.k
        yield from (numbers.evidence(row), numbers.viterbi(row))
        for t in {1, length // 2 + 1, length}:
            for j in range(k):
                yield from (
                    cell(row, t, j) for cell in (numbers.alpha, numbers.beta, numbers.delta, numbers.gamma)
                )
                if t > 1:
                    yield numbers.xi(row, t, 0, j)
        first = numbers.stretch(row, length // 2)[0]
        for states in numbers.paths(row, first)[:2]:
            yield numbers.path_share(row, first, *states)
            yield from (numbers.part(*slot, 1, row, first, *states) for slot in slots[:4])
        yield numbers.rest_share(row, first, 2)
        yield from (numbers.rest_part(*slot, row, first, 2) for slot in slots[::3])


@pytest.mark.parametrize(
    "keys",
    [
        {"machine": ABABB_MACHINE, "data": "ababb\nbb", "fixed": ["arcs.q a r"]},
        {"k": 8, "data": "abcab"},
        {"model": "hmm", "k": 3, "stops": True, "data": "a\nabca", "fixed": ["final.A", "emissions.B"]},
        {"model": "hmm", "symbols": "words", "data": "one two \\frac{ } one " * 11},
        {
            "machine": ABABB_MACHINE,
            "data": "ab",
            "edit": [{"after": 1, "set": {"arcs": {"r a r": 0.5, "r b q": 0.5}}}],
        },
    ],
    ids=["fixed", "eight states", "stops", "a long string of words", "edited"],
)
def test_every_number_equals_its_explanation(keys):
    run, dice = finished_run(**keys), random.Random(0)
    for quantity in every_number(numbers_at(run, Position(3))):
        why = assert_explained(quantity)
        assert "one" not in "".join(working(quantity, why, 3).sides)  # Users' words are never markup.
        if inputs := list(leaves(why.tree)):
            assert_explained(dice.choice(inputs))


def test_the_lectures_table():
    numbers = numbers_at(finished_run(machine=ABABB_MACHINE, data="ababb"), E1)
    paths = sorted(numbers.paths(1, 0), reverse=True)
    assert [printed(numbers.path(1, 0, *states)) for states in paths] == [
        "0.00077",
        "0.00442",
        "0.00442",
        "0.02548",
    ]
    arc = Slot(ARCS, 0, 0, 1)
    assert [printed(numbers.part(*arc, 0, 1, 0, *states)) for states in paths[:2]] == ["0.00154", "0.00442"]
    assert printed(numbers.path_total(*arc, 1)) == "0.01038"
    assert printed(numbers.count(*arc)) == printed(numbers.gathered(*arc, 5)) == "0.296"
    assert {leaf.address.quantity for leaf in leaves(numbers.count(*arc).why().tree)} == {"path", "evidence"}
    assert {leaf.address.quantity for leaf in leaves(numbers.count_by_trellis(*arc).why().tree)} == {"xi"}


def test_each_symbol_adds_one_count_in_all():
    numbers = numbers_at(finished_run(k=3, data="abb\nba"), E1)
    for end in range(6):
        assert sum(numbers.gathered(*slot, end).value for slot in numbers.slots()) == pytest.approx(end)


def test_a_corpus_gives_the_same_numbers_from_its_digest():
    text = "".join(np.random.default_rng(0).choice(list("abc"), 900))
    whole, digested = (finished_run(model="hmm", data=text, iterations=1) for _ in range(2))
    model = digested.model(E1.moment)
    digested.iterations[0] = digested.iterations[0].mapped(
        lambda s: structs.replace(s, digest=model.digest(s.params))
    )
    assert digested.state(E1).digest
    pairs = zip(*(every_number(numbers_at(run, E1)) for run in (whole, digested)), strict=True)
    for wanted, found in pairs:
        assert printed(found) == printed(wanted)
        assert_explained(found)
    assert "×10⁻⁴" in printed(numbers_at(digested, E1).evidence(1))


def test_the_sub_steps_go_through_each_string_and_then_count_the_rest():
    strings = finished_run(data="ab\n" + "a" * 100).model(E1.moment).strings
    names = substeps(strings, FORWARD_BACKWARD)
    assert names[:7] == ("column/1", "column/2", "back/2", "back/1", "count/1", "count/2", "column/3")
    assert walk_at(strings, Position(1, "back/4"), FORWARD_BACKWARD) == ("back", 1, 2, 2)
    assert substeps(strings, COUNTING)[-2:] == ("count/60", "count/rest")
    assert walk_at(strings, Position(1, "count/rest"), COUNTING) is None


def test_a_ghosts_probability_is_explained_by_its_own_run():
    run = automaton(iterations=1)
    own, ghosts, true = (
        numbers_at(run, Position(2), name).chance(ARCS, 0, 0, 1) for name in ("", "A", "true")
    )
    assert ghosts.why().sentence == own.why().sentence != true.why().sentence
