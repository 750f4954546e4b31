"""The controls at the top of Sentiment's views."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from core.topics.sentiment.experiment import FOLDS
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.scene import IMPROVEMENT_CHOICES, SWITCHES, SentimentScene
from core.topics.sentiment.stages import SHOWN_CHARACTERS
from gui.picture.controls import button, button_width, dropdown
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import filter_label
from gui.topics.sentiment.selection import Selection
from gui.views.verdict import draw_verdict

TOOLBAR, LEAST_BOX = 2.6, 14
MODELS = {"bernoulli": "Bernoulli", "binary": "Binary", "multinomial": "Multinomial"}
SMOOTHINGS = (0, 0.01, 0.1, 1, 10)

Menu = tuple[Mapping[str, str], str, Callable[[str], object]]


def draw_menus(
    picture: Picture,
    area: Rect,
    scene: SentimentScene,
    edits: Edits,
    spared: float,
    with_switches: bool = True,
    with_features: bool = True,
) -> float:
    """Draws menus at the top right, as many as leave `spared` units free. Gives their left edge."""
    configure, u = edits.session.configure, picture.unit
    smoothings = {
        repr(float(value)): f"Smoothing {value:g}" for value in sorted({*SMOOTHINGS, scene.smoothing})
    }
    menus: list[Menu] = [
        (smoothings, repr(float(scene.smoothing)), lambda value: configure(smoothing=float(value))),
        (MODELS, scene.model, lambda value: configure(model=value)),
    ]
    if with_switches:
        names = {
            str(scene.unimproved + s): filter_label(picture, scene, s) for s in range(IMPROVEMENT_CHOICES)
        }
        menus.append((names, str(scene.switches), lambda s: edits.switch(int(s))))
    if with_features:
        choices = range(scene.switches - scene.unimproved, 2 ** len(SWITCHES), IMPROVEMENT_CHOICES)
        names = {
            str(s): ", ".join(filter_of(scene, s).features.names).capitalize() or "Plain" for s in choices
        }
        menus.append((names, str(scene.switches), lambda s: edits.switch(int(s))))
    right = area.right
    for options, chosen, choose in menus:
        if right - button_width(picture, options[chosen], "down") > area.x + spared * u:
            right = dropdown(picture, right, area.y + 1.1 * u, options, chosen, choose, align=1).x - 0.4 * u
    return right


def draw_method(
    picture: Picture, area: Rect, numbers: SentimentNumbers, edits: Edits, open_test: Action
) -> float:
    """Draws the choice of test or cross-validation at the top left. Gives its width in units."""
    scene, experiment = numbers.scene, numbers.experiment
    most = len(experiment.model.training)
    folds = sorted({min(n, most) for n in (2, 5, FOLDS, experiment.folds or FOLDS)})
    options = {"0": "Held-out documents"} if scene.has("test") else {}
    options |= {str(n): f"{n}-fold cross-validation" for n in folds} | {"open": "Open held-out documents…"}

    def choose(value: str) -> None:
        if value == "open":
            open_test()
        else:
            edits.session.configure(folds=int(value) or None, held_out=None)

    u = picture.unit
    return dropdown(picture, area.x, area.y + 1.1 * u, options, str(experiment.folds), choose).width / u


def draw_review_bar(
    picture: Picture,
    area: Rect,
    numbers: SentimentNumbers,
    selection: Selection,
    edits: Edits,
    with_features: bool = True,
) -> Rect | None:
    """Draws the review's box and the menus. Gives the area that is left, or None if there is no review."""
    u, y = picture.unit, area.y + 1.1 * picture.unit
    has_next = selection.browsing and numbers.document is not None  # That button needs the room.
    right = draw_menus(
        picture, area, numbers.scene, edits, LEAST_BOX, with_features=with_features and not has_next
    )
    right = _draw_next(picture, area._replace(width=right - area.x), numbers, selection, edits)
    name = f"Review {numbers.line + 1}" if len(numbers.lines) > 1 else "Review"
    x = area.x + picture.text(area.x, y, name, picture.theme.muted) + 0.5 * u
    edits.input.draw(
        picture, x, y, max(2 * u, right - x - 0.4 * u), numbers.line, size=1.15, longest=SHOWN_CHARACTERS
    )
    area = area.cut(top=TOOLBAR * u)
    if numbers.is_blank:
        draw_verdict(picture, area, "", "Click the box, or press T, and type a review.")
        return None
    return area


def _draw_next(
    picture: Picture, area: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> float:
    """While the list is browsed, a button at the right of this area. Gives the edge that it leaves."""
    if not selection.browsing or numbers.document is None or not numbers.is_scored(numbers.scene.switches):
        return area.right
    documents, u = selection.documents(numbers), picture.unit
    label = "Next" if selection.cell and selection.cell[0] == selection.cell[1] else "Next mistake"
    if not (documents != numbers.document).any() or area.width < button_width(picture, label) + 8 * u:
        return area.right
    following = int(documents[np.searchsorted(documents, numbers.document, "right") % len(documents)])
    action = partial(edits.browse, numbers, following)
    return button(picture, area.right, area.y + 1.1 * u, label, action, align=1).x - 0.4 * u
