"""The parallel text: as many pairs as fit, and the buttons under them."""

from dataclasses import replace
from functools import partial
from math import ceil

from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.table import BAR
from gui.frame.view import View
from gui.picture.controls import button
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER, draw_models, draw_search
from gui.topics.translation.edits import Edits
from gui.topics.translation.pair import GUTTER, PairDrawing, word_widths
from gui.topics.translation.selection import Selection

LEAST_PAIR, MOST_PAIR, NARROWEST, CAPTION = 8.4, 12, 15.5, 1.6
NEAR = 8  # the most pairs on show


def once_there_are_pairs(
    view: View[TranslationNumbers], selection: Selection, edits: Edits
) -> View[TranslationNumbers]:
    """Until there is a pair, a view of the training only offers to add one."""

    def draw(picture: Picture, area: Rect, numbers: TranslationNumbers) -> None:
        if len(numbers.rows):
            view.draw(picture, area, numbers)
        else:
            draw_pairs(picture, area, numbers, selection, edits)

    return replace(view, draw=draw, leading=lambda n: view.leading(n) if len(n.rows) else None)


def _near(numbers: TranslationNumbers, selection: Selection) -> list[tuple[list[str], list[str]]]:
    """The pairs that may be on show."""
    rows = selection.rows(numbers)
    return [numbers.pairs.words(row) for row in rows[selection.pairs.page(NEAR, len(rows)).shown].tolist()]


def width_wanted(picture: Picture, numbers: TranslationNumbers, selection: Selection) -> float:
    sides = (side for pair in _near(numbers, selection) for side in pair)
    return max((word_widths(picture, side).sum() for side in sides), default=0) + 2 * GUTTER * picture.unit


def draw_pairs(
    picture: Picture,
    area: Rect,
    numbers: TranslationNumbers,
    selection: Selection,
    edits: Edits,
    with_models: bool = False,
) -> list[int]:
    """Gives the rows on show."""
    u, rows, muted = picture.unit, selection.rows(numbers), picture.theme.muted
    foreign, english = numbers.languages
    captions = f"Seen: {english} over {foreign}. Hidden: the links", f"{english} over {foreign}", ""
    caption = next(text for text in captions if picture.measure(text) <= area.width)
    picture.text(area.x, area.y + 0.75 * u, caption, muted)
    body = area.cut(top=CAPTION * u, bottom=FOOTER * u)
    down = max(1, int(body.height / (LEAST_PAIR * u)))
    across = max(1, int(area.width / max(NARROWEST * u, width_wanted(picture, numbers, selection))))
    across = max(1, min(across, ceil(len(rows) / down), NEAR // down))
    page = selection.pairs.page(down * across, len(rows))
    page.take_wheel(picture, body, "Pairs", pace=1)
    shown: list[int] = rows[page.shown].tolist()
    width, height = body.width / across, min(body.height / max(1, ceil(len(shown) / across)), MOST_PAIR * u)
    for n, row in enumerate(shown):
        line, column = divmod(n, across)
        place = Rect(body.x + column * width, body.y + line * height, width, height)
        place = place.cut(right=0.5 * u if column + 1 < across else 0, bottom=0.4 * u)
        PairDrawing(picture, place, numbers, selection, edits, row).draw()
    y = area.bottom - FOOTER * u / 2
    spot, pattern = Rect(area.x, y - 0.9 * u, area.width, 1.8 * u), f"{foreign} {BAR} {english}".lower()
    field = Target(spot, "New pair", typed=edits.add_pair, text=pattern)
    x = button(picture, area.x, y, "Add pair", partial(picture.requests.ask, field)).right + 0.5 * u
    right = draw_models(picture, area, numbers, edits) - u if with_models else area.right
    x = page.draw(picture, x, y, "pairs", upright=True)
    if not page.is_whole:
        label = picture.aside(page.label)
        if x + picture.measure(label) < right:
            x += picture.text(x, y, label, muted)
    if len(numbers.rows) > NEAR and right - x > 11 * u:
        draw_search(picture, right, y, selection)
    return shown
