"""Where the words and senses stand. Sizes do not depend on the step, so that the picture keeps still."""

import numpy as np

from core.base.rows import Array
from core.base.script import spellings
from core.explain.notation import figure
from core.topics.senses.explain import SenseNumbers, count_decimals
from core.topics.senses.lexicon import FIRST
from core.topics.senses.neighbourhood import Subgraph
from gui.picture.picture import Picture
from gui.picture.rect import Rect

LEAST_ROW, TALL_ROW, MOST_ROW = 2.3, 3.7, 6.5  # from TALL_ROW on, a box has two lines
LEAST_LINK, MOST_LINK, PAD, LEAD = 5.2, 15, 0.5, 0.8
SCRIPT = 1.25  # the size of a word in its own script
CURVE = np.linspace(0, 1, 25)


class Layout:
    """A box for each word and sense of a subgraph, and a curve for each link."""

    def __init__(self, picture: Picture, area: Rect, numbers: SenseNumbers, subgraph: Subgraph) -> None:
        lexicon = numbers.lexicon
        self.labels = {name: numbers.label(name) for name in (lexicon.senses[s] for s in subgraph.senses)}
        self.picture, self.area, self.lexicon, self.subgraph = picture, area, lexicon, subgraph
        u, words = picture.unit, [word for side in subgraph.words for word in side]
        self.tall = area.height >= TALL_ROW * u * max(map(len, subgraph.words))
        self.tall_senses = area.height >= (TALL_ROW - 0.4) * u * len(subgraph.senses)
        counts = (figure(count, count_decimals(count)) for count in lexicon.counts[words].tolist())
        count = max(map(picture.measure, ["count", *counts])) + 0.5 * u
        room = area.width - 2 * (count + LEAST_LINK * u)
        sense, word = self._sense_width() + 1, max(map(self._word_width, words)) + 1  # 1: for rounding
        sense = min(sense, max(0.36 * room, room - 2 * word))
        word = min(word, (room - sense) / 2)
        link = min(MOST_LINK * u, (area.width - sense) / 2 - word - count)
        left = area.centre[0] - sense / 2
        self.xs = left - link - word, left + sense + link
        self.word_width = word
        scripts = any(spellings(lexicon.words[n].name, lexicon.words[n].script)[1] for n in words)
        height = (3.3 if self.tall and scripts else 2.0) * u
        self.words = {
            n: rect
            for x, side in zip(self.xs, subgraph.words, strict=True)
            for n, rect in self._column(side, x, word, height).items()
        }
        self.senses = self._column(subgraph.senses, left, sense, (2.9 if self.tall_senses else 1.9) * u)

    def _word_width(self, n: int) -> float:
        picture, word = self.picture, self.lexicon.words[n]
        own, latin = spellings(word.name, word.script)
        widths = picture.measure(own, SCRIPT if latin else 1, not latin), picture.measure(latin)
        inner = max(widths) if self.tall or not latin else sum(widths) + PAD * picture.unit
        return max(inner, 3 * picture.unit) + 2 * PAD * picture.unit

    def _sense_width(self) -> float:
        picture, lexicon = self.picture, self.lexicon
        name = max(picture.measure(label, bold=True) for label in self.labels.values())
        most = float(lexicon.by_sense(lexicon.count)[self.subgraph.senses].max())
        self.evidence_width = picture.measure(f"# {figure(max(most, 100), 1 if most < 1000 else 0)}")
        both = name + self.evidence_width + PAD * picture.unit
        return (max(name, self.evidence_width) if self.tall_senses else both) + 2 * PAD * picture.unit

    def _column(self, items: list[int], x: float, width: float, height: float) -> dict[int, Rect]:
        pitch = min(self.area.height / max(1, len(items)), MOST_ROW * self.picture.unit)
        top = self.area.centre[1] - pitch * (len(items) - 1) / 2 - height / 2
        return {item: Rect(x, top + n * pitch, width, height).rounded() for n, item in enumerate(items)}

    def curve(self, link: int) -> Array:
        """From the word to the sense. It leaves and arrives level."""
        lexicon, u = self.lexicon, self.picture.unit
        n, sense, side = int(lexicon.word[link]), int(lexicon.sense[link]), int(lexicon.side[link])
        fellows = [each for each in self.subgraph.links if lexicon.side[each] == side]
        senses = [self.senses[lexicon.sense[each]] for each in fellows if lexicon.word[each] == n]
        words = [self.words[lexicon.word[each]] for each in fellows if lexicon.sense[each] == sense]
        a, b = self.words[n], self.senses[sense]
        x0, x1 = (a.right, b.x) if side == FIRST else (a.x, b.right)
        y0, y1, lead = self._port(a, b, senses), self._port(b, a, words), LEAD * u / abs(x1 - x0)
        t = np.clip((CURVE - lead) / (1 - 2 * lead), 0, 1)
        return np.column_stack([x0 + (x1 - x0) * CURVE, y0 + (y1 - y0) * t * t * (3 - 2 * t)])

    def _port(self, box: Rect, toward: Rect, every: list[Rect]) -> float:
        """The links of one box fan out along its edge, in the order of their other ends."""
        pitch = min(1.15 * self.picture.unit, 0.8 * box.height / len(every))
        return box.centre[1] + pitch * (sorted(every).index(toward) - (len(every) - 1) / 2)
