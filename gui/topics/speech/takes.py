"""The lecturer's own words: a row of takes for each, which Baum-Welch shares among that word's states."""

from functools import partial

from core.topics.speech import takes
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from gui.picture.controls import button, text_box
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.topics.speech.edits import Edits
from gui.topics.speech.microphone import draw_level, record_button, record_width
from gui.topics.speech.selection import Selection
from gui.topics.speech.toolbar import INPUT_SIZE, TOOLBAR
from gui.topics.speech.training import GAP, TITLE, draw_card
from gui.views.verdict import draw_verdict

ENOUGH = 3  # takes of a word
LOWEST_ROW, HIGHEST_ROW, FOOTER, TITLED, NAME = 4.9, 10, 1.7, 7, 1.3
PRIVACY = (
    "Your voice stays on this computer, and is kept only if you save the scene.",
    "Save the scene to keep the takes.",
    "",
)


def draw_takes(
    picture: Picture, area: Rect, numbers: SignalNumbers | PhoneNumbers, selection: Selection, edits: Edits
) -> None:
    u, own = picture.unit, numbers.scene.takes or {}
    _draw_toolbar(picture, area, numbers, edits)
    body, words = area.cut(top=TOOLBAR * u, bottom=FOOTER * u), list(own)
    if not words:
        draw_verdict(picture, body, "", "Type a few words above, with blanks between them.")
        return
    page = selection.words.page(max(1, int(body.height / (LOWEST_ROW * u))), len(words))
    page.take_wheel(picture, body, "Rows of takes", pace=1)
    height, across = min(HIGHEST_ROW * u, body.height / len(page.shown)), max(ENOUGH, *map(len, own.values()))
    for place, n in enumerate(page.shown):
        row = Rect(body.x, body.y + place * height, body.width, height - 0.4 * u)
        cards = row.cut(left=record_width(picture) + 1.5 * u)
        _draw_word(picture, row._replace(width=cards.x - row.x - 0.5 * u), edits, words[n])
        _draw_cards(picture, cards, across, numbers, selection, edits, words[n])
    x = page.draw(picture, area.x, y := area.bottom - FOOTER * u / 2, "words", upright=True)
    muted, is_recorded = picture.theme.muted, isinstance(numbers, SignalNumbers)
    name, number = ("Log-likelihood", numbers.objective()) if is_recorded else ("Takes", numbers.all_takes())
    right = picture.number(area.right - 0.2 * u, y, number, bold=True, align=1).rect.x - 0.3 * u
    right -= picture.text(right, y, name, muted, align=1) + u
    picture.text(
        x, y, picture.aside(next(t for t in PRIVACY if not t or x + picture.measure(t) <= right)), muted
    )


def _draw_toolbar(picture: Picture, area: Rect, numbers: SignalNumbers | PhoneNumbers, edits: Edits) -> None:
    u, y, right, recorder = picture.unit, area.y + 1.15 * picture.unit, area.right, edits.recorder
    if numbers.scene.listens:
        right = record_button(picture, right, y, recorder, None, edits.record, "Recognise", 1).x - 0.4 * u
        right = button(picture, right, y, "Train", edits.train, icon="play", align=1).x - 0.6 * u
    if recorder.is_on and picture.furniture:
        draw_level(picture, area.x, y, right, recorder)
        return
    x = area.x + picture.text(area.x, y, "Words", picture.theme.muted) + 0.5 * u
    words = " ".join(numbers.scene.takes or ())
    text_box(picture, x, y, right - x, "Words", words, edits.name_words, size=INPUT_SIZE, is_input=True)


def _draw_word(picture: Picture, cell: Rect, edits: Edits, word: str) -> None:
    u, y = picture.unit, cell.centre[1] + (TITLE / 2 - 1) * picture.unit
    width = picture.text(
        cell.x, y, shortened(word, picture.font(NAME, True), cell.width), size=NAME, bold=True
    )
    spot = Rect(cell.x, y - 0.8 * u, max(width, 2 * u), 1.6 * u)
    field = Target(spot, "The word's name", text=word)
    field.typed = lambda text: edits.change_takes(partial(takes.renamed, word=word, text=text))
    actions: dict[str, Action] = {
        "Rename the word": partial(picture.requests.ask, field),
        "Remove the word and its takes": partial(edits.change_takes, partial(takes.without_word, word=word)),
    }
    picture.target(Target(spot, f"Word {word}", partial(picture.requests.offer, spot, actions)))
    record_button(picture, cell.x, y + 1.9 * u, edits.recorder, word, partial(edits.record_take, word))


def _draw_cards(
    picture: Picture,
    area: Rect,
    across: int,
    numbers: SignalNumbers | PhoneNumbers,
    selection: Selection,
    edits: Edits,
    word: str,
) -> None:
    """Empty places stand for the takes that are still wanted."""
    u, theme, count = picture.unit, picture.theme, 0
    pitch = (area.width + GAP * u) / across
    places = [area._replace(x=area.x + n * pitch, width=max(u, pitch - GAP * u)) for n in range(across)]
    if isinstance(numbers, SignalNumbers) and word in numbers.model.words:
        rows = numbers.rows_of(w := numbers.model.words.index(word))
        for count, (row, place) in enumerate(zip(rows, places, strict=False), start=1):
            title = f"Take {count}" if place.width >= TITLED * u else str(count)
            draw_card(picture, place, numbers, selection, edits, w, row, title)
    for n in range(count, ENOUGH):
        picture.box(empty := places[n].cut(top=TITLE * u), Style(stroke=theme.rule, width=1.5), 0.3 * u)
        if picture.measure(label := f"Take {n + 1}") < empty.width:
            picture.text(*empty.centre, label, theme.muted, align=0.5)
