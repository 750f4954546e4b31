"""Negation, word pairs and stems as switches, each with its effect on this review and on the score."""

from functools import partial
from math import isfinite

import numpy as np

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Table, table
from core.topics.sentiment import stages
from core.topics.sentiment.explain import code, headlines, notices
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.scene import FEATURES, SWITCHES
from gui.frame.view import View
from gui.picture.figure import exhibit
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import cut, draw_effect
from gui.topics.sentiment.lists import draw_heading
from gui.topics.sentiment.scoring import want_scores
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.text import draw_text
from gui.topics.sentiment.toolbar import draw_review_bar
from gui.topics.sentiment.weights import draw_bar, largest, unbounded

LABELS = {
    "negation": ("Negation", "not NOT_bad"),
    "pairs": ("Word pairs", "“not bad”"),
    "stems": ("Stems", "loves = loved"),
}
NAME, HEADINGS, LEAST_ROW, MOST_ROW, TEXT_SHARE = 11, 3.3, 1.6, 5.2, 0.42


def features_view(selection: Selection, edits: Edits, task: Task) -> View[SentimentNumbers]:
    return View(
        "Features",
        partial(_draw, selection=selection, edits=edits),
        leading=_leading,
        hint="Flip a switch. Each row holds the other switches as they are.",
        headline=headlines.features_headline,
        notices=notices.features_notices,
        stages=stages.features_stages,
        listing=code.score_listing,
        prepare=lambda numbers: want_scores(
            task, numbers, [s for key in FEATURES for s in _off_and_on(numbers, key)]
        ),
    )


def _off_and_on(numbers: SentimentNumbers, key: str) -> tuple[int, int]:
    return numbers.scene.switches & ~SWITCHES[key], numbers.scene.switches | SWITCHES[key]


def _measured(numbers: SentimentNumbers) -> list[str]:
    return [key for key in FEATURES if all(map(numbers.can_score, _off_and_on(numbers, key)))]


def _odds(numbers: SentimentNumbers, key: str) -> list[float]:
    """The review's log-odds, with the switch off and on."""
    return [
        numbers.odds_under(numbers.line, s, *numbers.pair(numbers.line)) for s in _off_and_on(numbers, key)
    ]


def _shift(numbers: SentimentNumbers, key: str) -> Quantity | None:
    if not all(map(isfinite, _odds(numbers, key))):
        return None
    return numbers.shift(numbers.line, *_off_and_on(numbers, key), *numbers.pair(numbers.line))


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    keys = sorted(_measured(numbers), key=lambda key: not getattr(numbers.scene, key))
    return _shift(numbers, keys[0]) if keys and not numbers.is_blank else None


