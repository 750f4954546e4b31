"""The view Curve: a coin's entropy against its chance of heads."""

from functools import partial
from math import log

import numpy as np

from core.topics.entropy.algorithm import entropy
from core.topics.entropy.explain import EntropyNumbers
from gui.picture.controls import handle
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Picture, Point, Target
from gui.picture.rect import Rect
from gui.topics.entropy.edits import Edits
from gui.views.axes import Axes
from gui.views.ghost import ghost_name

CHANCES = (1 - np.cos(np.linspace(0, np.pi, 121))) / 2  # closer at the ends, where the curve is steep


def _bits(chance: float) -> float:
    _, bits = entropy(np.array([chance, 1 - chance]))
    return bits


CURVE = np.array([(chance, _bits(chance)) for chance in CHANCES])


def draw_coin_curve(picture: Picture, area: Rect, numbers: EntropyNumbers, edits: Edits) -> None:
    theme, u, i = picture.theme, picture.unit, int(numbers.model.faces.argmax())
    heads, bits, slide = numbers.probability(i), numbers.bits(), partial(edits.slide_probability, i)
    x = area.x
    for face in (i, 1 - i):
        quantity = numbers.probability(face)
        picture.equation(x, area.y + u, quantity).accept(partial(edits.type_probability, face))
        x += picture.equation_width(quantity) + 1.5 * u
    axes = Axes.within(picture, area.cut(top=2.3 * u, right=0.6 * u), (0, 1), (0, 1.12))
    plot = axes.rect
    axes.draw(
        picture, name_room=picture.math(plot.right, plot.bottom + 0.8 * u, heads.symbol, picture.tint(0), 1)
    )
    picture.text(plot.x + 0.5 * u, plot.y + u, "Entropy, in bits", theme.muted)
    picture.line(axes.to_screen(CURVE), Style(stroke=theme.ink, width=0.14 * u))
    p, dashed = heads.value, Style(stroke=theme.muted, width=0.08 * u, dashed=True)
    x, y = axes.at(p, bits.value)
    with picture.clipped(plot):
        if numbers.position.is_e_step and 0 < p < 1:
            rise = 0.17 * (log(1 - p) - log(p)) / log(2)
            tangent = axes.to_screen([(p - 0.17, bits.value - rise), (p + 0.17, bits.value + rise)])
            picture.line(tangent, Style(stroke=theme.notice, width=0.14 * u), "tangent")
        picture.line([(plot.x, y), (x, y), (x, plot.bottom)], dashed, "guides")
    for ghost, twin in picture.twins(heads):
        spot = axes.at(twin.value, _bits(twin.value))
        picture.disc(*spot, 0.28 * u, Style(theme.muted), ("ghost", ghost))
        ghost_name(picture, plot, *spot, ghost)
    handle(picture, x, y, 0.5 * u, theme.inks[0], "guess")

    def move(point: Point, gesture: object = None) -> None:
        slide(float(axes.to_data(point)[0]), gesture)

    picture.target(
        Target(
            plot,
            "Point on the entropy curve",
            click=move,
            edits=True,
            drag=lambda drag: move(drag.now, drag.gesture),
            nudge=lambda right, up: slide(p + 0.01 * (right + up)),
            cursor=Cursor.ACROSS,
        )
    )
