"""The most telling words of each class."""

from functools import partial

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.files.normal_form import dictionary_form
from core.topics.sentiment import stages
from core.topics.sentiment.explain import code, notices
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.frame.view import View
from gui.picture.controls import dropdown, text_box
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import cut
from gui.topics.sentiment.lists import draw_heading, draw_page
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.toolbar import TOOLBAR, draw_menus
from gui.topics.sentiment.weights import NUMBER, draw_bar, draw_weight, largest
from gui.views.pager import STEP

COLUMN, GAP, ROW = 16, 1.8, 1.6
LEAST_COUNTS, RARE = (1, 5, 20, 50, 200), 1 / 50  # RARE is a share of the documents


def words_view(selection: Selection, edits: Edits) -> View[SentimentNumbers]:
    return View(
        "Words",
        partial(_draw, selection=selection, edits=edits),
        leading=partial(_leading, selection=selection),
        hint="Counts are in this class and in its nearest rival. Click one to see which documents gave it.",
        headline="Which words tell the classes apart?",
        notices=notices.fold_notices,
        stages=stages.only("Words"),
        listing=code.training_listing,
    )


def _least_counts(numbers: SentimentNumbers) -> list[int]:
    """The thresholds that are worth offering for a corpus of this size."""
    return [count for count in LEAST_COUNTS if count == 1 or 4 * count <= len(numbers.model.training)]


def _least_count(numbers: SentimentNumbers, selection: Selection) -> int:
    """In a large corpus the greatest weights are those of rare words, which tell by luck."""
    if selection.least_count in _least_counts(numbers):
        return selection.least_count or 1
    return max(count for count in LEAST_COUNTS if count <= max(1, RARE * len(numbers.model.training)))


def _found(numbers: SentimentNumbers, selection: Selection, c: int) -> Array:
    words = numbers.telling(c)
    if selection.search:
        wanted = numbers.features.matching(dictionary_form(selection.search))
    else:
        wanted = numbers.classifier.counts[c] >= _least_count(numbers, selection)
    return np.asarray(words[wanted[words]])


def _leading(numbers: SentimentNumbers, selection: Selection) -> Quantity:
    for c in range(min(3, len(numbers.classes))):
        for w in _found(numbers, selection, c)[:1].tolist():
            return numbers.evidence_of(w, *numbers.contest(w))
    return numbers.vocabulary()


def _draw(
    picture: Picture, area: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    u, k = picture.unit, len(numbers.classes)
    y, scroll = area.y + 1.1 * u, selection.scrolls["classes"]
    counts = {
        str(count): f"Count ≥ {count}" if count > 1 else "Any count" for count in _least_counts(numbers)
    }
    right = draw_menus(picture, area, numbers.scene, edits, 23 if len(counts) > 1 else 16)
    if len(counts) > 1 and not selection.search and right - area.x > 22 * u:
        least = str(_least_count(numbers, selection))
        right = dropdown(picture, right, y, counts, least, selection.choose_least_count, align=1).x - 0.4 * u
    x = area.x + picture.text(area.x, y, "Find", picture.theme.muted) + 0.5 * u
    x = text_box(
        picture,
        x,
        y,
        min(12 * u, right - x - 2.5 * STEP * u),
        "Find a word",
        selection.search,
        selection.search_for,
    ).right
    across = min(k, max(1, int((area.width + GAP * u) / ((COLUMN + GAP) * u))))
    page = scroll.page(across, k)
    page.draw(picture, x + 0.5 * u, y, "classes")
    area, pitch = area.cut(top=TOOLBAR * u), (area.width + GAP * u) / across
    best = np.array([w for c in page.shown for w in _found(numbers, selection, c)[:50].tolist()], int)
    logs = np.sort(numbers.classifier.log_present[:, best], axis=0)
    scale = largest((logs[-1] - logs[-2])[np.isfinite(logs[-2])])
    for place, c in enumerate(page.shown):
        _draw_class(
            picture,
            area._replace(x=area.x + place * pitch, width=pitch - GAP * u),
            numbers,
            selection,
            c,
            scale,
        )


def _draw_class(
    picture: Picture, area: Rect, numbers: SentimentNumbers, selection: Selection, c: int, scale: float
) -> None:
    theme, u = picture.theme, picture.unit
    y, words = area.y + 0.75 * u, _found(numbers, selection, c)
    digits = picture.measure(f"{numbers.classifier.counts.max():,.0f}") + 0.5 * u
    colon = area.x + min(9 * u, 0.38 * area.width) + digits
    track = area.cut(left=colon - area.x + digits + 0.5 * u, right=NUMBER * u)
    counts = "Uses" if numbers.scene.model == "multinomial" else "Counts"
    picture.text(
        area.x,
        y,
        cut(picture, numbers.classes[c], colon - area.x - 2 * u, 1.15, True),
        picture.tint(c),
        size=1.15,
        bold=True,
    )
    picture.text(colon, y, counts, theme.muted, align=0.5)
    picture.text(area.right, y, "Weight", theme.muted, align=1)
    body = draw_heading(picture, area)
    if not len(words):
        picture.text(
            body.x,
            body.y + 0.9 * u,
            "No such word speaks for it." if selection.search else "No word speaks for it.",
            theme.muted,
        )
    shown = draw_page(
        picture, body, selection.scrolls["words", c], len(words), ROW, f"words for {numbers.classes[c][:30]}"
    )
    for n, row in shown.items():
        w, y = int(words[n]), row.centre[1]
        other = numbers.contest(w)[1]
        weight = float(np.subtract(*numbers.classifier.log_present[[c, other], w]))
        picture.text(
            row.x, y, cut(picture, numbers.word(w), colon - digits - row.x - 0.2 * u), key=("word", w)
        )
        picture.number(colon - 0.4 * u, y, numbers.count(w, c), align=1)
        picture.text(colon, y, ":", theme.muted, align=0.5)
        picture.number(colon + 0.4 * u, y, numbers.count(w, other))
        draw_bar(picture, track._replace(y=row.y, height=row.height), weight / scale, c, w, False)
        draw_weight(picture, row.right, y, weight, numbers.evidence_of(w, c, other))
