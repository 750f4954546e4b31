"""A worksheet on naive Bayes: from a few short documents to the class of one more."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from core.base.errors import InputError
from core.base.notice import listed
from core.em.position import Position
from core.em.run import Run
from core.explain.formula import Quantity
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.review import log_ratio
from core.topics.sentiment.scene import SentimentScene
from core.worksheets.cutting import best_cut, made
from core.worksheets.exercise import Answer, Cell, Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import Random, at, need_few, need_interest, rerun
from core.worksheets.understanding import Rival, deciding_factor, explain

CLASSES, WORDS, PRESENT, EACH, MOST_TIMES = 3, 6, 3, 4, 3
MODELS = {
    "bernoulli": "the Bernoulli model: each word of the vocabulary is present or absent",
    "binary": "the binary multinomial model: a word counts once in a document",
    "multinomial": "the multinomial model: every use of a word counts",
}
PLAIN = {"only_parts": False, "drop_objective": False, "measure": False, "held_out": None, "test": None}
SUBJECT = Subject("classifying one review by naive Bayes", ("", "review", "vector", "ranking", "words"))

Document = tuple[str, list[str]]  # its label and its words


def pose(run: Run, random: Random | None) -> Exercise:
    features = filter_of(run.scene_as(SentimentScene)).features.names
    if features:
        run = rerun(run, **dict.fromkeys(features, False))
    whole = at(run, Position(), SentimentNumbers)
    need_few(len(whole.classes), CLASSES, "classes")
    if not whole.review(0).times:
        raise InputError("the review has no word that the training knows: type one that has")

    def on(documents: list[Document], review: list[str]) -> tuple[SentimentNumbers, list[Document]]:
        training = "".join(f"{label}\t{' '.join(text)}\n" for label, text in documents)
        small = rerun(run, training=training, input=" ".join(review), without="nothing", **PLAIN)
        return at(small, Position(), SentimentNumbers), documents

    def merits(cut: tuple[SentimentNumbers, list[Document]]) -> list[float]:
        """The same class wins. Best of all, it has the same rivals, and words that speak for them."""
        own, scenes = _verdict(cut[0]), _verdict(whole)
        return [own[0] == scenes[0], own[1] == scenes[1], _sides(cut[0]) >= min(2, _sides(whole))]

    if random:
        n, documents = on(*_drawn(whole, next(_vocabularies(whole)), random))
        need_interest(len(n.ranking(0).winners) == 1 and _sides(n) >= min(2, _sides(whole)))
        if len(whole.ranking(0).ranked) < len(whole.classes):  # A zero is then the scene's point.
            need_interest(len(n.ranking(0).ranked) < len(n.classes))
    else:
        sizes = whole.classifier.documents
        by_priors = np.ceil(EACH * sizes / sizes.max()).astype(int).tolist()
        counts = dict.fromkeys([(EACH,) * len(sizes), (*by_priors,), (EACH // 2,) * len(sizes)])
        ways = product(counts, _vocabularies(whole))
        lost = f"no {PRESENT} words of this review lead to the same class as all of it: type a shorter one"
        n, documents = best_cut(made(lambda way: on(*_cut(whole, *way)), ways), merits, lost)
    is_cut = len(documents) < len(whole.model.training) or n.vocabulary().value < whole.vocabulary().value
    cuts = (
        [f"The scene is cut to {len(documents)} documents, and to its most telling words."] if is_cut else []
    )
    if (
        max(whole.experiment.bag(filter_of(whole.scene)).times.max(), *whole.review(0).times.values())
        > MOST_TIMES
    ):
        cuts.append(f"A text keeps at most {MOST_TIMES} uses of a word.")
    if features:
        cuts.append(f"The sheet counts plain words, without {listed(features)}.")
    return Exercise(_given(n, documents), _questions(n), " ".join(cuts), SUBJECT, _understanding(n))


def _verdict(n: SentimentNumbers) -> tuple[set[str], list[str]]:
    """The classes that win with both factors, and all that are possible, best first."""
    ranking = replace(n.ranking(0), without="nothing")
    return {*map(n.name, ranking.winners)}, [*map(n.name, ranking.ranked)]


def _sides(n: SentimentNumbers) -> int:
    """How many classes have a word of the review that speaks for them."""
    classes, strengths = n.review(0).leanings
    return len(set(classes[strengths > 0].tolist()))


def _understanding(n: SentimentNumbers) -> Section | None:
    classes = range(len(n.classes))
    if n.ranking(0).ranked:
        return deciding_factor(Rival(n.name(c), n.prior(0, c), n.likelihood(0, c)) for c in classes)
    return explain(
        "Why does no class win? What would mend that?",
        "Each class has a factor of 0, for something in D that its few documents never showed, and no other "
        "factor can make up for a zero. Smoothing, with any α above 0, leaves no factor at 0.",
    )


def _vocabularies(n: SentimentNumbers) -> Iterator[list[int]]:
    """Some words of the review, the strongest first; and others, so that each class has something to say."""
    if n.vocabulary().value <= WORDS:
        yield np.flatnonzero(n.classifier.known).tolist()
        return
    present = n.review(0).present
    logs = n.classifier.log_present[:, present]
    strengths = log_ratio(logs.max(axis=0), logs.min(axis=0))
    order = np.argsort(-strengths, kind="stable")
    strongest = [w for c in range(len(logs)) for w in order[logs.argmax(axis=0)[order] == c][:PRESENT]]
    telling = [n.telling(c)[: 2 * WORDS].tolist() for c in range(len(n.classes))]
    dealt = [each[place] for place in range(2 * WORDS) for each in telling if place < len(each)]
    others = [*dict.fromkeys(w for w in dealt if w not in n.review(0).times)]
    offered = present[order[np.isin(order, strongest)]].tolist()[:WORDS]
    for own in combinations(offered, min(PRESENT, len(offered))):
        yield [*own, *others][: WORDS - 1]
    if n.scene.model == "bernoulli":  # The words that the review lacks may be what decides.
        for lacked, w in product(telling, offered):
            absent = [each for each in [*others[: len(telling)], *lacked] if each not in n.review(0).times]
            yield [w, *dict.fromkeys(absent)][:WORDS]


def _cut(n: SentimentNumbers, counts: tuple[int, ...], words: list[int]) -> tuple[list[Document], list[str]]:
    """Of each class, so many of the documents that have most of these words."""
    bag, labels = n.experiment.bag(filter_of(n.scene)), n.model.training.labels
    kept = np.isin(bag.word, words)
    having, documents = bag.sums(kept), list[Document]()
    for c, name in enumerate(n.classes):
        own = np.flatnonzero((labels == c) & (having > 0))
        if not len(own):
            raise InputError(
                f"no document of {name!r} has any of the review's telling words: type another review"
            )
        for d in np.sort(own[np.argsort(-having[own], kind="stable")[: counts[c]]]):
            entries = np.flatnonzero(kept & (bag.document == d))
            documents.append(
                (name, [n.word(bag.word[e]) for e in entries for _ in range(min(bag.times[e], MOST_TIMES))])
            )
    review = [token.word for token in n.review(0).tokens if token.word in words and not token.dropped]
    return documents, [n.word(w) for place, w in enumerate(review) if review[:place].count(w) < MOST_TIMES]


def _drawn(n: SentimentNumbers, words: list[int], random: Random) -> tuple[list[Document], list[str]]:
    """Each class writes the words that it favours more often."""
    favoured = n.classifier.log_present[:, words].argmax(axis=0)

    def written(c: int) -> list[str]:
        weights = np.where(favoured == c, 4, 1)
        return [n.word(w) for w in random.choice(words, random.integers(2, 5), p=weights / weights.sum())]

    documents = [
        (name, written(c)) for c, name in enumerate(n.classes) for _ in range(random.integers(2, EACH + 1))
    ]
    return documents, written(-1)


def _by_class(
    n: SentimentNumbers, symbol: str, number: Callable[[int, int], Quantity], words: list[int]
) -> Table:
    """`symbol` has a C for the class."""
    classes = range(len(n.classes))
    rows: list[list[Cell]] = [[n.word(w), *(number(w, c) for c in classes)] for w in words]
    return Table(["word w", *(Math(symbol.replace("C", n.named(c))) for c in classes)], rows)


def _given(n: SentimentNumbers, documents: list[Document]) -> list[Section]:
    classes = range(len(n.classes))
    totals = [n.all_documents(), *map(n.documents, classes), n.smoothing()]
    if n.scene.model != "bernoulli":
        totals += [*map(n.length, classes), n.vocabulary()]
    words = ", ".join(f"“{word}”" for word in n.lines[0].split())  # Cut down, they are no sentence.
    return [
        Section(
            f"A document D has the words {words}. Which class is it of? Use {MODELS[n.scene.model]}.",
            Table(["class", "training document"], [[label, " ".join(text)] for label, text in documents]),
        ),
        Section(
            "The counts, and the smoothing:",
            _by_class(n, "#(w,C)", n.count, n.vocabulary_in_order.tolist()),
            Values(totals),
        ),
    ]


def _questions(n: SentimentNumbers) -> list[Section]:
    classes, review, ranking = range(len(n.classes)), n.review(0), n.ranking(0)
    bernoulli = n.scene.model == "bernoulli"
    absent = [w for w in n.vocabulary_in_order.tolist() if bernoulli and w not in review.times]
    whole = r"#(C)+2α" if bernoulli else r"#(\text{words},C)+αV"
    lacking = r"\,\prod_{w\text{ not in }D} P(\text{no}\,w\,|\,C)" if bernoulli else ""
    winner = Answer(" or ".join(map(n.name, ranking.winners)) or "none: every product is 0")
    return [
        Section("What is each class's prior?", Values([n.prior(0, c) for c in classes])),
        Section(
            "How likely is each word in each class?",
            _by_class(n, r"P(w\,|\,C)", n.chance, [*review.times, *absent]),
            formulas=[rf"P(w\,|\,C)=\frac{{#(w,C)+α}}{{{whole}}}"],
        ),
        Section(
            "How likely is it to be absent, if D lacks it?",
            _by_class(n, r"P(\text{no}\,w\,|\,C)", n.lack, absent),
        ),
        Section(
            "How likely is D in each class?",
            Values([n.likelihood(0, c) for c in classes]),
            formulas=[r"P(D\,|\,C)=\prod_{w\text{ in }D} P(w\,|\,C)" + lacking],
        ),
        Section(
            "Multiply by the priors. Which class wins?",
            Values([n.product(0, c) for c in classes]),
            Table([], [["The class", winner]]),
        ),
        Section(
            "Apply Bayes' rule.",
            Values([n.evidence(0), *(n.posterior(0, c) for c in classes)] if ranking.ranked else []),
        ),
    ]
