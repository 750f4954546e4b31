"""How an English word is used, as a point in space. It comes from counts of plain text, with no tags."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count

import numpy as np

from core.base.needs import WEB_BIGRAMS, WEB_WORDS, Needs, data_file
from core.base.rows import Array

# Kinds of neighbouring word. Each tells something of the word after it, or of the one before.
NEIGHBOURS = (
    "the|a an|my your his its our their|to|will would can could should must may cannot not|i we you they",
    "he she it who|is was|are were|be been being|have has had|very too so quite more most how",
    "of|in on at for from with into|by|these those many several two three few|this each every",
    "me him them us|and or|that|than|up out down",
)
KINDS = {word: n for n, kind in enumerate("|".join(NEIGHBOURS).split("|")) for word in kind.split()}
OTHER = max(KINDS.values()) + 1
SIBILANTS = ("s", "x", "z", "ch", "sh")
ADDED = ("s", "ed", "ing", "ly", "est", "ness")
INFLECTIONS = ("s", "ed", "ing", "ly", "er", "est")
INFLECTION = 1.5  # its weight in a distance
DERIVATIONS = {  # with their weights
    re.compile(r"..(less|ous|ful|[st]ive|[ai]ble)$"): 1.2,
    re.compile(r"..(al|ic|ish|ary|[ae]nt)$"): 0.5,
    re.compile(r"..(ness|ment|[ts]ion|ity|ism|ist|[ae]nce|ship|hood|or|ure)$"): 0.6,
}
USAGE_NEEDS = Needs(files=(WEB_WORDS, WEB_BIGRAMS))
POWER = 0.25  # on a form's share, since even a rare form tells much


def _cells(name: str) -> list[str]:
    return data_file(name).read_text("utf-8-sig").split()


@cache
def word_counts() -> dict[str, int]:
    cells = _cells(WEB_WORDS)
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


@cache
def _neighbours() -> tuple[dict[str, int], Array]:
    """Each word's row, and in it the roots of the shares of each kind of word before it and after it."""
    cells = _cells(WEB_BIGRAMS)
    rows, counts = defaultdict[str, int](count().__next__), np.fromiter(map(float, cells[2::3]), float)
    first, second = (np.fromiter(map(rows.__getitem__, cells[n::3]), int) for n in (0, 1))
    kinds, width = np.array([KINDS.get(word, OTHER) for word in rows]), OTHER + 1
    sides = []
    for own, other in ((second, first), (first, second)):
        side = np.bincount(own * width + kinds[other], counts, (len(rows) + 1) * width).reshape(-1, width)
        sides.append(np.sqrt(side / side.sum(axis=1, keepdims=True).clip(min=1)))
    return dict(rows), np.hstack(sides)  # The last row is empty, for a word in no pair.


def _count(word: str) -> int:
    return word_counts().get(word, 0)


def _with_ending(stem: str, ending: str) -> list[str]:
    """The ways in which the stem with this ending might be spelled."""
    if ending == "s":
        if stem.endswith("y"):
            return [stem[:-1] + "ies", stem + "s"]
        return [stem + ("es" if stem.endswith(SIBILANTS) else "s")]
    if stem.endswith("y") and ending != "ing":
        return [stem + ending, stem[:-1] + "i" + ending]
    if ending in ("ly", "ness"):
        return [stem + ending, stem + "al" + ending]
    if stem.endswith("e"):
        return [stem[:-1] + ending, stem + ending]
    doubles = re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", stem)  # hop: hopped, and not hoped
    return [stem + stem[-1:] + ending] + ([] if doubles else [stem + ending])


def _stem(word: str) -> tuple[str, str]:
    """The word's stem and its inflection, which is empty unless the stem is a word too."""
    for ending in filter(word.endswith, INFLECTIONS):
        cut = word.removesuffix(ending)
        stems = (cut, cut + "e", cut[:-1], cut[:-1] + "y", cut[:-2] + "y", cut[:-2])
        fitting = [s for s in stems if len(s) > 1 and _count(s) and word in _with_ending(s, ending)]
        stem = max(fitting, key=_count, default="")
        is_graded = all(_forms_count(stem, each) for each in ("er", "est"))
        if _count(stem) > _count(word) / 50 and (is_graded or ending not in ("er", "est")):
            return stem, ending
        if not _count(word) and ending != "er" and len(cut) > 2 and not word.endswith(("ss", "us")):
            return cut, ending  # An invented word has only its look.
    return word, ""


def _forms_count(stem: str, ending: str) -> int:
    return max(map(_count, _with_ending(stem, ending)))


@lru_cache(4096)
def _spelling(word: str) -> list[float]:
    stem, inflection = _stem(word)
    forms = [_forms_count(stem, ending) for ending in ADDED]
    total = max(1, _count(stem) + sum(forms))
    return [
        *((uses / total) ** POWER for uses in forms),
        *(INFLECTION if inflection == ending else 0 for ending in INFLECTIONS),
        *(
            weight if ending.search(stem if inflection == "s" else word) else 0
            for ending, weight in DERIVATIONS.items()
        ),
    ]


def usage(words: Sequence[str]) -> tuple[Array, Array]:
    """For words in lower case: the kinds of word beside each, and the endings that it has and can take."""
    rows, shares = _neighbours()
    return shares[[rows.get(word, -1) for word in words]], np.array(list(map(_spelling, words)), float)
