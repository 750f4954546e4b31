"""The lexicon: a row for each pronunciation, with its count, its automaton, and the product so far."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from core.base.notice import counted
from core.explain.formula import Quantity
from core.explain.notation import printed
from core.files.numerals import read_number
from core.topics.speech import editing
from core.topics.speech.explain.phones import PhoneNumbers
from gui.picture.controls import button
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.topics.speech.edits import Edits
from gui.topics.speech.phones import draw_phones
from gui.topics.speech.pronunciation import Pronunciation, size_of
from gui.topics.speech.selection import Selection
from gui.topics.speech.toolbar import LONGEST_WORD
from gui.views.pager import Page

HEADER, COLUMN, LARGEST, MOST_STRETCH, NAME = 2.0, 5.6, 1.35, 1.3, 1.15
WITH_BAR, WIDEST = 8, 12  # of a column of numbers
COLUMNS = ("Likelihood", "Prior", "Product")
COUNT = "count"
NEW_LINE = "A word, its count and its phones, as in: yes 3 y (eh | ae) s"  # Typing replaces it.
FEW = 5  # So many stay in the lexicon's order, which gives nothing away.


def entries_in_order(numbers: PhoneNumbers) -> list[int]:
    """In a large lexicon, the typed word comes first, then those that fit, then those that say most."""
    walks, best = numbers.heard(numbers.line).walks, dict[int, tuple[float, ...]]()
    typed, counts = numbers.lexicon.word_in(numbers.lines[numbers.line]), numbers.lexicon.word_counts
    words = {e: int(numbers.lexicon.word_of[e]) for e in walks}
    for e, walk in walks.items():
        product = walk.log_likelihood + np.log1p(counts[words[e]])
        own = (words[e] != typed, -product, -walk.furthest) if len(numbers.lexicon.counts) > FEW else ()
        best[words[e]] = min(own, best.get(words[e], own))
    return sorted(walks, key=lambda e: (best[words[e]], words[e], e))


def draw_automata(
    picture: Picture, area: Rect, numbers: PhoneNumbers, selection: Selection, edits: Edits
) -> None:
    _draw_lexicon(picture, draw_phones(picture, area, numbers, edits, keys=True), numbers, selection, edits)


def _draw_lexicon(
    picture: Picture, area: Rect, numbers: PhoneNumbers, selection: Selection, edits: Edits
) -> None:
    u, lexicon, entries = picture.unit, numbers.lexicon, entries_in_order(numbers)
    body = area.cut(top=HEADER * u)
    sizes = [size_of(picture, lexicon.forks(e)) for e in entries]

    def fitting(run: Sequence[tuple[float, float]]) -> int:
        return max(1, sum(end * u <= body.height for end in accumulate(height for _, height in run)))

    first = selection.entries.within(fitting(sizes[::-1]), len(entries))
    shown = range(first, min(len(entries), first + fitting(sizes[first:])))
    page = Page(shown, len(entries), selection.entries.to)
    widths, heights = zip(*sizes[shown.start : shown.stop] or [(1, 1)], strict=True)
    names = max((_name_width(picture, numbers, entries[n]) for n in shown), default=0) + 0.9 * u
    roomy = area.width - names - 3 * COLUMN * u >= min(max(widths), 31) * u
    columns = COLUMNS if roomy else COLUMNS[:1]
    picture.note_excerpt(Excerpt("columns of numbers", len(columns), len(COLUMNS)))
    middle = body.cut(left=names, right=(len(columns) * COLUMN + 0.4) * u)
    spare = middle.width / (max(widths) * u)
    size = max(1, int(20 * min(LARGEST, spare, body.height / (sum(heights) * u))) / 20)
    extra = min(3 * u, max(0, body.height - sum(heights) * size * u) / len(heights))
    stretch = min(MOST_STRETCH, max(1, spare / size))
    unused = middle.width - max(widths) * size * stretch * u
    column = min(WIDEST * u, COLUMN * u + max(0, unused) / len(columns))
    page.take_wheel(picture, body, "Lexicon", pace=1)
    _draw_header(picture, area, numbers, edits, columns, column, page)
    top = body.y
    for n, height in zip(shown, heights, strict=False):
        line, e = Rect(area.x, top, area.width, height * size * u + extra), entries[n]
        own = (entries[m] for m in shown if lexicon.word_of[entries[m]] == lexicon.word_of[e])
        leads = e == max(own, key=lambda each: numbers.walk(numbers.line, each).log_likelihood)
        if leads and _wins(picture, numbers, e):
            picture.box(line.grown(0.4 * u, 0), Style(picture.theme.card), 0.4 * u)
        _draw_name(picture, line._replace(width=names), numbers, edits, e)
        chain = Pronunciation(
            picture, middle._replace(y=top, height=line.height), numbers, selection, edits, e, size
        )
        chain.draw(stretch)
        for place, quantity in enumerate(_numbers_of(numbers, e, leads, len(columns))):
            cell = line._replace(x=line.right - (len(columns) - place) * column, width=column)
            _draw_number(picture, cell, quantity, numbers, e, max(NAME, size))
        picture.rule(line.x, line.bottom - 1, line.width, 1, picture.theme.card)
        top = line.bottom


def _draw_header(
    picture: Picture,
    area: Rect,
    numbers: PhoneNumbers,
    edits: Edits,
    columns: Sequence[str],
    column: float,
    page: Page,
) -> None:
    u, theme, y = picture.unit, picture.theme, area.y + 0.9 * picture.unit
    decided, left = numbers.phase == "product", area.right - len(columns) * column
    for n, label in enumerate(columns):
        label = "So far" if not n and not numbers.is_walked else label
        label = "Product" if decided and len(columns) == 1 else label
        current = n == (len(columns) - 1 if decided else 0) and bool(numbers.phase)
        x = left + (n + 1) * column - 0.3 * u
        picture.text(x, y, label, theme.ink if current else theme.muted, bold=current, align=1)
    add = _line_field(picture, edits, Rect(area.x, y - 0.8 * u, 3 * u, 1.6 * u), None, NEW_LINE)
    x = button(picture, area.x, y, "Add word", add).right + 0.6 * u
    if not page.is_whole:
        x = page.draw(picture, x, y, "words", upright=True)
        caption = picture.aside(
            f"{len(page.shown)} of {counted(len(numbers.lexicon.counts), 'pronunciation')}"
        )
        if x + picture.measure(caption) < left:
            picture.text(x, y, caption, theme.muted)
    picture.rule(area.x, area.y + (HEADER - 0.07) * u, area.width, 0.07 * u, theme.ink)


def _name_width(picture: Picture, numbers: PhoneNumbers, e: int) -> float:
    name = min(LONGEST_WORD * picture.unit, picture.measure(numbers.lexicon.name(e), NAME, True))
    return max(name, picture.measure(f"{COUNT}  {printed(numbers.count(e))}"))


def _line_field(picture: Picture, edits: Edits, spot: Rect, e: int | None, text: str) -> Action:
    """Opens a field for this entry's line, or for a new one."""
    field = Target(spot, "Word, count and phones", text=text)
    field.typed = lambda typed: edits.edit(editing.with_line, entry=e, text=typed)
    return partial(picture.requests.ask, field)


