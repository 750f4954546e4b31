"""The posterior along a long string, emissions as shapes, and the trellis's edges."""

import random

import pytest

from gui.picture.marks import Box, Path
from tests.gui.checks import assert_all_explained, faults, present
from tests.gui.lecturer import texts


def stage(lecturer):
    return texts(lecturer.tab.stage.picture)


def asked(lecturer):
    return lecturer.shown("gamma")[0].quantity.address.ids


def test_the_casino_shows_every_roll_and_zooms_on_the_one_clicked(lecturer):
    lecturer.open_example("automaton", "The dishonest casino", whole=False)
    assert {"Viterbi", "True", "300"} <= set(stage(lecturer))
    plot = lecturer.target("Along the string").rect
    lecturer.click((plot.x + 199.5 / 300 * plot.width, plot.centre[1]))
    assert asked(lecturer) == (1, 200, 1)
    for _ in range(4):
        lecturer.click("Zoom in")
    assert asked(lecturer) == (1, 200, 1)
    assert {"200", "188 to 206 of 300"} <= set(stage(lecturer))
    lecturer.click("Later symbols")
    assert "207 to 225 of 300" in stage(lecturer)
    for _ in range(4):
        lecturer.wheel(plot.centre, -5)
    assert not any("of 300" in text for text in stage(lecturer))
    lecturer.click("L")
    lecturer.choose("F")
    assert asked(lecturer)[2] == 0


def test_a_clicked_posterior_is_still_explained_after_zooming_at_an_m_step(lecturer):
    lecturer.open_example("automaton", "The dishonest casino", whole=False)
    lecturer.forward()
    plot = lecturer.target("Along the string").rect
    lecturer.click(plot.centre)
    card = lecturer.card
    lecturer.wheel(plot.centre, 2)
    lecturer.click("Zoom in")
    assert any("of 300" in text for text in stage(lecturer))
    assert lecturer.card == card


def test_a_paths_strip_has_a_block_for_each_run_of_a_state(lecturer):
    keys = {"machine": "states: A B", "data": "abababab", "true_states": "AABAAABB"}
    lecturer.open_scene("automaton", model="hmm", view="posterior", iterations=1, **keys)
    plot, marks = lecturer.target("Along the string").rect, lecturer.tab.stage.picture.marks
    for state, runs in enumerate([[(0, 2), (3, 6)], [(2, 3), (6, 8)]]):
        blocks = (8 * (line[:2, 0] - plot.x) / plot.width for line in marks[Path, ("True", state)].mark.lines)
        assert [tuple(block.round(6)) for block in blocks] == runs


def test_true_states_that_do_not_fit_are_named_and_left_out(lecturer):
    lecturer.open_scene(
        "automaton", model="hmm", data="abab", true_states="AB", view="posterior", iterations=1
    )
    assert "True" not in stage(lecturer)
    assert "there are 2 of them, and 4 symbols" in lecturer.headline


def test_a_mean_is_dragged_and_a_variance_typed(lecturer):
    lecturer.open_example("automaton", "States that write numbers")
    x, y = lecturer.target("Drag the mean of H").rect.centre
    lecturer.drag((x, y), (x, y - 10), (x, y - 25))
    lecturer.settle()
    assert lecturer.param("means")[1] > 3.2
    lecturer.shown("variance")[0].typed("0.25")
    lecturer.settle()
    assert lecturer.param("variances") == [0.25, 4]
    lecturer.press("Ctrl+Z", "Ctrl+Z")
    lecturer.settle()
    assert (lecturer.param("means"), lecturer.param("variances")) == ([2, 3], [4, 4])


@pytest.mark.parametrize("view", ["diagram", "tables"])
def test_an_emission_is_a_bar_as_long_as_its_probability(lecturer, view):
    lecturer.open_example("automaton", "Eisner's ice creams", whole=False)
    lecturer.session.display(view=view)
    lecturer.settle()
    marks = lecturer.tab.stage.picture.marks
    bars = [mark.rect for key, (mark, _) in marks.items() if key[0] is Box and key[1][0] == "bar"]
    areas = sorted(bar.width * bar.height for bar in bars)
    assert [area / areas[0] for area in areas] == pytest.approx([1, 1, 2, 2, 7, 7])


