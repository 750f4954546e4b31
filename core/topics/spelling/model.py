"""The four confusion matrices: counted from a list of misspellings, or learned by EM from bare typos."""

from functools import cached_property

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice, counted
from core.base.rows import Array, Rows
from core.em.model import Expectation, Fault, Learner, Sums
from core.em.parameters import Params
from core.files.normal_form import dictionary_form
from core.topics.spelling.algorithm import e_step, m_step
from core.topics.spelling.channel import Channel
from core.topics.spelling.edits import BEGINNING, MATRICES
from core.topics.spelling.guesses import GuessTable, guess_table
from core.topics.spelling.letters import alphabet_of, numbered, occurrences
from core.topics.spelling.lexicon import Lexicon
from core.topics.spelling.parameters import ConfusionMatrices
from core.topics.spelling.scene import SpellingScene
from core.topics.spelling.training import ALL, Tally, training_pairs

SEARCH_COST = 150  # of finding one typo's candidates, in rows of a mixture


class Spelling(Learner):
    """A word list and a channel. Its parameters are the counts of the four matrices."""

    k = len(MATRICES)
    seeded = False
    start_follows_rows = False

    def __init__(self, scene: SpellingScene, rows: Rows) -> None:
        self.scene, sources = scene, rows.sources
        self.lexicon = Lexicon(sources["words"], scene.counts)
        self.alphabet = _alphabet(scene, rows, self.lexicon)
        self.training = (
            None
            if self.learns
            else training_pairs(
                sources["errors"], sources.get("test"), self.alphabet, scene.pair_order == "kinds"
            )
        )
        super().__init__(rows, ConfusionMatrices(self.alphabet, scene.cells))

    @property
    def learns(self) -> bool:
        return self.scene.has("typos")

    def default_start(self, random: np.random.Generator) -> Params:
        """For EM, flat: every edit is equally likely wherever it can be made."""
        if self.training is not None:
            return dict(zip(MATRICES, self.training.tally(ALL).counts, strict=True))
        channel = self.channel({name: np.zeros(shape) for name, shape in self.parameters.shapes.items()}, 1)
        counts = channel.denominators * channel.possible
        counts *= len(self.guesses.usable) / (counts.sum() or 1)
        return dict(zip(MATRICES, counts, strict=True))

    def expect(self, params: Params) -> Expectation:
        if not self.learns:
            return Expectation(0, {})
        _, evidence, shares, log_likelihood = e_step(*self.guess_columns(params))
        usable = self.guesses.usable
        if len(lost := usable[evidence == 0]):
            cause = f"the typo {self.rows.values[lost[0]]!r} is impossible: its every edit has a count of 0"
            line = int(self.rows.lines[lost[0]]) or None
            return Expectation(
                -np.inf, {}, Fault("impossible", cause, self.rows.source if line else "", line)
            )
        # A run keeps sums and never shares, so the M-step's counting is done here.
        counts = m_step(self.guesses.cell, shares, self.cells).astype(float)
        counts = counts.reshape(len(MATRICES), len(self.alphabet), -1)
        # After an edit the counts may not come to one for each typo, and more would be likelihood for free.
        excess = float(np.sum([params[name] for name in MATRICES])) - len(usable)
        if abs(excess) <= 1e-9 * len(usable):
            excess = 0.0
        sums = dict(zip(MATRICES, counts, strict=True)) | {
            "usable": np.array(len(usable)),
            "excess": np.array(excess),
        }
        return Expectation(float(log_likelihood) - excess, sums)

    def maximize(self, sums: Sums, old: Params) -> Params:
        return {name: sums[name] for name in MATRICES}

    def change(self, old: Params, new: Params) -> float:
        return super().change(old, new) / max(1, len(self.rows))

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        notices = []
        if not self.lexicon.total:
            notices.append(Notice("no-data", "There are no words yet, so nothing can be a candidate."))
        elif not (self.learns or self.scene.start or self.scene.cells or self._errors_share_a_letter):
            message = "No misspelling is in these words' alphabet, so every edit is equally likely."
            notices.append(Notice("unused", message))
        if not self.learns:
            return notices
        if not len(self.rows):
            notices.append(Notice("no-data", "There are no typos yet: type some in the drawer."))
        elif left_out := len(self.rows) - int(sums["usable"]):
            message = f"Left out {counted(left_out, 'typo')} with no word one edit away"
            if set("".join(self.rows.values[self.rows.lines == 0].tolist())) - set(self.alphabet):
                message += ", or with a letter that EM did not start with"
            notices.append(Notice("skipped", f"{message}."))
        if self.scene.has("errors"):
            message = "With bare typos EM starts flat, so the list of errors is not used."
            notices.append(Notice("ignored", message))
        return notices

    @property
    def _errors_share_a_letter(self) -> bool:
        """With the word list."""
        letters = {*map(chr, self.rows.sources["words"].arrays["alphabet"].tolist())}.union(
            *self.lexicon.added
        )
        singles, _ = self.occurrences
        return any(singles[self.alphabet.index(letter)] for letter in letters - {BEGINNING})

    def channel(self, params: Params, error_rate: float, pairs: int = ALL) -> Channel:
        """From only the first so many pairs, if that is given."""
        if self.training is not None and pairs != ALL:
            tally = self.training.tally(pairs)
        else:
            tally = Tally(np.array([params[name] for name in MATRICES]), *self.occurrences)
        return Channel(
            self.alphabet, tally, self.scene.smoothing, self.scene.denominator == "pair", error_rate
        )

    @cached_property
    def occurrences(self) -> tuple[Array, Array]:
        """count(x) and count(xy) in the words meant. For EM: in as many words drawn from the prior."""
        letters, pairs = (table.astype(float) for table in self._counted_occurrences())
        for key, count in self.scene.occurrences.items():
            if not 1 <= len(places := tuple(map(self.alphabet.index, dictionary_form(key)))) <= 2:
                raise InputError(f"{key[:40]!r} is neither one letter nor two", where="occurrences")
            (letters if len(places) == 1 else pairs)[places] = count
        return letters, pairs

    def _counted_occurrences(self) -> tuple[Array, Array]:
        if self.training is not None:
            return self.training.tally(ALL)[1:]
        words, size = self.rows.sources["words"].arrays, len(self.alphabet)
        if (lexicon := self.lexicon).edited:
            letters, pairs = occurrences([*lexicon.list.words, *lexicon.added], self.alphabet, lexicon.priors)
        else:
            places = numbered(words["alphabet"], self.alphabet)
            letters, pairs = np.zeros(size), np.zeros((size, size))
            letters[places], pairs[np.ix_(places, places)] = words["letters"], words["pairs"]
        return len(self.rows) * letters, len(self.rows) * pairs

    @cached_property
    def guesses(self) -> GuessTable:
        return guess_table(self.rows.values.tolist(), self.lexicon, self.alphabet)

    @property
    def has_guessed(self) -> bool:
        """Finding the guesses is slow, and after a worker's run the window has not done it."""
        return "guesses" in vars(self)

    @property
    def cells(self) -> int:
        return len(MATRICES) * len(self.alphabet) ** 2

    def guess_columns(self, params: Params) -> tuple[Array, Array, Array, Array]:
        """The arguments of `e_step`. Counts are not smoothed here, so that the likelihood never falls."""
        channel, (typo, prior, cell, _) = self.channel(params, 1), self.guesses
        return typo, prior, channel.tally.counts.take(cell), channel.denominators.take(cell)


def _alphabet(scene: SpellingScene, rows: Rows, lexicon: Lexicon) -> str:
    """The letters of the lists, of the typos, and of the words and cells that the scene names."""
    lists = [rows.sources[key] for key in ("words", "errors") if key in rows.sources]
    letters = {chr(point) for source in lists for point in source.arrays["alphabet"].tolist()}
    tables = [table for table in (*scene.start.values(), *scene.cells.values()) if isinstance(table, dict)]
    cells = [dictionary_form(key) for table in (*tables, scene.occurrences) for key in table]
    return alphabet_of(letters.union(*rows.names, *lexicon.added, *cells))


def cost(scene: SpellingScene, rows: Rows) -> float:
    added = sum(len(str(edit.add or "").split()) for edit in scene.edit)
    return SEARCH_COST * (len(rows) + added)
