"""The pairs with their links, and beside them as much of the table as there is room for."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.topics.translation.explain.code import table_listing
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER, draw_models
from gui.topics.translation.edits import Edits
from gui.topics.translation.grids import fits_grid, largest, t_grid
from gui.topics.translation.leading import readable, strongest_link
from gui.topics.translation.pairs import draw_pairs, width_wanted
from gui.topics.translation.selection import Selection
from gui.topics.translation.word_list import draw_short_list
from gui.views.heat_map import HeatMap
from gui.views.progress import draw_progress

GAP, LEAST_PAIRS, LEAST_LIST, LEAST_PLOT = 1.5, 19, 18, 8.5


def view(selection: Selection, edits: Edits, show_likelihood: Action) -> View[TranslationNumbers]:
    return View(
        "Links",
        partial(_draw, selection, edits, show_likelihood),
        leading=partial(_leading, selection),
        hint="Click a word for its links, or a pair's number to retype it.",
        listing=table_listing,
    )


def _leading(selection: Selection, numbers: TranslationNumbers) -> Quantity:
    link = strongest_link(numbers, selection)
    return numbers.link(*link) if numbers.position.is_e_step else readable(numbers.t(*link.words(numbers)))


def _draw(
    selection: Selection,
    edits: Edits,
    enlarge: Action,
    picture: Picture,
    area: Rect,
    numbers: TranslationNumbers,
) -> None:
    """The table folds away before a sentence is cut."""
    u = picture.unit
    spare = area.width - max(LEAST_PAIRS * u, width_wanted(picture, numbers, selection)) - GAP * u
    grid = t_grid(numbers, edits) if fits_grid(numbers) else None
    needed = HeatMap(picture, grid).width if grid else np.inf
    if spare < min(needed, LEAST_LIST * u):
        draw_pairs(picture, area, numbers, selection, edits, with_models=True)
        return
    width = min(spare, max(0.42 * area.width, needed if needed <= spare else LEAST_LIST * u))
    side = area.cut(left=area.width - width, bottom=FOOTER * u)
    rows = draw_pairs(picture, area.cut(right=width + GAP * u), numbers, selection, edits)
    draw_models(picture, area, numbers, edits)
    if grid and needed <= spare:
        heat_map = largest(picture, grid, side._replace(height=0.62 * side.height))
        used = heat_map.draw(side, selection.matrix_scrolls[grid.key])
        if side.height - used >= LEAST_PLOT * u:
            draw_progress(picture, side.cut(top=used + 0.3 * u), numbers, enlarge)
    else:
        english = dict.fromkeys(word for row in rows for word in numbers.pairs.words(row)[1])
        draw_short_list(picture, side, numbers, edits, [numbers.corpus.english.ids[e] for e in english])
