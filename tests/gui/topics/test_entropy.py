import pytest

from tests.gui.checks import faults
from tests.gui.lecturer import texts


def perturb(session, dice):
    session.configure(faces=(0, 1, 1, dice.uniform(3, 9)), mean=dice.uniform(0.2, 2.8), start={})


def test_the_coins_point_is_dragged_and_the_derivation_leads_to_a_half(lecturer):
    lecturer.open_example("entropy", "The coin")
    plot = lecturer.target("Point on the entropy curve").rect
    lecturer.drag(plot.centre, (plot.x + 0.25 * plot.width, plot.centre[1]))
    assert lecturer.param("probabilities") == [0.75, 0.25]
    assert "0.811" in texts(lecturer.tab.stage.picture)
    lecturer.forward(3)
    assert "Lagrange condition" in lecturer.card
    lecturer.forward(2)
    assert (lecturer.param("probabilities"), "Adjust 1" in lecturer.headline) == ([0.5, 0.5], True)
    assert {"C1", "A1"} <= set(texts(lecturer.tab.timeline.scrubber.picture))


def test_the_bars_follow_a_dragged_mean_to_the_very_edge(lecturer):
    lecturer.open_example("entropy", "Jaynes's die")
    before, y = lecturer.numbers, lecturer.target("Mean").rect.centre[1]
    two, six = (lecturer.target(f"Bar of face {face}").rect.centre[0] for face in (2, 6))
    lecturer.drag((six, y), (six - 40, y), (two, y))
    lecturer.settle()
    assert sum(p * x for x, p in enumerate(lecturer.param("probabilities"), 1)) == pytest.approx(2)
    lecturer.press("Ctrl+Z")
    assert lecturer.numbers == before
    y = lecturer.target("Mean").rect.centre[1]
    lecturer.drag((two, y), (six + 99, y))
    lecturer.settle()
    assert (lecturer.param("probabilities")[-1], "μ is infinite" in lecturer.headline) == (1, True)


def test_a_mean_out_of_reach_is_named_and_loses_nothing(lecturer):
    lecturer.open_example("entropy", "Jaynes's die")
    lecturer.press("Ctrl+E")
    assert not lecturer.drawer.data.isVisible()
    lecturer.type(lecturer.field("Mean"), "7")
    lecturer.press("Return")
    assert "7 is out of reach" in lecturer.headline
    assert lecturer.session.scene.mean == 4.5


@pytest.mark.parametrize(
    ("faces", "mean"), [([0, 1, 1e12], 0.25), ([1e9, 1e9 + 1, 1e9 + 2], 1e9 + 0.5), (list(range(200)), 30)]
)
def test_huge_and_many_faces_are_legible(lecturer, faces, mean):
    lecturer.open_scene("entropy", faces=faces, mean=mean)
    for key in ("PgDown", "PgDown", "End"):
        lecturer.press(key)
        lecturer.settle()
        assert list(faults(lecturer.window)) == []


def test_a_mean_between_faces_stands_clear_of_the_repeated_one(lecturer):
    lecturer.open_example("entropy", "Uneven faces")
    y = lecturer.target("Mean").rect.centre[1]
    twos = [
        each.rect.centre[0] for each in lecturer.tab.stage.picture.targets if each.name == "Bar of face 2"
    ]
    lecturer.drag((twos[0], y), (twos[0] - 40, y), (twos[1], y))
    lecturer.settle()
    assert lecturer.session.scene.mean == 2


def test_a_dragged_guess_is_not_announced_as_the_answer(lecturer):
    lecturer.open_example("entropy", "The coin")
    lecturer.forward(5)
    plot = lecturer.target("Point on the entropy curve").rect
    lecturer.drag(plot.centre, (plot.x + 0.25 * plot.width, plot.centre[1]))
    assert "Measure how uncertain this guess is" in lecturer.headline
