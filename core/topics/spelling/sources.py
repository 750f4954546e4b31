"""The words, bigrams, errors and test list as arrays."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.base.needs import BRITISH_AND_AMERICAN, MISSPELLINGS, SUBTITLE_WORDS, WEB_BIGRAMS, WEB_WORDS, Needs
from core.base.notice import Notice, counted, listed
from core.base.rows import Array, Source, text_array
from core.em.topic import Reader
from core.files.table.table import Table
from core.topics.spelling import edits, tuned_edits
from core.topics.spelling.english import english_bigrams, english_pairs, english_words, files
from core.topics.spelling.letters import (
    alphabet_of,
    code_points,
    letter_sets,
    letters_in,
    occurrences,
    pair_counts,
)
from core.topics.spelling.misspellings import Misspelling, Pairs, read_misspellings
from core.topics.spelling.scene import SpellingScene
from core.topics.spelling.word_lists import read_counted, read_pair_counts
from core.topics.spelling.words import is_word

MAX_TESTED = 100_000
LONG_LIST = 1_000  # misspellings, above which their edits come from `tuned_edits`


def read_words(text: str, layout: Layout = GUESSED, built_in: bool = False) -> Source:
    found = None if built_in else read_counted(text, layout)
    words, counts = _shortest_first(found.words if found else english_words(text).counts)
    alphabet = alphabet_of(letters_in(words))
    letters, pairs = occurrences(words, alphabet, counts / max(counts.sum(), 1e-300))
    arrays = {
        "words": text_array(words),
        "counts": counts,
        "letter sets": letter_sets(words),
        "alphabet": code_points(alphabet),
        "letters": letters,
        "pairs": pairs,
        "spelling pairs": pair_counts(words, alphabet),
    }
    arrays |= _bigram_arrays(found.pairs if found else {})
    return Source(arrays, found.notices, found.reading) if found else Source(arrays)


def _shortest_first(by_word: Mapping[str, float]) -> tuple[list[str], Array]:
    """So that the words of about one length are a slice. Those with no count are left out."""
    words, counts = list(by_word), np.fromiter(by_word.values(), float, len(by_word))
    order = np.array(sorted(np.flatnonzero(counts).tolist(), key=words.__getitem__), int)
    order = order[np.argsort(np.fromiter(map(len, words), np.uint8)[order], kind="stable")]
    return [words[n] for n in order.tolist()], counts[order]


def read_bigrams(text: str, layout: Layout = GUESSED) -> Source:
    found = read_pair_counts(text, layout)
    return Source(_bigram_arrays(found.pairs), found.notices, found.reading)


def read_english_bigrams(text: str) -> Source:
    words, pairs, counts = english_bigrams(text)
    return Source({"neighbours": text_array(words), "bigrams": pairs, "bigram counts": counts})


def read_sentences(text: str, layout: Layout = GUESSED) -> Source:
    found = read_counted(text, layout)
    if found.words and not found.pairs:
        raise InputError("no two words are neighbours here: give running text", line=1)
    return Source(_bigram_arrays(found.pairs), found.notices, found.reading)


def _bigram_arrays(counts: Mapping[tuple[str, ...], float]) -> dict[str, Array]:
    numbers: dict[str, int] = {}
    pairs = np.array([numbers.setdefault(word, len(numbers)) for pair in counts for word in pair], np.int32)
    return {
        "neighbours": text_array(list(numbers)),
        "bigrams": pairs.reshape(-1, 2),
        "bigram counts": np.array(list(counts.values()), float),
    }


def read_errors(text: str, layout: Layout = GUESSED, built_in: bool = False) -> Source:
    """The pairs that are one edit apart, with a row for each way to make that edit."""
    (lines, wrongs, rights), table = (english_pairs(text), None) if built_in else _word_pairs(text, layout)
    ways = (tuned_edits.edit_table if len(rights) > LONG_LIST else edits.edit_table)(rights, wrongs)
    kept, ways[:, 0] = np.unique(ways[:, 0], return_inverse=True)
    notices, reading = (table.notices if table else ()), None
    left_out = np.delete(lines, kept).tolist() if table else []
    some = f"{counted(len(left_out), 'pair')} of {len(lines):,} that are not words one edit apart"
    if left_out:
        notices += (Notice("skipped", f"Left out {some}: line {listed(dict.fromkeys(left_out), 3)}."),)
    if table:
        far = f"{counted(len(left_out), 'pair')} not one edit apart"
        reading = table.reading(counted(len(kept), "misspelling"), far if left_out else "")
    wrongs, rights = ([words[n] for n in kept.tolist()] for words in (wrongs, rights))
    arrays = {
        "wrong": text_array(wrongs),
        "right": text_array(rights),
        "lines": np.array(lines, np.int32)[kept],
        "ways": ways,
        "alphabet": code_points(alphabet_of(letters_in(wrongs + rights))),
    }
    return Source(arrays, notices, reading)


def _word_pairs(text: str, layout: Layout) -> tuple[Pairs, Table]:
    """What is not two words becomes two empty ones, between which no edit lies."""
    (misspellings, table), pairs = read_misspellings(text, layout), Pairs([], [], [])
    for line, wrong, rights in misspellings:
        for right in rights:
            usable = is_word(wrong) and is_word(right)
            pairs.lines.append(line)
            pairs.wrongs.append(wrong if usable else "")
            pairs.rights.append(right if usable else "")
    return pairs, table


def read_test(text: str, layout: Layout = GUESSED) -> Source:
    misspellings, table = read_misspellings(text, layout)
    if len(misspellings) > MAX_TESTED:
        raise InputError(f"the limit is {MAX_TESTED:,} misspellings", line=misspellings[MAX_TESTED].line)
    kept, left_out = list[Misspelling](), list[int]()
    for each in misspellings:
        if is_word(each.wrong) and any(map(is_word, each.rights)):
            kept.append(each)
        else:
            left_out.append(each.line)
    some = f"{counted(len(left_out), 'line')} without single words" if left_out else ""
    notices = table.notices
    if left_out:
        notices += (Notice("skipped", f"Left out of the test {some}: line {listed(left_out)}."),)
    return Source(
        {
            "wrong": text_array([m.wrong for m in kept]),
            "rights": text_array([",".join(m.rights) for m in kept]),
        },
        notices,
        table.reading(counted(len(kept), "misspelling"), some),
    )


def _english_bigrams(scene: SpellingScene) -> Path | None:
    wanted = scene.by_bigram and not scene.has("words")
    return files.bigrams_path() if wanted else None


def _english_errors(scene: SpellingScene) -> Path | None:
    return None if scene.has("typos") else files.misspellings_path()


def needs(scene: SpellingScene) -> Needs:
    """Bigrams come with the words only if the scene has that prior."""
    wanted = [] if scene.has("words") else [WEB_WORDS, SUBTITLE_WORDS, BRITISH_AND_AMERICAN]
    if wanted and scene.by_bigram and not scene.has("bigrams"):
        wanted.append(WEB_BIGRAMS)
    if wanted or not (scene.has("errors") or scene.has("typos")):
        wanted.append(MISSPELLINGS)
    return Needs(files=tuple(wanted))


SOURCES = {
    "words": Reader(
        read_words, lambda _: files.words_path(), read_default=partial(read_words, built_in=True)
    ),
    "bigrams": Reader(read_bigrams, _english_bigrams, read_default=read_english_bigrams),
    "sentences": Reader(read_sentences),
    "errors": Reader(read_errors, _english_errors, read_default=partial(read_errors, built_in=True)),
    "test": Reader(read_test),
}
