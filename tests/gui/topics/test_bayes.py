import pytest
from PySide6.QtTest import QTest

from gui.picture.marks import Box
from tests.gui.lecturer import texts


def perturb(session, dice):
    session.configure(likelihoods={name: dice.random() for name in session.scene.priors})


@pytest.fixture
def bayes(lecturer):
    lecturer.use_bar("More")
    lecturer.choose("Bayes")
    return lecturer


def values(lecturer, quantity):
    return {t.quantity.address.ids: t.quantity.value for t in lecturer.shown(quantity)}


def test_it_opens_from_more_and_the_stages_bring_in_one_column_each(bayes):
    assert bayes.target("Bayes, chosen", bayes.window.bar)
    columns = []
    for _ in range(4):
        columns.append(
            [name for name in ("prior", "likelihood", "product", "posterior") if bayes.shown(name)]
        )
        bayes.forward()
    assert list(map(len, columns)) == [0, 1, 2, 4]
    assert (bayes.step, values(bayes, "posterior")[0,]) == ("start/input/1/product", pytest.approx(1 / 5000))
    assert "0.9998" in texts(bayes.tab.stage.picture)


def test_rows_are_in_the_order_of_the_latest_column(bayes):
    def first():
        return min(["meningitis", "other"], key=lambda name: bayes.target(f"Prior of {name}").rect.y)

    firsts = []
    for _ in range(3):
        bayes.forward()
        firsts.append(first())
    assert firsts == ["other", "meningitis", "other"]
    bayes.click("Switch the prior off")
    assert (first(), values(bayes, "posterior")[0,]) == ("meningitis", pytest.approx(0.5 / 0.55, rel=1e-3))


def test_a_slider_is_logarithmic_rescales_the_other_priors_and_is_one_undo(bayes):
    bayes.press("End")
    track = bayes.target("Prior of meningitis").rect
    bayes.drag((track.x + 30, track.centre[1]), (track.x + 60, track.centre[1]), track.centre)
    assert values(bayes, "prior") == pytest.approx({(0,): 1e-3, (1,): 0.999}, rel=0.12)
    bayes.press("Ctrl+Z")
    assert values(bayes, "prior")[0,] == pytest.approx(2e-5)


def test_typed_hypotheses_tie_and_bad_ones_change_nothing(bayes):
    bayes.press("End", "Ctrl+E")
    bayes.type(bayes.field("Hypotheses"), "common cold 1/3 0.3\nflu 1/3 0.3\n<b>nothing 1/3 0")
    assert "tie" in bayes.headline
    assert texts(bayes.tab.stage.picture).count("=1") == 2
    before = values(bayes, "posterior")
    bayes.type(bayes.field("Hypotheses"), "flu 0.5 0.3\ncold x 1")
    assert (bayes.field("Hypotheses").message.text()[:6], values(bayes, "posterior")) == ("Line 2", before)


def test_why_not_names_the_factor_where_it_loses(bayes):
    bayes.press("End", "T")
    QTest.keyClicks(bayes.tab.stage.display.focusWidget(), "Meningitis")
    assert "loses most in the prior" in bayes.card


def test_why_not_tells_apart_names_that_differ_only_in_case(lecturer):
    genotypes = {"AA": 0.25, "Aa": 0.5, "aa": 0.25}
    lecturer.open_scene("bayes", priors=genotypes, likelihoods={"AA": 1, "Aa": 1, "aa": 0.1}, why_not="aa")
    lecturer.press("End")
    assert "Aa against aa" in lecturer.card


def test_the_population_counts_to_the_same_answer_and_the_stage_is_resumed(bayes):
    bayes.forward(2)
    bayes.press("V", "End")
    assert (values(bayes, "showing")[0,], values(bayes, "all_showing")[()]) == pytest.approx((1, 5000))
    bayes.press("V", "V", "V")
    assert bayes.step == "start/input/1/likelihood"


def test_the_direct_count_fails_in_a_small_sample_where_the_estimate_holds(lecturer):
    lecturer.open_example("bayes", "Why apply Bayes' rule?")
    lecturer.press("End")
    direct, estimates = values(lecturer, "direct"), values(lecturer, "estimate")
    assert (direct[0,], direct[5,], estimates[5,]) == pytest.approx((2e-4, 0, 2e-4), rel=0.3)
    lecturer.click("New sample")
    assert values(lecturer, "direct") != direct


def test_a_slider_keeps_the_title(bayes):
    bayes.press("End", "Ctrl+E")
    bayes.type(bayes.field("Title"), "Mine")
    bayes.click("Prior of meningitis")
    assert (bayes.session.scene.title, bayes.session.scene.priors["meningitis"] > 1e-4) == ("Mine", True)


def test_a_small_probability_is_also_said_as_one_in_so_many(bayes):
    bayes.press("End")
    assert values(bayes, "one_in") == pytest.approx({(0, 0): 50_000, (2, 0): 100_000, (3, 0): 5_000})
    bayes.click("one in 50,000")
    assert "one case in so many" in bayes.card


def test_a_posteriors_bar_is_as_long_as_its_value(lecturer):
    lecturer.open_example("bayes", "A medical test")
    lecturer.session.display(view="ranking")
    lecturer.press("End")
    marks = lecturer.tab.stage.picture.marks
    bar, track = (marks[Box, (part, ("posterior", "ill"))].mark.rect for part in ("bar", "track"))
    assert bar.width / track.width == pytest.approx(1 / 12)
