"""IBM Models 1 and 2. Each foreign word picks an English word of its pair, and is written by it.

P(f | e) is the product over j of the sum over i of a(i | j, l, m) t(f_j | e_i). Model 1 is Model 2 with
every position equally likely.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.base.rows import Array, Rows
from core.em.model import Expectation, Learner, Sums
from core.em.parameters import Params
from core.em.probabilities import weighted_logs
from core.topics.translation import tuned_em
from core.topics.translation.corpus import add_up
from core.topics.translation.language_model import ClassMixture, LanguageModel, NGramModel
from core.topics.translation.linking import Linking
from core.topics.translation.pairs import Pairs
from core.topics.translation.parameters import TranslationParameters, is_model_2
from core.topics.translation.scene import TranslationScene
from core.topics.translation.small_corpus import SmallCorpus

CELLS_IN_HISTORY, FEWEST_ITERATIONS = 12_000_000, 10
MOST_REFINED_LINKS = 1_000_000
FEW_LINKS = 500  # A corpus with more is trained by `tuned_em`.


class Translation(Learner):
    """A parallel text, and EM on it."""

    parameters: TranslationParameters
    seeded = False
    start_follows_rows = False

    def __init__(self, scene: TranslationScene, rows: Rows, fixed: Sequence[str]) -> None:
        self.pairs = Pairs(scene, rows)
        super().__init__(rows, TranslationParameters(self.pairs, fixed))
        self.is_refined = scene.is_refined
        if self.is_refined and self.pairs.foreign.lengths @ self.pairs.english.lengths > MOST_REFINED_LINKS:
            cause = f"the refined decoder is for small texts, of up to {MOST_REFINED_LINKS:,} possible links"
            raise InputError(cause, where="decoder")
        self._linked: tuple[Array, Linking] | None = None
        self._first_model = scene.model
        self._first_order = scene.order  # A later scene with another order may share this model.

    def default_start(self, random: np.random.Generator) -> Params:
        return self.parameters.uniform(self._first_model)

    def expect(self, params: Params) -> Expectation:
        """Share each foreign word among the English words of its pair, and add up the shares."""
        if self.small is not None:
            with suppress(ZeroDivisionError):  # A word is impossible, and the arrays will tell which.
                sums, log_likelihood = self.small.e_step(params, is_model_2(params))
                return Expectation(log_likelihood, sums)
        slots = self.pairs.link_slots if is_model_2(params) else None
        sums, probabilities = tuned_em.e_step(self.pairs.links, params["table"], slots, params["alignment"])
        if not probabilities.all():
            raise self._impossible(int(probabilities.argmin()))
        return Expectation(float(np.log(probabilities).sum()), sums)

    def maximize(self, sums: Sums, old: Params) -> Params:
        """Divide each count by its distribution's total. One with no count keeps its values."""
        english, counts, is_fixed = self.pairs.corpus.cell_english, sums["counts"], self.parameters.is_fixed
        if is_fixed["table"].any():
            counts = np.where(is_fixed["table"][english], 0, counts)
        new = {"table": self._new_table(counts, old["table"])}
        if old["flat"].any():
            new["flat"] = np.where(add_up(english, counts, len(old["flat"])) == 0, old["flat"], 0)
        if is_model_2(old) and not is_fixed["alignment"][0]:
            new["alignment"] = self._new_alignment(sums["positions"], old["alignment"])
        return old | new

    def _new_table(self, counts: Array, old: Array) -> Array:
        if self.small is not None:
            return self.small.m_step(counts, old)
        return tuned_em.m_step(counts, self.pairs.corpus.cell_english, old)

    def _new_alignment(self, counts: Array, old: Array) -> Array:
        if self.small is not None:
            return self.small.m_step_alignment(counts, old, self.pairs.has_null)
        return tuned_em.m_step_alignment(counts, self.pairs.slots, old, self.pairs.has_null)

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        words = weighted_logs(sums["counts"], params["table"]).sum()
        if is_model_2(params):
            return float(words + weighted_logs(sums["positions"], params["alignment"]).sum())
        return float(words - self.pairs.foreign.lengths @ np.log(self.pairs.english.lengths))

    @property
    def cap(self) -> int:
        """A corpus never settles, and every iteration's table is kept."""
        return min(1_000, max(FEWEST_ITERATIONS, CELLS_IN_HISTORY // max(1, len(self.pairs.corpus.keys))))

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        """Words that an edit brings together get the uniform value, or EM could never link them."""
        pairs, english, flat = self.pairs, self.pairs.corpus.cell_english, params["flat"] > 0
        table = np.where(flat[english], self.parameters.uniform_table(), params["table"])
        newly_met = pairs.met & ~params["met"] & (table == 0)
        table[newly_met] = pairs.uniform
        totals = add_up(english, table, len(flat))
        rescaled = ~flat & (np.abs(totals - 1) > 1e-9)
        table /= np.where(rescaled, totals, 1)[english]
        valid = params | {"table": table, "met": pairs.met}
        if not rescaled.any():
            return valid, []
        message = f"Rescaled t(f | e) to sum to 1 for {self._listed(np.flatnonzero(rescaled))}."
        if newly_met.any():
            message = f"Words that newly meet begin at 1/{len(pairs.foreign.present):,}. {message}"
        return valid, [Notice("normalised", message)]

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not len(self.rows):
            return [Notice("no-data", "There are no pairs yet: add a sentence and its translation.")]
        totals = add_up(self.pairs.corpus.cell_english, sums["counts"], len(params["flat"]))
        words = self.pairs.english.present
        if idle := self._listed(words[totals[words] == 0]):
            return [Notice("unused", f"No count goes to {idle}, so t stays as it is there.")]
        return []

    def _listed(self, english: Array) -> str:
        return listed(repr(self.pairs.name(e)[:20]) for e in english[:5].tolist())

    def _impossible(self, token: int) -> InputError:
        """The error for the foreign word at this place in the whole text."""
        foreign = self.pairs.foreign
        pair = int(np.searchsorted(foreign.lengths.cumsum(), token, "right"))
        word, line = foreign.words[foreign.tokens[token]], int(self.rows.lines[pair])
        cause = f"pair {self.rows.ids[pair]} is impossible: each of its words gives {word[:30]!r}"
        return InputError(f"{cause} probability zero", where=self.rows.source if line else "", line=line)

    @cached_property
    def small(self) -> SmallCorpus | None:
        """The pairs as the textbook functions take them, if there are few enough."""
        links = (text.foreign.lengths @ text.english.lengths for text in (self.pairs, self.pairs.corpus))
        return SmallCorpus(self.pairs) if max(links) <= FEW_LINKS else None

    @cached_on_first(4)
    def language_model(self, order: int) -> LanguageModel:
        return (ClassMixture if self.is_refined else NGramModel)(
            self.pairs.english, self.pairs.has_null, order
        )

    def linking(self, params: Params) -> Linking:
        """The one-to-one links under this table. Only the latest are kept."""
        if self._linked is None or self._linked[0] is not params["table"]:
            self._linked = params["table"], Linking(self.pairs, params["table"])
        return self._linked[1]

    def warm_up(self) -> None:
        pairs, corpus = self.pairs, self.pairs.corpus
        _ = corpus.cell_english, corpus.cell_foreign, corpus.foreign.stop, corpus.english.stop
        _ = pairs.foreign.ids, pairs.english.ids
        self.language_model(self._first_order)
