"""A worksheet on speech: rank a few words for a string of phones, or do one word's M-step."""

import numpy as np

from core.base.errors import InputError
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Edit
from core.explain.notation import figure
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.model import WordModels
from core.topics.speech.pronunciations import PhoneArc, arc_label, written
from core.topics.speech.scene import SpeechScene
from core.worksheets.cutting import best_cut
from core.worksheets.exercise import Cell, Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import Random, at, need_few, need_interest, rerun, round_shares
from core.worksheets.understanding import Rival, deciding_factor, explain

ENTRIES, PHONES, STATES, RECORDINGS = 4, 12, 3, 3
E2, M2 = Position(3), Position(4)  # At the flat start, every state gets the same.
RANKING = Subject("ranking the words for a string of phones", ("", "automata", "ranking"))
TRAINING = Subject("the M-step of one word's model", ("", "training", "models"))


def pose(run: Run, random: Random | None) -> Exercise:
    scene = run.scene_as(SpeechScene)
    if scene.takes is not None and not scene.listens:
        raise InputError("a worksheet needs recordings: record some takes first")
    return (_training if scene.listens else _ranking)(run, random)


def _ranking(run: Run, random: Random | None) -> Exercise:
    whole = at(run, Position(), PhoneNumbers)
    lexicon = whole.lexicon
    if not whole.phones(0) or not whole.ranking(0).ranked:
        raise InputError("a worksheet needs phones that some word can say, as the first line of `input`")
    need_few(len(whole.phones(0)), PHONES, "phones")
    kept = _best_entries(whole)
    lines = []
    for e in kept:
        count, forks = lexicon.counts[e], list(lexicon.forks(e))
        if random:
            count = random.integers(1, 20)
            forks = [
                tuple(
                    PhoneArc(arc.phones, p)
                    for arc, p in zip(fork, round_shares(len(fork), random), strict=True)
                )
                for fork in forks
            ]
        lines.append(f"{lexicon.name(e)} {count:.15g} {written(forks)}")
    small = rerun(
        run, lexicon="\n".join(lines), input=" ".join(whole.phones(0)), without="nothing", why_not=""
    )
    numbers = at(small, Position(), PhoneNumbers)
    need_interest(not random or len(numbers.ranking(0).winners) == 1)
    cut = f"Cut down for hand work: {len(kept)} of the scene's {len(lexicon.counts):,} pronunciations."
    return _ranking_exercise(numbers, cut if len(kept) < len(lexicon.counts) else "")


def _best_entries(whole: PhoneNumbers) -> list[int]:
    """The best word still wins, and its best rival is there."""
    lexicon, heard = whole.lexicon, whole.heard(0)
    walks = {e: walk for e, walk in heard.walks.items() if lexicon.counts[e]}
    scores = {e: np.log(lexicon.counts[e]) + walk.log_likelihood for e, walk in walks.items()}
    ranked = sorted(walks, key=lambda e: (-scores[e], -walks[e].furthest))
    words = [heard.words[c] for c in list(heard.ranking.ranked)[:2]]
    best, *rival = ([e for e in ranked if lexicon.word_of[e] == word] for word in words)

    def with_best(count: int) -> list[int]:
        return sorted([*dict.fromkeys([*(own[0] for own in rival), *best[:count], *ranked])][:ENTRIES])

    def merits(kept: list[int]) -> list[float]:
        totals = np.bincount(lexicon.word_of[kept], np.exp([scores[e] - scores[ranked[0]] for e in kept]))
        return [bool(np.isclose(totals[words[0]], totals.max()))]

    lost = f"the best word wins only by having more than {ENTRIES - 1} pronunciations: type other phones"
    return best_cut(map(with_best, range(1, ENTRIES)), merits, lost)


