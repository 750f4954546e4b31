"""Three readings of one trellis: Viterbi's, the greedy tagger's, and each word's posteriors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from core.formula import Quantity
from core.rows import Array
from core.topics.tagging.numbers import TaggingNumbers
from gui.canvas.controls import icon_button
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.topics.tagging.desk import Desk, stage_of
from gui.topics.tagging.strip import Lane, draw_strip, strip_height
from gui.views.packed_trellis import Column, Name, PackedTrellis
from gui.views.trellis import Cell, Step

MEASURED = 80  # columns round the one in hand, by which cells are sized
FAINTEST = 0.01  # of the posterior of a step that is drawn


class Reading(ABC):
    """What the three share: a window onto the columns, the states that fit in each, and the strip."""

    view: str
    of_pairs = False  # whether a cell is a state, or only a word's own tag
    verb = "Go to"

    def __init__(self, picture: Picture, numbers: TaggingNumbers, desk: Desk) -> None:
        self.picture, self.numbers, self.desk = picture, numbers, desk
        self.line, self.sentence, self.trellis = numbers.line, numbers.sentence, numbers.sentence.trellis()
        self.phase, self.place = stage_of(numbers)
        self.n, self.rows = self.trellis.n, 1

    @abstractmethod
    def draw(self, area: Rect) -> None: ...

    def size(self, t: int) -> int:
        return len(self.trellis.delta[t] if self.of_pairs else self.trellis.choices[t])

    def name(self, t: int, s: int) -> Name:
        if t > self.n or self.sentence.is_mute(t):
            return [("end" if t > self.n else "no tag", None)]
        tags = self.trellis.state(t, s) if self.of_pairs else (int(self.trellis.choices[t][s]),)
        named = [tag for tag in tags if tag != self.trellis.edge]
        return [(self.numbers.tag_name(tag), tag) for tag in named]

    def column(
        self,
        t: int,
        merits: Array,
        kept: int,
        cell: Callable[[int], Cell],
        steps: Callable[[list[int]], list[Step]],
    ) -> Column:
        """Of too many states, the best are shown, and always the one that is `kept`."""
        others = [s for s in np.argsort(-merits, kind="stable").tolist() if s != kept]
        room = max(1, self.rows - 1)
        page = self.desk.pages.get((self.view, t), 0) * room % max(1, len(others))
        chosen = [kept, *(others[page:] + others[:page])][: self.rows]
        states = sorted(chosen, key=lambda s: (s % len(self.trellis.choices[t]), s))
        return Column(
            self.sentence.words[t - 1] if t <= self.n else "",
            {s: (self.name(t, s), cell(s)) for s in states},
            steps(states),
            len(merits) - len(states),
            partial(self.desk.turn, self.view, t),
        )

    def is_open(self, quantity: Quantity | None) -> bool:
        return quantity is not None and not self.picture.hides(quantity)

    def show(
        self,
        area: Rect,
        last: int,
        current: int | None,
        widest: str,
        column: Callable[[int], Column],
        lanes: Sequence[Lane],
    ) -> None:
        picture, desk, u = self.picture, self.desk, self.picture.unit
        strip = area.cut(top=area.height - strip_height(picture, len(lanes)))
        area = area.cut(bottom=strip.height + 0.2 * u)
        around = min(last, max(1, desk.first("columns", self.numbers, current or 1)))
        near = range(max(1, around - MEASURED), min(last, around + MEASURED) + 1)
        view = PackedTrellis(
            picture,
            area.cut(right=0.6 * u),
            self.sentence.words[near.start - 1 : near.stop - 1],
            [widest, *map(self._longest_name, near)],
            (max(map(self.size, near)), last),
        )
        self.rows, count = view.rows, min(last, view.columns_that_fit)
        first = max(1, min(around - count // 2, last + 1 - count))
        middle = first + count // 2
        picture.target(
            Target(
                area, "Trellis", wheel=lambda _, turn: desk.pan("columns", middle + (-1 if turn > 0 else 1))
            )
        )
        for x, icon, name, step, possible in (
            (area.x + 0.5 * u, "back", "Earlier columns", 1 - count, first > 1),
            (area.right - 0.3 * u, "next", "Later columns", count - 1, first + count <= last),
        ):
            if possible:
                icon_button(picture, x, area.y + u, icon, name, partial(desk.pan, "columns", middle + step))
        with picture.telling():
            view.draw({t: column(t) for t in range(first, first + count)}, current, self.of_pairs)
            lit = current if current and current <= self.n else None
            draw_strip(
                picture, strip, self.numbers, desk, lanes, lit, min(around, self.n), self.choose, self.verb
            )

    def _longest_name(self, t: int) -> str:
        columns = self.trellis.choices[max(1, t - self.of_pairs * (self.trellis.memory - 1)) : t + 1]
        longest = (
            max(map(self.numbers.tag_name, tags.tolist()), key=self.picture.measure) for tags in columns
        )
        return " ".join(longest) if t <= self.n else "end"

    def choose(self, t: int, _: Rect) -> None:
        self.desk.pan("columns", t)


def _widest(ln: float) -> str:
    """As wide as any probability down to this one."""
    return "8.88×10⁻" + "⁸" * len(str(int(1 - ln / np.log(10))))


class ViterbiView(Reading):
    view, of_pairs = "trellis", True

    def draw(self, area: Rect) -> None:
        trellis, n, phase = self.trellis, self.n, self.phase
        self.filled = {"": 0, "word": self.place}.get(phase, n + 1)
        self.traced = {"back": self.place, "best": 1}.get(phase, n + 2)
        current = {"": None, "word": self.place, "end": n + 1}.get(phase, self.traced)
        least = min(0, *(column[column > -np.inf].min(initial=0) for column in trellis.delta[-3:]))
        best = Lane("Viterbi", {t: trellis.best[t - 1] for t in range(self.traced, n + 1)})
        self.show(area, n + 1, current, _widest(least), self._column, [best])

    def _column(self, t: int) -> Column:
        trellis, on_path = self.trellis, self.trellis.path[t]
        deltas: dict[int, Quantity] = {}

        def cell(s: int) -> Cell:
            if t <= self.filled:
                deltas[s] = self.numbers.delta(self.line, t, s)
            best = t >= self.traced and s == on_path
            return Cell([deltas.get(s)], best, best)

        def steps(states: list[int]) -> list[Step]:
            """Only the best way in is kept. The column in hand still shows those that lost."""
            found = []
            for s in filter(deltas.__contains__, states):
                sources, scores = trellis.sources(t, s)
                live = sources[trellis.delta[t - 1][sources] + scores > -np.inf].tolist()
                won = int(trellis.back[t][s]) if self.is_open(deltas[s]) else None
                marked = s == on_path and (t > self.traced or self.traced == 1)
                fresh = t == self.filled and self.traced > self.n
                found += [
                    Step(r, s, 0.25 * (r == won), marked and r == won) for r in live if r == won or fresh
                ]
            return found

        return self.column(t, trellis.delta[t], on_path, cell, steps)

    def choose(self, t: int, spot: Rect) -> None:
        if self.traced <= t:
            super().choose(t, spot)
        else:
            self.desk.go(f"word/{t}")


class GreedyView(Reading):
    view = "greedy"

    def draw(self, area: Rect) -> None:
        trellis, numbers, compared = self.trellis, self.numbers, self.phase == "compared"
        self.reached = max(trellis.greedy) if compared else self.place
        chosen = {
            t: trellis.greedy[t].tag for t in range(1, min(self.reached, self.n) + 1) if self._decided(t)
        }
        total = numbers.greedy_path(self.line, self.reached) if self.reached else None
        best = dict(enumerate(trellis.best, start=1)) if compared else {}
        lanes = [
            Lane("Greedy", chosen, total),
            Lane("Viterbi", best, numbers.delta(self.line, self.n + 1, 0) if compared else None),
        ]
        parting = next((t for t in best if best[t] != chosen.get(t)), None)
        current = parting if compared else self.place or None
        self.show(area, self.n + numbers.model.stops, current, _widest(0), self._column, lanes)

    def _decided(self, t: int) -> bool:
        if t > self.reached or (column := self.trellis.greedy[t]).so_far == -np.inf:
            return False
        scores = (self.numbers.greedy_score(self.line, t, c) for c in range(len(column.scores)))
        return not self.picture.before or t < self.reached or all(map(self.is_open, scores))

    def _choice(self, t: int) -> int:
        return int(self.trellis.greedy[t].scores.argmax()) if t in self.trellis.greedy else 0

    def _column(self, t: int) -> Column:
        known, taken = t <= self.reached, self._choice(t) if self._decided(t) else None

        def cell(c: int) -> Cell:
            return Cell(
                [self.numbers.greedy_score(self.line, t, c) if known else None], c == taken, c == taken
            )

        def steps(choices: list[int]) -> list[Step]:
            return [Step(self._choice(t - 1), c, 0, c == taken) for c in choices if known]

        merits = self.trellis.greedy[t].scores if t in self.trellis.greedy else np.zeros(self.size(t))
        return self.column(t, merits, self._choice(t), cell, steps)

    def choose(self, t: int, spot: Rect) -> None:
        if self.phase == "compared" or t not in self.trellis.greedy:
            super().choose(t, spot)
        else:
            self.desk.go(f"greedy/{t}")


class PosteriorView(Reading):
    view, verb = "posteriors", "Show"

    def draw(self, area: Rect) -> None:
        best = Lane("Viterbi", dict(enumerate(self.trellis.best, start=1)))
        self.show(area, self.n, None, "0.888", self._column, [best])

    def _column(self, t: int) -> Column:
        trellis, shares = self.trellis, self.trellis.posteriors(t)
        best = int(np.searchsorted(trellis.choices[t], trellis.best[t - 1]))

        def cell(c: int) -> Cell:
            return Cell([self.numbers.tag_posterior(self.line, t, c)], float(shares[c]), c == best)

        def steps(choices: list[int]) -> list[Step]:
            pairs = trellis.pair_posteriors(t)
            likely = np.argwhere(pairs > FAINTEST).tolist()
            return [Step(r, c, float(pairs[r, c])) for r, c in likely if c in choices]

        return self.column(t, shares, best, cell, steps)
