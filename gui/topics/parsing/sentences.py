"""The sentences that inside-outside learns from, beside their likelihood."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.fonts import cut_on_purpose, wrapped
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.names import how_many
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.toolbar import draw_obstacle
from gui.views.progress import draw_progress

# In units.
HEADING, ROW, LINE, COUNT, CHANCE, LEAST_LIST = 1.8, 3.2, 1.3, 5.4, 5.6, 34.5


def leading(numbers: ParsingNumbers) -> Quantity | None:
    return numbers.objective() if len(numbers.rows) and not numbers.state.expectation.fault else None


def draw_sentences(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    u = picture.unit
    if not len(numbers.rows):
        draw_obstacle(picture, area, numbers, edits, "Edit has a place for the sentences to learn from.")
        return
    width = max(LEAST_LIST * u, 0.5 * area.width) if area.width > 48 * u else area.width
    _draw_list(picture, area._replace(width=width), numbers, selection, edits)
    if width < area.width:
        draw_progress(picture, area.cut(left=width + 1.5 * u), numbers)


def _draw_list(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> None:
    theme, u, rows = picture.theme, picture.unit, numbers.rows
    height = area.height / u - HEADING
    room = max(1, int((height if len(rows) * ROW <= height else height - 1.7) / ROW))
    page, counts = selection.sentences.page(room, len(rows)), area.right - CHANCE * u
    page.take_wheel(picture, area, "Sentences", pace=1)
    for x, title, align in ((area.x, "Sentence", 0), (counts, "Parses", 1), (area.right, "P(s)", 1)):
        picture.text(x, area.y + 0.75 * u, title, theme.muted, align=align)
    picture.rule(area.x, area.y + 1.6 * u, area.width, 0.07 * u, theme.ink)
    for n, (index, parse) in enumerate(zip(page.shown, numbers.quick_parses(page.shown), strict=True)):
        line, text = Rect(area.x, area.y + (HEADING + n * ROW) * u, area.width, ROW * u), rows.values[index]
        y, action = line.centre[1], partial(edits.parse, numbers.lines, text, numbers.position.stop)
        picture.target(Target(line.cut(right=CHANCE * u), f"Parse sentence {index + 1}: {text[:80]}", action))
        lines = wrapped(text[:400], picture.font(), line.width - (COUNT + CHANCE) * u, 2)
        for place, words in enumerate(lines):
            picture.text(line.x, y + (place - (len(lines) - 1) / 2) * LINE * u, cut_on_purpose(words))
        picture.rule(line.x, line.bottom - 1, line.width, 1)
        if parse is None:
            picture.hint(line.right, y, "Click to parse it", align=1)
        elif not parse.derivations:
            picture.text(counts, y, "None", theme.alert, bold=True, align=1)
        else:
            picture.text(counts, y, how_many(parse.count).rpartition(" ")[0], bold=parse.count > 1, align=1)
            picture.number(line.right, y, numbers.training_evidence(int(rows.ids[index])), align=1)
    if not page.is_whole:
        y = area.bottom - 0.85 * u
        x = page.draw(picture, area.x, y, "sentences", upright=True)
        picture.text(x, y, picture.aside(page.label), theme.muted)
