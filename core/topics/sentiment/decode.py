"""The answers that `emstep run` prints, and the notices that the window shares with it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from core.base.notice import Notice, counted, listed
from core.decoding.ranking import Answers, Ranking
from core.em.run import Run
from core.files.text import filled_lines
from core.topics.sentiment.corpus import unlabelled
from core.topics.sentiment.experiment import Experiment, experiment_of
from core.topics.sentiment.features import NOT, negated
from core.topics.sentiment.filters import WordFilter, comparisons, filter_of, measured
from core.topics.sentiment.scene import SentimentScene

IMPOSSIBLE = Notice("impossible", "No class is possible: without smoothing, each has a factor of 0.")
NO_EVIDENCE = Notice("no-evidence", "No word of the review counts, so the answer says nothing about it.")
STAND_INS = {
    "tagged": Notice("tagged", "The tagger knows only a small invented text: give it a treebank."),
    "subjectivity": Notice(
        "subjectivity", "Only a few invented sentences teach what is objective: get Pang and Lee's."
    ),
}


def unknown_notices(words: Iterable[str]) -> list[Notice]:
    different = dict.fromkeys(words)
    names, them = listed(f"“{word[:24]}”" for word in different), "them" if len(different) > 1 else "it"
    return [Notice("unknown", f"Left out {names}: the training never saw {them}.")] if different else []


def stand_in_notices(scene: SentimentScene, both: bool) -> list[Notice]:
    """On other documents than the built-in ones, an improvement is only as good as its training data."""
    wanted = {"tagged": both or scene.only_parts, "subjectivity": both or scene.drop_objective}
    lacking = [key for key, is_wanted in wanted.items() if is_wanted and not scene.has(key)]
    return [STAND_INS[key] for key in lacking] if scene.has("training") else []


def answers(run: Run) -> Answers:
    scene, experiment, lines = run.scene_as(SentimentScene), experiment_of(run), filled_lines(run.input_text)
    word_filter, training, corpus = filter_of(scene), experiment.model.training, unlabelled(lines)
    classifier = experiment.classifier(word_filter, scene.held_out)
    kept = ~np.logical_or(*experiment.model.dropped(corpus, word_filter))
    is_known, results = np.append(classifier.known, False), []
    words = experiment.model.vocabulary(word_filter).words_of(corpus)
    unknown = kept & (corpus.word_of_token >= 0) & ~is_known[words]
    marked = zip(
        negated(corpus)[unknown] & scene.negation, corpus.words[corpus.word_of_token[unknown]], strict=True
    )
    notices = unknown_notices(NOT + word if is_negated else word for is_negated, word in marked)
    bag = experiment.model.bag_of(corpus, word_filter, kept)
    if not bag.sums(is_known[bag.word]).all():
        notices.append(NO_EVIDENCE)
    for line, logs in zip(lines, classifier.log_likelihoods(bag), strict=True):
        ranking = Ranking(training.classes, classifier.log_priors, logs, scene.without)
        results.append(ranking.result(line, scene.top))
        notices += ranking.tie_notices() if ranking.ranked else [IMPOSSIBLE]
    if not (scene.has("test") or scene.folds or scene.measure):
        return Answers(results, notices)
    switched = comparisons(scene)
    score = _score(experiment, word_filter)
    if switched:
        score["switches"] = {
            each.name: float(experiment.score(each).is_right.mean()) for each in measured(scene)
        }
    effects = [_effect(experiment, filter_of(scene, s), filter_of(scene, base)) for s, base in switched]
    return Answers(results, [*notices, *stand_in_notices(scene, scene.measure), *effects], score)


def _score(experiment: Experiment, word_filter: WordFilter) -> dict[str, Any]:
    score, names = experiment.score(word_filter), [*experiment.model.training.classes, None]
    right, counts = int(score.is_right.sum()), score.confusion(len(names) - 1)[:, :-1].tolist()
    return {
        "right": right,
        "total": len(score.labels),
        "accuracy": right / len(score.labels),
        "folds": experiment.folds or None,
        "confusion": {a: dict(zip(names, row, strict=False)) for a, row in zip(names, counts, strict=False)},
        "mistakes": [
            {"document": d + 1, "label": names[score.labels[d]], "output": names[score.answers[d]]}
            for d in np.flatnonzero(~score.is_right).tolist()
        ],
    }


def _effect(experiment: Experiment, word_filter: WordFilter, base: WordFilter) -> Notice:
    score, plain = experiment.score(word_filter), experiment.score(base)
    won, lost = score.against(plain)
    shares = f"{score.is_right.mean():.1%}, against {plain.is_right.mean():.1%} with {base.name}"
    return Notice(
        "effect", f"With {word_filter.name}: {shares} ({counted(won, 'document')} won, {lost:,} lost)."
    )
