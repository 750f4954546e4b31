"""The hypotheses in the shared ranking, with a slider on each prior and likelihood."""

from functools import partial
from math import exp, log

from core.explain.formula import Quantity
from core.files.numerals import read_number
from core.topics.bayes.editing import model_to_edit, with_probability
from core.topics.bayes.explain import BayesNumbers
from gui.picture.controls import handle
from gui.picture.picture import Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.bayes.one_in import draw_one_in
from gui.views.pager import Scroll
from gui.views.ranking import GLOSS, LogScale, Table, draw_ranking

HEADLINES = (
    "Which hypothesis is likeliest, given what was observed?",
    "How likely is each, before we look?",
    "How well does each explain the observation?",
    "Multiply, and share the total out",
)
ROW, AROUND = 2.4, 6.6  # AROUND is the height of all but the rows
FAINTEST = 1e-6  # a slider reaches at least this far down


def leading(numbers: BayesNumbers, stage: int) -> Quantity | None:
    if stage < 3:
        return (numbers.prior, numbers.likelihood)[stage - 1](0) if stage else None
    if not numbers.is_possible:
        return numbers.observed()
    return numbers.posterior(0) if numbers.rival is None else numbers.why_not(numbers.rival)


def draw_hypotheses(
    picture: Picture, area: Rect, numbers: BayesNumbers, stage: int, scroll: Scroll, session: Session
) -> None:
    u, ranking = picture.unit, numbers.ranking()
    x = area.x + picture.text(area.x, area.y + 1.1 * u, "Observed:", picture.theme.muted, size=1.2)
    picture.text(x + 0.5 * u, area.y + 1.1 * u, numbers.observation, size=1.4, bold=True)
    given = [*ranking.log_priors, *ranking.log_likelihoods]
    # "1 in N" gives way only where that lets every hypothesis show at once.
    pitch = (area.height / u - AROUND) / max(1, len(ranking.outputs))
    table = Table(
        (),
        stage,
        numbers.scene.top,
        numbers.rival,
        "hypothesis",
        row_height=ROW,
        slide=partial(_draw_slider, picture, numbers, session),
        gloss=None if ROW <= pitch < ROW + GLOSS else partial(draw_one_in, picture, numbers),
        scale=LogScale(min([log(FAINTEST), *(value for value in given if value > -1e9)]), 0),
    )
    draw_ranking(picture, area.cut(top=2.6 * u), numbers, table, scroll, session)


def _draw_slider(
    picture: Picture,
    numbers: BayesNumbers,
    session: Session,
    column: str,
    c: int,
    track: Rect,
    scale: LogScale,
    number: Target,
) -> None:
    if not picture.furniture:
        return
    quantity = numbers.prior(c) if column == "prior" else numbers.likelihood(c)
    u, share, name = picture.unit, scale.share(quantity.log or 0), numbers.name(c)

    def put(value: float, gesture: object = None) -> None:
        session.change(lambda run, _: with_probability(model_to_edit(run), column, c, value), gesture)

    def move(share: float, gesture: object = None) -> None:
        put(float(f"{exp(scale.low * (1 - min(1, max(0, share)))):.2g}"), gesture)

    handle(picture, track.x + share * track.width, track.centre[1], 0.42 * u, picture.fill(c), (column, name))
    number.typed, number.text = lambda text: put(read_number(text)), f"{quantity.value:.6g}"
    picture.target(
        Target(
            track.grown(0.5 * u, 0.4 * u),
            f"{column.capitalize()} of {name[:60]}",
            click=lambda point: move((point[0] - track.x) / track.width),
            edits=True,
            drag=lambda drag: move((drag.now[0] - track.x) / track.width, drag.gesture),
            nudge=lambda right, up: move(share + (right + up) / 48),
            typed=number.typed,
            text=number.text,
            cursor=Cursor.ACROSS,
        )
    )
