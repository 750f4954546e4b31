"""One line of the input: its words, its trellis, and its best few sequences of tags."""

from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.algorithms.tagging import score_tags
from core.base.caching import cached_on_first
from core.base.errors import InputError, unknown
from core.base.notice import Notice, counted, listed
from core.decoding.ranking import Ranking, Without
from core.decoding.tagger.guesser import Clue
from core.decoding.tagger.viterbi import Tags, Viterbi
from core.files.letters import caseless, tidied
from core.files.tagged import LONGEST_SENTENCE
from core.topics.tagging.model import Tagging

FIRST_WORDS = 7
LETTERS = "ABCDEFGHJKLMNQRSTUVWXYZ"  # I, O and P would be misread in a formula.


class Candidates(NamedTuple):
    """The best few sequences of tags, and the one that "Why not" asks about."""

    paths: list[Tags]
    letters: list[str]  # a short name for each
    ranking: Ranking
    rival: int | None  # the one that was asked about
    complaint: str  # about that question


class Sentence:
    """A line's words, and their trellis with each factor on or off."""

    def __init__(self, model: Tagging, text: str, tokenised: bool) -> None:
        self.model, self.tagger, self.text = model, model.tagger, text
        self._typed = model.splitter.split(text, tokenised)
        self.words = self._typed.words
        self.fault: InputError | None = None
        self._trellises: dict[Without, Viterbi] = {}
        try:
            if len(self.words) > LONGEST_SENTENCE:
                raise InputError(f"the limit is {LONGEST_SENTENCE:,} words a sentence: put each on a line")
            self.trellis()
        except InputError as error:
            self.words, self.fault = [], error
        self.rows = [self.tagger.row(word, not place) for place, word in enumerate(self.words)]

    def trellis(self, without: Without = "nothing") -> Viterbi:
        if without not in self._trellises:
            emissions = ln(self.tagger.emissions_of(self.words))
            self._trellises[without] = Viterbi(self.tagger.log_transitions, emissions, without)
        return self._trellises[without]

    @cached_property
    def unseen(self) -> list[int]:
        """The columns of the words that the tables lack."""
        return [t for t, row in enumerate(self.rows, start=1) if row is None]

    @cached_property
    def guesses(self) -> list[int]:
        """The first column of each unseen word, if such words' tags are guessed."""
        trained = self.model.trained
        first = {self.words[t - 1]: t for t in reversed(self.unseen)}
        return sorted(first.values()) if trained and trained.smoothing else []

    def clues(self, t: int) -> list[Clue]:
        """The clues to a new word's tag. Given tables have none."""
        return self.model.trained.guesser.clues(self.words[t - 1], t == 1) if self.model.trained else []

    @cached_property
    def least_sure(self) -> int:
        """The column, among the first few, whose tag is most in doubt. There must be a possible path."""
        trellis = self.trellis()
        return min(trellis.columns[:-1][:FIRST_WORDS], key=lambda t: trellis.posteriors(t).max())

    def has_no_tag(self, t: int) -> bool:
        """Whether no tag can give this word."""
        return t <= len(self.words) and bool(self.trellis().emissions[t - 1].max() == -np.inf)

    def written(self, tags: Tags) -> str:
        return " ".join(f"{word}/{self.tagger.tags[tag]}" for word, tag in zip(self.words, tags, strict=True))

    def notices(self, without: Without = "nothing") -> list[Notice]:
        if self.fault:
            return [Notice("too-long", f"This sentence is not tagged: {self.fault.cause}.")]
        notices, trellis = [], self.trellis(without)
        if self.words and not trellis.possible:
            notices.append(
                Notice("impossible", f"No sequence of tags is possible: {self._obstacle(trellis)}.")
            )
        return [*notices, *self.unseen_notices(), *self._typed.notices("tagger")]

    def unseen_notices(self) -> list[Notice]:
        lacked = (t for t in self.unseen if self.guesses or self.has_no_tag(t))
        if not (names := listed(dict.fromkeys(repr(self.words[t - 1][:30]) for t in lacked))):
            return []
        clues = "ending and use" if self.model.trained and self.model.trained.english else "shape and ending"
        how = f"Never seen, so guessed from {clues}" if self.guesses else "Not in the tables"
        return [Notice("unknown", f"{how}: {names}.")]

    def _obstacle(self, trellis: Viterbi) -> str:
        t = next(t for t in trellis.columns if trellis.delta[t].max() == -np.inf)
        if t > trellis.n:
            return "none that gets to the last word can end a sentence"
        word = f"word {t}, {self.words[t - 1][:30]!r}"
        return f"no tag gives {word}" if self.has_no_tag(t) else f"no transition leads to a tag of {word}"

    def constraints(self, question: str) -> dict[int, int]:
        """The tag asked for at each place, from 0: a tag for every word, or word/TAG for some."""
        names = list(self.tagger.tags)
        numbers = {name.casefold(): n for n, name in enumerate(names)} | {s: n for n, s in enumerate(names)}
        tokens, words, asked = tidied(question).split(), list(map(caseless, self.words)), {}
        typed = len(words) - 1 if self._typed.added else len(words)
        for place, token in enumerate(tokens):
            word, _, name = ("", "", token) if token in numbers else token.rpartition("/")
            if not word and len(tokens) not in (typed, len(words)):
                raise InputError(f"write word/TAG, or give {counted(typed, 'tag')}, one for each word")
            if (tag := numbers.get(name, numbers.get(name.casefold()))) is None:
                raise unknown("tag", name, names[:50])
            word = word if caseless(word) in words else self.model.splitter.devanagari.read(word)
            places = [n for n, each in enumerate(words) if each == caseless(word) and n not in asked]
            if word and not places:
                no = "no other" if caseless(word) in words else "no"
                raise InputError(f"the sentence has {no} {word[:30]!r}")
            asked[places[0] if word else place] = tag
        return asked

    def completed(self, constraints: dict[int, int]) -> Tags:
        """The best path that has these tags; if none is possible, the best with them put in."""
        trellis = self.trellis()
        emissions = trellis.emissions.copy()
        for place, tag in constraints.items():
            emissions[place] = np.where(np.arange(trellis.edge) == tag, 0, -np.inf)
        others = Viterbi(trellis.transitions, emissions).best or trellis.best or emissions.argmax(axis=1)
        return tuple(constraints.get(place, int(tag)) for place, tag in enumerate(others))


