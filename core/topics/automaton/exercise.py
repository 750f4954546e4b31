"""Posing a worksheet on a machine: the method, a string that is short enough, and a variant's numbers."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array
from core.em.parameters import Params
from core.em.run import Run
from core.explain.formula import TERMS_KEPT
from core.topics.automaton.distributions import as_rows, from_rows
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.questions import BY_PATHS, BY_TRELLIS, VITERBI, exercise_on
from core.topics.automaton.sampling import sample
from core.topics.automaton.scene import Sampling
from core.topics.automaton.stretches import Stretch, best_states, path_counts, scenes_states, stretches
from core.topics.automaton.strings import joined
from core.worksheets.cutting import SEARCHED, best_cut, made
from core.worksheets.exercise import (
    Exercise,
    Subject,
)
from core.worksheets.posing import (
    E1,
    Random,
    at,
    need_few,
    need_interest,
    need_rows,
    rerun,
    round_shares,
)

MOST_STATES, MOST_TRELLIS_STATES = 6, 3
PATH_SYMBOLS = 12  # the most whose paths are listed
TRELLIS_SYMBOLS, VITERBI_SYMBOLS = 5, 7  # the most that are worked whole
LONG = 30  # symbols; an HMM's variant takes a stretch of so much data, and otherwise samples a string


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, AutomatonNumbers)
    need_rows(e)
    model, plan = e.model, e.plan
    if plan.gaussian:
        raise InputError("there is no worksheet for states that write numbers: it needs a machine of symbols")
    need_few(model.k, MOST_STATES, "states")
    lengths, whole = model.strings.lengths, len(model.strings.symbols)
    row = int(e.rows.ids[np.minimum(lengths[:SEARCHED], 3).argmax()])  # The first that is not too short.
    subject, length = SUBJECTS.get(e.scene.view, _quicker)(e, e.trellis(row))
    params = _redrawn(e, random) if random else e.params

    def on(text: str) -> AutomatonNumbers:
        small = rerun(run, data=text, symbols=plan.unit, **model.parameters.as_start(params))
        return at(small, E1, AutomatonNumbers)

    if random and not (e.hmm and whole >= LONG):
        small = on(sample(plan, params, Sampling(strings=1, length=length, seed=int(random.integers(2**31)))))
        need_interest(small.trellis(1).length == length)
        _best_stretch(e, subject, row, [Stretch(0, small.trellis(1), True)])
        return exercise_on(small, subject)
    if length == whole:
        first, symbols = 0, model.strings.symbols
    else:  # A best path may need longer to change state, and a machine that stops cannot do so anywhere.
        if subject is VITERBI:
            others = range(length + 1, VITERBI_SYMBOLS + 1)
        else:
            others = range(TRELLIS_SYMBOLS + 1, 0, -1) if plan.stops else range(0)
        tries = ([length], others)
        found = made(lambda ns: _best_stretch(e, subject, row, stretches(e, params, ns, random)), tries)
        first, symbols = (stretch := next(found)).first, stretch.trellis.symbols
    kept, small = len(symbols), on(joined([plan.alphabet[w] for w in symbols], plan.unit))
    which = f"symbols {first + 1} to {first + kept}" if first else f"the first {kept}"
    cut = f"Cut down for hand work: {which} of the scene's {whole:,}{'' if first else ' symbols'}."
    return replace(exercise_on(small, subject), cut=cut if kept < whole else "")


def _best_stretch(e: AutomatonNumbers, subject: Subject, row: int, cuts: Iterable[Stretch]) -> Stretch:
    """Viterbi's path changes state, if the scene's does. For EM, the symbols vary and the path is hidden."""
    if subject is VITERBI:
        paths = scenes_states(e)
        states, changes = np.concatenate(paths), any(np.ptp(path) for path in paths)

        def for_viterbi(cut: Stretch) -> list[float]:
            own = best_states(cut.trellis)
            same = np.mean(own == states[cut.first : cut.first + len(own)])
            return [bool(np.ptp(own)) or not changes, cut.is_telling, float(same)]

        lost = f"in no {VITERBI_SYMBOLS} symbols does the best path change state"
        advice = "type a short one in which it does"
        return best_cut(cuts, for_viterbi, f"{lost}, as it does in the whole string: {advice}")
    whole, varies = e.trellis(row), bool(np.ptp(e.model.strings.symbols[:SEARCHED]))
    is_hidden = max(path_counts(whole, min(whole.length, PATH_SYMBOLS))) > 1

    def for_em(cut: Stretch) -> list[float]:
        """Best of all, each state of an HMM is the likeliest somewhere."""
        trellis, length = cut.trellis, cut.trellis.length
        paths = path_counts(trellis, length)[-1]
        fits = subject is not BY_PATHS or paths <= TERMS_KEPT
        is_monotonous = varies and length > 1 and not np.ptp(trellis.symbols)
        keeps = fits and (paths > 1 or not is_hidden) and not is_monotonous
        least_used = trellis.gammas(range(1, length + 1)).max(axis=0).min() if e.hmm else 1
        return [keeps, cut.is_telling, 2 * least_used]

    lost = "no stretch that is short enough for hand work leaves this machine a choice of paths"
    return best_cut(cuts, for_em, f"{lost}: type a string of at most {TRELLIS_SYMBOLS} symbols")


def _few_paths(trellis: Trellis) -> int:
    """How many write the string; 0 if they are too many to list."""
    paths = path_counts(trellis, trellis.length)[-1] if trellis.length <= PATH_SYMBOLS else 0
    return int(paths) if paths <= TERMS_KEPT else 0


def _by_paths(e: AutomatonNumbers, trellis: Trellis) -> tuple[Subject, int]:
    """With the longest beginning of the string that few paths write."""
    counts = path_counts(trellis, min(trellis.length, PATH_SYMBOLS))
    longest = max((t for t, paths in enumerate(counts, start=1) if 0 < paths <= TERMS_KEPT), default=0)
    if longest < min(2, trellis.length):
        raise InputError("this machine has too many paths to list by hand: choose the trellis view")
    return BY_PATHS, longest


def _by_trellis(e: AutomatonNumbers, trellis: Trellis) -> tuple[Subject, int]:
    need_few(k := e.model.k, MOST_TRELLIS_STATES, "states in a trellis")
    if trellis.length <= TRELLIS_SYMBOLS and k <= 2:
        return BY_TRELLIS, trellis.length
    return BY_TRELLIS, min(trellis.length, 3 if e.hmm or k > 2 else 4)


def _by_viterbi(e: AutomatonNumbers, trellis: Trellis) -> tuple[Subject, int]:
    need_few(e.model.k, MOST_TRELLIS_STATES, "states in a trellis")
    return VITERBI, trellis.length if trellis.length <= VITERBI_SYMBOLS else TRELLIS_SYMBOLS


def _quicker(e: AutomatonNumbers, trellis: Trellis) -> tuple[Subject, int]:
    paths = _few_paths(trellis)
    return (BY_PATHS, trellis.length) if paths == 1 or (paths and not e.hmm) else _by_trellis(e, trellis)


# A view's own method. Each gives the subject, and how many of the symbols it can take.
SUBJECTS = {"paths": _by_paths, "trellis": _by_trellis, "states": _by_trellis, "viterbi": _by_viterbi}


def _redrawn(e: AutomatonNumbers, random: Random) -> Params:
    """Other probabilities: the same zeros, and in an HMM the same ranking. A row with a fixed one stays."""
    shapes = e.plan.shapes
    tables = as_rows({name: e.params[name].copy() for name in shapes})
    masks = as_rows(e.model.parameters.is_fixed)
    for name, rows in tables.items():
        for row, fixed in zip(rows, masks[name], strict=True):
            if not (count := int(np.count_nonzero(row))) or fixed.any():
                continue
            is_die = count > 2 and len(set(np.sort(row)[-count:-1].round(12))) == 1  # even, but for one face
            if name == "emissions" and is_die:
                row[:] = _loaded_anew(row, random)
            else:
                shares = round_shares(count, random)
                row[np.argsort(row)[-count:]] = np.sort(shares) if e.hmm else shares
    return e.params | from_rows(tables, shapes)


def _loaded_anew(die: Array, random: Random) -> Array:
    """A fair die stays fair, and a loaded one favours the same face, by another amount."""
    count = int(np.count_nonzero(die))
    if np.allclose(die[die > 0], die.max()) or count > 50:
        return die
    others = int(random.integers(max(1, 30 // count), max(2, 90 // count))) / 100
    return np.where(die == die.max(), round(1 - (count - 1) * others, 2), np.where(die > 0, others, 0))
