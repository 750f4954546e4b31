"""The parses of a sentence: in the ranking beside one of them, or two side by side."""

from math import isinf

from core.notation import figure
from core.notice import counted
from core.topics.parsing.numbers import Asked, ParsingNumbers
from gui.canvas.controls import dropdown
from gui.canvas.picture import Picture
from gui.canvas.rect import Rect
from gui.topics.parsing.bench import TOOLBAR, Bench, draw_no_parse
from gui.views.ranking import Table, draw_ranking
from gui.views.verdict import draw_question

RANKING = 21.5
KNOWN = {"candidates": 0, "prior": 1, "product": 3}


def how_many(asked: Asked) -> str:
    count = asked.parse.count
    return (
        "Endless parses"
        if isinf(count)
        else counted(int(count), "parse")
        if count < 1e8
        else f"{figure(count, 0)} parses"
    )


def shown_parse(bench: Bench, asked: Asked, known: int) -> int:
    chosen = bench.chosen(asked)
    return chosen if chosen is not None else asked.ranking.winners[0] if known else 0


def draw_parses(picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench) -> None:
    u, stage = picture.unit, numbers.position.substep.rpartition("/")[2]
    asked, area = bench.draw_toolbar(picture, area, numbers, asks=True), area.cut(top=TOOLBAR * u)
    if asked is None:
        return
    if not stage:
        draw_question(
            picture,
            area,
            numbers.lines[numbers.line],
            r"T^∗=\text{argmax}_T\,P(T\,|\,s)=\text{argmax}_T\,P(T)",
        )
        return
    if not asked.ranking.ranked:
        draw_no_parse(picture, area, asked)
        return
    known, left = KNOWN[stage], area._replace(width=max(RANKING * u, 0.3 * area.width))
    shown, y = shown_parse(bench, asked, 0 if picture.before and known == 1 else known), area.y + 0.9 * u
    x = area.x + picture.text(area.x, y, how_many(asked), size=1.15, bold=True)
    if known == 3 and x + picture.equation_width(evidence := numbers.evidence(numbers.line)) < left.right:
        picture.equation(left.right - picture.equation_width(evidence), y, evidence)
    table = Table(
        (numbers.line,),
        known,
        numbers.top + 1,
        asked.rival,
        noun="parse",
        prior_name="P(T)",
        row_height=2.1,
        choose=lambda c: bench.choose_parse(asked.ranking.outputs[c]),
        chosen=shown,
        certain=True,
        total=asked.parse.count,
    )
    draw_ranking(picture, left.cut(top=2 * u), numbers, table, bench.rows, bench.session)
    bench.draw_parse(
        picture, area.cut(left=left.width + 1.2 * u), numbers, asked, shown, "parse", with_numbers=known > 0
    )


def compared(bench: Bench, asked: Asked) -> list[int]:
    """The winner and the chosen one, or else the runner-up, each on its own side."""
    best, *others = asked.ranking.ranked
    chosen = bench.chosen(asked)
    return sorted({best, *([chosen] if chosen not in (None, best) and chosen is not None else others[:1])})


def draw_comparison(picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench) -> None:
    u, i = picture.unit, numbers.line
    asked, area = bench.draw_toolbar(picture, area, numbers, asks=True), area.cut(top=TOOLBAR * u)
    if asked is None:
        return
    if not asked.ranking.ranked:
        draw_no_parse(picture, area, asked)
        return
    pair, ranking = compared(bench, asked), asked.ranking
    width = (area.width - u * (len(pair) - 1)) / len(pair)
    for side, c in enumerate(pair):
        half, y = Rect(area.x + side * (width + u), area.y, width, area.height), area.y + 0.95 * u
        x = picture.equation(half.x, y, numbers.prior(i, c)).rect.right + 0.7 * u
        if c in ranking.winners:
            verdict = "the only parse" if len(pair) == 1 else "ties" if len(ranking.winners) > 1 else "wins"
            picture.text(x, y, verdict, picture.tint(side), bold=True)
        if len(ranking.ranked) > 2 and c != ranking.winners[0] and half.right - x > 9 * u:
            rivals = {
                ranking.outputs[each]: ranking.outputs[each] for each in [*list(ranking.ranked)[1:30], c]
            }
            dropdown(picture, half.right, y, rivals, ranking.outputs[c], bench.choose_parse, align=1)
        bench.draw_parse(
            picture,
            half.cut(top=2 * u),
            numbers,
            asked,
            c,
            f"side {side}",
            against=pair[1 - side] if len(pair) > 1 else None,
        )
    if len(pair) > 1:
        picture.rule(area.centre[0], area.y + 0.3 * u, 1, area.height - 0.6 * u)
