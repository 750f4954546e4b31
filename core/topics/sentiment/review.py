"""One review, taken a word at a time."""

from bisect import bisect_left
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.topics.sentiment.classifier import Classifier
from core.topics.sentiment.corpus import TOKEN, unlabelled, without_breaks
from core.topics.sentiment.features import NOT, ends_pair, negated
from core.topics.sentiment.filters import WordFilter
from core.topics.sentiment.model import Sentiment

Fate = Literal["counted", "repeated", "unknown", "other part", "objective", "mark"]
LAST_STEP_ID = 1_000_000  # however many pairs come before it


class Token(NamedTuple):
    """A word or a mark, where it stands in the text; or after the text, a pair of its words."""

    text: str
    spaced: bool  # a blank comes before it
    word: int  # its number in the vocabulary, or -1
    dropped: Fate | None
    is_pair: bool = False


@cached_on_first(128)
def tokens_of(model: Sentiment, word_filter: WordFilter, text: str) -> list[Token]:
    corpus, text = unlabelled([text]), without_breaks(text)
    by_part, by_sentence = model.dropped(corpus, word_filter)
    vocabulary, matches = model.vocabulary(word_filter), list(TOKEN.finditer(text))
    words, tokens = vocabulary.words_of(corpus).tolist(), []
    is_negated = (negated(corpus) & word_filter.features.negation).tolist()
    for n, match in enumerate(matches):
        causes: dict[Fate, bool] = {
            "mark": corpus.word_of_token[n] < 0,
            "objective": by_sentence[n],
            "other part": by_part[n],
        }
        dropped = next((fate for fate, holds in causes.items() if holds), None)
        spaced = text[match.start() - 1 : match.start()].isspace()
        tokens.append(Token(NOT + match[0] if is_negated[n] else match[0], spaced, words[n], dropped))
    if word_filter.features.pairs:
        pairs, is_kept = vocabulary.pairs_of(corpus), np.array([not each.dropped for each in tokens], bool)
        for n in np.flatnonzero(ends_pair(corpus, is_kept)).tolist():
            tokens.append(Token(f"{matches[n - 1][0]} {matches[n][0]}", True, int(pairs[n]), None, True))
    return tokens


def stepped(tokens: list[Token]) -> list[int]:
    """The places of the words that reach the classifier."""
    return [n for n, token in enumerate(tokens) if not token.dropped]


class Review:
    """A text's scores, step by step: the prior, each word, and in the Bernoulli model the absent words."""

    def __init__(self, classifier: Classifier, tokens: list[Token]) -> None:
        self.classifier, self.tokens, self.places = classifier, tokens, stepped(tokens)
        self.fates: list[Fate] = []
        self.times: dict[int, int] = {}  # the vector's entries that are not 0
        for token in tokens:
            if token.dropped or token.word < 0 or not classifier.known[token.word]:
                self.fates.append(token.dropped or "unknown")
            elif token.word in self.times and classifier.kind != "multinomial":
                self.fates.append("repeated")
            else:
                self.fates.append("counted")
                self.times[token.word] = self.times.get(token.word, 0) + 1
        self.present = np.array(list(self.times), int)
        counted = (token.word for token, fate in zip(tokens, self.fates, strict=True) if fate == "counted")
        self.counted = np.fromiter(counted, int)  # the words that are factors, in order
        self.last = len(self.places) + (1 if classifier.kind == "bernoulli" else 0)

    def token(self, step: int) -> Token | None:
        return self.tokens[self.places[step - 1]] if 0 < step <= len(self.places) else None

    def fate(self, step: int) -> Fate:
        return self.fates[self.places[step - 1]] if self.token(step) else "counted"

    def step_id(self, step: int) -> int:
        """A step's id, which it keeps when a switch or another model changes the steps before it."""
        if step == self.last:
            return LAST_STEP_ID
        return self.places[step - 1] + 1 if step else 0

    def step_at(self, step_id: int) -> int:
        return self.last if step_id > len(self.tokens) else bisect_left(self.places, step_id)

    @cached_property
    def leanings(self) -> tuple[Array, Array]:
        """For each token, the class that it favours most, and by how much over the next."""
        counted = [n for n, fate in enumerate(self.fates) if fate == "counted"]
        logs = np.zeros((len(self.classifier.documents), len(self.tokens)))
        logs[:, counted] = self.classifier.log_present[:, [self.tokens[n].word for n in counted]]
        second, best = np.sort(logs, axis=0)[-2:]
        return logs.argmax(axis=0), np.fmax(0, log_ratio(best, second).round(9))

    @property
    def unknown(self) -> list[str]:
        """Its words that the classifier lacks. Most pairs are unknown, so they are not listed."""
        fated = zip(self.tokens, self.fates, strict=True)
        return [token.text for token, fate in fated if fate == "unknown" and not token.is_pair]

    @cached_property
    def absent(self) -> Array:
        absent = self.classifier.known.copy()
        absent[self.present] = False
        return np.flatnonzero(absent)

    @cached_property
    def log_present(self) -> Array:
        """The logarithms of the present words' factors, by class and word."""
        return np.asarray(self.classifier.log_present[:, self.present] * list(self.times.values()))

    @cached_property
    def log_absent(self) -> Array:
        return np.asarray(self.classifier.log_absent[:, self.absent])

    @cached_property
    def _scored(self) -> tuple[Array, Array]:
        return self.classifier.scoring_function(self.counted, *self.classifier.parameters)

    @property
    def log_likelihoods(self) -> Array:
        return self._scored[0]

    @cached_property
    def log_factors(self) -> Array:
        """What each step multiplies each class's score by."""
        factors = np.zeros((self.last + 1, len(self.classifier.documents)))
        factors[0] = self.classifier.log_priors
        for step, n in enumerate(self.places, start=1):
            if self.fates[n] == "counted":
                factors[step] = self.classifier.log_present[:, self.tokens[n].word]
        factors[self.last] += self.log_absent.sum(axis=1)
        return factors

    @cached_property
    def log_scores(self) -> Array:
        """ln(prior × factors so far), by step and class. A word that is left out changes nothing."""
        factors_so_far = np.cumsum([self.fate(step) == "counted" for step in range(self.last + 1)])
        return np.asarray(self._scored[1].T[factors_so_far - 1])

    @cached_property
    def log_odds(self) -> Array:
        """Each class against all the others, by step. It is NaN where no class is possible."""
        scores, none = self.log_scores, np.full((self.last + 1, 1), -np.inf)
        before = np.logaddexp.accumulate(np.hstack([none, scores[:, :-1]]), axis=1)
        after = np.logaddexp.accumulate(np.hstack([none, scores[:, :0:-1]]), axis=1)[:, ::-1]
        return log_ratio(scores, np.logaddexp(before, after))


@cached_on_first(8)
def review_of(model: Sentiment, classifier: Classifier, word_filter: WordFilter, text: str) -> Review:
    return Review(classifier, tokens_of(model, word_filter, text))


def log_ratio(a: Array, b: Array) -> Array:
    """ln(p / q) from ln p and ln q. It is NaN for 0/0."""
    with np.errstate(invalid="ignore"):
        return np.asarray(a - b)
