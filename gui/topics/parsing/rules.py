"""The grammar as sliders, with where the winner flips; beside it the winner, and for EM the likelihood."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.files.numerals import read_number
from core.topics.parsing import editing
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.controls import icon_button, slider
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.names import rule_text
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.toolbar import TOOLBAR, draw_obstacle, draw_toolbar
from gui.topics.parsing.trees import draw_no_parse, parse_tree
from gui.views.progress import draw_progress
from gui.views.tree.view import draw_trees

ROW, MOST_ROW, LIST = 1.55, 2.2, 28
FEW_RULES = 60  # of more, those that the best parses use come first
LEADING_RULES = 12  # the why-card opens on one of so many


def listed_rules(numbers: ParsingNumbers, count: int) -> list[int]:
    """The first so many. A symbol's rules are together; those with no sibling, which cannot change, last."""
    model, grammar, candidates = numbers.model, numbers.model.grammar, numbers.candidates(numbers.line)
    if len(grammar.rules) > FEW_RULES:
        best = [candidates.derivations[c] for c in list(candidates.ranking.ranked)[:2]] if candidates else []
        used = list(dict.fromkeys(r for derivation in best for r in derivation))
        others: list[int] = np.setdiff1d(np.arange(min(count, len(grammar.rules))), used, True).tolist()
        return (used + others)[:count]
    groups = [grammar.of(left) for left in dict.fromkeys(rule.left for rule in grammar.rules)]
    groups.sort(key=lambda group: not model.has_siblings(group[0]))
    return [r for group in groups for r in group][:count]


def headline(numbers: ParsingNumbers) -> str:
    return numbers.headline() if numbers.model.learns else "The winner depends on each rule's probability"


def leading(numbers: ParsingNumbers) -> Quantity | None:
    if numbers.model.learns:
        return _most_moved(numbers)
    i, candidates = numbers.line, numbers.candidates(numbers.line)
    if not (candidates and candidates.ranking.ranked):
        return None
    r = next((r for r in listed_rules(numbers, LEADING_RULES) if numbers.flip_of(i, r)), None)
    return numbers.prior(i, candidates.ranking.winners[0]) if r is None else numbers.flip(i, r)


def _most_moved(numbers: ParsingNumbers) -> Quantity | None:
    """About the rule on show that this iteration moves most."""
    e = numbers.e_step
    if numbers.state.expectation.fault or not len(numbers.rows):
        return None
    if e is None or e.state.expectation.fault:
        return numbers.objective()
    rules, sums = listed_rules(numbers, LEADING_RULES), e.state.expectation.sums
    moved = np.abs(e.model.maximize(sums, e.params)["rules"] - e.params["rules"])[rules]
    r = rules[int(moved.round(3).argmax())]
    return numbers.count(r) if e is numbers else numbers.chance(r)


