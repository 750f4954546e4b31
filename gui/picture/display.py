"""What a host does for one surface: it paints the marks, asks for values, and passes input on."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gui.picture.glide import Glide
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect


@dataclass(eq=False)
class Showing:
    """A picture, with the glide to it if there is one."""

    picture: Picture
    glide: Glide | None = None
    painted: Any = None  # whatever the display has painted of it already


@dataclass(frozen=True)
class ValueRequest:
    """A field to open over a target."""

    name: str
    text: str
    rect: Rect
    apply: Callable[[str], bool]  # says whether the text was accepted
    is_live: bool = False  # applied at every key, and left open by Enter for the next word
    amends: bool = False  # a live field that opens unselected, and that Enter closes
    is_input: bool = False  # It follows the box for the scene's input, whatever that is named.

    def is_over(self, target: Target) -> bool:
        return target.is_input if self.is_input else bool(target.live) and target.name == self.name


class Display:
    """A host's side of a surface. This base does nothing, and serves a surface that no screen shows."""

    def show_changes(self, area: Rect | None = None) -> None:
        """Paint the surface again, or this part of it."""

    def paint_ahead(self, showing: Showing) -> Iterator[None]:
        """Fill in `painted`, a slice at a time, so that showing it later is quick."""
        return iter(())

    def open_field(self, request: ValueRequest) -> None: ...

    @property
    def has_open_field(self) -> bool:
        return False

    def close_fields(self, keep: bool, live_too: bool = True) -> None:
        """`keep` applies what has been typed."""

    def open_menu(
        self, under: Rect, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
    ) -> None: ...

    def hide_tip(self) -> None:
        """Until the mouse moves again."""

    def announce(self, text: str) -> None:
        """To screen readers."""

    def take_keys(self) -> None:
        """Have the keyboard's focus."""
