"""From a sentence as people type it to words as the training text has them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from core.base.devanagari import Devanagari
from core.decoding.tagger.english import final_stop
from core.files.letters import tidied
from core.files.punctuation import (
    CONTRACTION,
    INITIAL,
    PARTING,
    Punctuated,
    is_punctuation,
    is_stop,
    known_spelling,
    punctuated,
)

LONGEST_WORD = 200  # characters; more are not searched for words
INITIALS = re.compile(f"{INITIAL}{{2,}}")


class Splitter:
    """Tokenises typed text with a tagger's vocabulary."""

    def __init__(
        self,
        vocabulary: Collection[str],
        multiword: Mapping[str, Sequence[str]],
        stop: str = "",
        counts: Iterable[float] = (),
    ) -> None:
        """`multiword` has the tokens that a treebank splits, each with its words."""
        self.devanagari = Devanagari(vocabulary, counts)
        self.vocabulary, self.multiword, self.stop = vocabulary, multiword, stop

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
        return any(map(is_punctuation, self.vocabulary))

    @cached_property
    def _has_small_letters(self) -> bool:
        return 2 * sum(map(str.isupper, self.vocabulary)) < len(self.vocabulary)

    def _knows(self, word: str) -> bool:
        return word in self.vocabulary or word.lower() in self.vocabulary

    def split(self, text: str, tokenised: bool) -> Punctuated:
        chunks = tidied(text if tokenised else self.devanagari.read(text)).split()
        if tokenised:
            return Punctuated(chunks, [])
        if text.isupper() and len(chunks) > 1 and self._has_small_letters:  # Caps Lock makes no names.
            chunks = [chunk if chunk == "I" else chunk.lower() for chunk in chunks]
        tokens = []
        for place, chunk in enumerate(chunks, start=1):
            first, *rest = self._pieces(chunk, place == len(chunks))
            tokens.append(known_spelling(first, self._knows, opens=bool(rest)))
            tokens += [known_spelling(piece, self._knows) for piece in rest]
        return punctuated(tokens, final_stop(tokens, self.stop, self.vocabulary), self._is_unusable)

    def _is_unusable(self, token: str) -> bool:
        """Other new punctuation is guessed like any new word, if the tagger knows some."""
        if token in self.vocabulary or not is_punctuation(token):
            return False
        return is_stop(token) or (unicodedata.category(token[0])[0] == "P" and not self._has_marks)

    def _pieces(self, chunk: str, is_last: bool) -> list[str]:
        """Marks come off the ends, but as few as will leave a known word."""
        # The full stop of a closing "no." is the sentence's, even if that is an abbreviation too.
        closes = is_last and chunk[-1] == "." and "." in self.vocabulary and self._knows(chunk[:-1])
        if len(chunk) > LONGEST_WORD:
            return [chunk]
        if self._knows(chunk) and not (closes and chunk[0] != "."):
            return self._contracted(chunk) or [chunk]
        if len(parts := list(filter(None, PARTING.split(chunk)))) > 1:
            return [piece for part in parts for piece in self._pieces(part, is_last and part is parts[-1])]
        if PARTING.fullmatch(chunk) or len(chunk) == 1 or INITIALS.fullmatch(chunk):
            return [chunk]
        if is_punctuation(chunk[0]) and not (chunk[0] in "#@" and chunk[1].isalpha()):
            if is_punctuation(chunk[-1]) and self._knows(chunk[:-1]):
                return [chunk[:-1], chunk[-1]]
            return [chunk[0], *self._pieces(chunk[1:], is_last)]
        if is_punctuation(chunk[-1]):
            return [*self._pieces(chunk[:-1], False), chunk[-1]]
        return self._words(chunk)

    def _contracted(self, token: str) -> list[str]:
        """Its two words, if the tagger knows the ending. A treebank may have "it's" whole, by mistake."""
        match = CONTRACTION.fullmatch(token)
        if not match:
            return []
        spellings = (match[2].replace("’", "'"), match[2].replace("'", "’"))
        return next(([match[1], ending] for ending in spellings if self._knows(ending)), [])

    def _words(self, token: str) -> list[str]:
        """The words of a new token without punctuation, such as "cannot", "Smith's" or "लाडामुळे"."""
        plain = token.replace("’", "'")
        if words := self._contracted(token):
            return words
        if self._knows(plain):
            return [plain]
        if parts := self.multiword.get(token) or self.multiword.get(plain.lower()):
            return list(parts)
        for clitic in self._clitics:
            if (stem := token.removesuffix(clitic)) not in (token, ""):
                return [stem, clitic]
        return [token]
