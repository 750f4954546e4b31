"""Every limit is kept quickly under a 4 GB cap, and ten times the data costs about ten times as much.

All data is generated. Times are of CPU, and include starting Python. EMSTEP_LIMITS is a regular expression
that chooses rows, such as "Past" or "Parsing".
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.benchmarks import edges
from tests.benchmarks.capped import command_capped, run_capped
from tests.benchmarks.past_limits import PAST, letters, lines, names, scene, spelling
from tests.core.samples import SAMPLES

FLOOD = 240_000_000  # characters; just under the limit of a file
AT_ONCE = 2  # rows
WORDS = names(400_000)[::7]


def _prose(random, size):
    """Zipf's law, roughly."""
    return [WORDS[int(len(WORDS) ** random.random()) - 1] for _ in range(size)]


def _rows(count, row):
    random = Random(1)
    return "".join(row(random, n) + "\n" for n in range(count))


def _tree(random, depth=0):
    if depth > 4 or (depth and random.random() < 0.3):
        word = _prose(random, 1)[0]
        return f"(T{word[-1].upper()} {word})"
    return f"({random.choice(['S', 'NP', 'VP', 'PP'])} {_tree(random, depth + 1)} {_tree(random, depth + 1)})"


def _typo(random, word):
    at = random.randrange(len(word))
    return word[:at] + word[at + 1 :]


