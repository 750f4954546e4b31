"""A scene's steps as pages, for a browser that cannot run it yet, or at all."""

from collections.abc import Callable, Iterator
from time import thread_time
from typing import NamedTuple

from core.em.position import Position
from core.explain.numbers import numbers_at
from core.publishing.fates import TRIAL_STEPS, Fate
from gui.export.lesson_pages import stops
from gui.export.page import Page, stacked
from gui.export.studio import Studio
from gui.export.subject import wait_while
from gui.frame.layout import Layout
from gui.frame.spoken import card_words, headline_words, slide_words
from gui.frame.timeline import timeline_height
from gui.picture.picture import Picture
from gui.picture.theme import LIGHT, Look, unit_for
from gui.views.verdict import draw_verdict

WIDTH, HEIGHT = 1600, 900
MOST_PICTURES, MOST_ALT = 60, 2000  # of a scene; characters

LOOK = Look(
    LIGHT, unit_for(WIDTH, HEIGHT, 1, presenting=True), motion=False, furniture=False, presenting=True
)


class Still(NamedTuple):
    """One step, with its words for a screen reader."""

    step: str
    page: Page
    alt: str


def still(studio: Studio, position: Position) -> Still:
    studio.go(position)
    frame = studio.presented(Layout(LOOK, WIDTH, HEIGHT + timeline_height(LOOK), False, False, False))
    page = stacked([frame.headline, frame.stage, frame.card])
    words = (line for say in (headline_words, slide_words, card_words) for line in say(studio.tab, frame))
    return Still(str(position), page, "\n".join(words)[:MOST_ALT])


def stills(studio: Studio) -> Iterator[Still]:
    """The clicker's stops. Of too many, the first ones and the last."""
    *earlier, last = stops(studio)
    for position in [*earlier[: MOST_PICTURES - 1], last]:
        yield still(studio, position)


def seconds_at_first(studio: Studio, pulse: Callable[[], object]) -> float:
    """To draw the first picture. A score or a side run does not count: the page is live meanwhile."""
    studio.panel.prepare(numbers_at(studio.session.run, studio.session.position))
    wait_while(lambda: studio.panel.busy, pulse)
    began = thread_time()
    still(studio, studio.session.position)
    return thread_time() - began


def seconds_a_step(studio: Studio) -> float:
    """To draw one of the next few, on average."""
    position, seconds = studio.session.position, list[float]()
    while len(seconds) < TRIAL_STEPS and (following := studio.session.track.after(position)):
        began = thread_time()
        still(studio, position := following)
        seconds.append(thread_time() - began)
    return sum(seconds) / max(len(seconds), 1)


def notice(title: str, fate: Fate) -> Still:
    """In the place of a scene that is left out."""
    picture, sentence = Picture(LOOK, WIDTH, HEIGHT), f"“{title}”: {fate.reason}."
    draw_verdict(picture, picture.rect, "This scene is not published", sentence)
    return Still("start", stacked([picture]), f"This scene is not published. {sentence}")
