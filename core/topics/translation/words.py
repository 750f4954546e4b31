"""Typed text, spelled as the pairs are. If they are `tokenised` already, it stands as it is."""

from core.base.caching import cached_on_first
from core.files.punctuation import SCRIPT_STOPS, Punctuated, is_pause, punctuated
from core.topics.translation.corpus import Corpus, Side
from core.topics.translation.parallel import composed
from core.topics.translation.tokeniser import normalised, tokenise

SAMPLE = 300  # characters, by which a language is told
NULL_NAMES = ("NULL", "NULL word")  # the second where a text has a word NULL of its own


def spelled_name(name: str, tokenised: bool) -> str:
    """A word of `start` or `fixed`, spelled as the pairs are."""
    return composed(name) if tokenised or name in NULL_NAMES else normalised(name)


def sought_word(query: str, tokenised: bool) -> str:
    """The longest word of a search: eau, of L'eau."""
    if tokenised or query in NULL_NAMES:
        return composed(query)
    return max(tokenise(query), key=len, default="")


def in_own_script(language: Side, text: str, inflects: bool = False) -> str:
    """A name that matches no word stays in Latin letters, in which it can pass through."""
    return language.devanagari.read(composed(text), keeps_latin=True, inflects=inflects)


def sentence_in(language: Side, text: str, tokenised: bool) -> Punctuated:
    if tokenised:
        return Punctuated(composed(text).split(), [])
    tokens = tokenise(text)
    if language.stop in SCRIPT_STOPS and tokens[-1:] == ["."]:
        tokens[-1] = language.stop
    return punctuated(tokens, language.stop, lambda t: is_pause(t) and t not in language.ids)


def is_backwards(corpus: Corpus, text: str) -> bool:
    """Whether it is in the language into which the pairs are translated."""
    words = [word for word in tokenise(text[:SAMPLE]) if word[0].isalpha()]
    foreign, english = (
        sum(
            word in side.ids or (side.devanagari.is_used and bool(side.devanagari.match(word, True)))
            for word in words
        )
        for side in (corpus.foreign, corpus.english)
    )
    return english > foreign and 2 * english >= len(words)


@cached_on_first(64)
def source_in(corpus: Corpus, text: str, tokenised: bool, inflects: bool) -> Punctuated:
    """A sentence to translate."""
    if corpus.foreign.devanagari.is_used and not (tokenised or is_backwards(corpus, text)):
        text = in_own_script(corpus.foreign, text, inflects)
    return sentence_in(corpus.foreign, text, tokenised)
