"""The review as a vector over the vocabulary, and what its present and its absent words add."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.topics.sentiment import stages
from core.topics.sentiment.explain import code, headlines, notices
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.review import log_ratio
from gui.frame.view import View
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import cut
from gui.topics.sentiment.lists import draw_heading, draw_page
from gui.topics.sentiment.scoring import want_mistakes
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.toolbar import draw_review_bar
from gui.topics.sentiment.weights import NUMBER, draw_bar, draw_weight, largest
from gui.views.enlarging import enlarged
from gui.views.verdict import draw_question

STAGES = ("", *stages.VECTOR)
VECTOR = r"P(D\,|\,C)=P(x_1,x_2,⋯,x_V\,|\,C)"
STRIP, SUM, ROW = 4.9, 2.4, 1.5


def vector_view(selection: Selection, edits: Edits, task: Task) -> View[SentimentNumbers]:
    return View(
        "Vector",
        partial(_draw, selection=selection, edits=edits),
        leading=_leading,
        hint="A weight is the logarithm of how much likelier one class makes the word, or its absence.",
        headline=headlines.vector_headline,
        notices=notices.vector_notices,
        stages=stages.vector_stages,
        listing=code.review_listing,
        prepare=partial(want_mistakes, task, selection),
    )


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    if numbers.is_blank:
        return None
    i, review = numbers.line, numbers.review(numbers.line)
    if numbers.part == "absent" and numbers.scene.model != "bernoulli":
        return _balance(numbers)[1]
    if numbers.part in ("present", "absent"):
        return _total(numbers, numbers.part == "present")[1]
    return numbers.entry(i, int(review.present[0])) if numbers.part and review.times else numbers.vocabulary()


def _total(numbers: SentimentNumbers, present: bool) -> tuple[float, Quantity]:
    """What the present or absent words add, and its quantity: if infinite, the product that is zero."""
    i, review, (a, b) = numbers.line, numbers.review(numbers.line), numbers.pair(numbers.line)
    logs = (review.log_present if present else review.log_absent)[[a, b]].sum(axis=1)
    if np.isfinite(logs).all():
        return logs[0] - logs[1], numbers.added(i, a, b, present)
    product = numbers.present if present else numbers.absent
    return float(log_ratio(logs[0], logs[1])), product(i, (a, b)[logs.argmin()])


def _balance(numbers: SentimentNumbers) -> tuple[float, Quantity]:
    """The whole review's log-odds, in the same way."""
    i, (a, b) = numbers.line, numbers.pair(numbers.line)
    logs = numbers.review(i).log_scores[-1, [a, b]]
    if np.isfinite(logs).all():
        return logs[0] - logs[1], numbers.balance(i, a, b)
    return float(log_ratio(logs[0], logs[1])), numbers.product(i, (a, b)[logs.argmin()])


