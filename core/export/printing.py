"""What is asked of a lesson's PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.lessons.document import Document

SCREENS = {"16:9": (1920, 1080), "16:10": (1728, 1080), "4:3": (1440, 1080)}  # in pixels
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # in millimetres
PER_SHEET = {2: (1, 2), 3: (1, 3), 4: (2, 2), 6: (2, 3)}  # columns and rows


@dataclass(frozen=True)
class Printing:
    """How a lesson is printed: by default a page for each stop, with nothing that is for the lecturer."""

    handout: bool = False  # only each scene's last stop
    per_sheet: int = 1  # more than one go on paper
    screen: str = "16:9"
    paper: str = "a4"
    notes: bool = False  # and errata
    skip_broken: bool = False


class PrintedScene(NamedTuple):
    """A scene of a lesson, which may turn out to be a broken one."""

    name: str
    open: Callable[[], Document]  # or InputError


class PrintedLesson(NamedTuple):
    """A lesson's title and scenes, from a file or from the window."""

    title: str
    scenes: Sequence[PrintedScene]
