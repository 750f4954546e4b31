"""The row above the views: the sentence, the part of the tables to show, and the model's order."""

from collections.abc import Callable

from core.topics.tagging.decode import input_lines
from core.topics.tagging.editing import with_word
from core.topics.tagging.explain.numbers import TaggingNumbers
from gui.picture.controls import choices
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.tagging.edits import Edits
from gui.views.pager import draw_picker
from gui.views.tag_offer import draw_tag_offer
from gui.views.verdict import draw_verdict

TOOLBAR, GAP = 2.5, 0.6
ORDERS = {"3": "Trigram", "2": "Bigram"}
SCOPES = {"": "Sentence", "whole": "All"}

Draw = Callable[[Picture, Rect, TaggingNumbers], None]


def under_toolbar(edits: Edits, draw: Draw) -> Draw:
    """For a view of the sentence, which has nothing to show until one is typed."""

    def draw_both(picture: Picture, area: Rect, numbers: TaggingNumbers) -> None:
        area = draw_toolbar(picture, area, numbers, edits)
        if numbers.sentence.words:
            draw(picture, _under_tag_offer(picture, area, numbers, edits), numbers)
        else:
            draw_verdict(picture, area, "", "Click the box, or press T, and type a sentence.")

    return draw_both


def _under_tag_offer(picture: Picture, area: Rect, numbers: TaggingNumbers, edits: Edits) -> Rect:
    """Offers tags for the first word that no tag gives. Gives the area that is left."""
    sentence = numbers.sentence
    if (t := next(filter(sentence.has_no_tag, sentence.unseen), None)) is None:
        return area

    def give(tag: str) -> None:
        edits.session.configure(cells=with_word(numbers, t, tag))

    return draw_tag_offer(picture, area, sentence.words[t - 1], numbers.tagger.tags, give)


def draw_no_path(picture: Picture, area: Rect) -> None:
    draw_verdict(picture, area, "No path", "Every sequence of tags has probability zero.")


def draw_toolbar(
    picture: Picture, area: Rect, numbers: TaggingNumbers, edits: Edits, with_scopes: bool = False
) -> Rect:
    """Gives the area under it. A figure has no use for it."""
    if not picture.furniture:
        return area
    u, line, lines = picture.unit, numbers.line, len(input_lines(numbers.run))
    x, y = area.x, area.y + 1.05 * u
    right = draw_orders(picture, area.right, y, numbers, edits.session)
    if with_scopes:
        right = _draw_scopes(picture, right, y, numbers, edits.session)
    if lines > 1:
        x = draw_picker(picture, x, y, line, lines, edits.show_line, "sentence", upright=True)
        x += picture.text(x, y, f"{line + 1:,}/{lines:,}", picture.theme.muted) + GAP * u
    edits.input.draw(picture, x, y, max(4 * u, right - x), line, size=1.1)
    return area.cut(top=TOOLBAR * u)


def draw_orders(picture: Picture, right: float, y: float, numbers: TaggingNumbers, session: Session) -> float:
    """Gives where the next thing to its left may end."""
    if not numbers.model.trained:
        return right
    order = str(numbers.tagger.order)
    left = choices(picture, right, y, ORDERS, order, lambda n: session.configure(order=int(n)), align=1)
    return left - GAP * picture.unit


def _draw_scopes(
    picture: Picture, right: float, y: float, numbers: TaggingNumbers, session: Session
) -> float:
    scope = "whole" if numbers.scene.whole else ""
    left = choices(picture, right, y, SCOPES, scope, lambda s: session.configure(whole=bool(s)), align=1)
    return left - GAP * picture.unit
