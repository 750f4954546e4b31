"""A worksheet's figures: points with the start, a machine, and parse trees."""

import numpy as np

from core.base.tree import Tree
from core.worksheets.exercise import Diagram, Plot, Trees
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT, Look
from gui.views.axes import Axes, padded
from gui.views.captions import Caption, Lettering
from gui.views.state_diagram import Arc, State, StateDiagram
from gui.views.tree.view import Shown, TreeState, draw_tree
from gui.worksheets.cells import INDENT, MATH, put
from gui.worksheets.paper import UNIT, WIDTH, ended

TREE_UNIT = 15


def draw_plot(picture: Picture, area: Rect, plot: Plot) -> None:
    centres = plot.shapes if plot.shapes.ndim == 2 else plot.shapes.mean(axis=1)
    xs, ys = (padded(column, 0.15) for column in np.concatenate([plot.points, centres]).T)
    axes = Axes.within(picture, area, xs, ys)
    axes.draw(picture, x_name="x")
    picture.text(axes.rect.x + 0.4 * UNIT, axes.rect.y + 0.6 * UNIT, "y")
    with picture.clipped(axes.rect):
        for j, (shape, (x, y)) in enumerate(zip(plot.shapes, axes.to_screen(centres), strict=True)):
            pen, arm = Style(stroke=picture.tint(j), width=2), 0.42 * UNIT
            if shape.ndim == 2:
                way = np.diff(axes.to_screen(shape), axis=0)
                picture.line((x, y) + np.array([[-1], [1]]) * way * WIDTH / np.hypot(*way[0]), pen)
            for rise in (-arm, arm):
                picture.line([(x - arm, y - rise), (x + arm, y + rise)], pen)
            put(
                picture,
                picture.formula(f"{plot.letter}_{j + 1}", MATH),
                x - 1.5 * UNIT,
                y - 0.7 * UNIT,
                picture.tint(j),
            )
    for number, (x, y) in enumerate(axes.to_screen(plot.points), start=1):
        picture.disc(x, y, 0.22 * UNIT, Style(LIGHT.ink))
        picture.text(x + 0.5 * UNIT, y + 0.35 * UNIT, str(number), size=0.85)


def draw_diagram(picture: Picture, area: Rect, diagram: Diagram) -> None:
    bundles: dict[tuple[int, int], list[Caption]] = {}
    for source, target, name, chance in diagram.arcs:
        bundles.setdefault((source, target), []).append(Caption(name, chance))
    arcs = [Arc(ends, *ends, captions, tint=ends[0]) for ends, captions in bundles.items()]
    states = [State(name, j) for j, name in enumerate(diagram.states)]
    drawing = StateDiagram(picture, area, states, arcs, Lettering("never", ""))
    drawing.draw_arcs({})
    drawing.draw_states()
    drawing.draw_captions(counting=False)


def tree_strips(trees: Trees) -> list[Picture]:
    """Two abreast, unless they are wide."""
    widest = max(_breadth(tree) for _, tree in trees.named)
    abreast, strips = 2 if widest <= 0.7 * WIDTH else 1, []
    width = max(widest, (WIDTH - INDENT) / abreast)
    for first in range(0, len(trees.named), abreast):
        picture, row = Picture(Look(LIGHT, TREE_UNIT), WIDTH, 0), trees.named[first : first + abreast]
        picture.furniture = False
        height = (1.85 * max(_depth(tree) for _, tree in row) + 0.5) * TREE_UNIT
        for place, (name, tree) in enumerate(row):
            x = INDENT + place * width
            put(picture, picture.formula(name.markup, 1.6), x + UNIT, UNIT)
            state = TreeState(lambda: None, zoom=1)
            draw_tree(picture, Shown(Rect(x, 0, width, height), tree, state, str(place)))
        strips.append(ended(picture, height + 0.5 * UNIT, INDENT + abreast * width))
    return strips


def _breadth(tree: Tree) -> float:
    """With room to spare, since a tree that does not fit is folded."""
    letters = (max(len(tree.labels[leaf]), len(tree.labels[tree.parents[leaf]])) for leaf in tree.leaves)
    return sum(0.62 * count + 1.2 for count in letters) * TREE_UNIT


def _depth(tree: Tree) -> int:
    depths = [1]
    for parent in tree.parents[1:]:
        depths.append(depths[parent] + 1)
    return max(depths)
