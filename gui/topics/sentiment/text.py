"""The review's words, each coloured for the class that it speaks for once it has been read."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from core.em.position import Position
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.review import Token
from gui.picture.figure import named_part
from gui.picture.fonts import Font, advance, shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.session.session import Session
from gui.topics.sentiment.labels import badge
from gui.views.pager import STEP, Page, Scroll

SIZES, PITCH, PAD, BLANK = (1.6, 1.35, 1.15, 1), 1.75, 0.14, 0.12
STRONG, DEEPEST = 1.8, 0.5  # the weight that is shaded deepest, and its share of the colour
FAINT = 0.15  # A word shaded less than this gets no edge or badge.
FATES = {
    "unknown": "the training never saw it, so it is left out",
    "repeated": "counted already",
    "other part": "left out for its part of speech",
    "objective": "left out with its objective sentence",
}


class Spot(NamedTuple):
    """A token's place in the flowed text."""

    text: str
    line: int
    x: float
    width: float


@lru_cache(16)
def _flowed(tokens: tuple[Token, ...], font: Font, width: float, indent: float) -> list[Spot]:
    """The pairs begin a new line. Every word has room for a badge, so that no gap gives one away."""
    spots, line, x, after_word = [], 0, 0.0, False
    for n, token in enumerate(tokens):
        text, is_word = shortened(token.text, font, width / 2), token.text[0].isalnum()
        own = advance(text, font) + (indent + 2 * PAD * font.pixels if is_word else 0)
        if token.is_pair:
            line, x = (line, x + 3 * BLANK * font.pixels) if tokens[n - 1].is_pair else (line + 1, 0)
        elif token.spaced and x:
            x += (BLANK + PAD * [is_word, after_word].count(False)) * font.pixels
        if x and x + own + (font.pixels if is_word else 0) > width:  # A mark stays with its word.
            line, x = line + 1, 0
        spots.append(Spot(text, line, x, own))
        x, after_word = x + own, is_word
    return spots


def _indent(picture: Picture, numbers: SentimentNumbers, size: float) -> float:
    return picture.measure(badge(numbers, len(numbers.classes) - 1), size)


@named_part("text")
def draw_text(
    picture: Picture, area: Rect, numbers: SentimentNumbers, scroll: Scroll, session: Session, read: int
) -> float:
    """The words are coloured up to step `read`. Gives the height used."""
    u, review, step = picture.unit, numbers.review(numbers.line), numbers.step
    words = tuple(review.tokens)
    for size in SIZES if len(words) < 200 else SIZES[-1:]:
        width = area.width - 2 * STEP * u if size == 1 else area.width  # Only small text needs a pager.
        spots = _flowed(words, picture.font(size), width, _indent(picture, numbers, size))
        pitch = PITCH * size * u
        if (spots[-1].line + 1) * pitch <= area.height * (0.7 if size > 1.2 else 1):
            break
    lines, room = spots[-1].line + 1, max(1, int(area.height / pitch))
    current = review.places[step - 1] if review.token(step) and numbers.part != "features" else None
    # Until the user scrolls, the page follows the word that is being read.
    following = replace(scroll, first=0 if current is None else spots[current].line // room * room)
    page = Page((scroll if scroll.moved else following).page(room, lines).shown, lines, scroll.to)
    if not page.is_whole:
        page.take_wheel(picture, area, "The text", pace=1)
        page.draw(picture, area.right - 2 * STEP * u + 0.4 * u, area.y + pitch / 2, "lines", upright=True)
    last = review.places[read - 1] if review.token(read) else len(spots) if read > 0 else -1
    for n, spot in enumerate(spots):
        if spot.line in page.shown:
            rect = Rect(
                area.x + spot.x,
                area.y + (spot.line - page.shown.start + 0.09) * pitch,
                spot.width,
                0.82 * pitch,
            )
            _draw_word(picture, rect, numbers, session, n, spot.text, size, n <= last)
            if n == current:
                picture.box(
                    rect.grown(0.04 * u, 0.06 * u),
                    Style(stroke=picture.theme.ink, width=0.13 * u),
                    0.3 * u,
                    "cursor",
                )
    return len(page.shown) * pitch


def _read_to(session: Session, step: Position) -> None:
    session.display(view="review")
    session.go(step)


def _draw_word(
    picture: Picture,
    rect: Rect,
    numbers: SentimentNumbers,
    session: Session,
    n: int,
    text: str,
    size: float,
    is_read: bool,
) -> None:
    theme, u, review, y = picture.theme, picture.unit, numbers.review(numbers.line), rect.centre[1]
    fate, token, (classes, strengths) = review.fates[n], review.tokens[n], review.leanings
    c, strength = int(classes[n]), float(strengths[n])
    x = rect.x if fate == "mark" else rect.x + PAD * size * u + _indent(picture, numbers, size)
    colour = theme.ink if (fate in ("counted", "mark") if is_read else numbers.step < 0) else theme.muted
    about = FATES.get(fate, "") if is_read or token.dropped else ""
    if fate == "counted":
        depth = min(1.0, strength / STRONG) if is_read else 0
        shade = mix(theme.paper, picture.fill(c), DEEPEST * depth)
        picture.box(rect, Style(shade), 0.25 * u, ("word", n, rect))
        if is_read:
            about = f"speaks for {numbers.classes[c][:30] if strength else 'no class'}"
        if depth > FAINT and len(numbers.classes) > 2:
            picture.text(x, y, badge(numbers, c), colour, size=size, align=1)
        elif depth > FAINT:
            edge = rect.bottom - 0.15 * u if c else rect.y
            picture.rule(rect.x + 0.15 * u, edge, rect.width - 0.3 * u, 0.15 * u, picture.fill(c))
    elif fate == "unknown" and is_read:
        picture.box(rect, Style(stroke=theme.notice, width=0.08 * u, dashed=True), 0.25 * u)
    if token.is_pair and not (fate == "unknown" and is_read):
        picture.box(rect, Style(stroke=theme.rule, width=0.08 * u), 0.25 * u)
    width = picture.text(x, y, text, theme.muted if token.dropped and fate != "mark" else colour, size=size)
    if token.dropped and fate != "mark":
        picture.rule(x, y + 0.05 * u, width, 0.08 * u, theme.muted)
    if fate != "mark":
        step = Position(0, f"input/{numbers.line + 1}/word/{n + 1}")
        name = ": ".join(filter(None, [f"“{token.text[:40]}”", about]))
        picture.target(
            Target(rect, name, None if token.dropped else partial(_read_to, session, step), tip=bool(about))
        )
