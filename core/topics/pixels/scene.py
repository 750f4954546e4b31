"""What a lesson can say about pictures."""

from typing import Annotated, Self

from msgspec import Meta, structs

from core.base.layout import ColumnName, Layout
from core.em.scene import Scene
from core.topics.pixels.pictures import MAX_SIZE
from core.topics.pixels.simulation import Simulation

MAX_TEMPLATES = 20


class PixelsScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """Pictures in black and white, and perhaps what each really shows."""

    width: Annotated[int, Meta(ge=0, le=MAX_SIZE)] = 0  # 0 leaves it to the number of pixels
    truth: ColumnName | None = None  # the column of true labels
    simulation: Simulation | None = None

    takes_names = True
    display_keys = ("simulation",)

    def layout_of(self, key: str) -> Layout:
        """The role of the labels has a key of its own."""
        layout = super().layout_of(key)
        if self.truth is None:
            return layout
        return structs.replace(layout, roles=layout.roles | {"truth": self.truth})

    def with_layout(self, key: str, layout: Layout) -> Self:
        roles, truth = dict(layout.roles), layout.roles.get("truth")
        if isinstance(truth, list) and len(truth) == 1:
            truth = truth[0]
        if not isinstance(truth, str | int):
            return structs.replace(super().with_layout(key, layout), truth=None)
        del roles["truth"]
        return structs.replace(super().with_layout(key, structs.replace(layout, roles=roles)), truth=truth)
