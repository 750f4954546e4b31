"""EM on bare typos: each typo's guesses, the commonest edits, and the likelihood."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.topics.spelling.edits import MATRICES, Cell
from core.topics.spelling.explain import code
from core.topics.spelling.explain.numbers import SpellingNumbers
from core.topics.spelling.slips import commonest
from core.topics.spelling.training import ALL
from gui.frame.view import View
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.selection import Selection
from gui.views.progress import draw_progress

ROW, SIDE, TYPO, GUESS = 1.75, 17, 7, 14.5
COMMONEST = 6


def typos_view(selection: Selection, edits: Edits) -> View[SpellingNumbers]:
    return View(
        "Typos",
        partial(_draw, selection=selection, edits=edits),
        leading=partial(_leading, selection=selection),
        hint="Click a typo for its ranking, or right-click to remove it.",
        listing=code.training_listing,
    )


def _leading(numbers: SpellingNumbers, selection: Selection) -> Quantity | None:
    if not len(numbers.rows) or numbers.state.expectation.fault:
        return None
    if selection.cell:
        return numbers.cell_count(*selection.cell.ids, ALL)
    if numbers.position.is_m_step and (cells := _commonest(numbers, 1)):
        return numbers.cell_count(*cells[0].ids, ALL)
    row = int(numbers.rows.ids[selection.typos.within(1, len(numbers.rows))])
    if numbers.position.is_e_step and (shares := numbers.guess_shares(row)):
        return numbers.guess_share(row, shares.index(max(shares)))
    return numbers.objective()


def _commonest(numbers: SpellingNumbers, most: int) -> list[Cell]:
    counts = numbers.channel().tally.counts.round(9)  # so that rounding errors break no tie
    return commonest(counts, numbers.model.alphabet, range(len(MATRICES)), most)


def _draw(picture: Picture, area: Rect, numbers: SpellingNumbers, selection: Selection, edits: Edits) -> None:
    u = picture.unit
    if area.width > 50 * u and len(numbers.rows):
        side = area.cut(left=area.width - max(SIDE * u, 0.27 * area.width))
        used = _draw_commonest(picture, side, numbers, edits)
        draw_progress(picture, side.cut(top=used), numbers)
        area = area.cut(right=side.width + 1.2 * u)
    room = max(1, int((area.height - 3.8 * u) / (ROW * u)))
    page = selection.typos.page(room, len(numbers.rows))
    page.take_wheel(picture, area, "Typos")
    picture.text(area.x, area.y + 0.75 * u, "Seen", picture.theme.muted)
    picture.text(area.x + TYPO * u, area.y + 0.75 * u, "Hidden: the word, and the edit", picture.theme.muted)
    picture.rule(area.x, area.y + 1.6 * u, area.width, 0.07 * u, picture.theme.ink)
    known = numbers.in_e_step(np.array(page.shown, int))
    for n, index in enumerate(page.shown):
        line = Rect(area.x, area.y + (1.8 + n * ROW) * u, area.width, ROW * u)
        _draw_typo(
            picture, line, numbers, numbers.e_step if known[n] else None, int(numbers.rows.ids[index]), edits
        )
    if not page.is_whole:
        y = area.y + (2.8 + len(page.shown) * ROW) * u
        x = page.draw(picture, area.x, y, "typos", upright=True)
        picture.text(x, y, f"{page.label} typos", picture.theme.muted)


def _draw_typo(
    picture: Picture, line: Rect, numbers: SpellingNumbers, e: SpellingNumbers | None, row: int, edits: Edits
) -> None:
    theme, u, y, typo = picture.theme, picture.unit, line.centre[1], numbers.typo(row)
    picture.text(line.x, y, shortened(typo, picture.font(bold=True), (TYPO - 0.3) * u), bold=True)
    name = line._replace(width=(TYPO - 0.3) * u)
    picture.target(
        Target(
            name,
            f"Rank {typo}",
            partial(edits.show_ranking, typo),
            right_click=lambda _: edits.session.edit(remove=[row]),
            tip=True,
        )
    )
    guesses, e = numbers.guesses(row), e if e and not e.state.expectation.fault else None
    if not guesses:
        picture.text(line.x + TYPO * u, y, "no word is one edit away", theme.muted)
        return
    shares = (
        e.guess_shares(row) if e else numbers.model.lexicon.priors[[guess.id for guess in guesses]].tolist()
    )
    fit = max(1, int((line.width - (TYPO + 1.8) * u) / (GUESS * u)))
    width = (line.width - (TYPO + 1.8) * u) / fit
    for place, n in enumerate(sorted(range(len(guesses)), key=lambda n: -round(shares[n], 9))[:fit]):
        guess, key = guesses[n], ("guess", row, n)
        box = Rect(
            line.x + TYPO * u + place * width, line.y + 0.1 * u, width - 0.4 * u, line.height - 0.2 * u
        )
        picture.box(box, Style(theme.card), key=(key, "track"))
        picture.box(
            Rect(box.x, box.bottom - 0.2 * u, box.width * (shares[n] if e else 0), 0.2 * u),
            Style(picture.fill(guess.cell.kind)),
            key=key,
        )
        left = box.right - 2.9 * u
        left -= picture.text(
            left, y - 0.08 * u, str(guess.cell), picture.tint(guess.cell.kind), align=1, key=(key, "cell")
        )
        picture.text(
            box.x + 0.3 * u,
            y - 0.08 * u,
            shortened(guess.word, picture.font(), left - box.x - 0.6 * u),
            key=key,
        )
        if e:
            picture.number(
                box.right - 0.3 * u, y - 0.08 * u, e.guess_share(row, n, value=shares[n]), theme.ink, align=1
            )
    if len(guesses) > fit:
        picture.text(line.right, y, f"+{len(guesses) - fit}", theme.muted, align=1)


def _draw_commonest(picture: Picture, area: Rect, numbers: SpellingNumbers, edits: Edits) -> float:
    u, cells = picture.unit, _commonest(numbers, COMMONEST) if numbers.position.stop > 1 else []
    if not cells:
        picture.text(area.x, area.y + 2.4 * u, "None stands out yet.")
    picture.text(area.x, area.y + 0.75 * u, "Commonest edits", picture.theme.muted)
    for n, cell in enumerate(cells):
        y, count = area.y + (2.4 + 1.55 * n) * u, numbers.cell_count(*cell.ids, ALL)
        picture.text(area.x, y, str(cell), picture.tint(cell.kind), key=("common", cell))
        length = (area.width - 10 * u) * count.value / max(1, numbers.channel().count(cells[0]))
        picture.box(
            Rect(area.x + 5.6 * u, y - 0.4 * u, length, 0.8 * u),
            Style(picture.fill(cell.kind)),
            key=("common", cell),
        )
        edits.equip_cell(picture.number(area.right, y, count, align=1), numbers, cell)
    return (2 + 1.55 * COMMONEST) * u
