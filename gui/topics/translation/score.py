"""BLEU on the held-out pairs, over our translations and their references."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.translation.bleu import ORDERS, Bleu
from core.topics.translation.decode import bleu_at, translating
from core.topics.translation.explain.code import table_listing
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.frame.view import View
from gui.picture.controls import button
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.views.pager import Scroll
from gui.views.words import abridged

HEADER, LINE, GAP, FOOTER = 2.8, 1.35, 0.6, 1.8


def view(task: Task, scroll: Scroll) -> View[TranslationNumbers]:
    return View(
        "Score",
        partial(_draw, task, scroll),
        leading=_leading,
        hint="Step back to score an earlier table.",
        headline="How close does it come on pairs that it has not seen?",
        listing=table_listing,
        prepare=lambda n: task.want(_bleu(n), partial(translating, n.run, n.position)),
    )


def _bleu(numbers: TranslationNumbers) -> Bleu:
    return bleu_at(numbers.run, numbers.position)


def _leading(numbers: TranslationNumbers) -> Quantity | None:
    return numbers.bleu() if _bleu(numbers).is_done else None


def _draw(task: Task, scroll: Scroll, picture: Picture, area: Rect, numbers: TranslationNumbers) -> None:
    u, bleu = picture.unit, _bleu(numbers)
    x, y = area.x, area.y + 1.2 * u
    if bleu.is_done:
        x = picture.equation(x, y, numbers.bleu(), 1.6).rect.right + 2 * u
        for part in (*map(numbers.gram_precision, ORDERS), numbers.brevity()):
            if x + picture.equation_width(part) <= area.right:
                x = picture.equation(x, y, part).rect.right + 1.2 * u
    else:
        progress = f"Translating the held-out pairs: {len(bleu.outputs)} of {len(bleu.foreign)}"
        picture.text(x, y, progress, picture.theme.muted)
        button(picture, area.right, y, "Stop" if task.busy else "Go on", task.pause_or_resume, align=1)
    _draw_pairs(picture, area.cut(top=HEADER * u), scroll, bleu, numbers.languages[0])


def _draw_pairs(picture: Picture, area: Rect, scroll: Scroll, bleu: Bleu, language: str) -> None:
    u, theme, labels = picture.unit, picture.theme, (language[:12], "Ours", "Reference")
    pitch, left = (3 * LINE + GAP) * u, area.x + max(map(picture.measure, labels)) + u
    page = scroll.page(max(1, int((area.height - FOOTER * u) / pitch)), len(bleu.outputs))
    page.take_wheel(picture, area, "Held-out pairs", 1)
    for place, n in enumerate(page.shown):
        top = area.y + place * pitch
        picture.rule(area.x, top, area.width, 1)
        texts = bleu.foreign[n], " ".join(bleu.outputs[n]), " ".join(bleu.references[n])
        for row, (label, text) in enumerate(zip(labels, texts, strict=True)):
            y, is_ours = top + (GAP / 2 + (row + 0.5) * LINE) * u, row == 1
            picture.text(area.x, y, label, theme.muted)
            picture.text(left, y, abridged(picture, text, area.right - left, bold=is_ours), bold=is_ours)
    if bleu.is_done:
        y = area.bottom - FOOTER * u / 2
        x = page.draw(picture, area.x, y, "pairs", upright=True)
        picture.text(x + 0.4 * u, y, picture.aside(page.label), theme.muted)
