import random
from copy import copy
from itertools import pairwise

import numpy as np
import pytest

from core.explain.formula import Address, Quantity
from core.files.trees import read_trees
from gui.picture.marks import Box, Path, Text
from gui.picture.picture import Drag, Picture
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT, Look
from gui.views.tree.view import Shown, TreeState, draw_tree, draw_trees
from tests.core.files.test_trees import COME_JULY

pytestmark = pytest.mark.usefixtures("qapp")

UNIT = 17
GUNMAN = """(S (NP (DT the) (NN gunman))
(VP (VBD sprayed) (NP (NP (DT the) (NN building)) (PP (P with) (NP (NNS bullets))))))"""
DEEP = "".join(f"(S{n} (A w{n}) " for n in range(500)) + "end" + ")" * 500
WORDS = {
    "latin": ["a", "the", "jiffy", ",", "Ångström", "*T*-1", "internationally", "x" * 60],
    "others": ["विद्यार्थियों", "कुर्सी", "ที่นี่", "ذهب", "שלום", "東京", "Ệ"],
}


class View:
    def __init__(self, text, width=57, height=19, key="", notes=None, tints=None, **options):
        self.key, self.notes, self.tints = key, notes, tints
        self.tree, self.options = read_trees(text)[0], options
        self.area = Rect(30, 50, width * UNIT, height * UNIT)
        self.state = TreeState(self.draw)
        self.draw()

    def draw(self, pointed=None):
        self.picture = Picture(Look(unit=UNIT), 2000, 1000)
        self.picture.pointed = pointed
        before = copy(self.state), set(self.state.folded)
        shown = Shown(self.area, self.tree, self.state, self.key, self.notes, self.tints)
        draw_tree(self.picture, shown, **self.options)
        assert (self.state, self.state.folded) == before

    def marks(self, kind):
        return [mark for mark, _ in self.picture.marks.values() if isinstance(mark, kind)]

    def texts(self):
        return {mark.text: mark for mark in self.marks(Text)}

    def targets(self, name):
        return [target for target in self.picture.targets if target.name.startswith(name)]

    def click(self, name):
        next(target for target in self.targets(name) if target.action).action()

    def lit(self):
        glows = [box.rect for box in self.marks(Box) if box.style.fill == LIGHT.lit]
        return [
            text.text
            for text in self.marks(Text)
            if any(glow.contains(*text.bounds.centre) for glow in glows)
        ]

    def check(self):
        texts = self.marks(Text)
        assert min(text.font.pixels for text in texts) >= UNIT
        boxes = np.array([text.bounds for text in texts])
        low, high = boxes[:, :2] + 0.5, boxes[:, :2] + boxes[:, 2:] - 0.5
        lines = [path.values for path in self.marks(Path)]
        points = np.concatenate([low, high, *lines])
        assert (points >= np.array(self.area[:2]) - 1).all()
        assert (points <= (self.area.right + 1, self.area.bottom + 1)).all()
        meets = np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1)
        assert [(texts[a].text, texts[b].text) for a, b in np.argwhere(meets)] == []
        if edges := [edge for line in lines if len(line) <= 8 for edge in pairwise(line)]:
            along = np.linspace(*np.array(edges).swapaxes(0, 1), 12).reshape(-1, 1, 2)
            crossed = ((along > low + 0.5) & (along < high - 0.5)).all(axis=2).any(axis=0)
            assert [texts[n].text for n in np.flatnonzero(crossed)] == []


def probabilities(text, value=0.25):
    tree = read_trees(text)[0]
    return lambda node: (
        None if tree.is_word[node] else Quantity(Address(None, "rule", (node,)), "p", value, None, decimals=3)
    )


def random_tree(chance, words, count):
    labels = ["S", "NP", "JJ", "SBAR-ADV", words[0]]
    parts = [
        chance.choice(["(T {})", "(T {})", "{}", "({})"]).format(chance.choice(words)) for _ in range(count)
    ]
    while len(parts) > 1:
        start = chance.randrange(len(parts))
        end = start + chance.choice([1, 2, 2, 3, 5])
        parts[start:end] = [f"({chance.choice(labels)} {' '.join(parts[start:end])})"]
    return f"(ROOT {parts[0]})"


