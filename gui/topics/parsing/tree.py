"""One tree with its brackets: a given one, or the sentence's best parse."""

from core.topics.parsing.explain.numbers import ParsingNumbers
from core.topics.parsing.stages import given_trees
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.toolbar import TOOLBAR, draw_toolbar
from gui.topics.parsing.trees import draw_no_parse, tree_of
from gui.views.tree.view import Shown, draw_tree
from gui.views.verdict import draw_verdict


def draw_given_tree(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    """With none given, the sentence's best parse."""
    if len(texts := given_trees(numbers.run)):
        tree = tree_of(texts[max(0, numbers.position.stage.place - 1)])
    elif not numbers.model.grammar.rules:
        draw_verdict(picture, area, "", "Paste or drop a tree in brackets, or type one in Edit.")
        return
    else:
        if (candidates := draw_toolbar(picture, area, numbers, edits)) is None:
            return
        area = area.cut(top=TOOLBAR * picture.unit)
        if not candidates.ranking.ranked:
            draw_no_parse(picture, area, candidates, numbers.model.grammar.start)
            return
        tree = candidates.tree(candidates.ranking.winners[0])
    draw_tree(
        picture, Shown(area, tree, selection.state_of(tree, "tree"), "tree"), controls=True, brackets=True
    )
