"""The why-card: a number's formula, the same with today's values, and the result."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial

from core.em.position import Position
from core.explain.formula import TERMS_KEPT, Address, Quantity, Why
from core.explain.guess import question
from core.explain.notation import Working, brief, printed, working
from gui.frame.headline import MARGIN
from gui.frame.prose import LINE, draw_wrapped
from gui.host.services import host
from gui.picture.controls import icon_button
from gui.picture.marks import Style
from gui.picture.picture import FORMULA, Action, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import Look
from gui.picture.typeset import Formula

FORMULA_HEIGHT = 5.0  # room for one fraction or two plain lines, so that the stage keeps its size
SMALL_FORMULA_HEIGHT = 4.0  # on a phone
LEADING, TIGHT_LEADING = 0.5, 0.05
GIVEN = {  # by a Why's source
    "data": "Given by the data.",
    "setting": "Given as a setting.",
    "start": "Given at the start.",
    "edit": "Given by an edit.",
}
PREDICT = "Predict", "What will it be?"

Writer = Callable[[Quantity, Why, int], Working]


@dataclass(frozen=True)
class CardActions:
    """What a click on a number of the card does, and on each of its buttons."""

    pick: Callable[[Quantity], object]
    back: Action | None
    close: Action | None
    fold: Action


def draw_card(
    look: Look,
    width: float,
    explained: tuple[Quantity, Why] | None,
    here: Position,
    folded: bool,
    actions: CardActions,
    titled: Callable[[Position], str],
    unhidden: Container[Address] | None = None,
) -> Picture:
    """The picture is as tall as it needs to be. While predicting, only the `unhidden` numbers have values."""
    picture = Picture(look, width, 0)
    theme, u = picture.theme, picture.unit
    card = Rect(MARGIN * u, 0.3 * u, width - 2 * MARGIN * u, 0)
    picture.box(card, Style(theme.card), 0.5 * u, "card")
    y, left, right = card.y + 1.05 * u, card.x + 0.8 * u, card.right - u
    with picture.fading():
        icon, verb = ("up", "Unfold") if folded else ("down", "Fold")
        icon_button(picture, right, y, icon, f"{verb} the why-card", actions.fold)
    if actions.close:
        right -= look.roomy(1.6)
        icon_button(picture, right, y, "close", "Back to the step's leading number", actions.close)
    if actions.back:
        icon_button(picture, left + 0.3 * u, y, "back", "Back to the number before", actions.back, theme.ink)
        left += 1.3 * u
    title, sentence = card_heading(explained, here, actions.back is not None, titled)
    if unhidden is not None:
        title, sentence = PREDICT
        sentence += (
            "" if look.presenting or host.is_touched else " Press G to type a guess, or H to reveal all."
        )
    left += picture.text(left, y, title, bold=True) + 0.8 * u
    bottom = y + 0.7 * u
    if not folded:
        bottom += draw_wrapped(picture, left, y, sentence, right - u - left, theme.muted, 3) - LINE * u
        height = SMALL_FORMULA_HEIGHT if look.is_small else FORMULA_HEIGHT
        area = Rect(card.x + 0.8 * u, bottom, card.width - 1.6 * u, height * u)
        write: Writer = working if unhidden is None else partial(question, on_show=unhidden)
        bottom = _draw_working(picture, area, *explained, actions.pick, write) if explained else area.bottom
    picture.box(card._replace(height=bottom + 0.3 * u - card.y), Style(theme.card), 0.5 * u, "card")
    picture.rect = Rect(0, 0, width, round(bottom + (0.3 if look.presenting else 0.75) * u))
    return picture


def card_heading(
    explained: tuple[Quantity, Why] | None, here: Position, from_card: bool, titled: Callable[[Position], str]
) -> tuple[str, str]:
    if explained is None:
        return "Why?", "Click any number to see where it came from."
    quantity, why = explained
    there = quantity.address.position
    elsewhere = there.stop not in (0, here.stop) and not quantity.address.run and why.source != "data"
    clicked = brief(quantity) if from_card else printed(quantity)
    sentences = [f"In run {quantity.address.run}."] if quantity.address.run.istitle() else []
    if elsewhere:
        sentences.append(f"From {titled(there)}.")
    return f"Why {clicked}{quantity.unit}?", " ".join([*sentences, why.sentence])


def _draw_working(
    picture: Picture,
    area: Rect,
    quantity: Quantity,
    why: Why,
    pick: Callable[[Quantity], object],
    write: Writer,
) -> float:
    """Gives the bottom of what was drawn."""
    u = picture.unit
    sides, rows = _fitted(picture, area, quantity, why, write)
    spare, leading = area.height - _height(rows, u), LEADING * u
    if picture.look.presenting and spare < 0:  # A card that grows makes the stage jump.
        leading = max(leading + spare / len(rows), TIGHT_LEADING * u)
    y = area.y + max(0, spare / 2)
    for row in rows:
        y += row.above + leading / 2
        for number, rect in row.picks:
            value = sides.picks[number]
            spot = Rect(area.x + rect.x, y + rect.y, rect.width, rect.height)
            name = f"{brief(value)}: where from?"
            picture.target(Target(spot.grown(0.1 * u, 0.1 * u), name, partial(pick, value), quantity=value))
        picture.place(row, area.x, y)
        if why.source and write is working:
            picture.text(area.x + row.width + 1.5 * u, y - 0.35 * u, GIVEN[why.source], picture.theme.muted)
        y += row.below + leading / 2
    return y if y > area.bottom + 0.1 * u else area.bottom


def _fitted(
    picture: Picture, area: Rect, quantity: Quantity, why: Why, write: Writer
) -> tuple[Working, list[Formula]]:
    """Show as many terms as fit; failing that, let the card grow; and only then shrink the formula."""
    for most in range(TERMS_KEPT, 0, -1):
        sides = write(quantity, why, most)
        rows = wrap_sides(picture, sides, area.width, FORMULA)
        narrow = max(row.width for row in rows) <= area.width
        if narrow and (_height(rows, picture.unit) <= area.height + 0.01 or most <= 2):
            return sides, rows
    size = FORMULA
    while max(row.width for row in rows) > area.width and size > 0.4:
        size *= 0.9
        rows = wrap_sides(picture, sides, area.width, size)
    return sides, rows


def wrap_sides(picture: Picture, sides: Working, width: float, size: float) -> list[Formula]:
    """Break only at =, and line the broken sides up under the first = where there is room."""
    first, *others = (picture.formula(f"={side}" if n else side, size) for n, side in enumerate(sides.sides))
    rows = [Formula()]
    rows[0].place(first, 0)
    for part in others:
        if rows[-1].width + part.width > width:
            rows.append(Formula(width=max(0, min(first.width, width - part.width))))
        rows[-1].place(part, rows[-1].width)
    return rows


def _height(rows: list[Formula], unit: float) -> float:
    return sum(row.above + row.below + LEADING * unit for row in rows)
