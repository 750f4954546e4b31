"""A slide at one of its steps."""

from msgspec import structs

from core.em.position import Position
from core.em.run import Run
from core.explain.numbers import Numbers
from core.topics.slide.model import SlideScene, slide_of


class SlideNumbers(Numbers):
    """A slide and how much of it is revealed. It has no number to explain, and no sentence."""

    scene: SlideScene
    headlines = ("", "", "")

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        super().__init__(run, position, run_name)
        self.state = structs.replace(self.state, notices=())  # They are for its author, in the editor.
        self.slide = slide_of(run)
        self.step = max(0, position.stage.place - 1)
