"""The table t(f | e): grids for a few words, and each word's best translations for many."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.translation.explain.code import table_listing
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.frame.view import View
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER, draw_models, draw_search
from gui.topics.translation.edits import Edits
from gui.topics.translation.grids import count_grid, draw_both, fits_grid, t_grid
from gui.topics.translation.leading import readable, strongest_link
from gui.topics.translation.selection import Selection
from gui.topics.translation.word_list import best_entries, draw_whole_list, listed_words


def view(selection: Selection, edits: Edits) -> View[TranslationNumbers]:
    return View(
        "Table",
        partial(_draw, selection, edits),
        leading=partial(_leading, selection),
        hint="Double-click an entry of t to set it. Click any number to ask why.",
        listing=table_listing,
    )


def _leading(selection: Selection, numbers: TranslationNumbers) -> Quantity | None:
    if not fits_grid(numbers):
        words = listed_words(numbers, selection)[selection.words.first :]
        return best_entries(numbers, int(words[0]), 1)[0] if len(words) else None
    f, e = strongest_link(numbers, selection).words(numbers)
    return numbers.count(f, e) if numbers.position.is_e_step else readable(numbers.t(f, e))


def _draw(
    selection: Selection, edits: Edits, picture: Picture, area: Rect, numbers: TranslationNumbers
) -> None:
    u = picture.unit
    right = draw_models(picture, area, numbers, edits) - u
    if fits_grid(numbers):
        draw_both(
            picture, area.cut(bottom=FOOTER * u), t_grid(numbers, edits), count_grid(numbers), selection
        )
        return
    draw_whole_list(picture, area, numbers, selection, edits)
    if right - area.x > 22 * u:
        draw_search(picture, right, area.bottom - FOOTER * u / 2, selection)
