"""What the user has done to one view of a tree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from core.base.tree import Tree


class Pan(NamedTuple):
    """Where one node lies, in units from the area's corner. It stays there when the layout changes."""

    node: int
    x: float
    y: float


@dataclass
class TreeState:
    """A tree's folds, zoom and pan, which last from one picture to the next."""

    redraw: Callable[[], None]
    folded: set[int] = field(default_factory=set)
    aligned: bool = True
    zoom: float | None = None  # the size of the text; None fits the tree to its area
    pan: Pan | None = None
    settled: tuple[Tree, frozenset[int]] | None = None  # automatic folds, held still since a click
    strip_line: int = 0

    @property
    def zoomed(self) -> bool:
        """Whether the user has zoomed it. A zoom that a topic sets has no pan."""
        return self.zoom is not None and self.pan is not None

    def reset(self) -> None:
        """Forgets the folds and the zoom, for another tree."""
        self.folded = set()
        self.zoom, self.pan, self.settled, self.strip_line = None, None, None, 0

    def settled_in(self, tree: Tree) -> frozenset[int] | None:
        return self.settled[1] if self.settled and self.settled[0] == tree else None

    def toggle(self, tree: Tree, automatic: frozenset[int], pan: Pan) -> None:
        """Fold or unfold the node that `pan` holds in place, and no other."""
        if automatic or pan.node in self.folded:
            self.settled = tree, automatic - {pan.node}
        if pan.node not in automatic:
            self.folded ^= {pan.node}
        self.move(pan)

    def move(self, pan: Pan) -> None:
        self.pan = pan
        self.redraw()

    def zoom_to(self, size: float, pan: Pan) -> None:
        self.zoom, self.settled = size, None
        self.move(pan)

    def fit(self) -> None:
        self.zoom, self.pan, self.settled = None, None, None
        self.redraw()

    def toggle_aligned(self) -> None:
        self.aligned = not self.aligned
        self.redraw()

    def scroll_strip(self, line: int) -> None:
        self.strip_line = max(0, line)
        self.redraw()
