"""One step of the search: the hypotheses that the beam keeps, and which foreign words each has used.

Its first stage and its last three are the ranking's.
"""

from dataclasses import replace
from functools import partial
from typing import cast

from core.explain.formula import Quantity
from core.topics.translation.decode import unknown_words
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.hypothesis import Hypothesis
from core.topics.translation.stages import beam_stages
from gui.frame.view import View
from gui.picture.marks import Style, Text
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.translation import ranking
from gui.topics.translation.bars import FOOTER, under_input
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.pager import Scroll
from gui.views.ranking import LogScale
from gui.views.words import LONGEST_WORD, abridged

HEADER, LINE, COLUMN, SOURCE = 1.8, 2.05, 7.1, 2.3
COLUMNS = {"fluency": "Fluency", "faithfulness": "Faithfulness", "outlook": "Outlook, h", "score": "Score"}


def view(selection: Selection, edits: Edits) -> View[TranslationNumbers]:
    return replace(
        ranking.view(selection, edits),
        label="Beam",
        draw=under_input(edits, partial(_draw, selection, edits.session)),
        leading=_leading,
        headline=_headline,
        stages=beam_stages,
    )


def _headline(numbers: TranslationNumbers) -> str:
    if numbers.position.stage.part != "word":
        return ranking.headline(numbers)
    return "Translate one more word, and keep the best few"


def _leading(numbers: TranslationNumbers) -> Quantity | None:
    line, stage = numbers.line, numbers.position.stage
    if stage.part != "word":
        return ranking.leading(numbers)
    return numbers.score(line, stage.place, 0) if numbers.ranking(line).ranked else None


def _draw(
    selection: Selection, session: Session, picture: Picture, area: Rect, numbers: TranslationNumbers
) -> None:
    if numbers.position.stage.part == "word":
        _draw_beam(picture, area, numbers, selection.candidates, numbers.position.stage.place)
    else:
        ranking.draw(selection, session, picture, area, numbers)


def _draw_source(picture: Picture, area: Rect, numbers: TranslationNumbers, best: Hypothesis) -> Rect:
    """The foreign words, dark once this hypothesis has used them. Gives the area that is left below."""
    search, u, theme = numbers.decoding(numbers.line).search, picture.unit, picture.theme
    words = (abridged(picture, f, LONGEST_WORD * u, bold=True) for f in search.foreign)
    labels = [f"{word} ?" if search.unknown[j] else word for j, word in enumerate(words)]
    widths = [picture.measure(label, bold=True) + 1.2 * u for label in labels]
    latest, used, first = best.moves[-1].j if best.moves else 0, {move.j for move in best.moves}, 0
    while sum(widths[first : latest + 3]) > area.width and first < latest:
        first += 1
    x, y = area.x, area.y + 0.95 * u
    for j in range(first, len(labels)):
        if x + widths[j] > area.right + 0.3 * u:
            break
        chip = Rect(x, y - 0.78 * u, widths[j] - 0.3 * u, 1.56 * u)
        ink = theme.alert if search.unknown[j] else theme.ink
        dark = j in used and not picture.before
        style = Style(ink if dark else theme.paper, ink, 0.08 * u, search.unknown[j])
        picture.box(chip, style, 0.4 * u, ("source", j))
        picture.text(*chip.centre, labels[j], theme.paper if dark else ink, bold=True, align=0.5)
        x += widths[j]
    return area.cut(top=SOURCE * u)


