from itertools import product

import numpy as np
import pytest
from nltk.probability import MLEProbDist
from nltk.tag.hmm import HiddenMarkovModelTrainer

from core.algorithms.mixture import ln
from core.decoding.tagger import Tagger, Trained, built_in_tagger
from core.decoding.tagger.viterbi import Viterbi
from core.files.tagged import read_tagged

TEXT = "the/D dog/N runs/V\nthe/D runs/N end/V\ndogs/N end/V the/D runs/N\nrun/V"


def tag_all(tagger, sentences):
    """The tags are empty where a sentence has probability zero."""
    tags = ([*tagger.tags, ""][tag] for tag in tagger.tag_numbers(sentences))
    return [[next(tags) for _ in words] for words in sentences]


def every_path(transitions, emissions):
    k, memory = emissions.shape[1], transitions.ndim - 1
    paths = {}
    for tags in product(range(k), repeat=len(emissions)):
        padded = (*[k] * memory, *tags, k)
        moves = [transitions[padded[t : t + memory + 1]] for t in range(len(tags) + 1)]
        paths[tags] = np.prod(moves) * emissions[range(len(tags)), tags].prod()
    return paths


@pytest.mark.parametrize("order", [2, 3])
def test_both_searches_and_the_posteriors_agree_with_every_path(order):
    random, possible = np.random.default_rng(order), 0
    for _ in range(12):
        # Small whole numbers, so that there are zeros and ties.
        transitions, emissions = (
            random.integers(5, size=(4,) * order) / 5,
            random.integers(3, size=(4, 3)) / 3,
        )
        tagger = Tagger("ABC", "wxyz", transitions, emissions)
        sentences = [random.choice(list("wxyz"), n).tolist() for n in (3, 1, 4, 2)]
        for words, answer in zip(sentences, tag_all(tagger, sentences), strict=True):
            table = tagger.emissions_of(words)
            paths, trellis = every_path(transitions, table), Viterbi(ln(transitions), ln(table))
            chances = sorted(filter(None, paths.values()), reverse=True)
            assert [paths[path] for path in trellis.best_few(6)] == pytest.approx(chances[:6])
            assert np.exp([trellis.log_evidence, trellis.beta[0][0]]) == pytest.approx(sum(chances))
            if not chances:
                assert answer == [""] * len(words)
                continue
            possible += 1
            assert paths[tuple(map("ABC".index, answer))] == pytest.approx(chances[0])
            t = len(words)
            shares = [sum(p for path, p in paths.items() if path[-1] == tag) for tag in trellis.choices[t]]
            assert trellis.posteriors(t) == pytest.approx(np.divide(shares, sum(chances)))
            assert trellis.pair_posteriors(t).sum(axis=0) == pytest.approx(trellis.posteriors(t))
    assert 20 < possible < 48


@pytest.mark.parametrize("order", [2, 3])
def test_batches_give_the_tags_of_one_sentence_at_a_time(order, monkeypatch):
    random = np.random.default_rng(order)
    transitions, emissions = (random.random(s) * (random.random(s) > 0.3) for s in [(5,) * order, (6, 4)])
    tagger = Tagger("ABCD", "uvwxyz", transitions, emissions)
    sentences = [random.choice(list("uvwxyz?"), n).tolist() for n in random.integers(7, size=60)]
    one_at_a_time = tag_all(tagger, sentences)
    monkeypatch.setattr("core.decoding.tagger.tagger.FEW_WORDS", 0)
    assert tag_all(tagger, sentences) == one_at_a_time
    assert {tag for tags in one_at_a_time for tag in tags} >= {"", *"ABC"}


def test_unsmoothed_bigram_counts_agree_with_nltk():
    sentences = [
        [*(tuple(token.split("/")) for token in line.split()), ("", "end")] for line in TEXT.split("\n")
    ]
    peer = HiddenMarkovModelTrainer().train_supervised(sentences, lambda counts, _: MLEProbDist(counts))
    tagger = Trained(read_tagged(TEXT)[0], 2, 0)
    for sentence in sentences:
        words, tags = zip(*sentence[:-1], strict=True)
        trellis = Viterbi(tagger.log_transitions, ln(tagger.emissions_of(words)))
        ours = sum(factors.sum() for factors in trellis.factors(tuple(map(tagger.tags.index, tags))))
        assert np.exp(ours) == pytest.approx(peer.probability(sentence))


def test_trigrams_are_counted_within_sentences_and_smoothed_rows_sum_to_one():
    corpus, (d, n, v, edge) = read_tagged(TEXT)[0], range(4)
    plain, smoothed = Trained(corpus, 3, 0).transitions, Trained(corpus, 3, 1).transitions
    assert (plain[edge, edge, d], plain[d, n, v], plain[n, v, edge]) == pytest.approx((2 / 4, 2 / 3, 2 / 3))
    assert not plain[v, edge].any()
    assert smoothed.min() > 0
    assert smoothed.sum(axis=2) == pytest.approx(1)


def test_new_words_are_told_by_their_endings_capitals_and_digits():
    words = ["She", "quizzically", "glorped", "the", "snarfers", "in", "Zembla", "in", "2091", "."]
    expected = ["PRON", "ADV", "VERB", "DET", "NOUN", "ADP", "PROPN", "ADP", "NUM", "PUNCT"]
    assert tag_all(built_in_tagger(), [[], words]) == [[], expected]
