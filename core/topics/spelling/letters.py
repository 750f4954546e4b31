"""Counting letters, and pairs of them, over many words at once."""

from collections.abc import Sequence

import numpy as np

from core.errors import InputError
from core.rows import Array
from core.topics.spelling.edits import BEGINNING

MAX_ALPHABET = 600


def alphabet_of(letters: set[str]) -> str:
    """The beginning of a word comes first, and the apostrophe last."""
    if len(letters) > MAX_ALPHABET:
        raise InputError(f"there are {len(letters):,} different letters, and the limit is {MAX_ALPHABET}")
    return BEGINNING + "".join(sorted(letters - {BEGINNING}, key=lambda letter: (letter == "'", letter)))


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def numbered(points: Array, alphabet: str) -> Array:
    """Each one's place in the alphabet, which must have them all."""
    known = code_points(alphabet)
    places = np.zeros(int(known.max()) + 1, np.int32)
    places[known] = np.arange(len(known))
    return places[points]


def occurrences(words: Sequence[str], alphabet: str, weights: Array | None = None) -> tuple[Array, Array]:
    """count(x), (A,), and count(xy), (A, A). The beginning of a word counts as a letter."""
    size = len(alphabet)
    letters = numbered(code_points("".join(BEGINNING + word for word in words)), alphabet)
    each = np.ones(len(letters)) if weights is None else weights[np.cumsum(letters == 0) - 1]
    pairs = np.bincount(letters[:-1] * size + letters[1:], each[1:] * (letters[1:] > 0), size * size)
    return np.bincount(letters, each, size).astype(float), pairs.reshape(size, size).astype(float)
