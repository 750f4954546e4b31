"""One trial's tosses. Click one to flip it, right-click to take it away."""

from functools import partial

from core.topics.coins.explain.mixture import HEADS, TAILS, CoinNumbers
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session

DISC = 1.45  # the least distance from one toss to the next
MOST_DISCS = 20


def draw_tosses(picture: Picture, area: Rect, row: int, trial: str, pitch: float, session: Session) -> None:
    theme, u, y, step = picture.theme, picture.unit, area.centre[1], pitch * picture.unit

    def rewrite(place: int, tosses: str, *_: object) -> None:
        if new := trial[:place] + tosses + trial[place + 1 :]:
            session.edit(replace={str(row): new})
        else:
            session.edit(remove=[row])

    if any(address.quantity == "tossed" and address.ids[0] == row for address in picture.lit):
        picture.glow(
            Rect(area.x - 0.1 * u, y - step / 2 - 0.07 * u, len(trial) * step + 0.2 * u, step + 0.14 * u)
        )
    for place, toss in enumerate(trial):
        x, head = area.x + (place + 0.5) * step, toss == "H"
        picture.disc(
            x, y, step / 2 - 0.09 * u, Style(theme.ink if head else theme.paper, theme.ink, 0.07 * u)
        )
        picture.text(x, y, toss, theme.paper if head else theme.ink, size=max(1, pitch / 2), align=0.5)
        name = f"Trial {row}, toss {place + 1}: {'heads' if head else 'tails'}. Flip it"
        flip, drop = partial(rewrite, place, "T" if head else "H"), partial(rewrite, place, "")
        picture.target(Target(Rect.around(x, y, step / 2), name, flip, right_click=drop, edits=True))
    x = area.x + len(trial) * step + max(0.8 * u, min(1.1 * u, picture.look.finger / 2))
    if picture.furniture:
        draw_icon(picture, "plus", x, y, theme.muted, 0.36)
    longer = partial(rewrite, len(trial), "H")
    picture.target(Target(Rect.around(x, y, 0.7 * u), f"Add a toss to trial {row}", longer, tip=True))


def draw_summary(picture: Picture, area: Rect, row: int, numbers: CoinNumbers, session: Session) -> None:
    """For a trial too long to show toss by toss."""
    picture.target(Target(area, f"Trial {row}", right_click=lambda _: session.edit(remove=[row])))
    for side in (HEADS, TAILS):
        x = area.x + (side + 1) * area.width / 2 - 0.8 * picture.unit - picture.measure(" H")
        picture.number(x, area.centre[1], numbers.tossed(row, side), align=1)
        picture.text(x + picture.measure(" "), area.centre[1], "HT"[side])
