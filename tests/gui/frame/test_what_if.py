import pytest

from gui.picture.marks import Path
from tests.core.explained import assert_explained
from tests.gui.checks import faults, present
from tests.gui.lecturer import FIRST_EXAMPLES, texts


def names(lecturer):
    return [ghost.name for ghost in lecturer.tab.ghosts.all]


def ghost_marks(lecturer):
    keys = lecturer.tab.stage.picture.marks
    return [key[1][1] for key in keys if key[0] is Path and key[1][0] == "ghost"]


def theirs(lecturer, canvas=None):
    targets = (canvas or lecturer.tab.stage).picture.targets
    return [t.quantity for t in targets if t.quantity and t.quantity.address.run]


def move_coin(lecturer, share):
    track = lecturer.target("Chance of heads from coin 1, ").rect
    lecturer.click((track.x + share * track.width, track.centre[1]))


def test_a_change_after_rewinding_leaves_the_old_run_as_a_ghost_until_it_is_undone(lecturer):
    lecturer.forward(4)
    move_coin(lecturer, 0.9)
    assert names(lecturer) == []
    lecturer.press("Ctrl+Z", "PgDown", "PgDown", "Home")
    move_coin(lecturer, 0.2)
    assert names(lecturer) == ["Old"]
    lecturer.forward(2)
    assert ("heads", "Old") in ghost_marks(lecturer)
    assert [each.value for each in theirs(lecturer, lecturer.tab.headline)] == pytest.approx(
        [0.713], abs=1e-3
    )
    lecturer.session.display(view="likelihood")
    assert ("progress", "Old", 0) in ghost_marks(lecturer)
    lecturer.press("Ctrl+Z")
    assert names(lecturer) == []


def test_four_runs_are_pinned_and_compared_and_each_number_explains_itself(lecturer):
    for share in (0.15, 0.3, 0.75, 0.9):
        lecturer.press("P", "P")
        assert "pinned already" in lecturer.headline
        move_coin(lecturer, share)
    lecturer.press("P")
    assert (names(lecturer), "remove one" in lecturer.headline) == (list("ABCD"), True)
    lecturer.press("PgDown", "PgDown", "R")
    lecturer.settle()
    biases = [each for each in theirs(lecturer) if each.address[1:3] == ("bias", (0,))]
    assert [each.address.run for each in biases] == list("ABCD")
    assert len({each.value for each in biases}) == 4
    assert [fault for fault in faults(lecturer.window) if "Stage" in fault or "Headline" in fault] == []
    lecturer.click(next(t for t in lecturer.shown("bias") if t.quantity is biases[0]).rect.centre)
    assert lecturer.card.startswith("Why 0.71? In run A.")
    lecturer.click("Remove run B", lecturer.tab.headline)
    assert names(lecturer) == list("ACD")
    lecturer.open_example("coins", "Three coins, sixty trials", whole=False)
    assert (names(lecturer), lecturer.tab.ghosts.comparing) == ([], False)


def test_a_dash_in_the_comparison_is_explained(lecturer):
    def legends():
        return [text for text in texts(lecturer.tab.stage.picture) if "not in that run" in text]

    lecturer.press("P")
    move_coin(lecturer, 0.9)
    lecturer.press("R")
    assert theirs(lecturer)
    assert not legends()
    lecturer.session.configure(k=3, start={}, edit=[])
    assert legends()
    assert [fault for fault in faults(lecturer.window) if "Stage" in fault] == []


def test_a_ranking_shows_each_candidates_old_posterior_by_its_name(lecturer):
    lecturer.open_scene("bayes", priors={"flu": 0.5, "cold": 0.5}, likelihoods={"flu": 0.9, "cold": 0.1})
    lecturer.press("End", "P")
    lecturer.session.configure(
        priors={"ague": 0.1, "cold": 0.8, "flu": 0.1}, likelihoods=dict.fromkeys(["ague", "cold", "flu"], 0.5)
    )
    assert [each.value for each in theirs(lecturer)] == pytest.approx([0.1, 0.9])
    assert ("A", ("posterior", "flu")) in ghost_marks(lecturer)


def test_a_ghost_with_other_components_or_another_model_is_drawn_on_the_board(lecturer):
    lecturer.open_example("points", "Three blobs", whole=False)
    lecturer.press("PgDown", "PgDown", "P")
    lecturer.session.restart(k=2, model="lines")
    lecturer.press("PgDown", "PgDown", "PgDown")
    assert [key[2] for key in ghost_marks(lecturer) if key[0] == "A"] == [0, 1, 2]
    assert "Gaussians" in texts(lecturer.tab.headline.picture)
    lecturer.session.display(view="likelihood")
    assert ghost_marks(lecturer) == []  # The two likelihoods are not of the same thing.
    lecturer.session.restart(k=2, model="gaussian")
    assert "k = 3" in lecturer.headline
    assert ("progress", "A", 0) in ghost_marks(lecturer)


