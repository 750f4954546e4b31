"""Probabilities as a lesson and the JSON write them: by language, word and sense."""

from collections.abc import Iterable, Mapping
from typing import Any

from core.errors import InputError, unknown, within
from core.rows import Array
from core.topics.senses.lexicon import Lexicon

Table = dict[str, dict[str, dict[str, float]]]


def as_table(lexicon: Lexicon, p: Array, words: Iterable[int]) -> Table:
    table: Table = {}
    for n in words:
        word, start = lexicon.words[n], lexicon.starts[n]
        values = p[start : start + len(word.senses)].tolist()
        table.setdefault(word.language, {})[word.name] = dict(zip(word.senses, values, strict=True))
    return table


def with_given(lexicon: Lexicon, p: Array, given: Any) -> Array:
    p = p.copy()
    with within("senses"):
        for language, words in _table(given).items():
            if language not in lexicon.languages:
                raise unknown("language", language, lexicon.languages)
            for name, chances in _table(words).items():
                if (n := lexicon.word_named.get((language, name))) is None:
                    raise unknown(
                        "word", name, [w.name for w in lexicon.words if w.language == language][:50]
                    )
                with within(name):
                    p[lexicon.links_of(n)] = _distribution(lexicon.words[n].senses, _table(chances))
    return p


def _table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InputError("give a table by language, word and sense, such as hindi.galaa.neck = 0.9")
    return value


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
