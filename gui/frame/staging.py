"""The stage as the frame shows it: a panel's picture, with other runs beside it or its new numbers hidden."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.explain.formula import Quantity
from core.explain.numbers import Numbers
from gui.frame.panel import Panel, stage_area
from gui.frame.prediction import Prediction, hold_back
from gui.picture.picture import Picture, Target
from gui.session.ghosts import Ghosts
from gui.views.comparison import draw_comparison
from gui.views.pager import Scroll


def _blank_copy(picture: Picture) -> Picture:
    return Picture(picture.look, picture.rect.width, picture.rect.height)


def draw_with_ghosts(
    picture: Picture, panel: Panel[Any], numbers: Numbers, ghosts: Ghosts, scroll: Scroll
) -> None:
    others = picture.ghosts = [ghost.beside(numbers) for ghost in ghosts.others]
    picture.twins = lambda quantity: [
        (ghost.name, twin) for ghost in others if (twin := ghost.twin(quantity, numbers))
    ]
    if not ghosts.comparing:
        panel.draw(picture, numbers)
        return
    panel.draw(plain := _blank_copy(picture), numbers)
    picture.excerpts += plain.excerpts  # Only that page's numbers are compared.
    shown = [target.quantity for target in plain.targets if target.quantity]
    draw_comparison(picture, stage_area(picture), numbers, shown, scroll)


def draw_with_blanks(
    picture: Picture,
    panel: Panel[Any],
    numbers: Numbers,
    prediction: Prediction,
    ask: Callable[[Quantity], object],
    guess: Callable[[Quantity, str], object],
) -> None:
    panel.draw(old := _blank_copy(picture), prediction.before)
    prediction.note_known(old)
    picture.before, picture.hides = prediction.before, prediction.hides
    panel.draw(picture, numbers)
    hold_back(picture, old)
    hidden = [quantity for quantity, _ in picture.hidden]
    if not hidden and (leading := panel.view.leading(numbers)) and prediction.hides(leading):
        hidden = [leading]  # Where the stage is all picture, the card still has a number to ask for.
    prediction.line_up(hidden)
    prediction.on_show = {each.address for each in (*hidden, *(t.quantity for t in picture.targets)) if each}
    picture.targets = [target for target in picture.targets if not _gives_away(target, prediction)]
    for quantity, target in picture.hidden:
        target.action, target.typed = partial(ask, quantity), partial(guess, quantity)
        picture.target(target)


def _gives_away(target: Target, prediction: Prediction) -> bool:
    """A slider's name and field have its value."""
    return prediction.hides(target.quantity) if target.quantity else target.typed is not None
