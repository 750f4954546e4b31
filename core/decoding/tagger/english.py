"""A better guess at an English word's Penn tags, for a corpus that is too small to know the language."""

import re
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from core.algorithms.tagging import interpolated
from core.base.rows import Array
from core.decoding.tagger.guesser import Clue, Guesser, shape
from core.decoding.tagger.usage import usage, word_counts
from core.files.text import read_text
from resources import FOLDER

FUNCTION_WORDS, IRREGULAR, NAMES = "function words", "irregular forms", "given names"
LIST_SMOOTHING = {FUNCTION_WORDS: 0.0, IRREGULAR: 0.5, NAMES: 0.5}
NEAREST = (18, 5)  # words, in each of two clues
NEAR_SMOOTHING = 1.0
NAME_DISTANCE = 0.5  # A name is so much further from a word that has no capital.
TWINS = (("VB", "VBP", ""), ("VBD", "VBN", "ed"))  # A word with this ending has both tags, or neither.
NEEDED_TAGS = {"NNS", "NNP", *(tag for twin in TWINS for tag in twin[:2])}
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,:/-]*")
CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")
# What is typed as one word, with no apostrophe to show where the treebank parts it.
RUN_TOGETHER = {
    **{f"{verb}nt": (verb, "n't") for verb in ("do", "does", "did", "is", "are", "was", "were", "has")},
    **{f"{verb}nt": (verb, "n't") for verb in ("have", "had", "ca", "wo", "could", "should", "would")},
    **{f"{word}s": (word, "'s") for word in ("that", "what", "there")},
    "cannot": ("can", "not"),
    "im": ("I", "'m"),
    "ive": ("I", "'ve"),
    "youre": ("you", "'re"),
    "theyre": ("they", "'re"),
    "gonna": ("going", "to"),
    "wanna": ("want", "to"),
}
_AUXILIARY = "(am|is|are|was|were|do|does|did|has|have|had|can?|could|will|wo|would|shall|should)(n'?t)?"
_QUESTION = re.compile(
    rf"(who|whom|whose|which|why|where|how) |what (?!an? )|when {_AUXILIARY} "
    rf"|(?!do|have|had){_AUXILIARY} |({_AUXILIARY}|may|must) (n't )?(i|you|we|they|he|she) |does(n'?t)? "
)


def final_stop(tokens: Sequence[str], usual: str, words: Collection[str]) -> str:
    """For a sentence that has none. One that opens as an English question gets its mark, if that is known."""
    return "?" if usual and "?" in words and _QUESTION.match(" ".join(tokens[:4]).lower() + " ") else usual


def _lines(name: str) -> list[str]:
    return [line for line in read_text(FOLDER / "corpora" / name).splitlines() if line and line[0] != "#"]


@cache
def listed_words() -> dict[str, tuple[str, list[str]]]:
    """Each word of the built-in lists, with its list's name and its tags there."""
    words, kind = dict[str, tuple[str, list[str]]](), ""
    for line in _lines("english-word-tags.txt"):
        tag, *members = line.split()
        if line[0] == "[":
            kind = line.strip("[]")
            continue
        for word in members:
            words.setdefault(word, (kind, []))[1].append(tag)
    names = " ".join(_lines("given-names.txt")).lower().split()
    return {name: (NAMES, ["NNP"]) for name in names} | words


def _is_function_word(word: str) -> bool:
    return word in listed_words() and listed_words()[word][0] == FUNCTION_WORDS


def _may_be_common_word(word: str) -> bool:
    is_listed = word in listed_words() or word.split("-")[-1] in word_counts()
    return is_listed or word.endswith(("ly", "ing", "less", "ed", "s"))


def uncapitalised(word: str, tags: Collection[str]) -> str:
    """The word in lower case, unless it is a name or I."""
    return word if word == "I" or "NNP" in tags or "NNPS" in tags else word.lower()


class EnglishGuesser(Guesser):
    """Guesses from shape and ending, then from the nearest words by usage, then from short word lists."""

    least_share = 0.02

    def __init__(self, words: Sequence[str], counts: Array, tags: Sequence[str]) -> None:
        own_tags = ([tags[tag] for tag in row.nonzero()[0].tolist()] for row in counts)
        super().__init__(list(map(uncapitalised, words, own_tags)), counts)
        self.tags, self._seen = tags, set(words)
        peers, plural = dict[str, Array](), tags.index("NNS")  # "People" is like no other noun.
        for word, row in zip(map(str.lower, words), counts > 0, strict=True):
            if word.isalpha() and not _is_function_word(word) and not (row[plural] and word[-1] != "s"):
                peers[word] = peers.get(word, False) | row
        self._peers, self._peer_tags = list(peers), np.array(list(peers.values()))
        for one, other, ending in TWINS:
            columns = [tags.index(one), tags.index(other)]
            has_ending = np.array([[word.endswith(ending)] for word in peers])
            self._peer_tags[:, columns] |= self._peer_tags[:, columns[::-1]] & has_ending
        self._contexts, self._spelling = usage(self._peers)
        self._sizes = np.square(self._contexts).sum(axis=1), np.square(self._spelling).sum(axis=1)

    def clues(self, word: str, first: bool = False) -> list[Clue]:
        small = word.lower().replace("’", "'")
        if _is_function_word(small) or NUMBER.fullmatch(word):
            clues = self._by_ending(small)[:1]
        elif shape(word) == "A" and not (first and _may_be_common_word(small)):
            return self._by_ending(word)[:2]
        else:
            clues = self._by_ending(small)
            clues += self._by_usage(small, word != small, clues[-1]) if shape(small) == "a" else []
        if small in listed_words() or NUMBER.fullmatch(word):
            clues.append(self._by_list(small, clues[-1]))
        is_counted = word in self._seen or (first and small in self._seen)  # Its uses are in the tables.
        return clues if is_counted else clues + self._by_case(word, clues[-1])

    def _by_usage(self, word: str, has_capital: bool, wider: Clue) -> list[Clue]:
        (contexts,), (spelling,) = usage([word.split("-")[-1]])
        if not spelling.any() and word not in word_counts():  # Nothing is known of its use.
            return []
        distances = self._sizes[1] - 2 * (self._spelling @ spelling)  # squared, less what all have alike
        if contexts.any():
            distances += self._sizes[0] - 2 * (self._contexts @ contexts)
        if not has_capital:
            distances += NAME_DISTANCE * self._peer_tags[:, self.tags.index("NNP")]
        order = np.argsort(distances.round(4), kind="stable")[: NEAREST[0] + 1].tolist()
        nearest = [n for n in order if self._peers[n] != word]
        clues, names = [wider], [self._peers[n] for n in nearest[:3]]
        for size, brief in zip(NEAREST, ("used much like it", f"like {names[0]}, {names[1]}"), strict=True):
            counts = self._peer_tags[nearest[:size]].sum(axis=0)
            words = f"the training's {size} words that English uses most like it ({', '.join(names)}, …)"
            shares = interpolated(counts, clues[-1].shares, NEAR_SMOOTHING)
            clues.append(Clue(words, brief, counts, shares, NEAR_SMOOTHING))
        return clues[1:]

    def _by_list(self, word: str, wider: Clue) -> Clue:
        kind, tags = listed_words().get(word, (FUNCTION_WORDS, ["CD"]))  # Numbers are one entry.
        counts, smoothing = np.array([int(tag in tags) for tag in self.tags]), LIST_SMOOTHING[kind]
        words = f"the entries for “{word[:30]}” in a built-in list of {kind}"
        return Clue(words, f"in the {kind}", counts, interpolated(counts, wider.shares, smoothing), smoothing)
