"""The parameters, which a run keeps as flat arrays, and a lesson or a report writes by word.

table       t(f | e), for each cell
alignment   a(i | j, l, m), for each slot; empty in Model 1
model       1 or 2
flat        for each English word, whether t is still uniform, also over words that it never meets
met         for each cell, whether its words meet in the present pairs
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import InputError, unknown, within
from core.base.rows import Array
from core.em.parameters import Parameters, Params
from core.topics.translation.corpus import NULL
from core.topics.translation.pairs import Pairs

NAMES = ("table", "alignment", "model")
DENSE = 100_000  # a uniform table with more entries is reported only where its words meet


def is_model_2(params: Params) -> bool:
    return bool(params["model"][0] == 2)


class TranslationParameters(Parameters):
    """The tables t(f | e) and a(i | j, l, m) of some pairs."""

    def __init__(self, pairs: Pairs, fixed: Sequence[str]) -> None:
        super().__init__(
            {"table": pairs.corpus.keys.shape, "alignment": (int(pairs.slots.widths.sum()),)}, fixed
        )
        self.pairs, self.corpus = pairs, pairs.corpus

    def uniform(self, model: int) -> Params:
        flat = np.ones(len(self.pairs.english.words), np.int8)
        return {"table": self.uniform_table(), "flat": flat, "met": self.pairs.met, **self._as_model(model)}

    def uniform_table(self) -> Array:
        return np.where(self.pairs.foreign.counts[self.corpus.cell_foreign] > 0, self.pairs.uniform, 0)

    def _as_model(self, model: int) -> Params:
        alignment = self.pairs.slots.uniform() if model == 2 else np.zeros(0)
        return {"model": np.array([model]), "alignment": alignment}

    # Looking t up. Words that never meet have no cell.

    def entry(self, params: Params, f: int, e: int) -> float:
        if (cell := self.corpus.cell(f, e)) is not None:
            return float(params["table"][cell])
        return self.pairs.uniform if params["flat"][e] and self.pairs.foreign.counts[f] else 0

    def row(self, params: Params, e: int) -> Array:
        """t(f | e) for every f."""
        values = np.where(
            self.pairs.foreign.counts > 0, self.pairs.uniform if params["flat"][e] else 0.0, 0.0
        )
        cells = self.corpus.cells_of_english(e)
        values[self.corpus.cell_foreign[cells]] = params["table"][cells]
        return values

    def column(self, params: Params, f: int) -> Array:
        """t(f | e) for every e."""
        values = np.where(params["flat"], self.pairs.uniform if self.pairs.foreign.counts[f] else 0.0, 0.0)
        cells = self.corpus.cells_of(f)
        values[self.corpus.cell_english[cells]] = params["table"][cells]
        return values

    def by_word(self, params: Params, e: int) -> dict[str, float]:
        row = self.row(params, e)
        return {self.pairs.foreign.words[f]: float(row[f]) for f in np.flatnonzero(row)}

    # What a lesson gives.

    @cached_property
    def is_fixed(self) -> dict[str, Array]:
        """The table's by English word; the alignment's as a whole."""
        masks = {"table": np.zeros(len(self.pairs.english.words), bool), "alignment": np.zeros(1, bool)}
        for entry in self.fixed:
            name, dot, word = entry.partition(".")
            if name not in masks or (dot and name != "table"):
                raise unknown("parameter", entry, masks, where="fixed")
            with within("fixed"):
                masks[name][self._english(word) if dot else ...] = True
        return masks

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        """A new start can only be the uniform one, so nothing is lost by keeping all."""
        return old if self.fixed else new

    def start(self, given: Mapping[str, Any], drawn: Callable[[], Params]) -> Params:
        return self.applied(drawn(), given)

    def applied(self, params: Params, given: Mapping[str, Any]) -> Params:
        """Each distribution that is given replaces the old one whole."""
        for name in given.keys() - NAMES:
            raise unknown("parameter", name, NAMES)
        if "model" in given:
            if given["model"] not in (1, 2):
                raise InputError("write 1 or 2", where="model")
            if given["model"] != params["model"][0]:
                params = params | self._as_model(given["model"])
        if "table" in given:
            with within("table"):
                params = params | self._given_table(params, given["table"])
        if "alignment" in given:
            with within("alignment"):
                params = params | {"alignment": self._given_alignment(params, given["alignment"])}
        return params

    def _english(self, name: str) -> int:
        ids, word = self.corpus.english.ids, self.pairs.spelled(name)
        if name != self.pairs.name(NULL) and (not name or word not in ids):
            raise InputError(f"{name[:30]!r} is not a word of the English side")
        return ids.get(word, NULL)

    def _given_table(self, params: Params, given: Any) -> Params:
        if not isinstance(given, dict) or not all(isinstance(row, dict) for row in given.values()):
            example = "{ the = { das = 0.5, Haus = 0.5 } }"
            raise InputError(f"write it by English word, then foreign word: {example}")
        corpus, table, flat = self.corpus, params["table"].copy(), params["flat"].copy()
        for name, row in given.items():
            e = self._english(name)
            table[corpus.cell_english == e], flat[e] = 0, 0
            with within(name):
                for word, value in zip(row, _probabilities(row.values()), strict=True):
                    f = corpus.foreign.ids.get(self.pairs.spelled(word))
                    if f is None or (cell := corpus.cell(f, e)) is None:
                        raise InputError(f"{word[:30]!r} is not one word")
                    table[cell] = value
        return {"table": table, "flat": flat}

    def _given_alignment(self, params: Params, given: Any) -> Array:
        if not is_model_2(params):
            raise InputError("only Model 2 has these: set model = 2")
        if not isinstance(given, dict):
            raise InputError('write a list over i for each "j l m": { "1 2 2" = [0.2, 0.6, 0.2] }')
        values, places = params["alignment"].copy(), self._distributions()
        for key in given.keys() & places.keys():  # Other lengths have no pair to act on.
            with within(key):
                if not isinstance(given[key], list) or len(given[key]) != len(values[places[key]]):
                    raise InputError(f"this must be a list of {len(values[places[key]])} probabilities")
                if abs((row := _probabilities(given[key])).sum() - 1) > 1e-6:
                    raise InputError(f"the probabilities sum to {row.sum():.6g}, not 1")
                values[places[key]] = row / row.sum()
        return values

    def _distributions(self) -> dict[str, slice]:
        """Where each alignment distribution of the present pairs lies, keyed by j, l and m."""
        pairs, found = self.pairs, {}
        lengths = zip(pairs.foreign.lengths.tolist(), pairs.english.lengths.tolist(), strict=True)
        for m, width in sorted(set(lengths)):
            block = int(pairs.slots.block(m, width))
            for j in range(m):
                found[f"{j + 1} {pairs.length(width)} {m}"] = slice(
                    block + j * width, block + (j + 1) * width
                )
        return found

    # What a report or a lesson is given.

    def report(self, params: Params) -> dict[str, Any]:
        table = {self.pairs.name(e): row for e, row in self._table(params).items()}
        return (
            {"table": table, "alignment": self._alignment(params)} if is_model_2(params) else {"table": table}
        )

    def as_start(self, params: Params) -> dict[str, Any]:
        """Only what is no longer uniform."""
        rows = {} if params["flat"].all() else self._table(params)
        start = {
            "table": {self.pairs.name(e): row for e, row in rows.items() if not params["flat"][e]},
            "alignment": {key: row for key, row in self._alignment(params).items() if len(set(row)) > 1},
        }
        return {
            "start": {name: part for name, part in start.items() if part},
            "model": int(params["model"][0]),
        }

    def as_drawn_start(self, params: Params) -> dict[str, Any]:
        return {}

    def _table(self, params: Params) -> dict[int, dict[str, float]]:
        corpus, english, words = self.corpus, self.pairs.english, self.pairs.foreign.words
        rows: dict[int, dict[str, float]] = {e: {} for e in english.present.tolist()}
        cells = np.flatnonzero((params["table"] > 0) & (english.counts[corpus.cell_english] > 0))
        columns = corpus.cell_english[cells], corpus.cell_foreign[cells], params["table"][cells]
        for e, f, value in zip(*(column.tolist() for column in columns), strict=True):
            rows[e][words[f]] = value
        if len(rows) * len(words) <= DENSE:
            rows |= {e: self.by_word(params, e) for e in rows if params["flat"][e]}
        return rows

    def _alignment(self, params: Params) -> dict[str, list[float]]:
        places = self._distributions() if is_model_2(params) else {}
        return {key: params["alignment"][at].tolist() for key, at in places.items()}


def _probabilities(values: Any) -> Array:
    if not all(type(value) in (int, float) and 0 <= value <= 1 for value in values):
        raise InputError("a probability must be a number from 0 to 1")
    if sum(values) < 1e-300:
        raise InputError("the probabilities cannot all be 0")
    return np.array(list(values), float)
