"""P(sense | word) in two languages, each estimated from the other (Khapra, Joshi and Bhattacharyya, 2011).

The E-step and the M-step are one rule, with the languages exchanged. It is a fixed-point iteration that
climbs no likelihood, so progress is measured by the largest change.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice, listed, quoted
from core.base.rows import Array, Rows
from core.em.model import Expectation, Learner, Sums
from core.em.parameters import Params
from core.topics.senses.algorithm import estimate, expected_counts, largest_change
from core.topics.senses.lexicon import FIRST, SECOND, lexicon_of
from core.topics.senses.parameters import SensesParameters
from core.topics.senses.scoring import Gold


class Senses(Learner):
    """A lexicon. Its `senses` are P(sense | word) for each link; `change` is the move that led to them."""

    parameters: SensesParameters
    seeded = False
    start_follows_rows = False
    objective_name = "change"
    objective_sign = -1

    def __init__(self, rows: Rows, fixed: Sequence[str]) -> None:
        if len(rows.names) == 1:
            cause = f"every word is in one language, {quoted(rows.names[0])}: two languages are needed"
            raise InputError(cause, where=rows.source)
        self.lexicon = lexicon_of(rows)
        super().__init__(rows, SensesParameters(rows, self.lexicon, fixed))

    def default_start(self, random: np.random.Generator) -> Params:
        return {"senses": self.lexicon.uniform, "change": np.zeros(1)}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        totals = self.lexicon.by_word(params["senses"])
        off = np.abs(totals - 1) > 1e-9
        if not off.any():
            return params, []
        p = params["senses"] / np.where(off, totals, 1)[self.lexicon.word]
        names = listed(map(self.lexicon.latin, np.flatnonzero(off).tolist()))
        return params | {"senses": p}, [Notice("normalised", f"Scaled the senses of {names} to sum to 1.")]

    def e_step(self, p: Array) -> Array:
        return self._estimated(p, FIRST)

    def m_step(self, p: Array) -> Array:
        return self._estimated(p, SECOND)

    def _estimated(self, p: Array, side: int) -> Array:
        lexicon = self.lexicon
        new = estimate(p, lexicon.word, lexicon.sense, lexicon.count, lexicon.side == side)
        return self.parameters.unless_fixed("senses", new, {"senses": p})

    def evidence(self, p: Array, side: int) -> Array:
        """How often this side's language used each sense."""
        return expected_counts(p, self.lexicon.sense, self.lexicon.count, self.lexicon.side == side)

    def expect(self, params: Params) -> Expectation:
        """The E-step's result is as large as the parameters and quick to make again, so none is kept."""
        return Expectation(float(params["change"][0]), {})

    def maximize(self, sums: Sums, old: Params) -> Params:
        p = self.m_step(self.e_step(old["senses"]))
        return {"senses": p, "change": np.array([largest_change(old["senses"], p)])}

    def change(self, old: Params, new: Params) -> float:
        return float(new["change"][0])

    def idle(self, p: Array) -> Array:
        """The ambiguous words whose Z is zero."""
        lexicon = self.lexicon
        used = [self.evidence(p, side)[lexicon.sense] for side in (FIRST, SECOND)]
        z = lexicon.by_word(np.where(lexicon.side == FIRST, used[SECOND], used[FIRST]))
        return np.flatnonzero((z == 0) & (lexicon.sizes > 1))

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        lexicon = self.lexicon
        if not lexicon.words:
            return [Notice("no-data", "There are no words yet: open Edit and type some, or drop a lexicon.")]
        idle = self.idle(params["senses"])
        if not len(idle):
            return []
        who = listed(map(lexicon.latin, idle)) if len(idle) < 4 else f"{len(idle):,} words"
        keep = "it keeps its" if len(idle) == 1 else "they keep their"
        return [Notice("unused", f"The other language gives no evidence for {who}: {keep} values.")]

    @cached_property
    def gold(self) -> Gold | None:
        tagged = self.rows.sources.get("test")
        return Gold(self.lexicon, tagged) if tagged and self.lexicon.words else None

    def warm_up(self) -> None:
        _ = self.lexicon.word_named, self.lexicon.spelt, self.lexicon.default_word
