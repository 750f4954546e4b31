"""How the models do on recordings that they were not trained on."""

from functools import partial

import numpy as np

from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.recordings import Recordings
from gui.picture.controls import button
from gui.picture.fonts import shortened
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.speech.edits import Edits
from gui.topics.speech.selection import Selection
from gui.topics.speech.toolbar import TOOLBAR
from gui.views.confusion import Confusion, confusion_map
from gui.views.verdict import draw_verdict

LIST, GAP, ROW, FOOTER, SEVERAL = 17, 2, 1.6, 2.1, "several"


def draw_score(
    picture: Picture, area: Rect, numbers: SignalNumbers, selection: Selection, edits: Edits
) -> None:
    u, y, score, words = picture.unit, area.y + 1.15 * picture.unit, numbers.score, numbers.model.words
    right = button(picture, area.right, y, "Score a folder", edits.open_test, align=1).x
    if not score.truths or not numbers.held_out:
        reason = "Open a folder of other recordings, labelled with the same words: yes_7.wav, or yes/7.wav."
        draw_verdict(picture, area, "", reason)
        return
    x = area.x + picture.text(area.x, y, "Accuracy", picture.theme.muted) + 0.5 * u
    x = picture.number(x, y, numbers.accuracy(), size=1.4, bold=True).rect.right + u
    voices = "new synthesised voices" if numbers.held_out is not numbers.audio else "recordings"
    for tally, text in ((1, "right of"), (0, voices)):
        x = picture.number(x, y, numbers.tally(tally)).rect.right + 0.2 * u
        fits = x + picture.measure(text) < right
        x += picture.text(x, y, text if fits else "", picture.theme.muted) + 0.35 * u
    extra = [SEVERAL] if -1 in score.guesses else []
    counts = np.zeros((len(words), len(words) + len(extra)))
    np.add.at(counts, (score.truths, score.guesses), 1)
    confusion = Confusion(
        words,
        counts,
        lambda truth, guess: numbers.confused(truth, guess if guess < len(words) else -1),
        selection.choose_cell,
        selection.cell,
        "word",
        extra,
        [None] * len(words),
    )
    body = area.cut(top=TOOLBAR * u)
    table = body.cut(right=(LIST + GAP) * u)
    maps = [confusion_map(picture, confusion, size) for size in (1.5, 1.25, 1)]
    next((each for each in maps if each.fits(table)), maps[-1]).draw(table, selection.matrix_scroll)
    _draw_list(picture, body.cut(left=body.width - LIST * u), numbers, numbers.held_out, selection, edits)


def _draw_list(
    picture: Picture, area: Rect, numbers: SignalNumbers, test: Recordings, selection: Selection, edits: Edits
) -> None:
    """The mistakes, or the recordings in the chosen cell."""
    u, names = picture.unit, [*numbers.model.words, SEVERAL]
    chosen = [
        (r, names[guess])
        for r, truth, guess in zip(*numbers.score, strict=True)
        if ((truth, guess % len(names)) == selection.cell if selection.cell else truth != guess)
    ]
    title = "In the chosen cell" if selection.cell else "Mistakes" if chosen else "No mistakes"
    picture.text(area.x, area.y + 0.75 * u, title, bold=True)
    room = max(1, int(area.height / (ROW * u) - 1 - FOOTER / ROW))
    page = selection.mistakes.page(room, len(chosen))
    for n, (r, guess) in enumerate(chosen[page.shown.start : page.shown.stop], start=1):
        y, taken = area.y + (0.75 + n * ROW) * u, f"→ {shortened(guess, picture.font(), 4.5 * u)}"
        picture.text(area.right - 6 * u, y, taken, picture.theme.muted)
        picture.text(area.x, y, name := shortened(test.names[r], picture.font(), area.width - 6.4 * u))
        if test is numbers.audio:
            line = Rect(area.x, y - ROW * u / 2, area.width, ROW * u)
            picture.target(Target(line, f"Show {name}", partial(_open, edits, test, r)))
    page.draw(picture, area.x, area.bottom - FOOTER * u / 2, "recordings", upright=True)


def _open(edits: Edits, audio: Recordings, r: int) -> None:
    edits.session.display(view="recording")
    edits.show_answer(audio, r)
