"""What a lesson can say about points."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, structs

from core.base.layout import ColumnName, Layout
from core.em.scene import Scene

MAX_COMPONENTS = 20
MAX_COLUMNS = 64
MAX_COORDINATE = 1e30
COORDINATES = ("x", "y", "more")  # the roles of the columns that make a point

Covariance = Literal["full", "diagonal", "spherical", "tied"]
Distance = Literal["perpendicular", "vertical"]


class OtherPoints(Struct, frozen=True, forbid_unknown_fields=True):
    """Points that were put in while other columns were chosen. They wait for those."""

    columns: tuple[str, ...]
    points: list[tuple[float, ...]]


class PointsScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """A scene of points, with the model that is to fit them."""

    columns: Annotated[tuple[ColumnName, ...], Meta(min_length=1, max_length=MAX_COLUMNS)] | None = None
    standardise: bool = False
    truth: ColumnName | None = None  # the column of true labels
    image: str | None = None  # a file, whose pixels' colours are the points
    example_image: Literal["", "balloons"] = ""  # the same, from among the examples
    source: str | None = None  # the file that `data` came from, which may have other columns
    other_points: tuple[OtherPoints, ...] = ()
    model: Literal["gaussian", "kmeans", "lines"] = "gaussian"
    covariance: Covariance = "full"
    distance: Distance = "perpendicular"
    axes: Literal["auto", "equal", "free"] = "auto"  # whether both are drawn to one scale
    pair: tuple[int, int] | None = None  # of many `columns`, those on the board; else the principal plane

    takes_names = True
    display_keys = ("axes", "pair", "source", "other_points")

    def layout_of(self, key: str) -> Layout:
        """The roles of the columns have keys of their own."""
        layout = super().layout_of(key)
        if key != "data":
            return layout
        layout = on_columns(layout, self.columns) if self.columns else layout
        truth = {} if self.truth is None else {"truth": self.truth}
        return structs.replace(layout, roles=layout.roles | truth)

    def with_layout(self, key: str, layout: Layout) -> Self:
        """Roles that leave a coordinate to be guessed stay in the layout."""
        if key != "data":
            return super().with_layout(key, layout)
        roles = {role: names if isinstance(names, list) else [names] for role, names in layout.roles.items()}
        is_settled = roles.get("x") and "y" in roles and roles.keys() <= {*COORDINATES, "truth"}
        columns = tuple(name for role in COORDINATES for name in roles.get(role, ())) if is_settled else None
        rest = {role: names for role, names in layout.roles.items() if role != "truth" and not is_settled}
        scene = super().with_layout(key, structs.replace(layout, roles=rest))
        return structs.replace(scene, columns=columns, truth=next(iter(roles.get("truth", ())), None))


def on_columns(layout: Layout, columns: Sequence[ColumnName]) -> Layout:
    """The column of true labels stays."""
    roles = {role: names for role, names in layout.roles.items() if role == "truth"}
    roles |= {"x": columns[0], "y": list(columns[1:2]), "more": list(columns[2:])}
    return structs.replace(layout, roles=roles)
