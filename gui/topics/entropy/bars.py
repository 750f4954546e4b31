"""A die: a bar for each face, on a beam that balances at the mean."""

from functools import partial

import numpy as np

from core.explain.notation import scientific
from core.topics.entropy.explain import EntropyNumbers
from core.topics.entropy.scene import written
from gui.picture.controls import handle
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.topics.entropy.beam import Beam
from gui.topics.entropy.edits import Edits
from gui.views.ghost import ghost_line

FOOT, LABELLED, WIDEST = 6.0, 3.0, 5.5
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


@named_part("bars")
def draw_bars(picture: Picture, area: Rect, numbers: EntropyNumbers, edits: Edits) -> None:
    theme, u, n = picture.theme, picture.unit, numbers.model.k
    plot = area.cut(top=1.7 * u, bottom=FOOT * u)
    beam = Beam(plot, numbers.model.faces, LABELLED * u)
    scale = plot.height / min(1, max(2.2 / n, numbers.p.max()))
    even = plot.bottom - scale / n
    picture.line(
        [(plot.x, even), (plot.right, even)], Style(stroke=theme.rule, width=0.08 * u, dashed=True), "even"
    )
    for i in range(n):
        _draw_bar(
            picture, plot._replace(x=beam.xs[i] - beam.pitch / 2, width=beam.pitch), scale, i, numbers, edits
        )
    picture.rule(plot.x, plot.bottom, plot.width, 0.1 * u, theme.ink)
    _draw_faces(picture, area, plot.bottom + 1.3 * u, beam, numbers)
    _draw_mean(picture, area._replace(y=plot.bottom + 2.4 * u, height=(FOOT - 2.4) * u), beam, numbers, edits)


def _draw_bar(
    picture: Picture, slot: Rect, scale: float, i: int, numbers: EntropyNumbers, edits: Edits
) -> None:
    u, x, value = picture.unit, slot.centre[0], float(numbers.p[i])
    half = min(0.38 * slot.width, WIDEST * u / 2) if slot.width > 8 else slot.width / 2 + 0.5
    top, requests = slot.bottom - scale * value, picture.requests
    roomy, slide = slot.width >= LABELLED * u, partial(edits.slide_probability, i)
    picture.target(
        Target(
            slot,
            f"Bar of face {written(numbers.model.faces[i])}",
            lambda: requests.explain(numbers.probability(i)),
            drag=lambda drag: slide((slot.bottom - drag.now[1]) / scale, drag.gesture),
            nudge=lambda right, up: slide(value + 0.01 * (right + up)),
            typed=partial(edits.type_probability, i),
            text=f"{value:.6g}",
            cursor=Cursor.UP_AND_DOWN,
        )
    )
    picture.box(Rect(x - half, top, 2 * half, slot.bottom - top), Style(picture.fill(0)), key=("bar", i))
    if not roomy:
        return
    clear, p = top, numbers.probability(i)
    for ghost, twin in sorted(picture.twins(p), key=lambda pair: pair[1].value):
        y = max(slot.y, slot.bottom - scale * twin.value)
        clear = y if 0 < clear - y < 1.7 * u else clear  # The number stands above a line that would cross it.
        left, right = x - half - 0.2 * u, x + half + 0.2 * u
        ghost_line(picture, [(left, slot.bottom), (left, y), (right, y), (right, slot.bottom)], (ghost, i))
    y = slot.y if picture.before else clear  # Where a blank stood would tell its value.
    target = picture.number(x, y - 0.85 * u, p, size=1.15 if slot.width > 4 * u else 1, bold=True, align=0.5)
    target.accept(partial(edits.type_probability, i))


def _label(face: float) -> str:
    """A round million is a power of ten; a million and one keeps its digits."""
    short = f"{face:.6g}"
    return scientific(short if float(short) == face or abs(face) < 1e4 else written(face))


def _draw_faces(picture: Picture, area: Rect, y: float, beam: Beam, numbers: EntropyNumbers) -> None:
    theme, u, faces = picture.theme, picture.unit, numbers.model.faces
    pipped = len(faces) > 2 and set(faces.tolist()) <= set(PIPS) and beam.pitch > 2.3 * u
    taken = area.x - 0.5 * u
    for i in np.argsort(beam.xs, kind="stable").tolist():
        x, face = beam.xs[i], faces[i]
        if pipped:
            picture.box(Rect.around(x, y, 0.9 * u), Style(theme.ink), 0.32 * u)
            for pip in PIPS[int(face)]:
                across, down = pip % 3 - 1, pip // 3 - 1
                picture.disc(x + 0.48 * across * u, y + 0.48 * down * u, 0.165 * u, Style(theme.paper))
            continue
        if x < taken and taken > area.x:
            continue
        label = ("Tails", "Heads")[int(face)] if numbers.is_coin else _label(face).replace("-", "−")
        half = picture.measure(label, bold=True) / 2
        x = min(max(x, area.x + half), area.right - half)
        if x - half >= taken + 0.5 * u:
            picture.text(x, y - 0.2 * u, label, bold=True, align=0.5)
            taken = x + half


def _draw_mean(picture: Picture, strip: Rect, beam: Beam, numbers: EntropyNumbers, edits: Edits) -> None:
    """The wedge is where the bars balance now, and the ring is where they must."""
    theme, u, mean, wanted = picture.theme, picture.unit, numbers.mean(), numbers.model.mean
    y, colour = strip.y + 1.15 * u, picture.tint(1)
    left, right = beam.place(beam.values[0]), beam.place(beam.values[-1])
    picture.box(Rect(left, y - 0.16 * u, right - left, 0.32 * u), Style(theme.rule))
    now = mean.value if wanted is None else wanted
    picture.target(
        Target(
            strip._replace(height=2 * u),
            "Mean: free" if wanted is None else f"Mean: {written(wanted)}",
            click=lambda point: edits.set_mean(beam.value_at(point[0])),
            edits=True,
            drag=lambda drag: edits.set_mean(beam.value_at(drag.now[0]), drag.gesture),
            nudge=lambda right, up: edits.set_mean(
                beam.rounded(now + beam.step(now) * (right + up), beam.step(now) / 2)
            ),
            typed=edits.type_mean,
            text="" if wanted is None else written(wanted),
            cursor=Cursor.ACROSS,
        )
    )
    x, goal = beam.place(mean.value), beam.place(now)
    with picture.telling(mean):
        picture.box(Rect(min(x, goal), y - 0.16 * u, abs(x - goal), 0.32 * u), Style(colour), key="miss")
        wedge = [(x, y - 1.05 * u), (x - 0.6 * u, y - 0.16 * u), (x + 0.6 * u, y - 0.16 * u)]
        picture.line(wedge, Style(picture.fill(0)), "wedge")
    y_text, note = y + 1.5 * u, "" if beam.to_scale else "Not to scale"
    if wanted is None:
        hint = picture.aside("Drag here to set a mean")
        if picture.measure(f"{hint}  {note}") < strip.width:
            picture.hint(strip.x, y_text, hint)
        picture.text(strip.right, y_text, note, theme.muted, align=1)
        return
    with picture.telling():
        handle(picture, goal, y + 0.1 * u, 0.5 * u, colour, "goal")
    width = picture.equation_width(numbers.target())
    x = min(max(goal - width / 2, strip.x), strip.right - width)
    target = picture.equation(x, y_text, numbers.target())
    target.typed, target.text = edits.type_mean, written(wanted)
    far = goal < strip.centre[0]
    if picture.measure(note) + u < (strip.right - x - width if far else x - strip.x):
        picture.text(strip.right if far else strip.x, y_text, note, theme.muted, align=far)