@pytest.mark.parametrize("seed", range(18))
def test_nothing_overlaps_or_is_clipped_whatever_is_done(seed):
    chance = random.Random(seed)
    text = random_tree(chance, WORDS[chance.choice(list(WORDS))], chance.choice([1, 6, 15, 30]))
    size = chance.choice([(28, 17), (57, 19), (77, 19), (20, 12), (77, 34)])
    notes = probabilities(text) if seed % 3 == 0 else None
    view = View(text, *size, notes=notes, tints={1: 0}, controls=True, brackets=seed % 2 == 0)
    view.check()
    for name in chance.sample(["Unfold", "Fold", "Align", "Zoom in", "Zoom in"], 4):
        if targets := [target for target in view.targets(name) if target.action]:
            chance.choice(targets).action()
        for target in view.targets("The whole tree"):
            target.click((target.rect.x + chance.random() * target.rect.width, target.rect.centre[1]))
        view.draw(chance.choice(view.picture.targets).pointer)
        view.check()


def test_a_small_tree_is_large_and_tidy():
    texts = View("[S [NP he] [VP [V ran] [P off]]]").texts()
    assert texts["S"].font.pixels > 1.5 * UNIT
    assert texts["S"].x == pytest.approx((texts["NP"].x + texts["VP"].x) / 2)
    assert texts["he"].y == texts["ran"].y == texts["off"].y


def test_the_examples_fit_whole():
    gunman = View(GUNMAN, 28, 17, notes=probabilities(GUNMAN))
    assert sum(target.quantity is not None for target in gunman.picture.targets) == 14
    for view in (gunman, View(COME_JULY, controls=True, brackets=True)):
        assert set(view.tree.labels) <= view.texts().keys()
        assert view.targets("Unfold") == view.targets("The whole tree") == []
        view.check()


def test_the_layout_holds_still_as_the_notes_change():
    first, second = (View(GUNMAN, notes=probabilities(GUNMAN, value)).texts() for value in (0.111, 1))
    assert first["bullets"] == second["bullets"]


def test_a_tint_is_more_than_a_colour():
    plain, tinted = View(GUNMAN), View(GUNMAN, tints={1: 0})
    heaviest = max(path.style.width for path in plain.marks(Path))
    assert sum(path.style.width > heaviest for path in tinted.marks(Path)) == 2
    assert len(tinted.marks(Box)) == len(plain.marks(Box)) + 1


def test_shared_constituents_have_the_same_keys():
    first, second = View("(S (A (X a) (Y b)) (Z c))"), View("(S (X a) (B (Y b) (Z c)))")
    shared = [
        first.picture.marks[key].mark for key in first.picture.marks.keys() & second.picture.marks.keys()
    ]
    assert {mark.text for mark in shared if isinstance(mark, Text)} == set("SXYZabc")


def test_folding_and_unfolding():
    view = View(GUNMAN)
    before = view.picture.marks
    view.click("Fold PP: with bullets")
    assert "with bullets" in view.texts()
    assert "NNS" not in view.texts()
    view.click("Unfold PP")
    assert view.picture.marks == before


def test_words_are_staggered_before_anything_is_folded():
    view = View("(S " + "(N wordiness) " * 12 + ")", 40, 12)
    assert len({text.y for text in view.marks(Text) if text.text == "wordiness"}) == 2
    view.check()


def test_aligning_outlasts_a_reset():
    view = View(GUNMAN, controls=True)
    for name in ("Fold PP", "Zoom in", "Align"):
        view.click(name)
    view.state.reset()
    assert view.state == TreeState(view.state.redraw, aligned=False)
    view.draw()
    assert view.texts()["gunman"].y < view.texts()["bullets"].y


def test_zooming_panning_and_fitting_again():
    view = View(GUNMAN, 28, 17, controls=True)
    before = view.picture.marks
    for _ in range(3):
        view.click("Zoom in")
    assert view.texts()["NP"].font.pixels >= 2 * UNIT
    pressed, x = view.targets("Fold NP")[0], view.texts()["building"].x
    for moved in (5, 20):
        pressed.drag(Drag((100, 100), (100 + moved, 100), None, finished=False))
    assert view.texts()["building"].x == pytest.approx(x + 20)
    view.click("Fit")
    assert view.picture.marks == before


