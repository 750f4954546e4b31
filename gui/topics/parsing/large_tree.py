"""A long sentence's parse across the whole stage, under one row of the ranking."""

from functools import partial

from core.explain.notation import printed
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.trees import parse_tree
from gui.views.tree.view import draw_trees, fits_whole

ROW, PAD, GAP = 1.9, 0.5, 0.4  # units
PRIORS, POSTERIORS = 1, 3  # how many columns of the ranking are `known`, once these are


def draw_large_tree(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, shown: int, known: int
) -> None:
    """The rules' numbers give way before any phrase is folded, except at the stage that multiplies them."""
    candidates = numbers.known_candidates(numbers.line)
    tree = partial(parse_tree, area, numbers, selection, candidates, shown, "parse")
    numbered = tree(with_numbers=known > 0)
    draw_trees(
        picture, [numbered if known == PRIORS or fits_whole(picture, numbered) else tree(with_numbers=False)]
    )


def draw_parse_row(
    picture: Picture, row: Rect, numbers: ParsingNumbers, selection: Selection, shown: int, known: int
) -> None:
    """As many parses as fit, each with its P(T) or its posterior, once that is `known`."""
    theme, u, line, x, y = picture.theme, picture.unit, numbers.line, row.x, row.centre[1]
    candidates = numbers.known_candidates(line)
    if known == POSTERIORS and shown not in candidates.ranking.winners:
        odds = numbers.why_not(line, shown)
        row = row.cut(right=picture.equation_width(odds) + GAP * u)
        picture.equation(row.right + GAP * u, y, odds)
    number = numbers.posterior if known == POSTERIORS else numbers.prior
    order = _order(picture, candidates, known)
    texts = [f"{numbers.name(line, c)}  {printed(number(line, c)) if known else ''}" for c in order]
    width = max(picture.measure(text, bold=True) for text in texts) + 2 * PAD * u
    listed = order[: max(1, int(row.width / (width + GAP * u)))]
    if shown not in listed:
        listed[-1] = shown
    picture.note_excerpt(Excerpt("parses", len(listed), len(order)))
    picture.note_excerpt(Excerpt("columns", 1, 3, "the ranking"))
    for c in listed:
        chip, name = Rect(x, y - 0.8 * u, width, 1.6 * u), numbers.name(line, c)
        style = Style(theme.paper, theme.ink, 0.12 * u) if c == shown else Style(theme.card)
        picture.box(chip, style, 0.4 * u)
        choose = partial(selection.choose_parse, name)
        picture.target(Target(chip, f"Show {name}", choose))
        picture.text(x + PAD * u, y, name, bold=True)
        if known:
            target = picture.number(chip.right - PAD * u, y, number(line, c), theme.ink, align=1)
            if c != shown:  # A second click explains it.
                target.action = choose
        x = chip.right + GAP * u


def _order(picture: Picture, candidates: Candidates, known: int) -> list[int]:
    """By rank, unless that would give a number away."""
    ranked = list(candidates.ranking.ranked)
    return sorted(ranked) if not known or (picture.before and known == PRIORS) else ranked
