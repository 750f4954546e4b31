"""The headline as a class sees it: the scene's title, the step as a badge, and one sentence."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.em.scene import Scene
from gui.frame.headline import MARGIN, Message, ViewMenu, draw_badge, draw_buttons, draw_message_row
from gui.frame.prose import LINE, draw_fitted, draw_paragraph, fitting_size
from gui.picture.controls import HEIGHT, dropdown
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import FINGER, Look

BAR, TITLE_ROW, ROW, GAP = 1.75, 2.45, 1.8, 1.2  # in units. The gap has room for a line.
TITLE_SIZES, SENTENCE_SIZES = (2, 1.75, 1.5, 1.3, 1.1), (1.35, 1.2, 1.1, 1)
UNTITLED = {
    "coins": "Which coin was tossed?",
    "points": "Finding groups in points",
    "automaton": "A machine with hidden states",
    "spelling": "What was meant?",
    "parsing": "Parsing a sentence",
    "pixels": "Finding templates in pictures",
    "entropy": "Maximum entropy",
    "liars": "Who tells the truth?",
    "senses": "Word senses from two languages",
    "translation": "Translating word by word",
    "bayes": "Bayes' rule",
    "tagging": "Tagging a sentence",
    "speech": "Which word was said?",
    "sentiment": "Classifying a review",
    "linkage": "Genetic linkage",
}

Toolbar = Callable[[Picture, Rect], object]


def title_of(scene: Scene) -> str:
    """The topic's general title stands in for none, as when an example's data has been replaced."""
    return scene.title or UNTITLED.get(scene.topic, "")


def bar_height(look: Look) -> float:
    """Of the margin over the title, into which the tabs come while presenting."""
    if look.is_small and not look.presenting:  # A slide needs all the room that a phone has.
        return 0.2 * look.unit
    return max(BAR * look.unit, FINGER if look.finger and look.presenting else 0)


@dataclass(frozen=True)
class Heading:
    """What stands over the stage. Any of it may be empty."""

    title: str
    credit: str = ""
    question: str = ""
    step: str = ""
    sentence: str = ""
    message: Message | None = None  # has the sentence's place, so that the stage stays put
    message_lasts: bool = False  # Then the sentence stays, on the line above it.
    notes: Message | None = None  # if they are projected


def draw_heading(
    picture: Picture,
    heading: Heading,
    views: ViewMenu,
    toolbar: Toolbar | None,
) -> None:
    """The picture grows to hold it: as much at every step, unless a message takes over two lines."""
    theme, u = picture.theme, picture.unit
    left, right, top = MARGIN * u, picture.rect.width - MARGIN * u, _draw_title(picture, heading, toolbar)
    if heading.question:
        size = fitting_size(picture, heading.question, right - left, SENTENCE_SIZES)
        top += draw_paragraph(
            picture, left, top + ROW * u / 2, heading.question, right - left, theme.ink, size, most=2
        )
        top += (ROW - LINE * size) * u
    if heading.sentence or heading.message or (heading.title and not picture.look.is_small):
        y = top + ROW * u / 2
        if len(views[0]) > 1:
            right = dropdown(picture, right, y, *views, align=1).x - 0.5 * u
        top += _draw_sentence(picture, heading, Rect(left, top, right - left, ROW * u))
    if heading.notes:
        top += draw_message_row(picture, right, top + 0.4 * u, heading.notes, most_lines=3) + 0.3 * u
    picture.rect = picture.rect._replace(height=round(top))


def _draw_title(picture: Picture, heading: Heading, toolbar: Toolbar | None) -> float:
    """Gives the height of its row. The toolbar covers the title, which is the same at every step."""
    theme, u = picture.theme, picture.unit
    left, end, y = MARGIN * u, picture.rect.width - MARGIN * u, bar_height(picture.look) + 1.25 * u
    if heading.step:
        end = draw_badge(picture, end, y, heading.step, 1.15, align=1).x - u
    row = Rect.aligned(left, y, end - left, HEIGHT * u)
    if heading.credit:
        credit = elided(heading.credit, picture.font(), (end - left) / 2)
        end -= picture.text(end, y, credit, theme.muted, align=1) + u
    size = fitting_size(picture, heading.title, end - left, TITLE_SIZES, bold=True)
    draw_paragraph(picture, left, y, heading.title, end - left, theme.ink, size, bold=True)
    if toolbar:
        with picture.fading():
            picture.box(row.grown(0.2 * u, (TITLE_ROW - HEIGHT) * u / 2), Style(theme.paper))
            toolbar(picture, row)
    return bar_height(picture.look) + TITLE_ROW * u if heading.title or heading.credit else 0


def _draw_sentence(picture: Picture, heading: Heading, row: Rect) -> float:
    """With a message under it, or in its place. Gives the height, with the gap below."""
    u, y, height, sentence = picture.unit, row.centre[1], 0.0, heading.sentence
    if message := heading.message:
        row = row.cut(right=row.right - draw_buttons(picture, row.right, y, message))
        words = replace(message, button=None, other_button=None)
        if heading.message_lasts and sentence:
            right = picture.rect.right - MARGIN * u
            height = 1.6 * u + draw_message_row(picture, right, y + 1.5 * u, words, most_lines=5)
        else:
            height, sentence = draw_message_row(picture, row.right, y - 0.2 * u, words, most_lines=6), ""
    if sentence:
        sizes = SENTENCE_SIZES[1:] if heading.question else SENTENCE_SIZES
        draw_fitted(picture, row.x, y, sentence, row.width, sizes, picture.theme.muted)
    return max(height, (ROW + GAP) * u)
