"""Probabilities as a lesson and the JSON write them: by language, word and sense."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from msgspec import structs

from core.base.errors import InputError, unknown, within
from core.base.rows import Array, Rows
from core.em.parameters import Parameters, Params
from core.topics.senses.lexicon import Lexicon
from core.topics.senses.scene import SensesScene
from core.topics.senses.words import Word, as_words

Table = dict[str, dict[str, dict[str, float]]]


class SensesParameters(Parameters):
    """P(sense | word) for each link of one lexicon."""

    def __init__(self, rows: Rows, lexicon: Lexicon, fixed: Sequence[str]) -> None:
        super().__init__({"senses": lexicon.word.shape}, fixed)
        self.rows, self.lexicon = rows, lexicon

    def start(self, given: Mapping[str, Any], drawn: Callable[[], Params]) -> Params:
        return self.applied(drawn(), given)

    def applied(self, params: Params, given: Mapping[str, Any]) -> Params:
        for name in given.keys() - self.shapes.keys():
            raise unknown("parameter", name, self.shapes)
        lexicon, p = self.lexicon, params["senses"].copy()
        with within("senses"):
            for language, words in _table(given.get("senses", {})).items():
                if language not in lexicon.languages:
                    raise unknown("language", language, lexicon.languages)
                for name, chances in _table(words).items():
                    if (n := lexicon.word_named.get((language, name))) is None:
                        known = [word.name for word in lexicon.words if word.language == language]
                        raise unknown("word", name, known[:50])
                    with within(name):
                        p[lexicon.links_of(n)] = _distribution(lexicon.words[n].senses, _table(chances))
        return params | {"senses": p}

    def carried(self, params: Params, earlier: Parameters) -> Params:
        """A word keeps its values through an edit. One that is new, or has other links, begins uniform."""
        assert isinstance(earlier, SensesParameters)
        old, new, p = earlier.lexicon, self.lexicon, self.lexicon.uniform.copy()
        _, ours, theirs = np.intersect1d(self.rows.ids, earlier.rows.ids, True, return_indices=True)
        same = self.rows.values[ours] == earlier.rows.values[theirs]
        p[np.isin(new.word, ours[same])] = params["senses"][np.isin(old.word, theirs[same])]
        for n, was in zip(ours[~same].tolist(), theirs[~same].tolist(), strict=True):
            word = new.words[n]
            if word.has_links_of(old.words[was]):
                p[new.links_of(n)] = [params["senses"][old.link(was, sense)] for sense in word.senses]
        return params | {"senses": p}

    @cached_property
    def is_fixed(self) -> dict[str, Array]:
        """`fixed` names `senses`, `senses.hindi` or `senses.hindi.galaa`."""
        words = np.zeros(len(self.lexicon.words), bool)
        for entry in self.fixed:
            names = list(map(fixed_names, self.lexicon.words))
            if not any(named := [entry in each for each in names]):
                raise unknown("parameter", entry, sorted({n for each in names[:20] for n in each}), "fixed")
            words |= named
        return {"senses": words[self.lexicon.word]}

    def report(self, params: Params) -> dict[str, Any]:
        return {"senses": self._as_table(params["senses"], range(len(self.lexicon.words)))}

    def as_start(self, params: Params) -> dict[str, Any]:
        uneven = np.flatnonzero(self.lexicon.by_word(params["senses"] != self.lexicon.uniform))
        return {"start": {"senses": self._as_table(params["senses"], uneven)} if len(uneven) else {}}

    def as_drawn_start(self, params: Params) -> dict[str, Any]:
        return self.as_start(params)

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        return new | {"senses": self.unless_fixed("senses", new["senses"], old)}

    def _as_table(self, p: Array, words: Iterable[int]) -> Table:
        table: Table = {}
        for n in words:
            word, start = self.lexicon.words[n], self.lexicon.starts[n]
            values = p[start : start + len(word.senses)].tolist()
            table.setdefault(word.language, {})[word.name] = dict(zip(word.senses, values, strict=True))
        return table


def fixed_names(word: Word) -> tuple[str, ...]:
    """The entries of `fixed` that would fix this word."""
    return "senses", f"senses.{word.language}", f"senses.{word.language}.{word.name}"


def fitted(scene: SensesScene, rows: Rows) -> SensesScene:
    """Without what it says of words and senses that these rows lack."""
    if not scene.start and not scene.fixed:
        return scene
    words, given, table = as_words(rows.values.tolist()), scene.start.get("senses", {}), Table()
    for word in words:
        chances = given.get(word.language, {}).get(word.name)
        if chances and chances.keys() <= set(word.senses):
            table.setdefault(word.language, {})[word.name] = chances
    known = {name for word in words for name in fixed_names(word)}
    fixed = [name for name in scene.fixed if name in known]
    return structs.replace(scene, start={"senses": table} if table else {}, fixed=fixed)


def _table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InputError("give a table by language, word and sense, such as hindi.galaa.neck = 0.9")
    return {normalize("NFC", name): each for name, each in value.items()}  # as the lexicon's names are


def _distribution(senses: tuple[str, ...], chances: Mapping[str, Any]) -> list[float]:
    """The senses that are left out share what remains of 1."""
    for sense, chance in chances.items():
        if sense not in senses:
            raise unknown("sense", sense, senses)
        if type(chance) not in (int, float) or not 0 <= chance <= 1:
            raise InputError("a probability must be a number from 0 to 1", where=sense)
    rest = max(0, 1 - sum(chances.values())) / max(1, len(senses) - len(chances))
    values = [chances.get(sense, rest) for sense in senses]
    if not any(values):
        raise InputError("its senses cannot all have probability 0")
    return values
