"""Entries of the tables, set by hand; and tables to begin typing from."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.explain.formula import Quantity
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.parameters import run_keys
from core.topics.tagging.scene import Table

MOST_WORDS, DIGITS = 12, 3  # of an excerpt


def with_entries(numbers: TaggingNumbers, entries: Iterable[tuple[Quantity, float]]) -> dict[str, Table]:
    """The scene's `cells`, with a new value for each of these transitions and emissions."""
    tagger = numbers.tagger
    cells = {
        name: {key: dict(row) for key, row in table.items()} for name, table in numbers.scene.cells.items()
    }
    for quantity, value in entries:
        if not 0 <= value <= 1:
            raise InputError("a probability must be from 0 to 1")
        _, kind, ids, _ = quantity.address
        if kind == "transition":
            table, (row, column) = "transitions", run_keys(tagger, ids)
        else:
            word = (
                tagger.words[ids[0]] if kind == "emission" else numbers.sentence_at(ids[0]).words[ids[1] - 1]
            )
            table, row, column = "emissions", tagger.tags[ids[-1]], word
        cells.setdefault(table, {}).setdefault(row, {})[column] = value
    return cells


def with_word(numbers: TaggingNumbers, t: int, tag: str) -> dict[str, Table]:
    """The scene's `cells`, where this word is as likely as the tag's rarest."""
    number = list(numbers.tagger.tags).index(tag)
    emissions = numbers.tagger.emissions[:, number]
    rarest = float(emissions[emissions > 0].min(initial=1))
    return with_entries(numbers, [(numbers.emitted(numbers.line, t, number), rarest)])


def excerpt(numbers: TaggingNumbers) -> dict[str, Any]:
    """A `start` with the counted bigram tables, rounded, for the first words of the sentence on show."""
    tagger, trained = numbers.tagger, numbers.model.trained
    bigrams = trained.estimates[1] if trained else tagger.transitions
    known = [word for n, word in enumerate(numbers.sentence.words) if tagger.emitting(word, not n).any()]
    words = list(dict.fromkeys(known or tagger.words[:MOST_WORDS]))[:MOST_WORDS]
    emissions = tagger.emissions_of(words)
    tags = {tagger.tags[tag]: tag for tag in np.flatnonzero(emissions.any(axis=0)).tolist()}

    def row(names: Iterable[str], values: Iterable[float]) -> dict[str, float]:
        return {name: float(f"{value:.{DIGITS}g}") for name, value in zip(names, values, strict=True)}

    places = list(tags.values())
    return {
        "initial": row(tags, bigrams[tagger.edge, places]),
        "transitions": {name: row(tags, bigrams[tag, places]) for name, tag in tags.items()},
        "emissions": {name: row(words, emissions[:, tag]) for name, tag in tags.items()},
    }