def _draw_beam(picture: Picture, area: Rect, numbers: TranslationNumbers, scroll: Scroll, step: int) -> None:
    u, theme, line = picture.unit, picture.theme, numbers.line
    search = numbers.decoding(line).search
    beam = search.beams[step]
    area = _draw_source(picture, area, numbers, beam[0])
    names = _columns_that_fit(area.width / u)
    left, y = area.right - len(names) * COLUMN * u, area.y + 0.8 * u
    dots = min(0.95 * u, 0.22 * (left - area.x) / len(search.foreign))
    x = area.x + max(3 * u, dots * len(search.foreign) + 0.8 * u)
    picture.text(area.x, y, "Used", theme.muted)
    picture.text(x, y, abridged(picture, f"{numbers.languages[1]} so far", left - x - 0.5 * u), theme.muted)
    for n, name in enumerate(names):
        leads = name == "score"
        picture.text(left + n * COLUMN * u, y, COLUMNS[name], theme.ink if leads else theme.muted, bold=leads)
    picture.rule(area.x, area.y + (HEADER - 0.12) * u, area.width, 0.07 * u, theme.ink)
    body = area.cut(top=HEADER * u, bottom=FOOTER * u)
    room = max(1, int(body.height / (LINE * u)))
    page = scroll.page(room, len(beam))
    page.take_wheel(picture, body, "Beam", pace=1)
    cells: dict[str, list[Quantity]] = {
        name: [getattr(numbers, name)(line, step, c) for c in page.shown] for name in names
    }
    scales = {name: LogScale.holding([each.log or 0 for each in column]) for name, column in cells.items()}
    for place, c in enumerate(page.shown):
        own, y = beam[c], body.y + (place + 0.5) * LINE * u
        origin = body.y + (min(max(own.parent - page.shown.start, 0), room - 1) + 0.5) * LINE * u
        with picture.telling():
            _draw_used(picture, area.x, y, dots, own, len(search.foreign), c)
            _draw_words(picture, Rect(x, y, left - x - 0.6 * u, 0), numbers, own, (step, c), origin)
        for n, name in enumerate(names):
            track = Rect(left + n * COLUMN * u, y + 0.55 * u, (COLUMN - 0.9) * u, 0.26 * u)
            quantity, leads = cells[name][place], name == "score" and not c
            picture.number(track.x, y - 0.2 * u, quantity, bold=leads)
            picture.box(track, Style(theme.card))
            bar = track._replace(width=scales[name].share(quantity.log or 0) * track.width)
            with picture.telling(quantity):
                picture.box(bar, Style(theme.ink if leads else theme.muted), key=("beam", name, c))
    y = area.bottom - FOOTER * u / 2
    x = page.draw(picture, area.x, y, "hypotheses", upright=True)
    caption = f"{page.label} kept. Bars are on a log scale."
    if picture.measure(caption) <= area.right - x:
        picture.text(x, y, caption, theme.muted)


def _columns_that_fit(units: float) -> list[str]:
    if units > 50:
        return list(COLUMNS)
    return ["fluency", "faithfulness", "score"] if units > 34 else ["score"]


def _draw_used(
    picture: Picture, x: float, y: float, pitch: float, own: Hypothesis, length: int, c: int
) -> None:
    used, theme, u = {move.j for move in own.moves}, picture.theme, picture.unit
    for j in range(length):
        colour = picture.fill(0) if j == own.moves[-1].j else theme.ink if j in used else theme.rule
        height = (0.8 if j in used else 0.3) * u
        picture.box(
            Rect(x + j * pitch, y - height / 2, max(1, 0.8 * pitch), height),
            Style(colour),
            key=("used", c, j),
        )


def _draw_words(
    picture: Picture,
    room: Rect,
    numbers: TranslationNumbers,
    own: Hypothesis,
    key: tuple[int, int],
    origin: float,
) -> None:
    """What it had before glides from its parent's line. A long one keeps its end."""
    search, move, u, theme = numbers.decoding(numbers.line).search, own.moves[-1], picture.unit, picture.theme
    if not move.english:
        latest = f"(NULL takes {search.foreign[move.j]})"
    else:
        latest = " ".join(move.words) + (" ?" if search.unknown[move.j] else "")
    latest = abridged(picture, latest, room.width, 1.1, bool(move.english))
    passed, words = unknown_words(search), own.words[: len(own.words) - len(move.words)]
    earlier = [f"{word}?" if word in passed else word for word in words]
    spare = room.width - picture.measure(latest, 1.1, bool(move.english)) - 0.4 * u
    endings = (" ".join(["..", *earlier[n:]] if n else earlier) for n in range(len(earlier)))
    text = next((ending for ending in endings if picture.measure(ending, 1.1) <= spare), "")
    x = room.x
    if text:
        x += picture.text(x, room.y, text, size=1.1, key=("so far", key)) + 0.4 * u
        mark = cast(Text, picture.marks[Text, ("so far", key)].mark)
        picture.begin_as(mark._replace(y=mark.y + origin - room.y), ("so far", key))
    colour = theme.alert if search.unknown[move.j] else picture.tint(0) if move.english else theme.muted
    picture.text(x, room.y, latest, colour, size=1.1, bold=bool(move.english))
