"""The rows above and below the views: the input, the choice of model, and the search box."""

from collections.abc import Callable
from functools import partial

from core.topics.translation.decode import respelling
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.words import in_own_script
from gui.picture.controls import choices, text_box
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.verdict import draw_verdict
from gui.views.words import abridged

TOOLBAR, RESPELLING, FOOTER = 2.6, 1.8, 2.1
MODELS = {"1": "Model 1", "2": "Model 2"}
TYPING_HINT = "Press T and type a sentence. Click any number to ask why."

Draw = Callable[[Picture, Rect, TranslationNumbers], None]


def under_input(edits: Edits, draw: Draw, with_words: tuple[str, ...] = ("", "word")) -> Draw:
    """For a view of a translation, which has nothing to show until there is a candidate.

    At the stages `with_words`, the view shows the input's words itself.
    """

    def draw_with_input(picture: Picture, area: Rect, numbers: TranslationNumbers) -> None:
        area = _draw_input(picture, area, numbers, edits, numbers.position.stage.part in with_words)
        if not numbers.lines:
            draw_verdict(picture, area, "", "Click the box, or press T, and type a sentence.")
        elif not numbers.decoding(numbers.line).candidates:
            draw_verdict(
                picture, area, "No candidate", "The sentence is too long, or only NULL can write it."
            )
        else:
            draw(picture, area, numbers)

    return draw_with_input


def _draw_input(
    picture: Picture, area: Rect, numbers: TranslationNumbers, edits: Edits, on_show: bool
) -> Rect:
    """Gives the area that is left below."""
    u, muted = picture.unit, picture.theme.muted
    y = area.y + 1.15 * u
    x = area.x + picture.text(area.x, y, abridged(picture, numbers.languages[0], 7 * u), muted) + 0.5 * u
    note = f"Model {numbers.model_number} at {numbers.position._replace(substep='')}"
    right = area.right - picture.hint(area.right, y, note, align=1) - u
    # Text that is taken as it stands must be put into its script as it is typed.
    respell = partial(in_own_script, numbers.corpus.foreign) if numbers.scene.tokenised else str
    edits.input.draw(picture, x, y, right - x, numbers.line, respell=respell)
    area = area.cut(top=TOOLBAR * u)
    if numbers.lines and not on_show and (taken := respelling(numbers.run, numbers.lines[numbers.line])):
        y = area.y + 0.7 * u
        x = max(x + 0.4 * u, area.x + picture.text(area.x, y, "Read as", muted) + 0.6 * u)
        picture.text(x, y, abridged(picture, taken, area.right - x, 1.3), size=1.3)
        return area.cut(top=RESPELLING * u)
    return area


def draw_models(picture: Picture, area: Rect, numbers: TranslationNumbers, edits: Edits) -> float:
    """At the right of this area's footer. Gives its left edge."""
    number, y = str(numbers.model_number), area.bottom - FOOTER * picture.unit / 2
    left = choices(picture, area.right, y, MODELS, number, edits.set_model, align=1)
    if not picture.furniture:
        picture.text(area.right, y, f"IBM {MODELS[number]}", picture.theme.muted, align=1)
    return left


def draw_search(picture: Picture, right: float, y: float, selection: Selection) -> None:
    if picture.furniture:
        u = picture.unit
        box = text_box(picture, right, y, 7 * u, "Find a word", selection.query, selection.seek, align=1)
        with picture.fading(not selection.query):
            picture.text(box.x - 0.4 * u, y, "Find", align=1)
