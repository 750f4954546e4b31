"""What has been picked on the board: a point or a component, and what the mouse adds."""

from collections.abc import Callable
from dataclasses import dataclass

from core.topics.points.explain.base import PointsNumbers

INSPECT = "inspect"  # no tool


@dataclass
class Selection:
    """The tool in hand, and the chosen point or component. At most one of those two is set."""

    redraw: Callable[[], None]
    take_tool: Callable[[bool], None]  # or lay it down, while presenting
    tool: str = "point"
    row: int | None = None
    component: int | None = None

    def choose_tool(self, tool: str) -> None:
        self.tool = self.tool if tool == INSPECT else tool
        self.take_tool(tool != INSPECT)
        self.redraw()

    def choose(self, component: int | None = None, row: int | None = None) -> None:
        self.component, self.row = component, row
        self.redraw()

    def subject(self, numbers: PointsNumbers) -> tuple[int | None, int | None]:
        """The point or the component to describe: the one clicked, else the one that the step is about."""
        if self.row is not None and numbers.rows.has(self.row):
            return self.row, None
        if self.component is not None and self.component < numbers.k:
            return None, self.component
        if not len(numbers.rows):
            return None, 0
        if numbers.position.is_e_step:
            return numbers.most_doubtful(), None
        return None, numbers.most_remarkable()
