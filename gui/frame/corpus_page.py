"""The page that lists corpora, each with its size, credit and terms, and shows a download's progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from core.em.corpora import credit_line
from core.files.published import PUBLISHED, is_present, size_of, size_text
from gui.frame.headline import MARGIN, Message, draw_message
from gui.frame.prose import capitalised
from gui.picture.controls import button
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect

WIDTH, ROW, HEAD, FOOT = 52, 4.1, 3.4, 4.6  # in units


@dataclass(eq=False)
class CorpusPage:
    """A tab's corpora, to `choose` among; or those that something needs, to `fetch_all`."""

    title: str
    names: Sequence[str]
    cancel: Action
    choose: Callable[[str], object] | None = None
    fetch_all: Action | None = None
    in_use: str | None = None
    message: Message | None = None
    progress: tuple[int, int] | None = None  # in bytes: received, and in all

    @property
    def absent(self) -> list[str]:
        return [name for name in self.names if name in PUBLISHED and not is_present(name)]


def draw_corpus_page(picture: Picture, page: CorpusPage, close: Action) -> None:
    u, rect, absent = picture.unit, picture.rect, page.absent
    width = min(WIDTH * u, rect.width - 2 * MARGIN * u)
    pitch = min(ROW * u, (rect.height - (HEAD + FOOT + 1) * u) / len(page.names))
    left = (rect.width - width) / 2
    top = (rect.height - (HEAD + FOOT) * u - pitch * len(page.names)) / 2
    picture.text(left, top + 1.4 * u, elided(page.title, picture.font(1.6, True), width), size=1.6, bold=True)
    for number, name in enumerate(page.names):
        card = Rect(left, top + HEAD * u + number * pitch, width, 0.9 * pitch)
        _draw_card(picture, card, page, name, name in absent)
    y = top + (HEAD + 1.3) * u + pitch * len(page.names)
    _draw_foot(picture, left, left + width, y, page, absent, close)


def _draw_card(picture: Picture, card: Rect, page: CorpusPage, name: str, is_absent: bool) -> None:
    u, theme, y = picture.unit, picture.theme, card.centre[1]
    picture.box(card, Style(theme.card, theme.ink if name == page.in_use else 0, 1.5), 0.4 * u)
    left, right = card.x + 0.8 * u, card.right - 0.8 * u
    if page.choose and not (is_absent and page.progress):
        label = "Fetch and open" if is_absent else "Open"
        button(picture, right, y, label, partial(page.choose, name), align=1, name=f"{label} {name}")
    elif not is_absent:
        picture.text(right, y, "Fetched", theme.inks[2], align=1)
    right -= picture.measure("Fetch and open" if page.choose else "Fetched") + 2 * u
    corpus = PUBLISHED.get(name)
    size = size_text(size_of([name])) if corpus else "Built in"
    right -= picture.text(right, y, size, theme.muted, align=1) + u
    about, credit = corpus.about if corpus else "Short, plain, everyday language", credit_line(name)
    step = min(0.72 * u, card.height / 4)
    x = left + picture.text(left, y - step, name, bold=True) + 0.7 * u
    picture.text(x, y - step, elided(about, picture.font(), right - x))
    credit = elided(capitalised(credit), picture.font(), right - left)
    picture.text(left, y + step, credit, theme.muted)


def _draw_foot(
    picture: Picture, left: float, right: float, y: float, page: CorpusPage, absent: list[str], close: Action
) -> None:
    u, theme = picture.unit, picture.theme
    leave = "Hide" if page.progress else "Not now" if page.fetch_all and absent else "Close"
    right = button(picture, right, y, leave, close, align=1).x - 0.4 * u
    if page.progress:
        received, size = page.progress
        right = button(picture, right, y, "Cancel", page.cancel, align=1).x - u
        picture.text(left, y, f"Fetching {size_text(received)} of {size_text(size)}")
        left += picture.measure("Fetching 00.0 MB of 00.0 MB") + u
        bar = Rect(left, y - 0.2 * u, right - left, 0.4 * u)
        picture.box(bar, Style(theme.rule))
        picture.box(bar._replace(width=bar.width * received / max(size, 1)), Style(theme.ink))
        return
    if page.fetch_all and absent:
        label = f"Fetch {size_text(size_of(absent))}"
        right = button(picture, right, y, label, page.fetch_all, align=1).x
    note = "A corpus is fetched once, checked, and kept." if absent else "These need no network."
    draw_message(picture, left, right - u, y, page.message or Message(note), 3)