def test_the_trellis_has_probabilities_on_its_edges_and_counts_only_once_there_are_some(lecturer):
    lecturer.open_example("automaton", "The string ababb")
    lecturer.session.display(view="trellis")
    lecturer.settle()
    assert "Count" not in stage(lecturer)
    assert sorted(t.quantity.value for t in lecturer.shown("chance")) == [0.04] * 2 + [0.48] * 5 + [1] * 3
    lecturer.forward()
    assert "Count" in stage(lecturer)


def test_long_names_do_not_overprint_in_paths(lecturer):
    machine = "states: Fair Loaded"
    lecturer.open_scene(
        "automaton", model="hmm", machine=machine, data="1626" * 9, view="paths", iterations=1
    )
    present(lecturer, 1024, 768)
    lecturer.forward()
    assert list(faults(lecturer.window)) == []


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "2.5"},
        {"data": "1200.5 -0.001 880 1e6 3.5", "k": 9},
        {"data": "0.00012 0.00031\n0.0002", "stops": True},
    ],
)
def test_awkward_numbers_are_drawn_and_explained_in_every_view(lecturer, keys):
    lecturer.open_scene("automaton", iterations=2, **keys)
    lecturer.forward(2)
    for view in lecturer.tab.panel.offered_views():
        lecturer.session.display(view=view)
        lecturer.settle()
        assert_all_explained(lecturer, random.Random(0))


def test_the_loaded_die_stands_beside_its_posterior_and_is_seen_to_be_learned(lecturer):
    lecturer.open_example("automaton", "Learning the casino", whole=False)

    def chances():
        return [target.quantity.value for target in lecturer.shown("chance")]

    assert chances() == pytest.approx([0.2, *[0.16] * 5, 0.2, 0.8])
    lecturer.forward(12)
    assert chances()[0] == pytest.approx(0.45, abs=0.005)
    marks = lecturer.tab.stage.picture.marks
    widths = [mark.rect.width for key, (mark, _) in marks.items() if key[0] is Box and key[1][0] == "die"]
    assert [width / sum(widths[:6]) for width in widths] == pytest.approx(chances())


def test_paths_of_a_long_string_explain_a_count_that_is_on_show(lecturer):
    lecturer.open_example("automaton", "The dishonest casino", whole=False)
    lecturer.session.display(view="paths")
    lecturer.settle()
    first = lecturer.shown("stretch_count")[0].quantity
    assert (lecturer.tab.stage.picture.selected, round(first.value, 3)) == (first.address, 8.52)


def test_the_rolls_and_the_die_outlast_the_row_that_a_pinned_run_takes(lecturer):
    lecturer.open_example("automaton", "The dishonest casino", whole=False)
    lecturer.press("P")
    lecturer.settle()
    assert {*"123456", "What L writes"} <= set(stage(lecturer))


def test_the_e_step_draws_the_curve_and_the_m_step_moves_the_die(lecturer):
    lecturer.open_example("automaton", "Learning the casino", whole=False)
    seen = []
    for _ in range(4):
        seen.append([[t.quantity.value for t in lecturer.shown(name)][:1] for name in ("gamma", "chance")])
        lecturer.forward()
    start, e1, m1, e2 = seen
    assert (start, e1) == ([[], [0.2]], [[pytest.approx(0.644, abs=0.001)], [0.2]])
    assert e1[0] == m1[0] != e2[0]
    assert e1[1] != m1[1] == e2[1]


def test_no_path_is_marked_before_the_paths_are_weighed(lecturer):
    lecturer.open_example("automaton", "The string ababb")
    lecturer.session.display(view="paths")
    lecturer.settle()
    assert "chosen path" not in [key[1] for key in lecturer.tab.stage.picture.marks]
    assert lecturer.tab.stage.picture.selected.quantity == "chance"
    lecturer.forward()
    assert "chosen path" in [key[1] for key in lecturer.tab.stage.picture.marks]