def _draw(
    picture: Picture, whole: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    if not (area := draw_review_bar(picture, whole, numbers, selection, edits)):
        return
    stage, rows = STAGES.index(numbers.part), max(6, len(numbers.review(numbers.line).present))
    with enlarged(picture, area, 54, STRIP + SUM + 1.9 + rows * ROW) as u, picture.telling():
        _draw_strip(picture, area._replace(height=STRIP * u), numbers, stage > 0)
        lists = area.cut(top=STRIP * u, bottom=SUM * u)
        if not stage:
            _draw_question(picture, area.cut(top=STRIP * u), numbers)
            return
        half = lists.width / 2 + u
        _draw_words(picture, lists.cut(right=half), numbers, selection, True, stage)
        _draw_words(picture, lists.cut(left=half), numbers, selection, False, stage)
        if stage > 1:
            _draw_sum(picture, area.cut(top=area.height - SUM * u), numbers, stage > 2)


def _draw_question(picture: Picture, area: Rect, numbers: SentimentNumbers) -> None:
    if area.height > 11 * picture.unit:
        draw_question(picture, area, cut(picture, numbers.lines[numbers.line], 0.7 * area.width), VECTOR)


def _draw_strip(picture: Picture, area: Rect, numbers: SentimentNumbers, filled: bool) -> None:
    theme, u, i, words = picture.theme, picture.unit, numbers.line, numbers.vocabulary_in_order
    times, y = numbers.review(i).times, area.y + 0.7 * u
    count = picture.number if filled else picture.equation  # Only the opening formula speaks of V.
    x = count(area.x, y, numbers.vocabulary(), size=1).rect.right + 0.2 * u
    things = numbers.counted_things
    picture.text(
        x, y, cut(picture, f"{things}, with a place each in the vector", area.right - x), theme.muted
    )
    band, cell = Rect(area.x, area.y + 1.6 * u, area.width, 1.5 * u), area.width / max(1, len(words))
    picture.box(band._replace(width=cell * len(words)), Style(theme.card))
    roomy, places = cell >= 1.4 * u, np.flatnonzero(np.isin(words, list(times)))
    taken: list[Rect] = []
    for place in range(len(words)) if roomy else places.tolist():
        w, spot = int(words[place]), band._replace(x=band.x + place * cell, width=max(cell, 1.5))
        if roomy:
            picture.rule(spot.right - 1, spot.y, 2, spot.height, theme.paper)
        if w in times:
            mark = spot.cut(top=spot.height - 0.2 * u) if roomy else spot
            picture.box(
                mark if filled else mark._replace(y=mark.bottom, height=0), Style(theme.ink), key=("entry", w)
            )
        if roomy and filled and picture.measure(str(times.get(w, 0)), bold=True) < cell:
            picture.number(
                spot.centre[0],
                spot.centre[1] - 0.1 * u,
                numbers.entry(i, w),
                theme.ink if w in times else theme.muted,
                bold=w in times,
                align=0.5,
            )
        elif filled and len(places) < 100:
            picture.target(
                Target(
                    spot,
                    numbers.word(w)[:40],
                    partial(picture.requests.explain, numbers.entry(i, w)),
                    tip=True,
                )
            )
        name = (
            cut(picture, numbers.word(w), 6.6 * u)
            if (filled and w in times and len(places) < 100) or cell > 4 * u
            else ""
        )
        width = picture.measure(name) + 0.4 * u
        label = Rect(
            min(max(spot.centre[0] - width / 2, area.x), area.right - width),
            band.bottom + 0.1 * u,
            width,
            1.2 * u,
        )
        if name and not any(map(label.meets, taken)):
            taken.append(label)
            picture.text(*label.centre, name, theme.ink if w in times and filled else theme.muted, align=0.5)


def _draw_words(
    picture: Picture, area: Rect, numbers: SentimentNumbers, selection: Selection, present: bool, stage: int
) -> None:
    theme, u, i = picture.theme, picture.unit, numbers.line
    review, (a, b), y = numbers.review(i), numbers.pair(i), area.y + 0.75 * u
    words, name = (review.present, "present") if present else (review.absent, "absent")
    counts = present or numbers.scene.model == "bernoulli"
    weighed = counts and stage >= STAGES.index(name)
    weights = numbers.weights(a, b, present)[words]
    longest = max(len(review.present), len(review.absent), 1)
    pitch = min(1.7 * ROW, max(ROW, (area.height / u - 1.9) / longest))
    names = min(9 * u, 0.36 * area.width)
    track = area.cut(left=names + 2 * u, right=NUMBER * u + 0.3 * u)
    heading = cut(picture, f"{len(words):,} {name}", names + 2 * u, bold=True)
    picture.text(area.x, y, heading, bold=True)
    for c, side in ((b, -1), (a, 1)) if weighed else ():
        label = cut(picture, numbers.classes[c], track.width / 2 - 0.4 * u)
        picture.text(track.centre[0] + side * 0.4 * u, y, label, picture.tint(c), align=side < 0)
    if not counts and stage == 3:
        picture.text(
            area.right,
            y,
            cut(picture, "no evidence in this model", area.width - names - 2 * u),
            theme.muted,
            align=1,
        )
    order = (
        np.argsort(-np.abs(weights).round(9), kind="stable")
        if weighed and not picture.before
        else np.arange(len(words))
    )
    scale = largest(np.append(weights, numbers.weights(a, b, True)[review.present]))
    shown = draw_page(
        picture, draw_heading(picture, area), selection.scrolls[name], len(words), pitch, f"{name} words"
    )
    for n, row in shown.items():
        w, weight, y = int(words[order[n]]), float(weights[order[n]]), row.centre[1]
        picture.number(
            row.x + 0.7 * u,
            y,
            numbers.entry(i, w),
            theme.ink if present else theme.muted,
            bold=present,
            align=0.5,
        )
        picture.text(row.x + 2 * u, y, cut(picture, numbers.word(w), names - 0.3 * u), key=("word", w))
        quantity = numbers.evidence_of(w, a, b, present) if weighed else None
        if quantity:
            share = 0 if picture.hides(quantity) else weight / scale
            bar = track._replace(y=row.y, height=row.height)
            draw_bar(picture, bar, share, a if weight > 0 else b, w, centred=True)
            draw_weight(picture, row.right, y, weight, quantity)


def _draw_sum(picture: Picture, area: Rect, numbers: SentimentNumbers, whole: bool) -> None:
    u, i, (a, b) = picture.unit, numbers.line, numbers.pair(numbers.line)
    y = area.centre[1] + 0.15 * u
    review = numbers.review(i)
    if not np.isfinite(review.log_factors[0, [a, b]]).all():  # Its fold took a class's only document.
        return
    prior = numbers.move(i, 0, a, b)
    terms = {"prior": (prior.value, prior), "+  present": _total(numbers, True)}
    if whole:
        if numbers.scene.model == "bernoulli":
            terms["+  absent"] = _total(numbers, False)
        terms["=  log-odds"] = _balance(numbers)
    picture.box(area.cut(top=0.3 * u), Style(picture.theme.card), 0.4 * u)
    x = area.x + 0.8 * u
    for label, (value, quantity) in terms.items():
        if area.width <= 42 * u:  # There is room for only the signs.
            label = "" if label == "prior" else label[0]
        x += picture.text(x, y, label, picture.theme.muted) + 0.5 * u
        x += picture.measure(printed(quantity) if np.isfinite(value) else "0 / 0", 1.2, True)
        draw_weight(picture, x, y, value, quantity, 1.2)
        x += 0.7 * u
