"""The Score view: EM beside the baselines, and the commonest tagged words with the senses they get."""

from functools import partial

import numpy as np

from core.topics.senses.explain import SenseNumbers
from core.topics.senses.scoring import COMMONEST, EM, METHODS
from gui.picture.controls import button
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.topics.senses.selection import Selection
from gui.views.ghost import ghost_mark
from gui.views.words import abridged

BAR, ROW = 1.95, 1.6
COLUMNS = {"Word": 0, "Tokens": 0.27, "EM's sense": 0.3, "Right": 0.68, "Commonest sense": 0.71}


def draw_score(
    picture: Picture, area: Rect, numbers: SenseNumbers, selection: Selection, open_tagged: Action
) -> None:
    if numbers.is_scored:
        _draw_bars(picture, area, numbers)
        _draw_words(picture, area.cut(top=(len(METHODS) * BAR + 0.4) * picture.unit), numbers, selection)
    else:
        _draw_invitation(picture, area, open_tagged)


def _draw_invitation(picture: Picture, area: Rect, open_tagged: Action) -> None:
    (x, y), u = area.centre, picture.unit
    picture.text(x, y - 3 * u, "Nothing to score against", size=1.4, bold=True, align=0.5)
    picture.text(x, y - 0.8 * u, "It takes a table of word, sense and count.", picture.theme.muted, align=0.5)
    button(picture, x, y + 1.8 * u, "Open tagged counts", open_tagged, align=0.5)


def _draw_bars(picture: Picture, area: Rect, numbers: SenseNumbers) -> None:
    u, theme = picture.unit, picture.theme
    left = area.x + max(map(picture.measure, METHODS.values())) + 0.7 * u
    for method, name in enumerate(METHODS.values()):
        y, accuracy, own = area.y + (method + 0.5) * BAR * u, numbers.accuracy(method), method == EM
        track = Rect(left, y - 0.7 * u, area.right - left - 4 * u, 1.4 * u)
        picture.text(left - 0.7 * u, y, name, bold=own, align=1)
        picture.box(track, Style(theme.card))
        with picture.telling(accuracy):
            bar = track._replace(width=track.width * accuracy.value / 100)
            picture.box(bar, Style(picture.tint(0) if own else theme.muted), key=("score", method))
        if (
            method == COMMONEST
            and not picture.hides(accuracy)
            and picture.measure("supervised") + u < bar.width
        ):
            picture.text(left + 0.5 * u, y, "supervised", theme.paper)
        for ghost, twin in picture.twins(accuracy):
            ghost_mark(picture, left + track.width * twin.value / 100, y + 0.5 * u, (ghost, method))
        picture.number(area.right - 1.1 * u, y, accuracy, bold=own, align=1)
        picture.text(area.right, y, "%", align=1)


def _draw_words(picture: Picture, area: Rect, numbers: SenseNumbers, selection: Selection) -> None:
    u, theme, lexicon, tokens = picture.unit, picture.theme, numbers.lexicon, numbers.gold.tokens
    order = np.argsort(-tokens, kind="stable")[: np.count_nonzero(tokens)].tolist()
    visible = min(len(order), int(area.height / (ROW * u)) - 2)
    if visible < 1:
        return
    page = selection.words.page(visible, len(order))
    xs = [area.x + at * area.width for at in COLUMNS.values()]
    page.take_wheel(picture, area, "Words")
    for column, title in enumerate(COLUMNS):
        picture.text(xs[column], area.y + 0.7 * u, title, theme.muted, align=column % 2)
    picture.rule(area.x, area.y + ROW * u - 0.1 * u, area.width, 1)
    for place, n in enumerate(order[rank] for rank in page.shown):
        y, row = area.y + (place + 1.5) * ROW * u, int(numbers.rows.ids[n])
        width = picture.text(
            xs[0], y, abridged(picture, lexicon.latin(n), 0.17 * area.width, bold=True), bold=True
        )
        spot = Rect(xs[0], y - 0.7 * u, width, 1.4 * u)
        picture.target(Target(spot, f"Look at {lexicon.latin(n)}", partial(selection.visit, lexicon.key(n))))
        picture.number(xs[1], y, numbers.tokens(row), align=1)
        picture.number(xs[3], y, numbers.right(EM, row), align=1)
        for x, method in ((xs[2], EM), (xs[4], COMMONEST)):
            picks = numbers.picks(method, row)
            sense = lexicon.senses[lexicon.sense[picks[0]]]
            text = f"{len(picks)} tie" if len(picks) > 1 else numbers.label(sense)
            agrees = len(picks) > 1 or picks[0] in numbers.picks(COMMONEST, row)
            if method != EM or not picture.hides(numbers.right(EM, row)):
                shown = abridged(picture, text if agrees else f"× {text}", 0.29 * area.width)
                picture.text(x, y, shown, theme.ink if agrees else theme.alert)
    y = area.y + (visible + 1.5) * ROW * u
    x = page.draw(picture, area.x, y, "words", upright=True)
    x += picture.text(x, y, f"{visible} of {len(order):,} ambiguous words. Tokens in all: ", theme.muted)
    picture.number(x, y, numbers.all_tokens(), theme.muted)
