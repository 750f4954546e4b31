"""The senses of the word that is looked at, step by step."""

from core.position import Position
from core.topics.senses.history import history
from core.topics.senses.numbers import LinkNumbers
from gui.canvas.marks import Style
from gui.canvas.picture import Action, Picture
from gui.canvas.rect import Rect
from gui.topics.senses.layout import fitted
from gui.views.axes import Axes, plot_title
from gui.views.ghost import ghost_line, ghost_name

MOST_NAMED = 3


def draw_history(picture: Picture, area: Rect, numbers: LinkNumbers, enlarge: Action | None = None) -> None:
    u, word, name = picture.unit, numbers.lexicon.words[numbers.focus], numbers.lexicon.latin(numbers.focus)
    area = plot_title(picture, area, [f"P(sense | {name})", "P(sense | word)"], enlarge)
    known = picture.before if isinstance(picture.before, LinkNumbers) else numbers
    curves, last = history(known, word.language, word.name), max(5, numbers.position.iteration)
    axes = Axes.within(picture, area, (-0.05 * last, 1.07 * last), (-0.06, 1.06))
    axes.draw(picture, count_label=lambda after: str(Position(2 * after)))
    with picture.telling():
        for ghost in picture.ghosts:
            if isinstance(theirs := ghost.at(known.position), LinkNumbers):
                for sense, curve in history(theirs, word.language, word.name).items():
                    colour = picture.tint(numbers.colour(sense)) if sense in word.senses else 0
                    ghost_line(picture, axes.to_screen(curve), (ghost.name, sense), colour)
        for sense, curve in curves.items():
            colour = picture.fill(numbers.colour(sense) or 0)
            picture.line(axes.to_screen(curve), Style(stroke=colour, width=0.14 * u), ("history", sense))
            picture.disc(*axes.at(*curve[-1]), 0.27 * u, Style(colour), ("now", sense))
        for sense in sorted(curves, key=lambda sense: -curves[sense][-1][1])[:MOST_NAMED]:
            ghost_name(picture, axes.rect, *axes.at(*curves[sense][-1]), fitted(picture, sense, 6 * u))