def _ranking_exercise(numbers: PhoneNumbers, cut: str) -> Exercise:
    lexicon, ranking = numbers.lexicon, numbers.ranking(0)
    entries, words = range(len(lexicon.counts)), list(enumerate(ranking.outputs))

    def slots(e: int) -> str:
        forks = ([arc_label(arc) for arc in fork] for fork in lexicon.forks(e))
        return " ".join(f"({' | '.join(arcs)})" if len(arcs) > 1 else arcs[0] for arcs in forks)

    def asked(text: str, formula: str, **columns: str) -> Section:
        rows: list[list[Cell]] = [
            [word, *(getattr(numbers, name)(0, c) for name in columns)] for c, word in words
        ]
        return Section(text, Table(["word", *map(Math, columns.values())], rows), formulas=[formula])

    listed = Table(
        ["word", "count", "phones"], [[lexicon.name(e), numbers.count(e), slots(e)] for e in entries]
    )
    forks = [(e, state, fork) for e in entries for state, fork in enumerate(lexicon.forks(e))]
    choices: list[list[Cell]] = [
        [lexicon.name(e), str(state + 1), arc_label(arc), numbers.arc(e, state, n)]
        for e, state, fork in forks
        for n, arc in enumerate(fork)
        if len(fork) > 1
    ]
    heard = numbers.notation.spell("SS")
    story = f"A listener hears the phones {heard} = {numbers.lines[0]}. Which of these words was it?"
    given = [Section(story if choices else f"{story} Every arc has probability 1.", listed)]
    if choices:
        arcs = Table(["word", "from state", "says", "probability"], choices)
        given.append(Section("Each bracket is a choice of arcs. Every other arc has probability 1.", arcs))
    return Exercise(
        given,
        [
            asked("The language model.", r"P(W)=#(W)\,/\,N", prior="P(W)"),
            asked(
                "Follow the phones through each automaton. A word with no such path gets 0.",
                r"P(SS\,|\,W)=\prod_a P(a)",
                likelihood=r"P(SS\,|\,W)",
            ),
            asked(
                "Multiply, and divide by the total. The largest is the answer.",
                r"P(W\,|\,SS)=\frac{P(W)\,P(SS\,|\,W)}{\sum_V P(V)\,P(SS\,|\,V)}",
                product="P(W,SS)",
                posterior=r"P(W\,|\,SS)",
            ),
        ],
        cut,
        RANKING,
        deciding_factor(Rival(word, numbers.prior(0, c), numbers.likelihood(0, c)) for c, word in words),
    )


def _training(run: Run, random: Random | None) -> Exercise:
    labels = np.array(run.model_as(WordModels).training.labels)
    word = random.choice(labels) if random else labels[0]
    own = np.flatnonzero(labels == word)
    kept = np.sort((random.permutation(own) if random else own)[:RECORDINGS]) + 1
    others = np.setdiff1d(np.arange(1, len(labels) + 1), kept).tolist()
    small = rerun(
        run, states=STATES, iterations=2, start={}, edit=[Edit(after=0, remove=others)] if others else []
    )
    e, m = at(small, E2, SignalNumbers), at(small, M2, SignalNumbers)
    w, states = e.model.words.index(word), range(STATES)
    names = [f"state {j + 1}" for j in states]
    frames: list[list[Cell]] = [
        [e.model.training.names[row - 1], *(e.dwell(-row, w, j) for j in states)] for row in kept.tolist()
    ]
    mean_length = sum(e.occupancy(w, j).value for j in states) / len(kept)
    story = (
        f"An HMM for the word “{word}” has {STATES} states in a row. After each frame of sound it stays or "
        "moves on. An E-step has shared each recording's frames among the states."
    )
    return Exercise(
        [
            Section(story, Table(["recording", *names], frames), Values([e.takes(w)])),
            Section(
                "The first feature of every frame, added up by each state's share γ of the frame.",
                Table(names, [[e.moment(w, j, 0, 1) for j in states]]),
            ),
        ],
        [
            Section("Add up each state's frames.", Values([e.occupancy(w, j) for j in states])),
            Section(
                "M-step. Estimate each chance of staying: every recording leaves every state once.",
                Values([m.stay(w, j) for j in states]),
            ),
            Section("Estimate each state's mean of that feature.", Values([m.mean(w, j, 0) for j in states])),
            Section("How many frames does the new model expect the word to last?", Values([m.duration(w)])),
        ],
        f"Cut down for hand work: {len(kept)} of the scene's {len(labels):,} recordings, {STATES} states.",
        TRAINING,
        explain(
            "Compare that with the mean length of the recordings. Why should the two agree?",
            f"The recordings have {figure(mean_length, 1)} frames "
            f"on average, and the model expects {figure(m.duration(w).value, 1)}. A state lasts 1 / (1 − a) "
            "frames, which by the M-step is its frames over the number of recordings. Every frame is shared "
            "out among the states, so these add up to the mean length.",
        ),
    )
