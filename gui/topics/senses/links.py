"""The Links view: the whole lexicon if it fits; else a search box, and the neighbourhood of one word."""

from functools import partial

from core.base.notice import counted
from core.topics.senses.explain import SenseNumbers
from core.topics.senses.neighbourhood import Subgraph, around, fits, whole
from gui.picture.controls import button, button_width, text_box
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.senses.edits import Edits
from gui.topics.senses.graph import HEADER, Graph
from gui.topics.senses.layout import LEAST_ROW
from gui.topics.senses.progress import GAP, draw_history
from gui.topics.senses.selection import Selection
from gui.views.pager import Page
from gui.views.progress import draw_progress
from gui.views.words import abridged

BAR, FOOTER, BOX = 2.2, 1.5, 9
MOST_ROWS, MOST_NEIGHBOURS = 8, 5
PLOT, SMALL_GRAPH, LARGE_GRAPH = 14, 37, 50  # the widths that the plots and the graph need, side by side
SMALL_LEXICON = 12


def draw_links(
    picture: Picture,
    area: Rect,
    numbers: SenseNumbers,
    selection: Selection,
    edits: Edits,
    enlarge_plots: Action,
) -> None:
    u, graph = picture.unit, SMALL_GRAPH if len(numbers.rows) <= SMALL_LEXICON else LARGE_GRAPH
    if area.width < (graph + GAP + PLOT) * u or area.height < 14 * u:
        draw_lexicon(picture, area, numbers, selection, edits)
        return
    width = min(area.width - (graph + GAP) * u, max(PLOT * u, 0.27 * area.width))
    plots, upper = area.cut(left=area.width - width), 0.55 * area.height
    draw_lexicon(picture, area.cut(right=width + GAP * u), numbers, selection, edits)
    draw_history(picture, plots._replace(height=upper), numbers, enlarge_plots)
    draw_progress(picture, plots.cut(top=upper), numbers, enlarge_plots)


def draw_lexicon(
    picture: Picture, area: Rect, numbers: SenseNumbers, selection: Selection, edits: Edits
) -> None:
    u, lexicon = picture.unit, numbers.lexicon

    def rows(height: float) -> int:
        return max(1, int((height / u - HEADER) / LEAST_ROW))

    if fits(lexicon, min(MOST_ROWS, rows(area.height))):
        Graph(picture, area, numbers, whole(lexicon), selection, edits).draw()
        return
    body = area.cut(top=BAR * u if picture.furniture else 0, bottom=FOOTER * u)
    room, word = min(MOST_NEIGHBOURS, rows(body.height)), numbers.focus.word
    page = selection.senses.page(room, int(lexicon.sizes[word]))
    subgraph = around(lexicon, word, room, page.shown.start)
    if picture.furniture:
        _draw_search(picture, area, numbers, selection)
    Graph(picture, body, numbers, subgraph, selection, edits).draw()
    _draw_footer(picture, area, numbers, subgraph, page)


def _draw_search(picture: Picture, area: Rect, numbers: SenseNumbers, selection: Selection) -> None:
    u, lexicon, typed = picture.unit, numbers.lexicon, numbers.scene.word
    y, exact = area.y + 0.95 * u, typed in ("", lexicon.key(numbers.focus.word))
    x = area.x + picture.text(area.x, y, "Find", picture.theme.muted) + 0.5 * u
    shown = lexicon.latin(numbers.focus.word) if exact else typed
    x = text_box(picture, x, y, BOX * u, "Find a word", shown, selection.search).right + 0.5 * u
    matches = lexicon.search(shown)[:8] if exact else numbers.focus.matches[:8]
    for n in (each for each in matches if each != numbers.focus.word):
        twin = any(lexicon.latin(n) == lexicon.latin(other) for other in matches if other != n)
        label = f"{lexicon.latin(n)} ({numbers.language(lexicon.sides[n])})" if twin else lexicon.latin(n)
        if x + button_width(picture, label) > area.right:
            break
        x = button(picture, x, y, label, partial(selection.search, lexicon.key(n))).right + 0.3 * u


def _draw_footer(picture: Picture, area: Rect, numbers: SenseNumbers, subgraph: Subgraph, page: Page) -> None:
    y, words, every = area.bottom - 0.7 * picture.unit, sum(map(len, subgraph.words)), subgraph.all_words
    parts = [
        counted(page.total, "sense") if page.is_whole else f"Senses {page.label}",
        f"{words} of their {every:,} words" if words < every else counted(words, "word"),
        f"the lexicon has {len(numbers.lexicon.words):,}",
    ]
    x = page.draw(picture, area.x, y, "senses", upright=True)
    picture.text(x, y, abridged(picture, "; ".join(parts), area.right - x), picture.theme.muted)
