"""The Progress view: the senses of the word that is looked at, and the largest change, step by step."""

from core.em.position import Position
from core.topics.senses.explain import SenseNumbers
from core.topics.senses.history import history
from gui.picture.figure import named_part
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Point
from gui.picture.rect import Rect
from gui.views.axes import Axes, plot_title
from gui.views.ghost import ghost_line
from gui.views.progress import draw_progress
from gui.views.words import abridged

MOST_NAMED, GAP = 3, 1.4


@named_part("progress")
def draw_plots(picture: Picture, area: Rect, numbers: SenseNumbers) -> None:
    half = (area.width - GAP * picture.unit) / 2
    draw_history(picture, area._replace(width=half), numbers)
    draw_progress(picture, area.cut(left=half + GAP * picture.unit), numbers)


def draw_history(picture: Picture, area: Rect, numbers: SenseNumbers, enlarge: Action | None = None) -> None:
    u, n = picture.unit, numbers.focus.word
    word, name = numbers.lexicon.words[n], numbers.lexicon.latin(n)
    area = plot_title(picture, area, [f"P(sense | {name})", "P(sense | word)"], enlarge)
    known = picture.before if isinstance(picture.before, SenseNumbers) else numbers
    curves, last = history(known, word.language, word.name), max(5, numbers.position.iteration)
    axes = Axes.within(picture, area, (-0.05 * last, 1.07 * last), (-0.06, 1.06))
    axes.draw(picture, count_label=lambda after: str(Position(2 * after)))
    with picture.telling():
        for ghost in picture.ghosts:
            if isinstance(theirs := ghost.at(known.position), SenseNumbers):
                for sense, curve in history(theirs, word.language, word.name).items():
                    colour = picture.tint(numbers.focus.colour(sense)) if sense in word.senses else 0
                    ghost_line(picture, axes.to_screen(curve), (ghost.name, sense), colour)
        for sense, curve in curves.items():
            colour = picture.fill(known.focus.colour(sense) or 0)
            picture.line(axes.to_screen(curve), Style(stroke=colour, width=0.14 * u), ("history", sense))
            picture.disc(*axes.at(*curve[-1]), 0.27 * u, Style(colour), ("now", sense))
    _draw_names(picture, axes, {sense: curve[-1] for sense, curve in curves.items()}, known)


def _draw_names(picture: Picture, axes: Axes, ends: dict[str, Point], numbers: SenseNumbers) -> None:
    """Those of the likeliest senses, by the ends of their curves and clear of each other."""
    u, rect, taken = picture.unit, axes.rect, list[float]()
    for sense in sorted(ends, key=lambda sense: -ends[sense][1])[:MOST_NAMED]:
        name, (x, y) = abridged(picture, numbers.label(sense), rect.width - u), axes.at(*ends[sense])
        width = picture.measure(name)
        beside = x + width + 0.6 * u <= rect.right
        shifts = (0, 0.8, -0.8, 1.3, -1.3) if beside else (0.8, -0.8, 1.3, -1.3)
        for spot in (y + shift * u for shift in shifts):
            is_clear = all(abs(spot - other) > 1.2 * u for other in taken)
            if is_clear and rect.y + 0.6 * u <= spot <= rect.bottom - 0.6 * u:
                left = x + 0.5 * u if beside else rect.right - width - 0.2 * u
                picture.text(left, spot, name, picture.tint(numbers.focus.colour(sense)))
                taken.append(spot)
                break
