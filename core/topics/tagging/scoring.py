"""The tagger's answers on held-out text, against its true tags."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.em.model import State
from core.files.tagged import Corpus
from core.topics.tagging.model import Tagging

ALL, SEEN, UNSEEN, COMMONEST = range(4)  # what an accuracy is of
NO_TAG = "none"


class Mistake(NamedTuple):
    """A word of the test that got a wrong tag, in its sentence."""

    words: list[str]
    tags: list[str]  # the true ones
    place: int
    answer: str


class Score:
    """The confusion matrix of a test, commonest tag first. One more column stands for no answer."""

    def __init__(self, model: Tagging, test: Corpus, answers: Array) -> None:
        self.model, self.test, tagger = model, test, model.tagger
        common = test.tags[np.argsort(-np.bincount(test.tag_ids), kind="stable")].tolist()
        answered = [tagger.tags[tag] for tag in np.unique(answers[answers >= 0])]
        self.names: list[str] = list(dict.fromkeys([*common, *answered]))
        numbers, k = {name: n for n, name in enumerate(self.names)}, len(self.names)
        self._ours = np.array([*(numbers.get(name, k) for name in tagger.tags), k])
        self.truths = np.array([numbers[name] for name in test.tags.tolist()])[test.tag_ids]
        self.answers, self.starts = self._ours[answers], test.lengths.cumsum() - test.lengths
        self.counts = np.bincount(self.truths * (k + 1) + self.answers, minlength=k * (k + 1)).reshape(k, -1)
        self.untagged = int(self.counts[:, -1].sum())

    @cached_property
    def tallies(self) -> dict[int, tuple[int, int]]:
        """How many are right, of how many; for each kind that has any."""
        words, ids, tagger = self.test.words.tolist(), self.test.word_ids, self.model.tagger
        rows = np.array([tagger.rows.get(word, -1) for word in words])[ids]
        firsts = (tagger.row(words[n], first=True) for n in ids[self.starts].tolist())
        rows[self.starts] = [-1 if row is None else row for row in firsts]
        right = self.answers == self.truths
        kinds = {ALL: right, SEEN: right[rows >= 0], UNSEEN: right[rows < 0]}
        if trained := self.model.trained:
            commonest = np.append(trained.word_counts.argmax(axis=1), trained.tag_counts[0][:-1].argmax())
            kinds[COMMONEST] = self._ours[commonest[rows]] == self.truths
        return {kind: (int(each.sum()), len(each)) for kind, each in kinds.items() if len(each)}

    def mistakes(self, cell: tuple[int, int] | None = None) -> Array:
        """The places in the test of all the mistakes, or of the words in one cell of the matrix."""
        if cell is None:
            return np.flatnonzero(self.answers != self.truths)
        return np.flatnonzero((self.truths == cell[0]) & (self.answers == cell[1]))

    def answer_name(self, answer: int) -> str:
        return self.names[answer] if answer < len(self.names) else NO_TAG

    def mistake(self, place: int) -> Mistake:
        n = int(np.searchsorted(self.starts, place, side="right")) - 1
        span = slice(self.starts[n], self.starts[n] + self.test.lengths[n])
        return Mistake(
            self.test.words[self.test.word_ids[span]].tolist(),
            [self.names[tag] for tag in self.truths[span]],
            place - int(self.starts[n]),
            self.answer_name(self.answers[place]),
        )

    def report(self) -> dict[str, Any]:
        def part(kind: int) -> dict[str, float]:
            right, total = self.tallies[kind]
            return {"right": right, "total": total, "accuracy": right / total}

        report: dict[str, Any] = part(ALL)
        report |= {
            key: part(kind) for key, kind in (("seen", SEEN), ("unseen", UNSEEN)) if kind in self.tallies
        }
        if COMMONEST in self.tallies:
            report["baselines"] = {"each word's commonest tag": part(COMMONEST)["accuracy"]}
        report["confusion"] = {
            name: {self.answer_name(answer): count for answer, count in enumerate(row) if count}
            for name, row in zip(self.names, self.counts.tolist(), strict=True)
            if any(row)
        }
        return report


@cached_on_first(2)
def score_of(model: Tagging, state: State) -> Score | None:
    return Score(model, model.test, state.expectation.sums["answers"]) if model.test else None
