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
from gui.views.enlarging import enlarged
from gui.views.pager import Scroll
from gui.views.ranking.rows import GLOSS, HEADER, RankedRows, full_width
from gui.views.ranking.table import LogScale, Table

__all__ = ["GLOSS", "HEADER", "LogScale", "Table", "draw_ranking", "full_width"]

FOOTER = 2.2
COUNTABLE = 1e8  # candidates; of more, the count would be a row of digits


@named_part("ranking")
def draw_ranking(
    picture: Picture, area: Rect, numbers: RankingNumbers, table: Table, scroll: Scroll, session: Session
) -> None:
    u, ranking = picture.unit, numbers.ranking(*table.question)
    best = list(ranking.ranked)[: table.top]
    if table.lists_zeros:
        best += [c for c in range(len(ranking.outputs)) if c not in ranking.ranked]
    rows, row = area.cut(bottom=FOOTER * u), table.row_height + (GLOSS if table.gloss else 0)
    room = max(1, int((rows.height / u - HEADER) / row))
    page = scroll.page(room, len(best))
    shown = [best[place] for place in page.shown]
    if table.rival is not None and table.rival not in shown:
        shown = [*shown[: room - 1], table.rival]
    page.take_wheel(picture, rows.cut(top=HEADER * u), "Ranking", pace=1)
    width = full_width(picture, numbers, table, shown) / u
    with enlarged(picture, rows, width, HEADER + len(shown) * row) as large, picture.telling():
        body = rows.cut(top=HEADER * large)
        pitch = min(body.height / max(1, len(shown)), (row + 1.3) * large)
        RankedRows(picture, area, numbers, table, shown, session).draw(body.y, pitch)
    y, x, right = area.bottom - FOOTER * u / 2, area.x, area.right
    if not table.certain and (picture.furniture or table.rival is not None):
        right = _draw_why_not(picture, right, y, session)
    things = counted(2, table.noun).removeprefix("2 ")
    after_pager = page.draw(picture, x, y, things, upright=True)
    x = after_pager if picture.furniture else x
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
    """The wordings of the caption under the table, longest first."""
    total = (
        len(ranking.outputs if table.lists_zeros else ranking.ranked) if table.total is None else table.total
    )
    some = over = ""
    if table.total is None:
        some = f"{shown} of " if shown < total else ""
        some += f"{counted(int(total), table.noun)}."
    subject = "Posteriors are over" if table.known > 2 else "Ranks are among"
    if ranking.found_only:
        over = f"{subject} those found."
    elif shown < total and table.total is None:
        over = f"{subject} them all."
    elif shown < total and table.known > 2:
        over = f"{subject} every {table.noun}."
    scales = ["Bars are on a log scale."]
    if table.known > 2:
        scales = [
            f"{'Their bars' if over else 'Posteriors'} are to scale; other bars are on a log scale.",
            "Factors are on a log scale.",
        ]
    wordings = [*([some, over, scale] for scale in scales), [some, over]] if table.known else []
    captions = [" ".join(filter(None, parts)) for parts in (*wordings, [some])]
    return [*captions, f"{shown} of {int(total):,}"] if some and shown < total else captions