def _place(trellis: Viterbi, path: Tags) -> int:
    """The path's place among all the paths in dictionary order, modulo the number of letters."""
    place = 0
    for tags, tag in zip(trellis.choices[1:-1], path, strict=True):
        place = (place * len(tags) + int(np.searchsorted(tags, tag))) % len(LETTERS)
    return place


def _lettered(trellis: Viterbi, paths: list[Tags], barred: int | None) -> list[str]:
    """A path's letter tells nothing of its rank, and outlasts an edit unless a better path has it too."""
    places: list[int] = []
    taken: set[int] = set()
    for path in paths:
        own = _place(trellis, path)
        free = (n for n in chain(range(own, len(LETTERS)), count()) if n not in taken)
        places.append(next(free))
        taken.add(places[-1])
    names = [f"{LETTERS[n % len(LETTERS)]}{n // len(LETTERS) or ''}" for n in places]
    return ["yours" if c == barred else name for c, name in enumerate(names)]


@cached_on_first(8)
def sentence_of(model: Tagging, text: str, tokenised: bool) -> Sentence:
    return Sentence(model, text, tokenised)


@cached_on_first(8)
def candidates_of(sentence: Sentence, top: int, without: Without, why_not: str) -> Candidates:
    trellis, rival, complaint = sentence.trellis(without), None, ""
    paths = trellis.best_few(max(2, top)) if sentence.words else []  # A second would show a tie.
    if why_not.strip() and sentence.words:
        try:
            path = sentence.completed(sentence.constraints(why_not))
            if path not in paths:
                paths.append(path)
            rival = paths.index(path)
        except InputError as error:
            complaint = error.cause
    scores = [score_tags(trellis.transitions, trellis.emissions, path)[:2] for path in paths]
    priors, likelihoods = np.array(scores).reshape(-1, 2).T
    barred = rival if rival is not None and likelihoods[rival] == -np.inf else None
    outputs = list(map(sentence.written, paths))
    ranking = Ranking(outputs, priors, likelihoods, without, trellis.log_evidence, barred=barred)
    return Candidates(paths, _lettered(trellis, paths, barred), ranking, rival, complaint)