def _draw(
    picture: Picture, whole: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    if not (area := draw_review_bar(picture, whole, numbers, selection, edits, with_features=False)):
        return
    u, rows = picture.unit, len(FEATURES)
    exhibit(picture, lambda: _table(numbers))
    height = min(TEXT_SHARE * area.height, area.height - (HEADINGS + rows * LEAST_ROW + 0.3) * u)
    read = -1 if picture.before else numbers.review(numbers.line).last
    scroll = selection.scrolls["text", numbers.position]
    used = draw_text(picture, area._replace(height=height), numbers, scroll, edits.session, read)
    area = area.cut(top=max(used, min(height, 5.6 * u)) + 0.3 * u)  # The switches stay under the mouse.
    half = (area.width - NAME * u) / 2
    odds, scores = (Rect(area.x + NAME * u + n * half + u, area.y, half - u, area.height) for n in (0, 1))
    a, b = (numbers.classes[c][:12] for c in numbers.pair(numbers.line))
    _draw_headings(picture, odds, f"This review's log-odds, {a} to {b}", "This review's log-odds")
    _draw_headings(picture, scores, f"% right, {numbers.experiment.method}", "% right, held out")
    body = draw_heading(picture, area.cut(top=(HEADINGS - 1.8) * u))
    pitch, measured = min(MOST_ROW * u, body.height / rows), _measured(numbers)
    scale = largest(np.array([_odds(numbers, key) for key in measured]))
    for n, key in enumerate(FEATURES):
        row = body._replace(y=body.y + n * pitch, height=pitch)
        picture.rule(row.x, row.bottom - 1, row.width, 1, picture.theme.card)
        _draw_switch(picture, row._replace(width=NAME * u), numbers, edits, key)
        if key in measured:
            _draw_odds(picture, odds._replace(y=row.y, height=pitch), numbers, key, scale)
            _draw_scores(picture, scores._replace(y=row.y, height=pitch), numbers, key)
        else:
            advice = cut(picture, "The corpus is large: switch it on to measure it.", 2 * half - u)
            picture.text(row.right, row.centre[1], advice, picture.theme.muted, align=1)


def _columns(area: Rect) -> list[float]:
    """The middles of Off and On, and the right edge of Effect."""
    return [area.x + area.width / 6, area.x + area.width / 2, area.x + 0.95 * area.width]


def _draw_headings(picture: Picture, area: Rect, title: str, shorter: str) -> None:
    u, title = picture.unit, title if picture.measure(title, bold=True) <= area.width else shorter
    picture.text(
        area.centre[0], area.y + 0.8 * u, cut(picture, title, area.width, bold=True), bold=True, align=0.5
    )
    for x, heading, align in zip(_columns(area), ("Off", "On", "Effect"), (0.5, 0.5, 1), strict=True):
        picture.text(x, area.y + 2.25 * u, heading, picture.theme.muted, align=align)


def _draw_switch(picture: Picture, row: Rect, numbers: SentimentNumbers, edits: Edits, key: str) -> None:
    theme, u, y, on = picture.theme, picture.unit, row.centre[1], getattr(numbers.scene, key)
    track, (label, sample) = Rect(row.x, y - 0.65 * u, 2.4 * u, 1.3 * u), LABELS[key]
    picture.box(track, Style(theme.ink if on else theme.rule), 0.65 * u)
    picture.disc(track.x + (1.75 if on else 0.65) * u, y, 0.48 * u, Style(theme.paper), ("switch", key))
    if row.height > 2.9 * u:
        y -= 0.65 * u
        picture.text(row.x + 3.1 * u, y + 1.35 * u, sample, theme.muted)
    picture.text(row.x + 3.1 * u, y, label, size=1.15, bold=on)
    flip = partial(edits.switch, numbers.scene.switches ^ SWITCHES[key])
    picture.target(Target(row, f"{label}, {'on' if on else 'off'}", flip))


def _draw_odds(picture: Picture, row: Rect, numbers: SentimentNumbers, key: str, scale: float) -> None:
    u, i, (a, b), (*columns, right) = picture.unit, numbers.line, numbers.pair(numbers.line), _columns(row)
    has_bars = row.height > 2.9 * u
    y = row.centre[1] - (0.55 * u if has_bars else 0)
    for x, s, odds in zip(columns, _off_and_on(numbers, key), _odds(numbers, key), strict=True):
        c, share, is_now = a if odds > 0 else b, odds / scale, s == numbers.scene.switches
        if isfinite(odds):
            balance = numbers.balance_under(i, s, a, b)
            share = 0 if picture.hides(balance) else share
            picture.number(x, y, balance, picture.tint(c if odds else None), size=1.2, bold=is_now, align=0.5)
        elif picture.before:
            continue
        else:
            picture.text(x, y, unbounded(odds), picture.theme.alert, size=1.2, bold=is_now, align=0.5)
        if has_bars:
            track = Rect(x - 0.15 * row.width, y + 0.7 * u, 0.3 * row.width, 1.1 * u)
            draw_bar(picture, track, share, c, (key, x), centred=True)
    if shift := _shift(numbers, key):
        draw_effect(picture, right, row.centre[1], shift, (picture.tint(a), picture.tint(b)), 1.2)


def _draw_scores(picture: Picture, row: Rect, numbers: SentimentNumbers, key: str) -> None:
    (off, on), y, (*columns, right) = _off_and_on(numbers, key), row.centre[1], _columns(row)
    if not (numbers.is_scored(off) and numbers.is_scored(on)):
        picture.text(*row.centre, "Scoring…", picture.theme.muted, align=0.5)
        return
    for x, s in zip(columns, (off, on), strict=True):
        picture.number(x, y, numbers.accuracy(s), size=1.2, bold=s == numbers.scene.switches, align=0.5)
    draw_effect(picture, right, y, numbers.effect(on, off), (picture.tint(2), picture.theme.alert), 1.2)


def _table(numbers: SentimentNumbers) -> Table:
    def row(key: str) -> list[Cell]:
        off, on = _off_and_on(numbers, key)
        odds = (
            numbers.balance_under(numbers.line, s, *numbers.pair(numbers.line)) if isfinite(value) else None
            for s, value in zip((off, on), _odds(numbers, key), strict=True)
        )
        scores = numbers.accuracy(off), numbers.accuracy(on), numbers.effect(on, off)
        return [LABELS[key][0], *odds, _shift(numbers, key), *scores]

    headings = [f"{what}, {when}" for what in ("Log-odds", "Right") for when in ("off", "on", "effect")]
    rows = list(map(row, _measured(numbers)))
    return table(f"The features, {numbers.experiment.method}", ["Switch", *headings], rows)
