"""The parses of a sentence in the ranking, beside one of them."""

from functools import partial
from math import isinf

from core.explain.formula import Quantity
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.differences import differences_of
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.controls import button
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.parsing.differences import draw_differences
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.large_tree import POSTERIORS, PRIORS, ROW, draw_large_tree, draw_parse_row
from gui.topics.parsing.names import how_many
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.toolbar import TOOLBAR, draw_why_not_toolbar, under_tag_offer
from gui.topics.parsing.trees import draw_no_parse, drew_faulty_tree, parse_tree
from gui.views.ranking import Table, draw_ranking
from gui.views.tree.view import draw_trees
from gui.views.verdict import draw_question

RANKING, DIFFERENCES = 18.2, (9.4, 14)  # units of width: without that column, and its least and most
WORD = 4.2  # units of width that a treebank's tree needs for each, to stand beside the table
GROWTH, ROOMY_WORD = 1.22, 5.5  # The table grows by so much, while the tree keeps so many units a word.
KNOWN = {"": 0, "candidates": 0, "prior": PRIORS, "product": POSTERIORS}  # columns, by stage
HEADLINES = {
    "": "Which tree is behind this sentence?",
    "candidates": "Find every tree that the grammar allows",
    "prior": "Multiply the probabilities of each tree's rules",
    "product": "Share the sentence's probability among its trees",
}


def headline(numbers: ParsingNumbers) -> str:
    return HEADLINES[numbers.position.stage.phase]


def leading(numbers: ParsingNumbers, selection: Selection) -> Quantity | None:
    candidates, known = numbers.candidates(numbers.line), KNOWN[numbers.position.stage.phase]
    if not (known and candidates and candidates.ranking.ranked) or selection.faulty_tree(candidates):
        return None
    c = _shown_parse(selection, candidates, known)
    return numbers.prior(numbers.line, c) if known == PRIORS else numbers.why_not(numbers.line, c)


def _shown_parse(selection: Selection, candidates: Candidates, known: int) -> int:
    chosen = selection.parse(candidates)
    return chosen if chosen is not None else candidates.ranking.winners[0] if known else 0


def draw_parses(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    u, stage = picture.unit, numbers.position.stage.phase
    if (candidates := draw_why_not_toolbar(picture, area, numbers, selection, edits)) is None:
        return
    area = under_tag_offer(picture, area.cut(top=TOOLBAR * u), numbers, edits)
    if not (stage and candidates.ranking.ranked) and drew_faulty_tree(picture, area, selection, candidates):
        return
    if not stage:
        draw_question(
            picture,
            area,
            numbers.lines[numbers.line],
            r"T^∗=\text{argmax}_T\,P(T\,|\,s)=\text{argmax}_T\,P(T)",
        )
        return
    if not candidates.ranking.ranked:
        draw_no_parse(picture, area, candidates, numbers.model.grammar.start)
        return
    known, several = KNOWN[stage], len(candidates.ranking.ranked) > 1
    differences = min(max(DIFFERENCES[0] * u, 0.19 * area.width), DIFFERENCES[1] * u) if several else 3 * u
    least, words = RANKING * u + differences, len(candidates.parse.sentence.words)
    left = area._replace(width=max(least, min(GROWTH * least, area.width - ROOMY_WORD * u * words)))
    shown = _shown_parse(selection, candidates, 0 if picture.before and known == PRIORS else known)
    y = area.y + 0.9 * u
    is_whole = not candidates.parse.is_in_pieces
    noun = "derivation" if candidates.parse.omits_repeats else "parse"
    title = how_many(candidates.parse.count, noun) if is_whole else "In pieces"
    x = area.x + picture.text(area.x, y, title, size=1.15, bold=True)
    right = area.cut(left=left.width + 1.2 * u)
    is_cramped = numbers.model.grammar.from_treebank and right.width < WORD * u * words
    if is_cramped and not selection.faulty_tree(candidates):
        label = "Large tree" if selection.wants_table else "Table"
        corner = button(picture, area.right, y, label, selection.toggle_table, align=1).x
        if not selection.wants_table:
            row = Rect(x + u, y - ROW * u / 2, corner - x - 1.4 * u, ROW * u)
            draw_parse_row(picture, row, numbers, selection, shown, known)
            draw_large_tree(picture, area.cut(top=ROW * u), numbers, selection, shown, known)
            return
        right = right.cut(top=ROW * u)
    evidence = numbers.evidence(numbers.line)
    if known == POSTERIORS and is_whole and x + picture.equation_width(evidence) < left.right:
        picture.equation(left.right - picture.equation_width(evidence), y, evidence)
    if isinf(candidates.parse.count):
        rule = "A rule that adds no word" if numbers.model.grammar.empty_rules else "A rule with one part"
        picture.text(area.x, y + 1.5 * u, f"{rule} can repeat for ever.", picture.theme.muted)
        left = left.cut(top=1.4 * u)
    faulty = drew_faulty_tree(picture, right, selection, candidates)

    def choose(c: int) -> None:
        selection.choose_parse(candidates.ranking.outputs[c])

    def draw_detail(cell: Rect, c: int) -> None:
        if target := draw_differences(picture, cell, differences_of(numbers.model.grammar, candidates, c)):
            target.action = partial(choose, c)

    table = Table(
        (numbers.line,),
        known,
        numbers.top + 1,
        candidates.rival,
        noun=noun,
        prior_name="P(T)",
        row_height=2.5,
        detail=draw_detail if several else None,
        detail_name="How it differs",
        detail_width=differences / u,
        choose=choose,
        chosen=None if faulty else shown,
        certain=True,
        total=max(1, candidates.parse.count),
    )
    draw_ranking(picture, left.cut(top=2 * u), numbers, table, selection.rows, edits.session)
    if not faulty:
        tree = parse_tree(right, numbers, selection, candidates, shown, "parse", with_numbers=known > 0)
        draw_trees(picture, [tree])
