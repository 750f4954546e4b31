"""The components on the board: ellipses, cells or lines, with their trails and handles."""

from collections.abc import Callable
from math import dist

import numpy as np
from PySide6.QtCore import Qt

from core.progress import trail
from core.rows import Array
from core.topics.points.gaussian import Gaussians
from core.topics.points.geometry import cell_edges, square_root
from core.topics.points.lines import Lines
from core.topics.points.numbers import PlaneNumbers
from gui.canvas.controls import handle
from gui.canvas.marks import Style
from gui.canvas.picture import Drag, Picture, Point, Target
from gui.canvas.rect import Rect
from gui.theme import translucent
from gui.views.axes import Axes

DEVIATIONS = 2  # how far out an ellipse or a band is drawn
REACH = 6_000  # pixels: past any edge of the board
TURN = np.linspace(0, 2 * np.pi, 61)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])

Grip = tuple[int, ...]  # which point of `means` or `lines`
Move = Callable[[str, Grip, Point, object], None]


def _ellipse(values: Array) -> list[Array]:
    """From the centre and the two rows of the matrix that stretches a circle."""
    return [values[0] + CIRCLE @ values[1:]]


def _cells(values: Array) -> Array:
    """From the axes' scales and the means on the screen. Nearness is in the data's own units."""
    stretch = np.abs(values[0]) / np.abs(values[0]).min()
    edges: Array = cell_edges(values[1:] / stretch, REACH) * stretch
    return edges


def _endless(values: Array) -> list[Array]:
    """From two points on a line and the middle of the board."""
    along = (values[1] - values[0]) / (np.hypot(*(values[1] - values[0])) + 1e-300)
    nearest = values[0] + along * ((values[2] - values[0]) @ along)
    reach = 1.2 * np.hypot(*values[2])
    return [np.array([nearest - reach * along, nearest + reach * along])]


def _band(values: Array) -> list[Array]:
    """As for a line, and then the step from it to the band's edge."""
    (ends,) = _endless(values)
    across = (ends[1] - ends[0])[::-1] * (-1, 1) / (np.hypot(*(ends[1] - ends[0])) + 1e-300)
    half = across * min(abs(across @ values[3]), REACH)
    return [np.concatenate([ends + half, ends[::-1] - half])]


def draw_shapes(picture: Picture, axes: Axes, numbers: PlaneNumbers) -> None:
    theme, u, model, params = picture.theme, picture.unit, numbers.model, numbers.params
    if isinstance(model, Lines):
        normals = model.normals(params["lines"])
        for j, line in enumerate(params["lines"]):
            edge = DEVIATIONS * params["sigmas"][j] * normals[j] / (normals[j] @ normals[j]) * axes.scale
            values = np.vstack([axes.to_screen(line), axes.rect.centre, edge])
            picture.line(values, Style(translucent(theme.fills[j], 0.11)), ("band", j), _band)
            picture.line(values[:3], Style(stroke=theme.inks[j], width=0.13 * u), ("line", j), _endless)
        return
    centres = axes.to_screen(params["means"])
    if not isinstance(model, Gaussians):
        picture.line(
            np.vstack([axes.scale, centres]), Style(stroke=theme.muted, width=0.08 * u), "cells", _cells
        )
        return
    for j, covariance in enumerate(params["covariances"]):
        stretch = DEVIATIONS * square_root(covariance * np.outer(axes.scale, axes.scale))
        picture.line(
            np.vstack([centres[j], stretch]),
            Style(stroke=theme.inks[j], width=0.13 * u),
            ("ellipse", j),
            _ellipse,
        )


def draw_trails(picture: Picture, axes: Axes, numbers: PlaneNumbers) -> None:
    name = "lines" if "lines" in numbers.params else "means"
    places = axes.to_screen(trail(numbers.run, numbers.position, name))
    places = places.mean(axis=2) if name == "lines" else places
    for j in range(numbers.k):
        path = places[:, j]
        # The late steps of a long run move by less than a pixel, and would only cost time.
        path = path[np.append(True, (np.rint(path[1:] / 2) != np.rint(path[:-1] / 2)).any(axis=1))]
        picture.line(path, Style(stroke=picture.theme.inks[j], width=0.08 * picture.unit), ("trail", j))
        x, y = np.clip(path[0], -REACH, REACH).tolist()
        picture.disc(
            x,
            y,
            0.2 * picture.unit,
            Style(picture.theme.paper, picture.theme.inks[j], 0.08 * picture.unit),
        )


def draw_handles(
    picture: Picture,
    axes: Axes,
    numbers: PlaneNumbers,
    chosen: int | None,
    choose: Callable[[int], None],
    move: Move,
) -> None:
    theme, u = picture.theme, picture.unit
    name = "lines" if "lines" in numbers.params else "means"
    places = np.clip(axes.to_screen(numbers.params[name]), -REACH, REACH)
    grips = sorted(np.ndindex(places.shape[:-1]), key=lambda grip: grip[0] == chosen)
    radius = (0.72 if numbers.k < 10 else 0.9) * u
    counts = numbers.shared.state.expectation.sums["counts"] if numbers.shared else None
    for order, grip in enumerate(grips):
        j, (x, y) = grip[0], places[grip].tolist()
        if j == chosen:
            picture.disc(x, y, radius + 0.35 * u, Style(theme.lit), ("halo", grip))
        if counts is not None and not counts[j]:
            picture.disc(
                x,
                y,
                radius + 0.4 * u,
                Style(stroke=theme.alert, width=0.12 * u, dashed=True),
                ("empty", grip),
            )
        handle(picture, x, y, radius, theme.fills[j], ("handle", grip))
        if not axes.rect.grown(-0.6 * u, -0.5 * u).contains(x, y):
            continue
        if all(dist((x, y), places[other]) > 1.6 * radius for other in grips[order + 1 :]):
            picture.text(x, y, str(j + 1), theme.inks[j], bold=True, align=0.5, key=("handle", grip))
        picture.target(
            _handle_target(
                Rect.around(x, y, radius), f"{numbers.noun.title()} {j + 1}", name, grip, choose, move
            )
        )


def _handle_target(
    rect: Rect, label: str, name: str, grip: Grip, choose: Callable[[int], None], move: Move
) -> Target:
    x, y = rect.centre

    def dragged(drag: Drag) -> None:
        move(name, grip, (x + drag.now[0] - drag.start[0], y + drag.now[1] - drag.start[1]), drag.gesture)

    return Target(
        rect,
        label,
        lambda: choose(grip[0]),
        drag=dragged,
        nudge=lambda right, up: move(name, grip, (x + 8 * right, y - 8 * up), None),
        right_click=lambda _: None,  # A point hidden under the handle is not what was meant.
        cursor=Qt.CursorShape.SizeAllCursor,
    )
