"""One way of looking at a topic: what it draws, what it says, and what the step keys go through."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from core.base.notice import Notice
from core.em.track import Stages, Substeps
from core.explain.formula import Address, Quantity
from core.explain.listing import Listing, step_listing
from core.explain.numbers import Numbers
from gui.picture.picture import Picture
from gui.picture.rect import Rect

N = TypeVar("N", bound=Numbers)


@dataclass
class View(Generic[N]):
    """A named view. Its functions take the topic's numbers at one step, which may not be on show yet."""

    label: str
    draw: Callable[[Picture, Rect, N], object]  # into this area; it must change nothing that shows
    _: KW_ONLY
    leading: Callable[[N], Quantity | None] = lambda _: None  # what the why-card explains until a click
    hint: str = "Click any number to ask why."  # under the headline, when there is nothing else to say
    headline: str | Callable[[N], str] = ""  # by default the numbers' own
    title: Callable[[N], str] | None = None  # by default the stage's label, or the step's name
    notices: Callable[[N], list[Notice]] = lambda _: []  # those about the parameters are the state's
    stages: Stages | None = None  # if the step keys go through an answer's stages, and not through EM
    substeps: Substeps | None = None  # that can be opened under an E-step
    listing: Callable[[N, Address | None], Listing] | None = step_listing  # for the Code view, if any
    prepare: Callable[[N], object] | None = None  # asks for side runs or a task, before a step is shown
    has_numbers: bool = True  # if not, the stage takes the why-card's room
    shows_gap: bool = False  # if it has its own columns of bound and KL, the frame puts none beside it

    def sentence(self, numbers: N) -> str:
        return self.headline(numbers) if callable(self.headline) else self.headline or numbers.headline()