def _draw_name(picture: Picture, cell: Rect, numbers: PhoneNumbers, edits: Edits, e: int) -> None:
    u, y, name = picture.unit, cell.centre[1], numbers.lexicon.name(e)
    text = shortened(name, picture.font(NAME, True), cell.width - 0.8 * u)
    tint = picture.tint(numbers.candidate(numbers.line, e))
    width = picture.text(cell.x, y - 0.7 * u, text, tint, size=NAME, bold=True)
    spot = Rect(cell.x, y - 1.5 * u, max(width, 2 * u), 1.5 * u)
    actions: dict[str, Action] = {
        "Retype the word": _line_field(picture, edits, spot, e, editing.line_of(numbers.run, e)),
        "Remove the word": partial(edits.edit, editing.with_line, entry=e, text=""),
    }
    picture.target(Target(spot, f"Word {name[:40]}", partial(picture.requests.offer, spot, actions)))
    x = cell.x + picture.text(cell.x, y + 0.8 * u, COUNT, picture.theme.muted) + 0.4 * u
    count = picture.number(x, y + 0.8 * u, numbers.count(e), picture.theme.ink)
    count.text = f"{numbers.lexicon.counts[e]:.15g}"
    count.typed = lambda text: edits.edit(editing.with_count, entry=e, count=read_number(text))


def _numbers_of(numbers: PhoneNumbers, e: int, leads: bool, columns: int) -> list[Quantity]:
    """At the last step they are the whole word's, so only its best pronunciation has them."""
    n, c = numbers.line, numbers.candidate(numbers.line, e)
    if numbers.phase == "product":
        return (
            [numbers.likelihood(n, c), numbers.prior(n, c), numbers.product(n, c)][-columns:] if leads else []
        )
    return [numbers.walked(e)] if numbers.phase else []


def _wins(picture: Picture, numbers: PhoneNumbers, e: int) -> bool:
    n, c = numbers.line, numbers.candidate(numbers.line, e)
    decided = numbers.phase == "product" and not picture.hides(numbers.product(n, c))
    return decided and c in numbers.ranking(n).winners


def _draw_number(
    picture: Picture, cell: Rect, quantity: Quantity, numbers: PhoneNumbers, e: int, size: float
) -> None:
    u, theme, name = picture.unit, picture.theme, quantity.address.quantity
    right, y = cell.right - 0.3 * u, cell.centre[1]
    if cell.width >= WITH_BAR * u:
        track = Rect(cell.x + 1.5 * u, y + 0.65 * u, cell.width - 1.8 * u, 0.4 * u)
        bar = track._replace(width=0 if picture.hides(quantity) else quantity.value * track.width)
        picture.box(track, Style(theme.rule))
        colour = picture.fill(numbers.candidate(numbers.line, e))
        picture.box(bar, Style(colour), key=("bar", e, round(cell.x)))
        y -= 0.45 * u
    off = quantity.log == -float("inf") or name == numbers.ranking(numbers.line).without
    size, bold = size if len(printed(quantity)) < 8 else 1, name == "product" and _wins(picture, numbers, e)
    picture.number(right, y, quantity, theme.muted if off else theme.ink, size=size, bold=bold, align=1)
