"""The estimated numbers, each with a slider and a lock."""

from functools import partial

from core.files.numerals import read_number
from core.topics.coins.editing import with_probability
from core.topics.coins.explain.mixture import CoinNumbers
from gui.frame.scene_fields import toggle_fixed
from gui.picture.controls import slider
from gui.picture.figure import named_part
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.views.ghost import ghost_knobs
from gui.views.lock import draw_lock

LEAST_WIDTH, MOST_WIDTH, ROW = 11.4, 19, 2.1


@named_part("parameters")
def draw_sliders(picture: Picture, area: Rect, numbers: CoinNumbers, session: Session) -> Rect:
    """Gives the area that is left below."""
    u, k = picture.unit, numbers.k
    weights = [("weights", j) for j in range(k if k > 2 else k - 1)]
    biases = [("heads", j) for j in range(k)]
    groups = [weights, biases] if k > 2 else [weights + biases]  # Each group begins a row.
    across = max(1, min(len(groups[0]), int(area.width / (LEAST_WIDTH * u))))
    width = min(area.width / across, MOST_WIDTH * u)
    rows = [group[first : first + across] for group in groups for first in range(0, len(group), across)]
    pitch = picture.look.roomy(ROW)
    for row, cells in enumerate(rows):
        for column, (name, j) in enumerate(cells):
            cell = Rect(area.x + column * width, area.y + row * pitch, width, pitch)
            _draw_cell(picture, cell, name, j, numbers, session)
    return area.cut(top=len(rows) * pitch + 0.15 * u)


def _draw_cell(
    picture: Picture, cell: Rect, name: str, j: int, numbers: CoinNumbers, session: Session
) -> None:
    u, y = picture.unit, cell.centre[1]
    quantity = numbers.bias(j) if name == "heads" else numbers.weight(j)
    what = f"Chance of {'heads from' if name == 'heads' else 'picking'} coin {numbers.name(j)}"

    def change(value: float, gesture: object = None) -> None:
        session.change(lambda run, position: with_probability(run, position, name, j, value), gesture)

    def typed(text: str) -> None:
        change(read_number(text))

    value = picture.equation(cell.x, y, quantity)
    value.accept(typed)
    is_fixed = bool(numbers.model.parameters.is_fixed[name][j])
    left, right = value.rect.right + 0.3 * u, cell.right - 2.5 * u
    if is_fixed and right - left > 6.5 * u:
        end = cell.right - (1 if picture.furniture else 2.4) * u  # A figure has no lock before the word.
        right -= picture.text(end, y, "fixed", picture.theme.muted, align=1) + 0.2 * u
    track = Rect(left, y - 0.8 * u, max(1.5 * u, right - left), 1.6 * u)
    ghost_knobs(picture, track, quantity)
    with picture.telling(quantity):
        slider(picture, track, what, quantity.value, picture.tint(j), change, typed)
    components = range(2) if name == "weights" and numbers.k == 2 else [j]
    draw_lock(picture, right + 0.8 * u, y, what, is_fixed, partial(toggle_fixed, session, name, components))