def test_a_run_that_has_converged_is_compared_with_the_end_of_a_longer_one(lecturer):
    def their_entropy():
        return next(each.value for each in theirs(lecturer) if each.address.quantity == "objective")

    lecturer.open_example("entropy", "Jaynes's die")
    lecturer.press("End", "P")
    lecturer.session.configure(mean=None)
    lecturer.press("End", "R")
    assert (their_entropy(), lecturer.step) == (pytest.approx(1.6136, abs=1e-4), "M1")
    assert "mean 4.5, at A4" in texts(lecturer.tab.headline.picture)
    lecturer.press("Home")
    assert their_entropy() == pytest.approx(1.7918, abs=1e-4)


@pytest.mark.parametrize("detour", [[], ["k"]])
def test_finished_starts_are_kept_while_another_view_is_on_show(lecturer, detour):
    lecturer.open_scene("points", model="kmeans", data="0,0\n0,2\n3,0\n3,2")
    session, side_runs = lecturer.session, lecturer.tab.side_runs
    side_runs.finished_one.connect(
        lambda: (len(side_runs.runs), lecturer.tab.view) == (2, "starts") and session.display(view="board")
    )
    session.display(view="starts")
    lecturer.qtbot.waitUntil(lambda: lecturer.tab.view == "board")
    finished = side_runs.runs[:]
    assert (len(finished), side_runs.job) == (2, None)
    for view in detour:
        session.display(view=view)
    session.display(view="starts")
    lecturer.settle()
    assert (side_runs.runs[:2], len(side_runs.runs)) == (finished, 20)


@pytest.mark.parametrize(("topic", "title"), FIRST_EXAMPLES)
def test_every_topic_compares_legibly(lecturer, topic, title):
    lecturer.open_example(topic, title, whole=False)
    lecturer.press("PgDown", "PgDown", "P")
    lecturer.session.configure(
        **({"top": 9} if hasattr(lecturer.session.scene, "top") else {"iterations": 9})
    )
    for _ in range(2):
        lecturer.settle()
        assert [fault for fault in faults(lecturer.window) if "Examples" not in fault] == []
        lecturer.press("R")
    lecturer.press("R")
    assert theirs(lecturer)
    for quantity in theirs(lecturer):
        assert_explained(quantity)


def test_many_starts_are_grouped_and_a_click_replays_one(lecturer):
    lecturer.open_scene("points", model="kmeans", data="0,0\n0,2\n3,0\n3,2", view="starts")
    assert {"4.00", "9.00"} <= set(texts(lecturer.tab.stage.picture))
    lecturer.click("Replay end b")
    assert (lecturer.tab.view, lecturer.tab.timeline.playing) == ("board", True)
    lecturer.press("End")
    lecturer.settle()
    assert lecturer.state.expectation.objective == pytest.approx(9)


def test_a_pinned_model_is_named_as_its_button_is(lecturer):
    lecturer.open_scene("points", data="1 1\n2 1\n5 5\n6 5", model="kmeans")
    lecturer.press("P")
    lecturer.click("Gaussians")
    assert "k-means" in texts(lecturer.tab.headline.picture)


def test_compare_shows_every_component_at_once(lecturer):
    lecturer.open_example("points", "Three blobs")
    present(lecturer, 1024, 768)
    lecturer.press("PgDown", "PgDown", "P")
    lecturer.click("New start", lecturer.tab.headline)
    lecturer.press("PgDown", "PgDown", "R")
    lecturer.settle()
    own = [
        t.quantity for t in lecturer.tab.stage.picture.targets if t.quantity and not t.quantity.address.run
    ]
    assert [sum(each.component == j for each in own) for j in range(3)] == [6, 6, 6]
    assert list(faults(lecturer.window)) == []


def test_a_run_in_other_units_keeps_off_the_likelihood_plot(lecturer):
    lecturer.open_example("points", "Old Faithful")
    lecturer.press("PgDown", "PgDown", "P")
    lecturer.click("New start")
    assert lecturer.tab.ghosts.others[0].shares_objective(lecturer.session.run)
    lecturer.click("Standardise")
    assert not lecturer.tab.ghosts.others[0].shares_objective(lecturer.session.run)