def _spelling(n):
    words = names(7 * n)[::7]
    return spelling(
        words_file=_rows(n, lambda r, i: f"{words[i]} {r.randint(1, 999)}"),
        errors_file=_rows(n // 10, lambda r, i: f"{_typo(r, words[i])}->{words[i]}"),
    )


def _learning(topic, row, **keys):
    return lambda n: scene(topic, data_file=_rows(n, row), iterations=10, **keys)


def _pair(random, _):
    words = _prose(random, 12)
    return f"{' '.join(words).upper()} ||| {' '.join(words[::-1])}"


# For each topic: the usual size, what it counts, and the scene of any size.
SIZES = {
    "coins": (10_000, "trials", _learning("coins", lambda r, _: "".join(r.choices("HT", k=20)))),
    "points": (
        100_000,
        "points",
        _learning("points", lambda r, n: f"{r.gauss(n % 5):.4f},{r.gauss():.4f}", k=5),
    ),
    "pixels": (2_000, "pictures", _learning("pixels", lambda r, _: "".join(r.choices("01", k=64)), k=5)),
    "automaton": (2_000, "strings", _learning("automaton", lambda r, _: " ".join(_prose(r, 10)), k=8)),
    "spelling": (80_000, "words", _spelling),
    "parsing": (
        4_000,
        "trees",
        lambda n: scene("parsing", treebank_file=_rows(n, lambda r, _: _tree(r)), input=" ".join(WORDS[:12])),
    ),
    "bayes": (
        100,
        "hypotheses",
        lambda n: scene(
            "bayes", priors=dict.fromkeys(names(n), 1 / n), likelihoods=dict.fromkeys(names(n), 0.5)
        ),
    ),
    "entropy": (100, "faces", lambda n: scene("entropy", faces=[*range(n)], mean=n / 3)),
    "liars": (
        10_000,
        "questions",
        _learning("liars", lambda r, n: ",".join([f"q{n}", *r.choices("xyz", k=10)])),
    ),
    "senses": (
        9_000,
        "words",
        _learning("senses", lambda r, n: f"{'ab'[n % 2]},w{n},{r.randint(1, 99)},s{n // 4} t{n // 6}"),
    ),
    "translation": (3_000, "pairs", _learning("translation", _pair, input=" ".join(WORDS[:8]).upper())),
    "tagging": (
        10_000,
        "sentences",
        lambda n: scene(
            "tagging",
            training_file=_rows(n, lambda r, _: " ".join(f"{w}/T{w[-1]}" for w in _prose(r, 20))),
            input=" ".join(WORDS[:12]),
        ),
    ),
    "speech": (
        40_000,
        "pronunciations",
        lambda n: scene(
            "speech", lexicon_file="".join(f"{w} {' '.join(w)}\n" for w in names(n)), input="a a a a b"
        ),
    ),
    "sentiment": (
        2_000,
        "documents",
        lambda n: scene(
            "sentiment",
            training_file=_rows(n, lambda r, i: f"{'ab'[i % 2]}\t{' '.join(_prose(r, 200))}"),
            folds=3,
        ),
    ),
}


def _edits(count):
    return [{"after": n, "set": {"heads": [0.3, 0.6]}} for n in range(count)]


# The costliest input that is not refused, in the ways that could fill the memory.
LARGEST = {
    "5,000,000 points, k=20": lambda: scene(
        "points", data_file=SIZES["points"][2](100_000)["data_file"] * 50, k=20, iterations=2
    ),
    "10,000,000 tosses": lambda: scene("coins", data_file=("HTT" * 16 + "HT\n") * 200_000, k=5),
    "20,000,000 pixels, k=20": lambda: scene(
        "pixels", data_file=_rows(100_000, lambda r, _: f"{r.getrandbits(200):0200b}"), k=20, iterations=2
    ),
    "10,000 iterations, each edited": lambda: scene(
        "coins", data="HHT\nTTH", iterations=10_000, edit=_edits(10_000)
    ),
    "10,000 iterations of 9,216 parameters": lambda: scene(
        "automaton", data=" ".join(names(16)) + " abcdefghijklmnop", k=24, iterations=10_000
    ),
    "50,000,000 symbols times states": lambda: scene(
        "automaton", data_file="abbab" * 400_000, model="hmm", k=25, iterations=1
    ),
    "1,000,000 arcs": lambda: scene("automaton", data=letters(244), k=64, iterations=10),
    "3,000,000 answers": lambda: scene("liars", data_file=lines("{}" + ",x,y,y" * 5, 199_999), iterations=2),
    "2,000,000 counted words": lambda: spelling(words_file=lines("{} 1", 2_000_000)),
    "200,000 rules": lambda: scene("parsing", grammar_file=lines("S -> {}", 200_000), input="aaaab"),
}


def _figures(outcome, is_right):
    return outcome if is_right else f"MISSED: {outcome}, status {outcome.status}, {outcome.message}"


def _refusal(limit, make, folder):
    outcome = run_capped(folder, make())
    return _figures(outcome, outcome.status == 2 and limit in outcome.message), "", 0, f"names {limit}"


def _edge(limit, make, folder):
    def attempt(size):
        arguments = make(folder, size)
        module = edges.__name__ if arguments[0] in edges.OWN_COMMANDS else "main"
        return command_capped(folder, arguments, module)

    at, past = attempt(limit), attempt(limit + 1)
    is_named = past.status in (0, 2) and re.search(rf"(?<!line )(?<!scene )\b{limit:,}\b", past.message)
    figures = f"{_figures(at, not (at.status or at.message))}; then {_figures(past, is_named)}"
    return figures, "", 0, f"works; then names {limit:,}"


def _flood(sample, line_end, folder):
    """The largest file that is opened at all, which a reader must refuse before it has taken it apart."""
    header, _, rows = sample.text.partition("\n")
    body = rows if rows and "," in header[:10] else sample.text
    body = body.replace("\n", line_end)
    times = min(FLOOD // len(body.encode()), 9_900_000 // body.count("\n") if "\n" in body else FLOOD)
    others = {key: value for key, value in sample.others.items() if key != sample.key}
    outcome = run_capped(folder, scene(sample.topic, **others, **{f"{sample.key}_file": body * times}))
    return _figures(outcome, outcome.status == 2), "", 0, "refused"


def _growth(usual, make, folder):
    run_capped(folder, make(usual))  # It may have to compile.
    small, large = (run_capped(folder, make(size)) for size in (usual, 10 * usual))
    figures = (_figures(each, not each.status) for each in (large, small))
    return *figures, large.seconds / small.seconds, "about 10x at most"


def _largest(make, folder):
    outcome = run_capped(folder, make())
    return _figures(outcome, not outcome.status), "", 0, "under 4 GB"


def _trials():
    """Each row's name, and what gives the rest of it from an empty folder."""
    for topic, (usual, noun, make) in SIZES.items():
        yield f"{topic.title()}, {10 * usual:,} {noun} beside {usual:,}", partial(_growth, usual, make)
    for name, make in LARGEST.items():
        yield f"At the limit of {name}", partial(_largest, make)
    for name, (limit, make) in PAST.items():
        yield f"Past the limit on {name}", partial(_refusal, limit, make)
    for name, (limit, make) in edges.EDGES.items():
        yield f"At and past the limit on {name}", partial(_edge, limit, make)
    for name, sample in SAMPLES.items():
        if sample.key != "why_not":
            yield f"A vast file of {name}, in many lines", partial(_flood, sample, "\n")
            yield f"A vast file of {name}, in one line", partial(_flood, sample, " ")


def measure():
    """Rows of (what, ours, peer, ratio, target)."""

    def row(what, trial):
        with TemporaryDirectory() as folder:
            return what, *trial(Path(folder))

    wanted = [each for each in _trials() if re.search(os.environ.get("EMSTEP_LIMITS", ""), each[0])]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield from pool.map(lambda each: row(*each), wanted)
