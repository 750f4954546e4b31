"""The trees that several views draw: a parse, a student's faulty tree, or the pieces of no parse."""

from collections import Counter
from functools import lru_cache

from core.base.tree import Tree
from core.explain.formula import Quantity
from core.files.trees import tree_from
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.fonts import shortened
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.parsing.selection import Selection
from gui.views.tree.view import Shown, draw_trees
from gui.views.verdict import draw_verdict

FAULTY = 1  # the tint of a node that no rule allows


@lru_cache(16)
def tree_of(text: str) -> Tree:
    return tree_from(text)


def parse_tree(
    area: Rect,
    numbers: ParsingNumbers,
    selection: Selection,
    candidates: Candidates,
    c: int,
    place: str,
    *,
    with_numbers: bool = True,
    against: int | None = None,
) -> Shown:
    """`against` lights the nodes whose rule, over those words, that other parse does not have."""
    grammar, (tree, rules) = numbers.model.grammar, candidates.trees[c]

    def note(node: int) -> Quantity | None:
        return numbers.of_node(rules[node]) if rules[node] else None

    def folded_note(node: int) -> Quantity:
        return numbers.of_subtree(numbers.line, c, node)

    tints = {}
    if against is not None:
        other, its_rules = candidates.trees[against]
        spare = Counter(candidates.derivations[c]) - Counter(candidates.derivations[against])
        theirs = set(zip(its_rules, grammar.word_spans(other, its_rules), strict=True))
        spans = grammar.word_spans(tree, rules)
        differing = [n for n in range(len(tree)) if rules[n] and (rules[n], spans[n]) not in theirs]
        tints = dict.fromkeys(
            [n for n in differing if spare.keys() & set(rules[n])] or differing, int(c > against)
        )
    state = selection.state_of(tree, place)
    return Shown(area, tree, state, place, note if with_numbers else None, tints, folded_note)


def faulty_tree(area: Rect, selection: Selection, candidates: Candidates, place: str) -> Shown | None:
    if not candidates.objection or not (tree := selection.faulty_tree(candidates)):
        return None
    tints = dict.fromkeys(candidates.objection.faulty, FAULTY)
    return Shown(area, tree, selection.state_of(tree, place), place, tints=tints)


def draw_faulty_title(picture: Picture, area: Rect) -> None:
    y = area.y + 0.95 * picture.unit
    title = "Your tree: no rule allows what is lit"
    title = title if picture.measure(title, bold=True) <= area.width else "Your tree"
    picture.text(area.x, y, title, picture.tint(FAULTY), bold=True)


def drew_faulty_tree(picture: Picture, area: Rect, selection: Selection, candidates: Candidates) -> bool:
    """Where there is no parse to put beside it."""
    if faulty := faulty_tree(area.cut(top=2 * picture.unit), selection, candidates, "parse"):
        draw_faulty_title(picture, area)
        draw_trees(picture, [faulty])
    return bool(faulty)


def draw_no_parse(picture: Picture, area: Rect, candidates: Candidates, start: str) -> None:
    """The sentence, with its unknown words marked and the largest pieces bracketed under it."""
    theme, u, sentence = picture.theme, picture.unit, candidates.parse.sentence
    reason = (
        "The words in red are not in the grammar."
        if sentence.unknown
        else f"The start symbol {start[:20]} does not cover it. These are the largest pieces found."
    )
    draw_verdict(picture, area._replace(height=7 * u), "No parse", reason)
    owners = {n: piece for piece in candidates.parse.pieces for n in range(piece[0], piece[1])}
    x, y = area.x, area.y + 8 * u
    for n, typed in enumerate(sentence.typed):
        text = shortened(typed, picture.font(1.2), area.width / 2)
        label = (
            shortened(candidates.parse.label(owners[n][2]) or owners[n][2], picture.font(bold=True), 8 * u)
            if n in owners and owners[n][0] == n
            else ""
        )
        width = max(picture.measure(text, 1.2), picture.measure(label, bold=True))
        if x + width > area.right:
            x, y = area.x, y + 3.8 * u
        if y + 2.6 * u > area.bottom:
            return
        picture.text(x, y, text, theme.alert if typed in sentence.unknown else theme.ink, size=1.2)
        picture.text(x, y + 1.85 * u, label, bold=True)
        if n in owners:
            gap = 0.8 * u if n + 1 < owners[n][1] else 0  # A piece's line runs on to its next word.
            picture.rule(x, y + 0.95 * u, width + gap, 0.12 * u, theme.ink)
        x += width + 0.8 * u
