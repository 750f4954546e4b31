"""The classes, ranked by prior and likelihood."""

from functools import partial

from core.explain.formula import Quantity
from core.topics.sentiment import stages
from core.topics.sentiment.explain import code, headlines, notices
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.frame.view import View
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import cut
from gui.topics.sentiment.scoring import want_mistakes
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.toolbar import draw_review_bar
from gui.views.ranking import Table, draw_ranking
from gui.views.verdict import draw_question

ARGMAX = r"C^∗=\text{argmax}_C\,P(C\,|\,D)=\text{argmax}_C\,P(C)\,P(D\,|\,C)"
COLUMNS_KNOWN = {"candidates": 0, "prior": 1, "likelihood": 2, "product": 3}


def ranking_view(selection: Selection, edits: Edits, task: Task) -> View[SentimentNumbers]:
    return View(
        "Ranking",
        partial(_draw, selection=selection, edits=edits),
        leading=_leading,
        hint="Press T to type a review. Switch a factor off to see who would win without it.",
        headline=headlines.ranking_headline,
        notices=notices.ranking_notices,
        stages=stages.ranking_stages,
        listing=code.ranking_listing,
        prepare=partial(want_mistakes, task, selection),
    )


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    if numbers.is_blank:
        return None
    i, ranking, rival = numbers.line, numbers.ranking(numbers.line), numbers.rival
    if numbers.part == "product":
        return numbers.why_not(i, next(c for c in (rival, *ranking.winners, 0) if c is not None))
    if numbers.part == "prior":
        return numbers.prior(i, int(ranking.log_priors.argmax()) if rival is None else rival)
    if numbers.part == "likelihood":
        return numbers.likelihood(i, int(ranking.log_likelihoods.argmax()) if rival is None else rival)
    return None


def _draw(
    picture: Picture, whole: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    if not (area := draw_review_bar(picture, whole, numbers, selection, edits)):
        return
    i = numbers.line
    if not numbers.part:
        draw_question(picture, area, cut(picture, numbers.lines[i], 1.5 * area.width), ARGMAX)
    else:
        table = Table(
            (i,),
            COLUMNS_KNOWN[numbers.part],
            numbers.scene.top,
            numbers.rival,
            "class",
            row_height=2.2,
            with_zeros=True,
        )
        draw_ranking(picture, area, numbers, table, selection.scrolls["ranking"], edits.session)
