"""The table t(f | e) where it is too large for a grid: each word's best translations."""

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.translation.explain.notation import code, spelled
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER
from gui.topics.translation.edits import Edits
from gui.topics.translation.grids import table_titles
from gui.topics.translation.selection import Selection
from gui.views.ghost import ghost_mark
from gui.views.words import abridged

NAME, ENTRY, LINE, TITLE = 6, 8.4, 2.1, 1.7


def listed_words(numbers: TranslationNumbers, selection: Selection) -> Array:
    """The commonest first. A search finds English words by their beginning, or by a translation."""
    pairs, sought = numbers.pairs, selection.sought(numbers)
    words = pairs.english.present[np.argsort(-pairs.english.counts[pairs.english.present], kind="stable")]
    if not sought:
        return words
    found = [e for e in words.tolist() if pairs.name(e).startswith(sought)]
    found.sort(key=lambda e: pairs.name(e) != sought)
    if sought in pairs.foreign.ids:
        column = numbers.model.parameters.column(numbers.params, pairs.foreign.ids[sought])
        joint = column * pairs.english.counts
        sources = [e for e in np.argsort(-joint, kind="stable")[:8].tolist() if joint[e]]
        found = [*found, *sources] if sought in pairs.english.ids else [*sources, *found]
    return np.array(list(dict.fromkeys(found)), int)


def best_entries(numbers: TranslationNumbers, e: int, most: int) -> list[Quantity]:
    row, words = numbers.model.parameters.row(numbers.params, e), numbers.pairs.foreign.words
    least = np.sort(row)[-most:].min(initial=1)  # Much quicker than a stable argsort of every word.
    near = np.flatnonzero((row >= least) & (row > 0))
    best = near[np.argsort(-row[near], kind="stable")[:most]]
    return [numbers.t(code(words[f]), code(numbers.pairs.english.words[e])) for f in best]


def draw_whole_list(
    picture: Picture, area: Rect, numbers: TranslationNumbers, selection: Selection, edits: Edits
) -> None:
    u, words = picture.unit, listed_words(numbers, selection)
    body = area.cut(top=TITLE * u, bottom=FOOTER * u)
    page = selection.words.page(_room(picture, body), len(words))
    page.take_wheel(picture, body, "Words", pace=1)
    _draw_rows(picture, area, numbers, edits, words[page.shown].tolist())
    y = area.bottom - FOOTER * u / 2
    x = page.draw(picture, area.x, y, "words", upright=True)
    picture.text(x, y, picture.aside(page.label) if len(words) else "No such word", picture.theme.muted)


def draw_short_list(
    picture: Picture, area: Rect, numbers: TranslationNumbers, edits: Edits, words: list[int]
) -> None:
    """As many of these English words as fit."""
    shown = words[: _room(picture, area.cut(top=TITLE * picture.unit))]
    _draw_rows(picture, area, numbers, edits, shown)
    picture.note_excerpt(Excerpt("words", len(shown), len(numbers.pairs.english.words), "the table", True))


def _room(picture: Picture, body: Rect) -> int:
    return max(1, int(body.height / (LINE * picture.unit)))


def _draw_rows(
    picture: Picture, area: Rect, numbers: TranslationNumbers, edits: Edits, words: list[int]
) -> None:
    u, body = picture.unit, area.cut(top=TITLE * picture.unit)
    across = max(1, int((area.width - NAME * u) / (ENTRY * u)))
    width, titles = (area.width - NAME * u) / across, table_titles(numbers, "Estimated", "t({} | {})")
    if across < len(numbers.pairs.foreign.words):
        titles = [f"{title}, the top {across}" for title in titles]
    title = next((title for title in titles if picture.measure(title) <= area.width), f"The top {across}")
    picture.text(area.x, area.y + 0.75 * u, title, picture.theme.muted)
    # While a step is predicted, the order is that of the step before.
    ordering = picture.before if isinstance(picture.before, TranslationNumbers) else numbers
    for n, e in enumerate(words):
        y, tint = body.y + (n + 0.4) * LINE * u, numbers.colour(numbers.pairs.english.words[e])
        name = abridged(picture, numbers.pairs.name(e), (NAME - 0.8) * u, bold=True)
        picture.text(area.x + (NAME - 0.7) * u, y, name, picture.tint(tint), bold=True, align=1)
        for place, entry in enumerate(best_entries(ordering, e, across)):
            track = Rect(area.x + NAME * u + place * width, y + 0.7 * u, width - u, 0.3 * u)
            _draw_entry(picture, track, y, numbers.t(*entry.address.ids), edits)


def _draw_entry(picture: Picture, track: Rect, y: float, entry: Quantity, edits: Edits) -> None:
    theme, ids = picture.theme, entry.address.ids
    name = abridged(picture, spelled(ids[0]), track.width - 2.5 * picture.unit)
    picture.text(track.x + 2.5 * picture.unit, y, name, key=("word", ids))
    edits.equip_entry(picture.number(track.x, y, entry), entry)
    picture.box(track, Style(theme.card))
    colour = theme.muted if entry.component is None else picture.fill(entry.component)
    with picture.telling(entry):
        picture.box(track._replace(width=entry.value * track.width), Style(colour), key=("bar", ids))
    for ghost, twin in picture.twins(entry):
        ghost_mark(picture, track.x + twin.value * track.width, track.centre[1], (ghost, ids))
