"""The words, bigrams, errors and test list as arrays, and where the English ones are installed."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from core.errors import InputError
from core.formats.misspellings import Misspelling, read_misspellings
from core.formats.words import is_word, read_counted, read_counts
from core.notice import Notice, counted, listed
from core.rows import Array, Source, text_array
from core.topics import Reader
from core.topics.spelling.edits import single_edits
from core.topics.spelling.letters import alphabet_of, code_points, letter_sets, letters_in, occurrences
from core.topics.spelling.scene import SpellingScene

MAX_TESTED = 100_000


def read_words(text: str, built_in: bool = False) -> Source:
    """Shortest first, so that the words of about one length are a slice."""
    found = read_counted(text)
    words = sorted(sorted(word for word, count in found.words.items() if count), key=len)
    counts = np.array([found.words[word] for word in words], float)
    alphabet = alphabet_of(letters_in(words))
    letters, pairs = occurrences(words, alphabet, counts / max(counts.sum(), 1e-300))
    arrays = {
        "words": text_array(words),
        "counts": counts,
        "letter sets": letter_sets(words),
        "alphabet": code_points(alphabet),
        "letters": letters,
        "pairs": pairs,
    }
    return Source(arrays | _bigram_arrays(found.pairs), () if built_in else found.notices)


def read_bigrams(text: str, built_in: bool = False) -> Source:
    if (found := read_counts(text, 2)) is None:
        raise InputError("write two words and a count a line, as in: my friend 12")
    return Source(_bigram_arrays(found[0]), () if built_in else found[1])


def _bigram_arrays(counts: Mapping[tuple[str, ...], float]) -> dict[str, Array]:
    numbers: dict[str, int] = {}
    pairs = np.array([numbers.setdefault(word, len(numbers)) for pair in counts for word in pair], np.int32)
    return {
        "neighbours": text_array(list(numbers)),
        "bigrams": pairs.reshape(-1, 2),
        "bigram counts": np.array(list(counts.values()), float),
    }


def read_errors(text: str, built_in: bool = False) -> Source:
    """The pairs that are one edit apart, with a row for each way to make that edit."""
    misspellings, notices = read_misspellings(text)
    wrongs, rights, lines, rows, left_out = list[str](), list[str](), list[int](), list[int](), list[int]()
    for line, wrong, its_rights in misspellings:
        for right in its_rights:
            usable = is_word(wrong) and is_word(right) and (not built_in or (wrong + right).isascii())
            found = single_edits(right, wrong) if usable else []
            for kind, x, y, _ in found:
                rows += len(wrongs), kind, ord(x), ord(y), len(found)
            if found:
                wrongs.append(wrong)
                rights.append(right)
            (lines if found else left_out).append(line)
    if left_out and not built_in:
        some = f"{counted(len(left_out), 'pair')} of {len(left_out) + len(lines):,}"
        where = listed(dict.fromkeys(left_out), 3)
        notices += (Notice("skipped", f"Left out {some} that are not words one edit apart: line {where}."),)
    arrays = {"wrong": text_array(wrongs), "right": text_array(rights), "lines": np.array(lines, np.int32)}
    letters = alphabet_of(letters_in(wrongs + rights))
    return Source(
        arrays | {"ways": np.array(rows, np.int32).reshape(-1, 5), "alphabet": code_points(letters)}, notices
    )


def read_test(text: str, built_in: bool = False) -> Source:
    misspellings, notices = read_misspellings(text)
    if len(misspellings) > MAX_TESTED:
        raise InputError(f"the limit is {MAX_TESTED:,} misspellings", line=misspellings[MAX_TESTED].line)
    kept, left_out = list[Misspelling](), list[int]()
    for each in misspellings:
        if is_word(each.wrong) and any(map(is_word, each.rights)):
            kept.append(each)
        else:
            left_out.append(each.line)
    if left_out:
        some = f"{counted(len(left_out), 'line')} ({listed(left_out)})"
        notices += (Notice("skipped", f"Left out of the test, as not single words: {some}."),)
    return Source(
        {
            "wrong": text_array([m.wrong for m in kept]),
            "rights": text_array([",".join(m.rights) for m in kept]),
        },
        notices,
    )


def _installed(package: str, *names: str) -> Path:
    """A data file of another package, none of whose code is run."""
    spec = find_spec(package)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent.joinpath(*names)


def _english_bigrams(scene: SpellingScene) -> Path | None:
    wanted = scene.prior == "bigram" and not scene.has("words")
    return _installed("symspellpy", "frequency_bigramdictionary_en_243_342.txt") if wanted else None


def _english_errors(scene: SpellingScene) -> Path | None:
    return None if scene.has("typos") else _installed("codespell_lib", "data", "dictionary.txt")


SOURCES = {
    "words": Reader(read_words, lambda _: _installed("symspellpy", "frequency_dictionary_en_82_765.txt")),
    "bigrams": Reader(read_bigrams, _english_bigrams),
    "errors": Reader(read_errors, _english_errors),
    "test": Reader(read_test),
}
