"""A worksheet on Viterbi: fill the trellis, trace back, and compare with the greedy path."""

from math import exp

import numpy as np

from core.base.errors import InputError
from core.em.position import Position
from core.em.run import Run
from core.explain.formula import Quantity
from core.topics.tagging.editing import with_entries
from core.topics.tagging.excerpts import excerpt_of, greedy_errors
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.worksheets.exercise import (
    Answer,
    Exercise,
    Node,
    Part,
    Section,
    Subject,
    Table,
    Trellis,
    Values,
)
from core.worksheets.posing import Random, at, matrix, need_interest, rerun, same_size
from core.worksheets.understanding import explain, share

MOST_COLUMNS = 9
SUBJECT = Subject("Viterbi's trellis and the greedy path", ("", "trellis", "greedy"))


def _again(n: TaggingNumbers, **keys: object) -> TaggingNumbers:
    return at(rerun(n.run, **keys), Position(), TaggingNumbers)


def _entries(n: TaggingNumbers) -> tuple[list[Quantity], list[Quantity]]:
    """The transitions and the emissions that the trellis uses."""
    trellis = n.sentence.trellis()
    runs = (
        trellis.run(t, source, s)
        for t in trellis.columns[: None if n.model.stops else -1]
        for s in range(len(trellis.delta[t]))
        for source in trellis.sources(t, s)[0].tolist()
    )
    emitted = (n.emitted(0, t, tag) for t in trellis.columns[:-1] for tag in trellis.choices[t].tolist())
    return [n.transition(*run) for run in dict.fromkeys(runs)], list({q.symbol: q for q in emitted}.values())


def _table(corner: str, entries: dict[tuple[str, str], Quantity]) -> Part:
    table = matrix(corner, entries)
    return table if len(table.head) <= MOST_COLUMNS + 1 else Values([*entries.values()])


def _tables(n: TaggingNumbers) -> tuple[Part, Part]:
    """The transitions and the emissions, as matrices unless they would be too wide."""
    trellis, moves = n.sentence.trellis(), {}
    for chance in _entries(n)[0]:
        *before, tag = chance.address.ids
        moves[n.state_name(tuple(before)), "end" if tag == n.tagger.edge else n.tag_name(tag)] = chance
    emitted = {
        (n.sentence.words[t - 1], n.tag_name(tag)): n.emitted(0, t, tag)
        for t in trellis.columns[:-1]
        for tag in trellis.choices[t].tolist()
    }
    return _table("from \\ to", moves), _table("word \\ tag", emitted)


def _greedy_errs(n: TaggingNumbers) -> bool:
    return bool(greedy_errors(n.sentence.trellis()))


def _small(whole: TaggingNumbers) -> tuple[TaggingNumbers, str]:
    """The scene on an excerpt of its sentence; and what that leaves out."""
    columns, _, dropped = excerpt_of(whole.sentence)
    words = [whole.sentence.words[t - 1] for t in columns]
    keys = {"input": " ".join(words), "tokenised": True, "line": 1, "test": None, "test_file": None}
    held_out = whole.scene.held_out and "test" not in whole.run.rows.sources
    cells = with_entries(whole, ((whole.emitted(whole.line, t, tag), 0.0) for t, tag in dropped))
    cuts = []
    if len(words) < len(whole.sentence.words):
        cuts.append(
            f"Cut down for hand work: {len(words)} of the sentence's {len(whole.sentence.words)} words."
        )
    if dropped:
        cuts.append("Words keep only their likeliest tags.")
    return _again(whole, **keys, held_out=held_out, cells=cells), " ".join(cuts)


def pose(run: Run, random: Random | None) -> Exercise:
    n, cut = _small(at(run, Position(), TaggingNumbers))
    if random:
        greedy_errs = _greedy_errs(n)  # If so, that is the scene's point.
        entries = [each for table in _entries(n) for each in table]
        n = _again(n, cells=with_entries(n, ((q, same_size(min(q.value, 0.9), random)) for q in entries)))
        need_interest(n.sentence.trellis().possible and _greedy_errs(n) >= greedy_errs)
    words, trellis = n.sentence.words, n.sentence.trellis()
    if not trellis.possible:
        raise InputError("cut to fit a worksheet, this sentence has no possible tags: type a shorter one")

    def node(t: int, s: int) -> Node:
        best = int(trellis.back[t][s]) if trellis.delta[t][s] > -np.inf else None
        sources = trellis.sources(t, s)[0].tolist() if t > 1 else []
        return Node(n.state_name(trellis.state(t, s)), n.delta(0, t, s), sources, best)

    grid = Trellis(
        [(f"i = {t}", word) for t, word in enumerate(words, start=1)],
        [[node(t, s) for s in range(len(trellis.delta[t]))] for t in range(1, len(words) + 1)],
    )
    greedy = " ".join(n.tag_name(column.tag) for t, column in trellis.greedy.items() if t <= trellis.n)
    stuck = trellis.log_greedy == -np.inf
    model, before, state = ("trigram", "u,v", "v,t") if trellis.memory == 2 else ("bigram", "v", "t")
    rule = rf"δ_i({state})=\text{{max}}_{before[0]}\,δ_{{i-1}}({before})\,P(t\,|\,{before})\,P(w_i\,|\,t)"
    transitions, emissions = _tables(n)
    return Exercise(
        [
            Section(
                f"Tag “{' '.join(words)}” with a {model} model. The transitions that you need:", transitions
            ),
            Section("Its emissions. These words have no other tags.", emissions),
        ],
        [
            Section(
                "Fill Viterbi's trellis, from δ = 1 at the start. Ink over the line of each best way in.",
                grid,
                formulas=[rule],
            ),
            Section(
                "End the sentence, and trace back.",
                Values([n.delta(0, trellis.n + 1, 0)]),
                Table([], [["The best tags", Answer(" ".join(map(n.tag_name, trellis.best)))]]),
            ),
            Section(
                "A greedy tagger takes each word's best tag at once, for good. What does it give?",
                Table([], [["The greedy tags", Answer("it gets stuck" if stuck else greedy)]]),
            ),
        ],
        cut,
        SUBJECT,
        _against_greedy(n),
    )


def _against_greedy(n: TaggingNumbers) -> Section:
    trellis = n.sentence.trellis()
    best = share(n.delta(0, trellis.n + 1, 0).value)
    verdict = f"Yes: both find the path of probability {best}."
    if _greedy_errs(n):
        greedy = share(exp(trellis.log_greedy))
        verdict = f"No: Viterbi's path has probability {best}, and the greedy one {greedy}."
    return explain(
        "Do the two taggers agree here? Why can the greedy path never be the likelier one?",
        f"{verdict} Viterbi keeps the best way into every state, so it finds the best of all paths, and the "
        "greedy path is one of them. Greedy chooses before it has seen the later words.",
    )