def test_hovering_lights_the_span_and_the_brackets():
    view = View(GUNMAN, key="left", brackets=True)
    for name in ("Fold PP", "PP"):
        view.draw(view.targets(name)[0].pointer)
        assert sorted(view.lit()) == sorted(
            ["PP", "[PP", "[P", "[NP", "[NNS", *"]]]]", *["with", "bullets"] * 2]
        )
    other = View(GUNMAN, key="right")
    other.draw(view.picture.pointed)
    assert other.lit() == []


def test_500_deep():
    view = View(DEEP, controls=True, brackets=True)
    view.check()
    view.draw(view.targets("Fold S0")[0].pointer)
    assert {"[S0", "]", ".."} <= view.texts().keys()
    view.click("Unfold")
    view.targets("The tree")[-1].pan(0, 30)
    assert "S0" not in view.texts()
    assert len(view.targets("Fold S")) > 3
    (overview,) = view.targets("The whole tree")
    overview.click((overview.rect.right, overview.rect.bottom))
    assert {"S499", "end"} <= view.texts().keys()
    assert len(view.picture.marks) < 400
    view.check()


def chain(word, length):
    """Right-branching, with two words in each phrase."""
    return "".join(f"(VP (V {word}{n}) (N it) " for n in range(length)) + ")" * length


def test_phrases_that_hold_a_lit_node_open_first():
    text = f"(S (NP (X (D a) (N judge)) (Y (D a) (N court))) {chain('go', 4)})"
    assert View(text, 15, 14).targets("Unfold NP")
    assert {"X", "D"} <= View(text, 15, 14, tints={2: 0}).texts().keys()


@pytest.mark.parametrize("other", ["(S (NP (N the)) (V ran))", f"(S (D the) {chain('go', 9)})"])
def test_two_trees_share_a_size_and_a_baseline(other):
    picture, trees = Picture(Look(unit=UNIT), 2000, 1000), read_trees(GUNMAN + other)
    areas = [Rect(side * 500, 0, 28 * UNIT, 17 * UNIT) for side in (0, 1)]
    draw_trees(picture, [Shown(a, t, TreeState(print), str(a.x)) for a, t in zip(areas, trees, strict=True)])
    words = [mark for mark, _ in picture.marks.values() if isinstance(mark, Text) and mark.text == "the"]
    assert len(words) == 3
    assert len({(word.y, word.font) for word in words}) == 1


def test_a_glow_stays_inside_its_nodes_outline():
    view = View(GUNMAN, 28, 17, notes=probabilities(GUNMAN), tints={1: 0, 2: 0})
    outlines = [box.rect for box in view.marks(Box)]
    glows = [t.rect.grown(1, 1) for t in view.picture.targets if t.quantity and t.pointer.node in (1, 2)]
    for outline, glow in zip(outlines, glows, strict=True):
        assert outline.contains(glow.x, glow.y)
        assert outline.contains(glow.right, glow.bottom)


def test_a_long_tree_keeps_every_word_and_zooms_out_until_it_is_whole():
    view = View(f"(S {chain('walk', 10)} {chain('talk', 10)})", 45, 20, controls=True)
    view.check()
    assert view.targets("Unfold")
    assert " ".join(text.text for text in view.marks(Text)).split().count("it") == 20
    view.click("Zoom out")
    assert view.targets("Unfold") == view.targets("The whole tree") == []
    assert view.texts()["talk9"].font.pixels < UNIT


def test_only_as_many_words_are_lowered_as_need_be():
    texts = View("(S (N one) (N two) (N internationally) (N six) (N ten) (N red))", 16.5, 12).texts()
    assert len({texts[word].y for word in ("one", "two", "six", "ten", "red")}) == 1
    assert texts["internationally"].y > texts["one"].y


def test_an_optional_tree_is_left_out_when_it_has_no_room():
    assert View(GUNMAN, 16, 3, optional=True).texts() == {}
    assert "gunman" in View(GUNMAN, optional=True).texts()
