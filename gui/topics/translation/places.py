"""Model 2's a(i | j, l, m) for the lengths of one pair, beside that pair's links."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.translation.explain.code import places_listing
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.frame.view import View
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER, draw_models
from gui.topics.translation.edits import Edits
from gui.topics.translation.grids import draw_both, emptied
from gui.topics.translation.leading import readable, strongest_link
from gui.topics.translation.selection import Selection
from gui.views.heat_map import Matrix
from gui.views.pager import draw_picker


def view(selection: Selection, edits: Edits) -> View[TranslationNumbers]:
    return View(
        "Places",
        partial(_draw, selection, edits),
        leading=partial(_leading, selection),
        hint="Model 2 also learns which places go together, for each two lengths.",
        listing=places_listing,
    )


def _leading(selection: Selection, numbers: TranslationNumbers) -> Quantity:
    row, j, i = strongest_link(numbers, selection)
    m, width = map(len, numbers.pairs.words(row))
    return numbers.link(row, j, i) if numbers.position.is_e_step else readable(numbers.a(m, width, j, i))


def _draw(
    selection: Selection, edits: Edits, picture: Picture, area: Rect, numbers: TranslationNumbers
) -> None:
    u, rows, (row, _) = picture.unit, numbers.rows, selection.focus(numbers)

    def choose(index: int) -> None:
        selection.choose(int(rows.ids[index]), 0)

    draw_models(picture, area, numbers, edits)
    grids = _places_grid(numbers, row), _links_grid(numbers, row)
    draw_both(picture, area.cut(bottom=FOOTER * u), *grids, selection)
    y = area.bottom - FOOTER * u / 2
    x = draw_picker(picture, area.x, y, rows.index(row), len(rows), choose, "pair")
    picture.text(x, y, picture.aside(f"Pair {row}"), picture.theme.muted)


def _places_grid(numbers: TranslationNumbers, row: int) -> Matrix:
    (m, width), (source, target) = map(len, numbers.pairs.words(row)), numbers.languages
    kind = "Estimated" if numbers.is_model_2 else "Uniform"
    return Matrix(
        [f"{kind}: a({target} place | {source} place)", "a(i | j, l, m)"],
        [f"i = {i + numbers.pairs.first_place}" for i in range(width)],
        [f"j = {j + 1}" for j in range(m)],
        numbers.positions(m, width).T,
        "0.00",
        lambda i, j: numbers.a(m, width, j, i),
        [None] * width,
        key="places",
        most=1,
    )


def _links_grid(numbers: TranslationNumbers, row: int) -> Matrix:
    (foreign, english), (source, target) = numbers.pairs.words(row), numbers.languages
    linked, axes = numbers.linked(row) or numbers, f"{target} by {source}"
    # A repeated word needs a name of its own.
    columns = [word + "\u200b" * foreign[:j].count(word) for j, word in enumerate(foreign)]
    grid = Matrix(
        [f"Hidden: pair {row}'s links, {axes}", f"Pair {row}, {axes}", f"Pair {row}"],
        [word or "NULL" for word in english],
        columns,
        linked.responsibilities(row).T,
        "0.00",
        lambda i, j: linked.link(row, j, i),
        list(map(numbers.colour, english)),
        key="links",
        most=1,
    )
    return grid if numbers.linked(row) else emptied(grid)
