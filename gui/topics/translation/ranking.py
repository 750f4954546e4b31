"""The candidates that the search found, by fluency, faithfulness and their product."""

from dataclasses import replace
from functools import partial

from core.explain.formula import Quantity
from core.topics.translation.explain.code import search_listing
from core.topics.translation.explain.notices import decoding_notices
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.stages import FACTORS, ranking_stages
from gui.frame.view import View
from gui.picture.fonts import wrapped
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.translation.bars import TYPING_HINT, under_input
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.ranking import Table, draw_ranking, full_width
from gui.views.ranking.leading import leading_number
from gui.views.verdict import draw_question

ARGMAX = r"e^∗=\text{argmax}_e\,P(e\,|\,f)=\text{argmax}_e\,P(e)\,P(f\,|\,e)"
HEADLINES = {
    "": "Which sentence is likeliest to lie behind this one?",
    "prior": "How likely is each as a sentence?",
    "likelihood": "How well does each explain the input?",
    "product": "The best translation is both fluent and faithful",
}


def view(selection: Selection, edits: Edits) -> View[TranslationNumbers]:
    return View(
        "Ranking",
        under_input(edits, partial(draw, selection, edits.session)),
        leading=leading,
        hint=TYPING_HINT,
        headline=headline,
        notices=decoding_notices,
        stages=ranking_stages,
        listing=search_listing,
    )


def headline(numbers: TranslationNumbers) -> str:
    part, without = numbers.position.stage.part, numbers.scene.without
    if part and without != "nothing":
        return f"Which would win without {FACTORS[without].lower()}?"
    return HEADLINES[part]


def leading(numbers: TranslationNumbers) -> Quantity | None:
    return leading_number(numbers, numbers.line, numbers.decoding(numbers.line).rival, numbers.scene.top)


def draw(
    selection: Selection, session: Session, picture: Picture, area: Rect, numbers: TranslationNumbers
) -> None:
    line, part = numbers.line, numbers.position.stage.part
    search, _, ranking, rival = numbers.decoding(line)
    if not part:
        draw_question(picture, area, " ".join(search.foreign), ARGMAX)
        return
    known = list(FACTORS).index(part) + 1
    table = Table((line,), known, numbers.scene.top, rival, prior_name="Fluency", row_height=2.2, folds=True)
    whole = replace(table, name=partial(numbers.marked, line))
    listed = [*list(ranking.ranked)[: table.top], *([] if rival is None else [rival])]
    if full_width(picture, numbers, whole, listed) <= area.width:
        table = whole
    elif numbers.is_long(line):
        area = _draw_in_full(picture, area, numbers, known)
    draw_ranking(picture, area, numbers, table, selection.candidates, session)


def _draw_in_full(picture: Picture, area: Rect, numbers: TranslationNumbers, known: int) -> Rect:
    """The sentence from which the rows differ. Gives the area that is left below."""
    u = picture.unit
    decided = known == len(FACTORS) and not picture.before
    best = numbers.marked(numbers.line, numbers.best(numbers.line))
    text = f"{'Best' if decided else 'One of them'}: {best}"
    lines = wrapped(text, picture.font(1.15, decided), area.width, 3)
    for n, line in enumerate(lines):
        picture.text(area.x, area.y + (0.8 + 1.5 * n) * u, line, size=1.15, bold=decided)
    return area.cut(top=(1.5 * len(lines) + 0.7) * u)
