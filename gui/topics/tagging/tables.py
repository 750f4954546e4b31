"""The transition and the emission table: the part that the sentence uses, or all of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from core.decoding.tagger.viterbi import Tags
from core.explain.formula import Quantity
from core.files.numerals import read_number
from core.topics.tagging.editing import with_entries
from core.topics.tagging.explain.code import emissions_listing, transitions_listing
from core.topics.tagging.explain.notices import sentence_notices
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.stages import single_stage
from gui.frame.view import View
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.tagging.edits import Edits
from gui.topics.tagging.selection import Selection
from gui.topics.tagging.toolbar import draw_toolbar
from gui.views.heat_map import HeatMap, Matrix

SIZES = (1.35, 1.15, 1)
WIDEST = "8.88×10⁻⁸ "
LONGEST_NAME = 9
RINGED = "Ringed: on the best path."
HINT = "Double-click an entry to set it."


def transitions_view(selection: Selection, edits: Edits) -> View[TaggingNumbers]:
    return View(
        "Transitions",
        partial(_draw, _transitions, selection, edits),
        leading=_leading_transition,
        hint=HINT,
        headline="The prior: which tag follows which?",
        notices=sentence_notices,
        stages=single_stage("Transitions"),
        listing=transitions_listing,
    )


def emissions_view(selection: Selection, edits: Edits) -> View[TaggingNumbers]:
    return View(
        "Emissions",
        partial(_draw, _emissions, selection, edits),
        leading=_leading_emission,
        hint=HINT,
        headline="The channel: which words does each tag give?",
        notices=sentence_notices,
        stages=single_stage("Emissions"),
        listing=emissions_listing,
    )


def _leading_transition(numbers: TaggingNumbers) -> Quantity | None:
    runs = _best_runs(numbers)
    return numbers.transition(*runs[numbers.sentence.least_sure - 1]) if runs else None


def _leading_emission(numbers: TaggingNumbers) -> Quantity | None:
    if not (tags := numbers.sentence.trellis().best):
        return None
    t = numbers.sentence.least_sure
    return numbers.emitted(numbers.line, t, tags[t - 1])


def _draw(
    table: Callable[[TaggingNumbers], Matrix],
    selection: Selection,
    edits: Edits,
    picture: Picture,
    area: Rect,
    numbers: TaggingNumbers,
) -> None:
    area = draw_toolbar(picture, area, numbers, edits, with_scopes=True)
    matrix = replace(table(numbers), equip=partial(_equip, picture, numbers, edits.session))
    maps = [HeatMap(picture, replace(matrix, longest_name=LONGEST_NAME * size), size) for size in SIZES]
    fitting = (each for each in maps if each.fits(area))
    next(fitting, maps[-1]).draw(area, selection.matrix_scrolls[matrix.key])


def _equip(
    picture: Picture, numbers: TaggingNumbers, session: Session, target: Target, entry: Quantity
) -> None:
    """A double click sets the entry. One that was set has a corner turned down."""

    def typed(text: str) -> None:
        session.configure(cells=with_entries(numbers, [(entry, read_number(text))]))

    target.typed, target.text = typed, f"{entry.value:.6g}"
    if numbers.scene.cells and entry.why().source == "edit":
        x, y, side, ink = target.rect.right, target.rect.y, 0.55 * picture.unit, picture.theme.ink
        picture.line([(x, y), (x, y + side), (x - side, y), (x, y)], Style(ink, ink))


def _is_whole(numbers: TaggingNumbers) -> bool:
    return numbers.scene.whole or not numbers.sentence.words


def _best_runs(numbers: TaggingNumbers) -> list[Tags]:
    trellis = numbers.sentence.trellis()
    return trellis.runs(trellis.best) if trellis.best else []


def _transitions(numbers: TaggingNumbers) -> Matrix:
    trellis, tagger, edge = numbers.sentence.trellis(), numbers.tagger, numbers.tagger.edge
    if _is_whole(numbers):
        after = list(range(edge + 1))
        contexts = product([edge, *range(edge)], repeat=trellis.memory)
        before = [tags for tags in contexts if tags[-1] != edge or tags[0] == edge]
    else:  # The best path's rows come first.
        after = list(dict.fromkeys(np.concatenate(trellis.choices[1:]).tolist()))
        states = (
            trellis.state(t, s) for t in range(min(trellis.n + 1, 200)) for s in range(len(trellis.delta[t]))
        )
        before = list(dict.fromkeys([*(run[:-1] for run in _best_runs(numbers)), *states]))
    after = after if numbers.model.stops else after[:-1]
    rows = {tags: n for n, tags in enumerate(before)}
    either = numbers.notation.either
    title = either("P(column’s tag | row’s tags)", "Transitions π and A, from row to column")
    return Matrix(
        (
            f"{title}. {RINGED}" if trellis.best else title,
            either("P(column | row)", "π and A"),
            either("P", "A"),
        ),
        [numbers.state_name(tags) for tags in before],
        [numbers.tag_name(tag, "end") for tag in after],
        tagger.transitions[tuple(np.array(before).T)][:, after],
        WIDEST,
        lambda row, column: numbers.transition(*before[row], after[column]),
        [numbers.tag_tint(tags[-1]) for tags in before],
        key="transitions",
        most=1,
        marked=[(rows[run[:-1]], after.index(run[-1])) for run in _best_runs(numbers) if run[-1] in after],
    )


def _emissions(numbers: TaggingNumbers) -> Matrix:
    trellis, tagger, line = numbers.sentence.trellis(), numbers.tagger, numbers.line
    if whole := _is_whole(numbers):
        tags, words, values, marked = list(range(tagger.edge)), tagger.words, tagger.emissions, []
    else:
        own = dict.fromkeys([*trellis.best, *np.concatenate(trellis.choices[1:-1]).tolist()])
        tags, words = list(own), numbers.sentence.words
        values = np.exp(trellis.emissions[:, tags])
        marked = [(n, tags.index(tag)) for n, tag in enumerate(trellis.best)]
    title = numbers.notation.either("P(word | tag)", "Emissions B")
    return Matrix(
        (f"{title}. {RINGED}" if marked else title, title, numbers.notation.either("P", "B")),
        words,
        [tagger.tags[tag] for tag in tags],
        values,
        WIDEST,
        lambda n, c: numbers.emission(n, tags[c]) if whole else numbers.emitted(line, n + 1, tags[c]),
        [None] * len(words),
        key="emissions",
        marked=marked,
    )
