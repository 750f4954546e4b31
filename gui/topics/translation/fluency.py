"""The language model at work on one sentence: each word's chance after longer and longer histories."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.translation.explain.code import fluency_listing
from core.topics.translation.explain.notation import spelled
from core.topics.translation.explain.notices import decoding_notices
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.stages import fluency_stages
from gui.frame.view import View
from gui.picture.controls import choices, choices_width, text_box
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.bars import FOOTER, TYPING_HINT, under_input
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.ghost import ghost_mark
from gui.views.words import abridged

HEADER, LINE, MOST_LINE = 1.8, 2.05, 3.2
ORDERS = {"1": "Unigram", "2": "Bigram", "3": "Trigram"}


def view(selection: Selection, edits: Edits) -> View[TranslationNumbers]:
    return View(
        "Fluency",
        under_input(edits, partial(_draw, selection, edits), with_words=()),
        leading=_leading,
        hint=TYPING_HINT,
        headline="Each word is predicted from those before it",
        notices=decoding_notices,
        stages=fluency_stages,
        listing=fluency_listing,
    )


def _sentence_shown(numbers: TranslationNumbers) -> int:
    """The candidate that was asked about, or else the winner."""
    rival = numbers.decoding(numbers.line).rival
    return numbers.best(numbers.line) if rival is None else rival


def _leading(numbers: TranslationNumbers) -> Quantity | None:
    line = numbers.line
    return numbers.prior(line, _sentence_shown(numbers)) if numbers.ranking(line).ranked else None


def _draw(
    selection: Selection, edits: Edits, picture: Picture, area: Rect, numbers: TranslationNumbers
) -> None:
    u, theme, order, c = picture.unit, picture.theme, numbers.scene.order, _sentence_shown(numbers)
    grams = numbers.grams(numbers.decoding(numbers.line).candidates[c].words)
    column = min(10 * u, 0.56 * area.width / order)
    left, y = area.right - order * column, area.y + 0.8 * u
    middle = area.x + 0.6 * (left - area.x)
    picture.text(middle - 0.5 * u, y, "After", theme.muted, align=1)
    picture.text(middle, y, "comes", theme.muted)
    for n in range(order):
        used = n + 1 == order
        picture.text(left + n * column, y, ORDERS[str(n + 1)], theme.ink if used else theme.muted, bold=used)
    picture.rule(area.x, area.y + (HEADER - 0.12) * u, area.width, 0.07 * u, theme.ink)
    body = area.cut(top=HEADER * u, bottom=(FOOTER + LINE) * u)
    room = max(1, int(body.height / (LINE * u)))
    page = selection.grams.page(room, len(grams))
    pitch = min(body.height / len(page.shown), MOST_LINE * u)
    for place, gram in enumerate(grams[n] for n in page.shown):
        y, history = body.y + (place + 0.5) * pitch, " ".join(spelled(each) or "<s>" for each in gram[:-1])
        history = abridged(picture, history, middle - area.x - u, 1.15)
        picture.text(middle - 0.5 * u, y, history, theme.muted, size=1.15, align=1)
        word = abridged(picture, spelled(gram[-1]) or "</s>", left - middle - u, 1.15, True)
        picture.text(middle, y, word, size=1.15, bold=True)
        for n in range(order):
            probability, used = numbers.next_word(*gram[-1 - n :]), n + 1 == order
            track = Rect(left + n * column, y + 0.55 * u, column - u, 0.28 * u)
            picture.number(track.x, y - 0.2 * u, probability, theme.ink if used else theme.muted)
            picture.box(track, Style(theme.card))
            bar = track._replace(width=probability.value * track.width)
            picture.box(bar, Style(theme.ink if used else theme.rule), key=("chance", place, n))
            for ghost, twin in picture.twins(probability):
                ghost_mark(picture, track.x + twin.value * track.width, track.centre[1], (ghost, place, n))
    y, x = body.y + len(page.shown) * pitch, area.right - column
    picture.rule(area.x, y, area.width, 1)
    picture.text(x - u, y + LINE * u / 2, "Fluency, the product", theme.muted, align=1)
    picture.number(x, y + LINE * u / 2, numbers.prior(numbers.line, c), bold=True)
    page.draw(picture, area.x, y + LINE * u / 2, "words", upright=True)
    _draw_controls(picture, area, numbers, edits)


def _draw_controls(picture: Picture, area: Rect, numbers: TranslationNumbers, edits: Edits) -> None:
    u, session, y = picture.unit, edits.session, area.bottom - FOOTER * picture.unit / 2
    choices(picture, area.x, y, ORDERS, str(numbers.scene.order), lambda n: session.configure(order=int(n)))
    x = area.x + choices_width(picture, ORDERS) + u
    if picture.furniture and area.right - x > 9 * u:
        x += picture.text(x, y, "Why not") + 0.5 * u
        text_box(picture, x, y, area.right - x, "Why not", numbers.scene.why_not, edits.set_rival)
