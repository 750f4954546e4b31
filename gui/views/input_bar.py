"""The box on the stage in which a line of the scene's input is typed."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.files.text import filled_lines
from gui.picture.controls import HEIGHT, text_box
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session

LONGEST_TYPED = 2_000  # characters of a line


class InputBar:
    """Draws the input's box, and puts what is typed there into the scene.

    `forget` drops what was picked in the old input. `cleared` gives the keys that went with it, reset.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        forget: Callable[[], object] = lambda: None,
        cleared: Callable[[Any], Mapping[str, Any]] = lambda _: {"why_not": ""},
    ) -> None:
        self.session, self.name, self._forget, self._cleared = session, name, forget, cleared
        self.is_typing = False  # whether the change being made is to the input, which does not glide

    def set(self, text: str, gesture: object = None, **keys: object) -> None:
        def typed(run: Run, _: Position) -> Scene:
            own = {"input": text, "input_file": None, **self._cleared(run.scene)}
            return structs.replace(run.scene, **(own | keys))

        self._forget()
        self.is_typing = True
        try:
            self.session.change(typed, gesture)
        finally:
            self.is_typing = False

    def draw(
        self,
        picture: Picture,
        x: float,
        y: float,
        width: float,
        line: int = 0,
        *,
        size: float = 1.3,
        respell: Callable[[str], str] = str,
        longest: int = LONGEST_TYPED,
    ) -> float:
        """The box for one line, counted from 0. Gives where it ends."""
        lines = filled_lines(self.session.run.input_text)
        shown = lines[line] if line < len(lines) else ""

        def typed(text: str, gesture: object) -> None:
            # A line that is wiped on the way to being retyped must keep its place.
            if text.strip() or len(lines) <= 1:
                self.set("\n".join([*lines[:line], respell(text), *lines[line + 1 :]]), gesture)

        if len(shown) > longest:
            self.offer(picture, x, y, width, typed)
            return x + picture.text(x, y, "A long line: see Edit", picture.theme.muted)
        return text_box(picture, x, y, width, self.name, shown, typed, size=size, is_input=True).right

    def offer(
        self, picture: Picture, x: float, y: float, width: float, typed: Callable[[str, object], object]
    ) -> None:
        """Where the input cannot be shown in a box, T still opens an empty one, to replace it."""
        height = HEIGHT * picture.unit
        picture.target(Target(Rect(x, y - height / 2, width, height), self.name, live=typed, is_input=True))
