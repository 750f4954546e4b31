"""From a sentence as people type it to words as the training text has them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from core.formats.tagged import tidied

LONGEST_WORD = 200  # characters; more are not searched for words
ENDING = re.compile(r"(?i)(.+?)(n['’]t|['’](?:s|re|ve|ll|d|m))")
INITIALS = re.compile(r"(?:[^\W\d]\.){2,}")
DASH = re.compile(r"(—|--|\.{3}|…)")


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "PS"


class Splitter:
    def __init__(self, vocabulary: Collection[str], multiword: Mapping[str, Sequence[str]]) -> None:
        """`multiword` has the tokens that a treebank splits, each with its words."""
        self.vocabulary, self.multiword = vocabulary, multiword

    @cached_property
    def _clitics(self) -> list[str]:
        """The endings that the treebank splits off more words than it leaves them on. Longest first."""
        tokens = {(token.lower(), parts[-1]) for token, parts in self.multiword.items()}
        split_off = Counter(last for token, last in tokens if token.endswith(last))
        words = "\n".join(self.vocabulary) + "\n"

        def left_on(ending: str) -> int:
            return words.count(f"{ending}\n") - (ending in self.vocabulary)

        clitics = (ending for ending, count in split_off.items() if count > 1 and count > left_on(ending))
        return sorted(clitics, key=len, reverse=True)

    @cached_property
    def _has_marks(self) -> bool:
        return any(all(map(_is_mark, word)) for word in self.vocabulary)

    def _knows(self, word: str) -> bool:
        return word in self.vocabulary or word.lower() in self.vocabulary

    def split(self, text: str, tokenised: bool) -> tuple[list[str], list[str]]:
        """The words, and the punctuation that is left out because the tagger has never seen any."""
        chunks = tidied(text).split()
        if tokenised:
            return chunks, []
        words, left_out = list[str](), list[str]()
        for place, chunk in enumerate(chunks, start=1):
            for piece in self._pieces(chunk, place == len(chunks)):
                idle = unicodedata.category(piece[0])[0] == "P" and all(map(_is_mark, piece))
                (left_out if idle and not self._has_marks else words).append(piece)
        return words, left_out

    def _pieces(self, chunk: str, is_last: bool) -> list[str]:
        """Marks come off the ends, but as few as will leave a known word."""
        # The full stop of a closing "no." is the sentence's, even if that is an abbreviation too.
        closes = is_last and chunk[-1] == "." and "." in self.vocabulary and self._knows(chunk[:-1])
        if len(chunk) > LONGEST_WORD or (self._knows(chunk) and not (closes and chunk[0] != ".")):
            return [chunk]
        if len(parts := list(filter(None, DASH.split(chunk)))) > 1:
            return [piece for part in parts for piece in self._pieces(part, is_last and part is parts[-1])]
        if DASH.fullmatch(chunk) or len(chunk) == 1 or INITIALS.fullmatch(chunk):
            return [chunk]
        if _is_mark(chunk[0]) and not (chunk[0] in "#@" and chunk[1].isalpha()):
            if _is_mark(chunk[-1]) and self._knows(chunk[:-1]):
                return [chunk[:-1], chunk[-1]]
            return [chunk[0], *self._pieces(chunk[1:], is_last)]
        if _is_mark(chunk[-1]):
            return [*self._pieces(chunk[:-1], False), chunk[-1]]
        return self._words(chunk)

    def _words(self, token: str) -> list[str]:
        """Of a new token without punctuation, such as "cannot", "Smith's" or "लाडामुळे"."""
        plain = token.replace("’", "'")
        if (match := ENDING.fullmatch(plain)) and self._knows(match[2]):
            return [match[1], match[2]]
        if self._knows(plain):
            return [plain]
        if parts := self.multiword.get(token) or self.multiword.get(plain.lower()):
            return list(parts)
        for clitic in self._clitics:
            if (stem := token.removesuffix(clitic)) not in (token, ""):
                return [stem, clitic]
        return [token]
