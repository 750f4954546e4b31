"""A review, read a word at a time: its text, the log-odds, and each class's probability so far."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math, Table
from core.topics.sentiment import stages
from core.topics.sentiment.explain import code, headlines, notices
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.frame.view import View
from gui.picture.excerpt import Excerpt
from gui.picture.figure import exhibit
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import badge, cut
from gui.topics.sentiment.lists import draw_heading
from gui.topics.sentiment.odds import Odds
from gui.topics.sentiment.scoring import want_mistakes
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.text import draw_text
from gui.topics.sentiment.toolbar import draw_review_bar
from gui.topics.sentiment.weights import unbounded
from gui.views.enlarging import enlarged
from gui.views.ghost import ghost_mark

SIDE, ROW, NUMBER, TEXT_SHARE = 17.5, 2.2, 5.3, 0.42
STEP = 5.4  # the width that a word needs under its bar


def review_view(selection: Selection, edits: Edits, task: Task) -> View[SentimentNumbers]:
    return View(
        "Review",
        partial(_draw, selection=selection, edits=edits),
        leading=_leading,
        hint="Press T to type a review. Click a word to go to its step.",
        headline=headlines.review_headline,
        notices=notices.review_notices,
        stages=stages.review_stages,
        listing=code.review_listing,
        prepare=partial(want_mistakes, task, selection),
    )


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    i, step = numbers.line, numbers.step
    review = numbers.review(i)
    if step < 0 or numbers.is_blank:
        return None
    scores, factors = review.log_scores[step], review.log_factors[step]
    if numbers.part == "product":
        best = int(scores.argmax())
        return (
            numbers.belief_after(i, step, best) if scores[best] > -np.inf else numbers.so_far(i, step, best)
        )
    if review.fate(step) != "counted" or (step and len(scores) == 2 and np.isfinite(factors).all()):
        return numbers.move(i, step, 0, 1)
    return numbers.step_factor(
        i, step, int(factors.argmin() if np.isinf(factors).any() else factors.argmax())
    )


def _draw(
    picture: Picture, whole: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    with picture.fading():  # The review is written out below.
        area = draw_review_bar(picture, whole, numbers, selection, edits)
    if not area:
        return
    if picture.look.presenting and not picture.furniture:  # On a lesson's page, the bar never shows.
        area = whole
    u, i, step = picture.unit, numbers.line, numbers.step
    review, lead = numbers.review(i), _leading(numbers)
    is_predicted = lead and picture.hides(lead) and numbers.part != "product"
    read = step - 1 if is_predicted else step
    exhibit(picture, lambda: _steps(numbers))
    with picture.telling():
        scroll = selection.scrolls["text", numbers.position]
        used = draw_text(
            picture, area._replace(height=TEXT_SHARE * area.height), numbers, scroll, edits.session, read
        )
        area = area.cut(top=used + 0.5 * u)
        width = SIDE + max(36, STEP * (review.last + 2))
        with enlarged(picture, area, width, max(16, 4 + ROW * len(numbers.classes))):
            _draw_plot(picture, area, numbers, edits, read)


def _draw_plot(picture: Picture, area: Rect, numbers: SentimentNumbers, edits: Edits, read: int) -> None:
    u, review = picture.unit, numbers.review(numbers.line)
    names = min(8 * u, max(picture.measure(name, 1.15, True) for name in numbers.classes))
    side = area.cut(left=area.width - min(max(SIDE * u, names + (2 * NUMBER + 2) * u), 0.5 * area.width))
    room = max(2, int((side.height - (4 if len(numbers.classes) == 2 else 1.8) * u) / (ROW * u)))
    classes = sorted(np.argsort(-review.log_scores[max(0, read)], kind="stable")[:room].tolist())
    Odds(picture, area.cut(right=side.width + 1.3 * u), numbers, classes, read).draw(edits.session)
    _draw_beliefs(picture, side, numbers, classes)


def _draw_beliefs(picture: Picture, area: Rect, numbers: SentimentNumbers, classes: list[int]) -> None:
    theme, u, i, step = picture.theme, picture.unit, numbers.line, numbers.step
    review, done, two = numbers.review(i), numbers.part == "product", len(numbers.classes) == 2
    counts = step >= 0 and not done and review.fate(step) == "counted" and area.width > 15 * u
    middle, y = area.right - (NUMBER + 0.4) * u, area.y + 0.75 * u
    some = f"{len(classes)} of {len(numbers.classes)}" if len(classes) < len(numbers.classes) else "Class"
    picture.text(area.x, y, some, theme.muted)
    picture.note_excerpt(Excerpt("classes", len(classes), len(numbers.classes)))
    if counts:
        picture.text(middle, y, "Factor" if step else "Prior", theme.muted, align=1)
    picture.text(area.right, y, "Posterior" if done else "So far", theme.muted, align=1)
    body = draw_heading(picture, area)
    height = body.height - 2.2 * u if two else body.height  # The log-odds go under two.
    pitch = min(3.2 * u, max(1.9 * u, height / len(classes)))
    possible = step >= 0 and np.isfinite(review.log_scores[step]).any()
    for place, c in enumerate(classes):
        y, right = body.y + (place + 0.5) * pitch - 0.3 * u, middle
        if counts:
            factor = numbers.step_factor(i, step, c)
            right = picture.number(
                middle, y, factor, theme.ink if factor.log != -np.inf else theme.alert, align=1
            ).rect.x
        name = badge(numbers, c) + cut(picture, numbers.classes[c], right - area.x - 1.2 * u, 1.15, True)
        picture.text(area.x, y, name, picture.tint(c), size=1.15, bold=True)
        track = Rect(area.x, y + 0.8 * u, area.width, min(0.55 * u, pitch - 1.55 * u))
        picture.box(track, Style(theme.card))
        share = 0.0
        if possible:
            belief = numbers.belief_after(i, step, c)
            wins = (
                done
                and not picture.hides(belief)
                and review.log_scores[step, c] >= review.log_scores[step].max() - 1e-9
            )
            picture.number(area.right, y, belief, theme.ink, bold=wins, align=1)
            share = 0 if picture.hides(belief) else belief.value
            for ghost, twin in picture.twins(belief):
                ghost_mark(picture, track.x + twin.value * track.width, track.centre[1], (ghost, c))
        elif step >= 0 and not picture.before:
            picture.text(area.right, y, "0 / 0", theme.alert, align=1)
        picture.box(track._replace(width=share * track.width), Style(picture.fill(c)), key=("belief", c))
    y = body.y + len(classes) * pitch + 1.2 * u
    if two and possible and y + 0.8 * u <= area.bottom:
        picture.text(area.x, y, "Log-odds", theme.muted)
        if np.isfinite(odds := review.log_odds[step, 0]):
            picture.number(area.right, y, numbers.log_odds(i, step, 0), size=1.3, bold=True, align=1)
        elif not picture.hides(numbers.belief_after(i, step, 0)):
            picture.text(area.right, y, unbounded(odds), size=1.3, bold=True, align=1)


def _steps(numbers: SentimentNumbers) -> Table:
    i, classes = numbers.line, range(len(numbers.classes))
    review = numbers.review(i)

    def row(step: int) -> list[Cell]:
        token, counts = review.token(step), review.fate(step) == "counted"
        possible = np.isfinite(review.log_scores[step]).any()
        return [
            token.text if token else "(absent words)" if step else "(prior)",
            *(numbers.step_factor(i, step, c) if counts else None for c in classes),
            *(numbers.belief_after(i, step, c) if possible else None for c in classes),
        ]

    factors = (f"Factor for {name}" for name in numbers.classes)
    beliefs = (Math(rf"P({numbers.named(c)}\,|\,\text{{so far}})") for c in classes)
    steps = range(numbers.step + 1)
    return Table("Word by word", ["Word", *factors, *beliefs], map(row, steps), len(steps))
