"""The ranking that every argmax topic shows: candidate, prior, likelihood, product, posterior."""

from core.base.notice import counted
from core.decoding.ranking import RankedScene, Ranking
from core.explain.rankings import RankingNumbers
from gui.picture.controls import text_box
from gui.picture.excerpt import Excerpt
from gui.picture.figure import named_part
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.views.pager import Scroll
from gui.views.ranking.rows import GLOSS, HEADER, RankedRows
from gui.views.ranking.table import LogScale, Table

__all__ = ["GLOSS", "HEADER", "LogScale", "Table", "draw_ranking"]

FOOTER = 2.2
COUNTABLE = 1e8  # candidates; of more, the count would be a row of digits


@named_part("ranking")
def draw_ranking(
    picture: Picture, area: Rect, numbers: RankingNumbers, table: Table, scroll: Scroll, session: Session
) -> None:
    u, ranking = picture.unit, numbers.ranking(*table.question)
    body = area.cut(top=HEADER * u, bottom=FOOTER * u)
    best = list(ranking.ranked)[: table.top]
    if table.lists_zeros:
        best += [c for c in range(len(ranking.outputs)) if c not in ranking.ranked]
    gloss = GLOSS * u if table.gloss else 0
    room = max(1, int(body.height / (table.row_height * table.size * u + gloss)))
    page = scroll.page(room, len(best))
    shown = [best[place] for place in page.shown]
    if table.rival is not None and table.rival not in shown:
        shown = [*shown[: room - 1], table.rival]
    page.take_wheel(picture, body, "Ranking", pace=1)
    pitch = min(body.height / max(1, len(shown)), (table.row_height + 1.3) * u * table.size + gloss)
    with picture.telling():
        RankedRows(picture, area, numbers, table, shown, session).draw(body.y, pitch)
    y, x, right = area.bottom - FOOTER * u / 2, area.x, area.right
    if not table.certain and (picture.furniture or table.rival is not None):
        right = _draw_why_not(picture, right, y, session)
    things = counted(2, table.noun).removeprefix("2 ")
    x = page.draw(picture, x, y, things, upright=True)
    if table.total is not None and table.total < COUNTABLE:
        picture.note_excerpt(Excerpt(f"possible {things}", len(best), int(table.total), picked=True))
    captions = _captions(
        ranking, table, len(shown) if table.lists_zeros else sum(c in ranking.ranked for c in shown)
    )
    picture.text(
        x, y, next((t for t in captions if picture.measure(t) <= right - x), ""), picture.theme.muted
    )


def _draw_why_not(picture: Picture, right: float, y: float, session: Session) -> float:
    """Gives its left edge."""
    assert isinstance(session.scene, RankedScene)

    def ask(text: str, gesture: object) -> None:
        session.configure(gesture, why_not=text.strip())

    u = picture.unit
    width = min(max(8 * u, picture.measure(session.scene.why_not) + 2 * u), max(8 * u, 0.3 * right))
    left = text_box(picture, right, y, width, "Why not", session.scene.why_not, ask, align=1).x - 0.5 * u
    with picture.fading(not session.scene.why_not):
        return left - picture.text(left, y, "Why not", align=1) - u


def _captions(ranking: Ranking, table: Table, shown: int) -> list[str]:
    """Longest first."""
    total = (
        len(ranking.outputs if table.lists_zeros else ranking.ranked) if table.total is None else table.total
    )
    some = over = ""
    if table.total is None:
        some = f"{shown} of " if shown < total else ""
        some += f"{counted(int(total), table.noun)}."
    if ranking.found_only:
        over = "Posteriors are over those found."
    elif shown < total:
        over = f"Posteriors are over {'them all' if table.total is None else f'every {table.noun}'}."
    scales = ["Bars are on a log scale."]
    if table.known > 2:
        scales = ["Posteriors are to scale; other bars are on a log scale.", "Factors are on a log scale."]
    wordings = [*([some, over, scale] for scale in scales), [some, over]] if table.known else []
    captions = [" ".join(filter(None, parts)) for parts in (*wordings, [some])]
    return [*captions, f"{shown} of {int(total):,}"] if some and shown < total else captions
