"""Running text: doubtful words are marked, and a click shows a word's ranking."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from core.em.position import Position
from core.export.exhibits import Cell, Table
from core.topics.spelling import editing, stages
from core.topics.spelling.edits import distance
from core.topics.spelling.explain import code, notices
from core.topics.spelling.explain.numbers import Question, SpellingNumbers
from core.topics.spelling.scene import SpellingScene
from gui.frame.view import View
from gui.picture.controls import button, button_width, choices
from gui.picture.figure import exhibit
from gui.picture.fonts import shortened, wrapped
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.ranking import COLUMNS_KNOWN, WITHOUT, draw_candidates, leading_candidate
from gui.topics.spelling.selection import Selection
from gui.topics.spelling.toolbar import TOOLBAR, draw_edit_limit, draw_input
from gui.views.pager import STEP, Page, Scroll
from gui.views.verdict import draw_verdict

HEADLINE = "Correct each word, and keep the rest as it is"
PRIORS = {"unigram": "Words alone", "bigram": "Bigrams"}
SIZE, LINE, MOST_LINES = 1.3, 3.2, 3
SURE = 0.9  # a word that wins with less is marked, even if it stays


class Spot(NamedTuple):
    """A word on the page, with what is written before and after it."""

    question: Question
    x: float
    before: str
    typed: str
    after: str


def text_view(selection: Selection, edits: Edits) -> View[SpellingNumbers]:
    return View(
        "Text",
        partial(_draw, selection=selection, edits=edits),
        leading=partial(leading_candidate, selection=selection),
        hint="Click a word for its ranking. A dashed line is a doubt, or a word that the list lacks.",
        headline=lambda numbers: WITHOUT.get(numbers.scene.without, HEADLINE),
        notices=notices.word_notices,
        stages=stages.text_stages,
        listing=code.text_listing,
    )


def _draw(picture: Picture, area: Rect, numbers: SpellingNumbers, selection: Selection, edits: Edits) -> None:
    u, question = picture.unit, numbers.question if numbers.position.substep else None
    if picture.furniture:
        _draw_toolbar(picture, area, numbers.scene, edits)
        area = area.cut(top=TOOLBAR * u)
    rows = _flow(picture, numbers, area.width - 2 * STEP * u)
    if not rows:
        draw_verdict(picture, area, "", "Click the box, or press T, and type a sentence.")
        return
    exhibit(picture, partial(_corrections, numbers))
    count = max(1, min(len(rows), MOST_LINES, int((area.height - 9 * u) / (LINE * u))))

    def turn(first: int) -> None:
        edits.session.go(Position(numbers.position.stop))
        selection.lines.to(first)

    page = Page(_rows_shown(rows, count, selection.lines, question), len(rows), turn)
    for place, n in enumerate(page.shown):
        _draw_row(
            picture, area.x, area.y + (place + 0.72) * LINE * u, rows[n], numbers, edits.session, question
        )
    page.draw(picture, area.right - 2 * STEP * u + 0.3 * u, area.y + u, "lines", upright=True)
    area = area.cut(top=(count * LINE + 0.5) * u)
    if question:
        known = COLUMNS_KNOWN["product"]
        draw_candidates(picture, area, numbers, selection, edits, question, known, area.height > 15 * u)
    else:
        _draw_summary(picture, area, numbers, [spot for n in page.shown for spot in rows[n]])


def _rows_shown(rows: list[list[Spot]], count: int, scroll: Scroll, question: Question | None) -> range:
    """Those that the user has scrolled to, unless the word on stage is in another."""
    shown = scroll.page(count, len(rows)).shown
    here = next(n for n, row in enumerate(rows) if row[-1].question >= question) if question else shown.start
    first = min(here, len(rows) - count)
    return shown if here in shown else range(first, first + count)


def _corrections(numbers: SpellingNumbers) -> Table:
    def rows() -> Iterator[list[Cell]]:
        for i in range(len(numbers.lines)):
            line = numbers.line(i)
            for n in range(len(line.tokens)):
                yield [i + 1, line.typed(n), line.best_word(n)]

    words = sum(len(numbers.line(i).tokens) for i in range(len(numbers.lines)))
    return Table("Word by word", ["Line", "Typed", "Best"], rows(), words)


def _draw_toolbar(picture: Picture, area: Rect, scene: SpellingScene, edits: Edits) -> None:
    u, y, session = picture.unit, area.y + 1.15 * picture.unit, edits.session
    right = draw_edit_limit(picture, area.right, y, scene, session) - 0.6 * u
    prior = "bigram" if scene.by_bigram else "unigram"
    right = choices(picture, right, y, PRIORS, prior, lambda p: session.configure(prior=p), align=1)

    def jumble() -> None:
        meant = scene.meant or session.run.input_text
        edits.input.set(editing.jumbled(meant, scene.seed + 1), meant=meant, seed=scene.seed + 1)

    if right - area.x > 24 * u:
        if scene.meant:
            right -= picture.hint(right - 0.6 * u, y, f"seed {scene.seed}", align=1) + 0.4 * u
        button(picture, right - 0.6 * u, y, "Jumble", jumble, align=1)
        right -= button_width(picture, "Jumble") + 0.6 * u
    draw_input(picture, area.x, y, max(3 * u, right - area.x - 4.2 * u), edits.input)


def _flow(picture: Picture, numbers: SpellingNumbers, width: float) -> list[list[Spot]]:
    """No word is corrected for this, so a long text costs only what is on show."""
    rows: list[list[Spot]] = []
    space, font = 0.75 * picture.unit, picture.font(SIZE)
    for i in range(len(numbers.lines)):
        line, x = numbers.line(i), 0.0
        ends = [token.start for token in line.tokens[1:]] + [len(line.text)]
        for n, token in enumerate(line.tokens):
            before, between = "" if n else line.text[: token.start][-20:], line.text[token.end : ends[n]]
            typed = shortened(line.typed(n), font, width / 2)
            after = shortened(between.rstrip(), font, width / 4)
            length = sum(picture.measure(part, SIZE) for part in (before, typed, after))
            if not n or x + length > width:
                rows.append([])
                x = 0
            rows[-1].append(Spot((i, n), x, before, typed, after))
            x += length + (space if between[-1:].isspace() else 0.1 * space)
    return rows


def _draw_row(
    picture: Picture,
    left: float,
    y: float,
    row: list[Spot],
    numbers: SpellingNumbers,
    session: Session,
    selected: Question | None,
) -> None:
    theme, u, taken = picture.theme, picture.unit, left
    for spot in row:
        (i, n), x = spot.question, left + spot.x
        line, meant = numbers.line(i), numbers.meant(i, n)
        best = line.best_word(n)
        width = picture.measure(spot.typed, SIZE)
        x += picture.text(x, y, spot.before, size=SIZE)
        box = Rect(x - 0.15 * u, y - 0.85 * u, width + 0.3 * u, 1.75 * u)
        if spot.question == selected:
            picture.glow(box, outlined=True, key="word")
        picture.text(x, y, spot.typed, size=SIZE)
        picture.text(x + width, y, spot.after, size=SIZE)
        wrong = best is None or (meant is not None and best != meant)
        changed = best != line.tokens[n].word
        colour = theme.alert if wrong else theme.notice
        if wrong or changed or _is_in_doubt(numbers, i, n):
            picture.line(
                [(x, y + 0.78 * u), (x + width, y + 0.78 * u)],
                Style(stroke=colour, width=0.12 * u, dashed=not changed),
            )
        if wrong or changed:
            above = "?" if best is None else line.spelled(n, best) + (" ×" if wrong else "")
            above = shortened(above, picture.font(bold=True), picture.rect.width / 2)
            start = max(taken, x + (width - picture.measure(above, bold=True)) / 2)
            taken = start + picture.text(start, y - 1.45 * u, above, colour, bold=True) + 0.35 * u
        verdict = "no candidate" if best is None else f"read as {best}"
        if best and line.stays_unlisted(n):
            verdict = "as typed, though not in the word list"
        go = partial(session.go, Position(numbers.position.stop, f"input/{i + 1}/word/{n + 1}"))
        picture.target(Target(box, f"Word {spot.typed}: {verdict}", go))


def _is_in_doubt(numbers: SpellingNumbers, i: int, n: int) -> bool:
    line = numbers.line(i)
    return line.stays_unlisted(n) or numbers.ranking(i, n).posterior(line.best(n) or 0) < SURE


def _draw_summary(picture: Picture, area: Rect, numbers: SpellingNumbers, spots: list[Spot]) -> None:
    """Of the words on show."""
    theme, u = picture.theme, picture.unit
    picture.rule(area.x, area.y, area.width, 1)
    y, pieces = area.y + 1.3 * u, []
    for i in dict.fromkeys(spot.question[0] for spot in spots):
        line, shown = numbers.line(i), [spot.question[1] for spot in spots if spot.question[0] == i]
        start = line.tokens[shown[0]].start if shown[0] else 0
        end = line.tokens[shown[-1] + 1].start if shown[-1] + 1 < len(line.tokens) else len(line.text)
        whole = line.corrected({n: best for n in shown if (best := line.best_word(n))})
        pieces.append(whole[start : len(whole) - (len(line.text) - end)])
    x = area.x + picture.text(area.x, y, "Read as", theme.muted) + 0.7 * u
    for text in wrapped(
        " ".join(pieces), picture.font(1.15), area.right - x, max(1, min(4, int(area.height / u / 2.5)))
    ):
        picture.text(x, y, text, size=1.15)
        y += 1.55 * u
    outcomes: dict[int, list[bool]] = {}
    for i, n in (spot.question for spot in spots):
        if (meant := numbers.meant(i, n)) is not None:
            edits = min(3, distance(meant, numbers.line(i).tokens[n].word))
            outcomes.setdefault(edits, []).append(numbers.line(i).best_word(n) == meant)
    column = area.width / 4
    for edits, results in sorted(outcomes.items()) if y + 3.2 * u <= area.bottom else ():
        left = area.x + edits * column
        picture.text(
            left, y + 0.8 * u, ("Unchanged", "One edit away", "Two edits away", "Further")[edits], theme.muted
        )
        left = picture.number(
            left, y + 2.4 * u, numbers.tally(0, sum(results)), size=1.3, bold=True
        ).rect.right
        picture.text(left + 0.2 * u, y + 2.4 * u, f"of {len(results)} right", size=1.1)