@named_part("rules")
def draw_rules(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    u = picture.unit
    if not numbers.model.grammar.rules:
        draw_obstacle(picture, area, numbers, edits, numbers.obstacle(0))
        return
    width = max(LIST * u, 0.45 * area.width) if area.width > 48 * u else area.width
    _draw_list(picture, area._replace(width=width), numbers, selection, edits)
    if width == area.width:
        return
    side = area.cut(left=width + 1.3 * u)
    if numbers.model.learns and len(numbers.rows):
        draw_progress(
            picture,
            side.cut(top=side.height - 6.6 * u),
            numbers,
            partial(edits.session.display, view="sentences"),
        )
        side = side.cut(bottom=6.7 * u)
    candidates = draw_toolbar(picture, side, numbers, edits)
    if candidates and candidates.ranking.ranked:
        _draw_winner(picture, side.cut(top=TOOLBAR * u), numbers, selection, candidates)
    elif candidates:
        draw_no_parse(picture, side.cut(top=TOOLBAR * u), candidates, numbers.model.grammar.start)


def _draw_winner(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, candidates: Candidates
) -> None:
    u, x, ranking = picture.unit, area.x, candidates.ranking
    for c in sorted(list(ranking.ranked)[:2]):
        if x + picture.equation_width(posterior := numbers.posterior(numbers.line, c)) <= area.right:
            rect = picture.equation(x, area.y + 0.8 * u, posterior).rect
            if c in ranking.winners:
                picture.box(
                    Rect(x, area.y + 1.65 * u, rect.right - x, 0.14 * u),
                    Style(picture.theme.ink),
                    key="winner",
                )
            x = rect.right + 1.2 * u
    below = area.cut(top=2 * u)
    draw_trees(
        picture,
        [parse_tree(below, numbers, selection, candidates, ranking.winners[0], "winner", with_numbers=False)],
    )


def _draw_list(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    theme, u, rules, learns = picture.theme, picture.unit, numbers.model.grammar.rules, numbers.model.learns
    room = max(1, int((area.height - 1.8 * u) / picture.look.roomy(ROW)))
    if len(rules) > room > 1:
        room -= 1  # for the pager
    page = selection.rules.page(room, len(rules))
    lines = len(page.shown) if page.is_whole else len(page.shown) + 1
    pitch = min(picture.look.roomy(MOST_ROW), (area.height - 1.8 * u) / lines)
    page.take_wheel(picture, area, "Rules")
    shown = listed_rules(numbers, page.shown.stop)[page.shown.start :]
    names = [rules[r].shown for r in shown]
    name_width = min(max(map(picture.measure, names)) + 0.6 * u, 0.5 * area.width)
    picture.text(area.x, area.y + 0.75 * u, "Rule", theme.muted)
    picture.text(area.x + name_width, area.y + 0.75 * u, "Probability", theme.muted)
    picture.text(area.right, area.y + 0.75 * u, "Count" if learns else "Flips at", theme.muted, align=1)
    picture.rule(area.x, area.y + 1.6 * u, area.width, 0.07 * u, theme.ink)
    for n, (r, name) in enumerate(zip(shown, names, strict=True)):
        line = Rect(area.x, area.y + 1.8 * u + n * pitch, area.width, pitch)
        picture.text(
            line.x, line.centre[1], rule_text(numbers.model.grammar, r, picture.font(), name_width - 0.4 * u)
        )
        _draw_rule(picture, line.cut(left=name_width), numbers, edits.session, r, name)
    if not page.is_whole:
        y = area.y + 1.8 * u + (len(page.shown) + 0.5) * pitch
        x = page.draw(picture, area.x, y, "rules", upright=True)
        picture.text(x, y, picture.aside(f"{page.label} rules"), theme.muted)


def _draw_rule(
    picture: Picture, line: Rect, numbers: ParsingNumbers, session: Session, r: int, name: str
) -> None:
    u, y, model, chance = picture.unit, line.centre[1], numbers.model, numbers.chance(r)
    left = model.grammar.rules[r].left

    def change(value: float, gesture: object = None) -> None:
        session.change(partial(editing.with_probability, r=r, value=value), gesture)

    number = picture.number(line.x, y, chance, bold=True)
    e = numbers.e_step if model.learns else None
    if e and not e.state.expectation.fault:
        picture.number(
            line.right, y, e.count(r), picture.theme.ink if e is numbers else picture.theme.muted, align=1
        )
    if not model.has_siblings(r):
        return
    number.typed, number.text = lambda text: change(read_number(text)), f"{chance.value:.6g}"
    track = line.cut(
        left=(5.6 if model.grammar.from_treebank else max(2.8, number.rect.width / u + 0.3)) * u,
        right=(4.9 if model.learns else 3.2) * u,
    )
    colour = picture.fill(model.grammar.symbols.index(left))
    if flip := numbers.flip_of(numbers.line, r):
        x = track.x + 0.5 * u + flip.value * (track.width - u)
        picture.box(
            Rect(x - 0.07 * u, y - 0.62 * u, 0.14 * u, 1.24 * u), Style(picture.theme.notice), key=("flip", r)
        )
        if not model.learns:
            picture.number(line.right, y, numbers.flip(numbers.line, r), picture.theme.notice, align=1)
    slider(picture, track, name, min(1, chance.value), colour, change, number.typed)
    if model.learns:
        is_fixed = bool(model.is_fixed[r])
        toggle = partial(session.change, partial(editing.with_fixed_toggled, r=r))
        icon_button(
            picture,
            track.right + 0.7 * u,
            y,
            "locked" if is_fixed else "unlocked",
            f"{'Free' if is_fixed else 'Fix'} {name}",
            toggle,
        )
