"""One typed word, and the ranking of what may have been meant."""

from functools import partial

from core.base.notice import counted
from core.explain.formula import Quantity
from core.topics.spelling import stages
from core.topics.spelling.edits import MATRICES, Cell
from core.topics.spelling.explain import code, notices
from core.topics.spelling.explain.numbers import Question, SpellingNumbers
from core.topics.spelling.lexicon import UNKNOWN
from gui.frame.view import View
from gui.picture.controls import button, button_width
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.spelling.alignment import draw_ways
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.selection import Selection
from gui.topics.spelling.toolbar import TOOLBAR, draw_edit_limit, draw_input
from gui.views.ranking import Table, draw_ranking
from gui.views.verdict import draw_question, draw_verdict

ARGMAX = r"W^∗=\text{argmax}_W\,P(W\,|\,T)=\text{argmax}_W\,P(W)\,P(T\,|\,W)"
COLUMNS_KNOWN = {"candidates": 0, "prior": 1, "likelihood": 2, "product": 3}
HEADLINES = {
    "": "Which word was meant?",
    "candidates": "Find the words that could have become the typo",
    "prior": "How common is each word?",
    "likelihood": "How easily does each become the typo?",
    "product": "Multiply: the largest product wins",
}
WITHOUT = {"prior": "Who would win without the prior?", "likelihood": "Who would win without the channel?"}
FIRST_PAGE = 5


def ranking_view(selection: Selection, edits: Edits) -> View[SpellingNumbers]:
    return View(
        "Ranking",
        partial(_draw, selection=selection, edits=edits),
        leading=partial(leading_candidate, selection=selection),
        hint="Press T to type a word. Double-click a prior to change that word's count.",
        headline=lambda numbers: WITHOUT.get(numbers.scene.without) or HEADLINES[numbers.position.stage.part],
        notices=notices.word_notices,
        stages=stages.ranking_stages,
        listing=code.ranking_listing,
    )


def leading_candidate(numbers: SpellingNumbers, selection: Selection) -> Quantity | None:
    """The number, at this stage, of the candidate that is picked, asked about or best."""
    part, question = numbers.position.stage.part, numbers.question
    if question is None or part in ("", "candidates"):
        return None
    candidates, _, ranking, rival = numbers.word_ranking(*question)
    picked = [c for c in (selection.chosen(ranking), rival) if c is not None]
    if not (picked or ranking.winners):
        return None
    if part not in ("prior", "likelihood"):
        return numbers.why_not(*question, (picked or ranking.winners)[0])
    logs = ranking.log_priors if part == "prior" else ranking.log_likelihoods
    shown = list(ranking.ranked)[:FIRST_PAGE]
    listed = [c for c in shown if candidates[c].id != UNKNOWN]  # The typo itself has no edit to explain.
    # The best by this factor alone, so as not to give the winner away.
    c = picked[0] if picked else max(listed or shown, key=logs.__getitem__)
    return numbers.prior_factors(*question, c)[0] if part == "prior" else numbers.likelihood(*question, c)


def _draw(picture: Picture, area: Rect, numbers: SpellingNumbers, selection: Selection, edits: Edits) -> None:
    u, y = picture.unit, area.y + 1.15 * picture.unit
    question, stage = numbers.question, numbers.position.stage
    right = draw_edit_limit(picture, area.right, y, numbers.scene, edits.session)
    label, room = "Correct the whole line", right - area.x
    is_sentence = question is not None and len(numbers.line(question[0]).tokens) > 1
    beside_button = room - 5 * u - button_width(picture, label)
    width = max(min(18 * u, room - 5 * u), beside_button if is_sentence else 0)
    x = draw_input(picture, area.x, y, width, edits.input, stage.line) + 0.6 * u
    if is_sentence and x + button_width(picture, label) < right:
        button(picture, x, y, label, partial(edits.session.display, view="text"))
    area = area.cut(top=TOOLBAR * u)
    if question is None:
        draw_verdict(picture, area, "", "Click the box, or press T, and type a word in letters.")
    elif not stage.input:
        draw_question(picture, area, numbers.line(question[0]).typed(question[1]), ARGMAX)
    else:
        draw_candidates(picture, area, numbers, selection, edits, question, COLUMNS_KNOWN[stage.part])


def draw_candidates(
    picture: Picture,
    area: Rect,
    numbers: SpellingNumbers,
    selection: Selection,
    edits: Edits,
    question: Question,
    known: int,
    with_ways: bool = True,
) -> None:
    candidates, _, ranking, rival = numbers.word_ranking(*question)
    if not ranking.ranked and rival is None:
        reason = f"No word is within {counted(numbers.scene.max_edits, 'edit')}. That does not make it right."
        draw_verdict(picture, area, "No candidate", reason)
        return

    line = numbers.line(question[0])
    typed = line.tokens[question[1]].word
    others = numbers.corrector.other_slips(typed)

    def magnify(cell: Cell) -> None:
        selection.choose_cell(cell, magnify=True)
        edits.session.display(view=MATRICES[cell.kind])

    def draw_detail(rect: Rect, c: int) -> None:
        word, ways = candidates[c].word, candidates[c].ways
        if ways == [()]:
            is_listed = all(map(numbers.model.lexicon.has, word.split()))
            note = "as typed" if is_listed else "as typed, not in the list"
            note = note if picture.measure(note) <= rect.width else "unlisted"
        elif word in others:
            note = "a stray blank" if " " in typed else "a lost blank" if " " in word else "sounds alike"
        elif not ways:
            note = "barred" if numbers.model.lexicon.is_barred(word, typed) else "too far"
        else:
            draw_ways(picture, rect, word, ways, word, magnify)
            return
        picture.text(rect.x, rect.centre[1], note, picture.theme.muted, key=(word, "plain"))

    before, after = line.neighbours(question[1])
    table = Table(
        question,
        known,
        numbers.scene.top,
        rival,
        prior_name="Context" if before or after else "Prior",
        prior_parts=("Left" if before else "Prior", "Right") if after else ("Left",) if before else (),
        row_height=2.65 if with_ways else 2.1,
        detail=draw_detail if with_ways else None,
        detail_name="Meant, over typed",
        detail_width=min(30, 2 * numbers.scene.max_edits * (len(typed) + 6)),  # two ways for each edit
        choose=lambda c: selection.choose_candidate(candidates[c].word),
        chosen=selection.chosen(ranking),
        equip_prior=lambda target, c: edits.equip_prior(target, numbers, candidates[c].word.split()[0]),
    )
    draw_ranking(picture, area, numbers, table, selection.rows, edits.session)
