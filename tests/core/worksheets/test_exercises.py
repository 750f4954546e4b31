"""Every example's worksheet can be done from what is printed on it."""

from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import pytest
from msgspec import structs

from core.base.errors import InputError
from core.cli.command import named_document
from core.explain.formula import Constant, Operation, Quantity, evaluate, leaves
from core.lessons.lesson import read_lesson
from core.registry import TOPICS, run_of
from core.worksheets import default
from core.worksheets.choosing import chosen
from core.worksheets.exercise import Answer
from core.worksheets.homework import Homework
from core.worksheets.posing import M1
from core.worksheets.solving import is_abridged, solve
from core.worksheets.variants import Problem, pose_for
from resources import examples_path
from tests.core.worksheets.points import POINTS

NOTHING = {"An empty board": "no points", "Come July": "a tree alone"}
NOTHING["Your own voice"] = "record some takes"
NOTHING["States that write numbers"] = "no worksheet"
NOTHING |= dict.fromkeys(["Irises: four columns", "An image in k colours"], "columns are too many")
OWN = [topic for topic in TOPICS if find_spec(f"core.topics.{topic}.exercise")]
# English is slow to read.
WORDS = "able apple ample maple across acres actress abandon which wish their the friend received a letter"
WORDS += " form from my we this thus phone fine one weird wired receive"
SMALL = {
    "words": "".join(f"{word} {10 + n}\n" for n, word in enumerate(WORDS.split())),
    "errors": "teh->the\nfomr->form\naple->apple",
    "bigrams": "letter from 5\nfrom my 9\nletter form 1",
}


@cache
def lesson(topic):
    return read_lesson(examples_path(topic))


def begin(scene):
    if scene.topic == "spelling":
        scene = structs.replace(scene, **{key: getattr(scene, key) or text for key, text in SMALL.items()})
    run = run_of(scene)
    next(run.steps())
    return run


def example(topic, title):
    return lesson(topic).scene([table["title"] for table in lesson(topic).tables].index(title) + 1, TOPICS)


def problem(scene):
    return Problem(scene.title, begin(scene), pose_for(TOPICS[scene.topic], None))


def sheets(scene, variants=None, seed=0):
    return sheets_of(problem(scene), variants, seed)


def sheets_of(posed, variants=None, seed=0):
    homework = Homework("", chosen([posed], None, None), variants, seed=seed)
    return [copy.tasks[0].solved for copy in homework.copies()]


def changed(topic, number, *overrides):
    return named_document(topic, overrides, number).scene


def as_printed(solved, tree):
    if isinstance(tree, Operation):
        return replace(tree, operands=tuple(as_printed(solved, each) for each in tree.operands))
    if isinstance(tree, Quantity):
        return Constant(float(solved.written(tree).replace("{×}10^{", "e").rstrip("}°")))
    return tree


def check_doable(solved):
    have = {q.address for section in solved.sheet.given for q in section.quantities()}
    for question in solved.questions.values():
        have |= {q.address for q in question.quantities() if q.address not in solved.blanks}
        for blank in (q for q in question.quantities() if q.address in solved.blanks):
            tree = solved.blanks[blank.address].tree
            assert {leaf.address for leaf in leaves(tree)} <= have
            assert not is_abridged(tree)
            assert float(evaluate(tree)) == pytest.approx(blank.value, rel=1e-6, abs=1e-9)
            by_hand = float(evaluate(as_printed(solved, tree)))
            assert by_hand == pytest.approx(blank.value, rel=0.06, abs=0.02)
            have.add(blank.address)


def answers(solved, quantity):
    return [solved.known[address].value for address in solved.blanks if address.quantity == quantity]


@pytest.mark.parametrize(("topic", "title"), [(t, table["title"]) for t in OWN for table in lesson(t).tables])
def test_each_sheet_can_be_done_from_what_is_printed_and_has_a_point(topic, title):
    scene = example(topic, title)
    if title in NOTHING:
        with pytest.raises(InputError, match=NOTHING[title]):
            sheets(scene)
        return
    posed = problem(scene)
    for solved in [*sheets_of(posed), *sheets_of(posed, 1)]:
        check_doable(solved)
        assert solved.sheet.understanding
        POINTS.get(topic, bool)(solved)


@pytest.mark.parametrize(
    ("topic", "number", "overrides"),
    [
        ("points", 5, ["covariance=tied"]),
        ("points", 5, ["covariance=spherical"]),
        ("points", 5, ["covariance=diagonal", 'fixed=["weights.1", "means"]']),
        ("points", 8, ["covariance=tied"]),
        ("points", 8, ["model=kmeans"]),
        ("points", 3, ["distance=vertical"]),
        ("automaton", 1, ['fixed=["arcs.q a r"]']),
        ("parsing", 5, ['fixed=["rules.NP -> NNS"]']),
        ("parsing", 1, ["grammar=S -> A 0.5 | a 0.5\nA -> S 0.5 | a 0.5", "input=a", "view=chart"]),
        ("spelling", 1, ["without=prior", "smoothing=0"]),
    ],
)
def test_other_settings(topic, number, overrides):
    check_doable(sheets(changed(topic, number, *overrides), 1)[0])


def test_the_keys_have_the_published_answers():
    (coins,) = sheets(example("coins", "Five trials of ten tosses"))
    assert answers(coins, "bias") == pytest.approx([0.71, 0.58], abs=0.005)
    (chart,) = sheets(example("parsing", "Astronomers saw stars"))
    assert answers(chart, "cell")[-1] == pytest.approx(0.0009072)
    (gunman,) = sheets(example("parsing", "The gunman"))
    assert answers(gunman, "posterior") == pytest.approx([0.75, 0.25])
    assert Answer("t1", "The likeliest parse") in gunman.sheet.questions[-1].cells()


def test_variants_differ_and_follow_from_the_seed():
    scene = example("coins", "One toss per pick")
    thirty = [solved.answers for solved in sheets(scene, 30, seed=4)]
    assert len(set(thirty)) == 30
    assert [solved.answers for solved in sheets(scene, 3, seed=4)] == thirty[:3]
    assert [solved.answers for solved in sheets(scene, 3, seed=5)] != thirty[:3]


def test_a_variant_keeps_the_machine_and_its_zero():
    def start(solved):
        return {q.symbol: q.value > 0 for q in solved.sheet.given[1].quantities()}

    scene = example("automaton", "A zero never returns")
    assert [start(variant) for variant in sheets(scene, 2)] == 2 * [start(sheets(scene)[0])]


def test_a_cut_is_said_and_too_much_is_refused():
    assert "of the scene's 272 points" in sheets(example("points", "Old Faithful"))[0].sheet.cut
    assert sheets(example("automaton", "The string ababb"))[0].sheet.cut == ""
    with pytest.raises(InputError, match=r"5 coins are too many .* 3 or fewer"):
        sheets(changed("coins", 5, "k=5", "start={}"))
    with pytest.raises(InputError, match="from 1 to 200"):
        sheets(example("coins", "One coin"), 0)
    with pytest.raises(InputError, match="gives no different variants"):
        sheets(changed("parsing", 1, "grammar=S -> a 1", "input=a"), 2)


def test_a_topic_without_an_exercise_follows_its_leading_number():
    def leading(run):
        return [run.topic.numbers(run.scene)(run.finish(), M1).bias(0)]

    solved = solve(default.pose(begin(example("coins", "Three coins, sixty trials")), None, leading))
    check_doable(solved)
    assert "4 of the scene's 60 trials" in solved.sheet.cut
    assert list(solved.blanks)[-1].quantity == "bias"
    assert "ln L rose from" in solved.sheet.understanding.text
