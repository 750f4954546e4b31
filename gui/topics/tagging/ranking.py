"""The best few sequences of tags, as prior times likelihood, with the words on which they differ."""

from collections.abc import Callable, Iterable
from functools import partial

from core.explain.formula import Quantity
from core.topics.tagging.explain.code import ranking_listing
from core.topics.tagging.explain.formulas import argmax_rule
from core.topics.tagging.explain.notices import ranking_notices
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.sentence import Sentence
from core.topics.tagging.stages import FACTORS, ranking_stages
from gui.frame.view import View
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import shortened
from gui.picture.picture import Action, Picture, Requests, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.tagging.edits import Edits
from gui.topics.tagging.selection import Selection
from gui.topics.tagging.strip import Lane, draw_strip, strip_height
from gui.topics.tagging.toolbar import draw_no_path, under_toolbar
from gui.views.ranking import HEADER, Table, draw_ranking
from gui.views.ranking.leading import leading_number
from gui.views.verdict import draw_question

SPACE, LONGEST = 0.7, 7
HEADLINES = {
    "": "Which tags are behind these words?",
    "prior": "How likely is each sequence of tags?",
    "likelihood": "How likely are these words, given those tags?",
    "product": "Multiply: the largest product wins",
}


def view(selection: Selection, edits: Edits) -> View[TaggingNumbers]:
    return View(
        "Ranking",
        under_toolbar(edits, partial(_draw, selection, edits.session)),
        leading=_leading,
        hint="Click a word to ask about another tag, or type word/TAG after Why not.",
        headline=_headline,
        notices=ranking_notices,
        stages=ranking_stages,
        listing=ranking_listing,
    )


def _headline(numbers: TaggingNumbers) -> str:
    factor, without = numbers.position.stage.part, numbers.scene.without
    return f"Which would win without the {without}?" if factor and without != "nothing" else HEADLINES[factor]


def _leading(numbers: TaggingNumbers) -> Quantity | None:
    rival = numbers.candidates(numbers.line).rival
    return leading_number(numbers, numbers.line, rival, min(4, numbers.scene.top))


def _draw(
    selection: Selection, session: Session, picture: Picture, area: Rect, numbers: TaggingNumbers
) -> None:
    if not numbers.candidates(numbers.line).paths:
        draw_no_path(picture, area)
    elif not numbers.position.stage.part:
        draw_question(
            picture, area, numbers.sentence.text, numbers.notation.spell(argmax_rule(numbers.tagger.order))
        )
    else:
        _draw_paths(selection, session, picture, area, numbers)


def _draw_paths(
    selection: Selection, session: Session, picture: Picture, area: Rect, numbers: TaggingNumbers
) -> None:
    u, sentence, requests = picture.unit, numbers.sentence, picture.requests
    known = FACTORS.index(numbers.position.stage.part) + 1
    paths, _, ranking, rival, _ = numbers.candidates(numbers.line)
    strip = area.cut(top=area.height - strip_height(picture, 1))

    def ask(t: int, spot: Rect) -> Action:
        return partial(_offer_tags, requests, session, sentence, t, spot)

    columns = _Columns(picture, area.y + HEADER * u / 2 - 0.1 * u, numbers, ask)
    table = Table(
        (numbers.line,),
        known,
        numbers.scene.top,
        rival,
        noun="path",
        row_height=2.35,
        detail=columns.draw,
        total=float(min(sentence.trellis().count, 10**18)),
    )
    draw_ranking(picture, area.cut(bottom=strip.height), numbers, table, selection.paths, session)
    decided = known == len(FACTORS) and ranking.ranked and not picture.hidden
    tags = enumerate(paths[ranking.winners[0] if decided else 0], start=1)
    lane = Lane("Best", {t: tag for t, tag in tags if decided or t not in columns.disputed})
    around = next(iter(columns.disputed), 1)
    with picture.telling():
        draw_strip(picture, strip, numbers, selection.strip, [lane], None, around, ask, "Try another tag for")


def _offer_tags(requests: Requests, session: Session, sentence: Sentence, t: int, spot: Rect) -> None:
    names, own = sentence.tagger.tags, sentence.trellis().choices[t].tolist()

    def ask(tag: int) -> None:
        if [word.casefold() for word in sentence.words].count(sentence.words[t - 1].casefold()) == 1:
            session.configure(why_not=f"{sentence.words[t - 1]}/{names[tag]}")
        else:
            session.configure(why_not=" ".join(names[n] for n in sentence.completed({t - 1: tag})))

    others = sorted(set(range(len(names))) - set(own), key=names.__getitem__)
    requests.offer(spot, {f"Why not {names[tag]}?": partial(ask, tag) for tag in [*own, *others]})


class _Columns:
    """The paths' tags, a column a word; failing room, only where they disagree, the rival first."""

    def __init__(
        self, picture: Picture, y: float, numbers: TaggingNumbers, ask: Callable[[int, Rect], Action]
    ) -> None:
        self.picture, self.y, self.numbers, self.ask = picture, y, numbers, ask
        self.paths, _, _, rival, _ = numbers.candidates(numbers.line)
        first = self.paths[0]
        others = [self.paths[c] for c in (rival or 0, *range(min(len(self.paths), numbers.scene.top)))]
        places = (n + 1 for path in others for n, tag in enumerate(path) if tag != first[n])
        self.disputed = dict.fromkeys(places)
        self._widths: dict[int, float] | None = None

    def _fitting(self, columns: Iterable[int], room: float) -> dict[int, float]:
        """The width of each, for as many as there is room for."""
        picture, u, words, widths = self.picture, self.picture.unit, self.numbers.sentence.words, {}
        for t in columns:
            names = {self.numbers.tag_name(path[t - 1]) for path in self.paths}
            widest = max(picture.measure(words[t - 1]), *(picture.measure(name, bold=True) for name in names))
            width = min(widest, LONGEST * u) + SPACE * u
            if (room := room - width) < 0:
                break
            widths[t] = width
        return widths

    def _lay_out(self, rect: Rect) -> dict[int, float]:
        picture, u, words = self.picture, self.picture.unit, self.numbers.sentence.words
        widths = self._fitting(range(1, len(words) + 1), rect.width + SPACE * u)
        if len(widths) < len(words):
            widths = self._fitting(self.disputed or widths, rect.width - 0.3 * u)
        x = rect.x
        for t in sorted(widths):
            text = shortened(words[t - 1], picture.font(), LONGEST * u)
            picture.text(x, self.y, text, picture.theme.muted)
            spot = Rect(x - 0.2 * u, self.y - 0.7 * u, widths[t] - 0.3 * u, 1.4 * u)
            picture.target(Target(spot, f"Other tags of {text}", self.ask(t, spot)))
            x += widths[t]
        picture.note_excerpt(Excerpt("words (where the paths differ)", len(widths), len(words)))
        if len(widths) < len(words):
            picture.text(x, self.y, "..", picture.theme.muted)
        return dict(sorted(widths.items()))

    def draw(self, rect: Rect, c: int) -> None:
        picture, x, path = self.picture, rect.x, self.paths[c]
        self._widths = self._lay_out(rect) if self._widths is None else self._widths
        for t, width in self._widths.items():
            name = shortened(
                self.numbers.tag_name(path[t - 1]), picture.font(bold=True), LONGEST * picture.unit
            )
            colour = picture.tint(path[t - 1]) if t in self.disputed else picture.theme.muted
            picture.text(x, rect.centre[1], name, colour, bold=t in self.disputed, key=("tag", path, t))
            x += width
