"""A worksheet on coins: one iteration of EM, or the most likely value of one coin."""

import re
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from core.em.parameters import Params
from core.em.run import Run
from core.explain.formula import Constant, Quantity, Why
from core.explain.notation import brief
from core.topics.coins.explain.mixture import HEADS, SIDES, TAILS, CoinNumbers
from core.topics.coins.explain.one_coin import OneCoinNumbers
from core.worksheets.cutting import DRAWS, SEARCHED, best_cut, causes_used, kept_rows, made
from core.worksheets.exercise import Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, beside, grid, need_few, need_rows, rerun
from core.worksheets.understanding import explain, likelihood_rises

COINS, TOSSES, ONE_COIN_TOSSES = 3, 12, 20
WORDS = {2: "two", 3: "three"}
TRIAL = Math(r"\text{trial}\,i")
MIXTURE = Subject("one iteration of EM on the trials", ("", "trials", "wide"))
ONE_COIN = Subject("the coin's most likely value", ("", "trials", "wide", "likelihood"))


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, CoinNumbers)
    need_rows(e)
    need_few(e.k, COINS, "coins")
    if e.k == 1:
        trials = [_shortened("".join(e.rows.values.tolist()), ONE_COIN_TOSSES)]
    else:
        short = np.array([_shortened(trial, TOSSES) for trial in e.rows.values[:SEARCHED].tolist()])
        trials = short[kept_rows(e.responsibilities(short), short, 6 if e.k == 2 else 4)].tolist()
    kept, tosses = sum(map(len, trials)), int(np.strings.str_len(e.rows.values).sum())
    cut = f"Cut down for hand work: {kept} of the scene's {tosses:,} tosses." if kept < tosses else ""

    def on(start: Params, trials: list[str]) -> CoinNumbers:
        keys = e.model.parameters.as_start(start)
        return at(rerun(run, data="\n".join(trials), truth=(), **keys), E1, CoinNumbers)

    def merits(small: CoinNumbers) -> list[float]:
        """The trials tell the coins apart, if the scene's do."""
        has_both_sides = len(set("".join(small.rows.values.tolist()))) >= min(2, kept)
        used = _coins_used(small)
        return [used >= min(2, wanted) and (has_both_sides or not random), used >= wanted]

    wanted, cuts = _coins_used(e), iter([on(e.params, trials)])
    if random:
        cuts = made(lambda _: on(_varied_start(e, random), _varied_trials(trials, e.k, random)), range(DRAWS))
    small = best_cut(
        cuts, merits, f"trials of {TOSSES} tosses do not tell these coins apart: type shorter ones"
    )
    if e.k == 1:
        return replace(_one_coin(small.run), cut=cut, subject=ONE_COIN)
    return replace(_mixture(small.run), cut=cut, subject=MIXTURE)


def _coins_used(e: CoinNumbers) -> int:
    return causes_used(e.responsibilities(e.rows.values[:SEARCHED]))


def _shortened(trial: str, most: int) -> str:
    """Keeps the trial's first heads and first tails, in about the same proportion."""
    if len(trial) <= most:
        return trial
    heads = min(max(round(most * trial.count("H") / len(trial)), "H" in trial), most - ("T" in trial))
    firsts = (islice(re.finditer(side, trial), count) for side, count in (("H", heads), ("T", most - heads)))
    return "".join(toss[0] for toss in sorted(chain(*firsts), key=re.Match.start))


def _varied_start(e: CoinNumbers, random: Random) -> Params:
    heads = random.choice(np.arange(2, 9), e.k, replace=False) / 10
    if len(set(e.params["heads"].tolist())) == 1:  # Equal coins are the scene's lesson.
        heads = np.full(e.k, heads[0])
    return e.params | {"heads": e.model.parameters.unless_fixed("heads", heads, e.params)}


def _varied_trials(trials: list[str], k: int, random: Random) -> list[str]:
    lengths = [len(trial) for trial in trials]
    if k == 1:  # One coin has few other ways to differ.
        lengths = [int(random.integers(8, ONE_COIN_TOSSES + 1))]
    coins = np.linspace(0.8, 0.3, k)[random.permutation(len(lengths)) % k]
    return ["".join(random.choice(["H", "T"], n, p=[p, 1 - p])) for n, p in zip(lengths, coins, strict=True)]


def _mixture(run: Run) -> Exercise:
    e, m = at(run, E1, CoinNumbers), at(run, M1, CoinNumbers)
    coins, is_fixed = range(e.k), e.model.parameters.is_fixed["weights"]
    weights = [m.weight(j) for j in coins if not is_fixed[j]]
    questions = [
        _responsibilities(e),
        _expected_counts(e),
        Section(
            "How many of the trials is each coin expected to have made?",
            Values([e.count(j) for j in coins if weights or e.one_toss]),
            formulas=[r"N_j=\sum_i E(z_{ij})"],
        ),
        Section(
            "M-step. Estimate each coin's chance of heads anew, from its totals.",
            Values([m.bias(j) for j in coins]),
            formulas=[r"p_j=\frac{H_j}{N_j}" if e.one_toss else r"p_j=\frac{H_j}{H_j+T_j}"],
        ),
        Section("Estimate the chance of picking each coin anew.", Values(weights)),
    ]
    rises = likelihood_rises(e, "P(x) is the denominator of a trial's responsibilities.")
    return Exercise([_trials(e), _start(e)], questions, understanding=rises)


def _trials(e: CoinNumbers) -> Section:
    rows = e.rows.ids.tolist()
    tosses = Table([TRIAL, "tosses"], [[str(row), e.value_of(row)[0]] for row in rows])
    counts = grid(TRIAL, rows, [r"\text{heads}\,h_i", r"\text{tails}\,t_i"], e.tossed)
    picks = e.notation.either("p and 1 − p" if e.k == 2 else "w", "π")
    story = (
        f"Each trial picks one of {WORDS[e.k]} coins, with chances {picks}, and tosses it. We see the "
        "tosses but not the coin. Work through one iteration of EM."
    )
    return Section(story, beside(tosses, counts))


def _start(e: CoinNumbers) -> Section:
    text = "The starting guess for picking each coin, and for its chance of heads."
    given = [*map(e.weight, range(e.k)), *map(e.bias, range(e.k))]
    if e.model.parameters.is_fixed["weights"].all():
        return Section(f"{text} The chances of picking are fixed.", Values(given))
    return Section(text, Values([*given, e.size()]))


def _responsibilities(e: CoinNumbers) -> Section:
    rows, coins = e.rows.ids.tolist(), range(e.k)
    table = grid(TRIAL, rows, [e.responsibility_symbol("i", j) for j in coins], e.responsibility)
    if e.k == 2:
        joints = [rf"{e.weight_symbol(j)}\,{{p_{e.sub(j)}}}^{{h_i}}(1-p_{e.sub(j)})^{{t_i}}" for j in coins]
        first, second = (e.responsibility_symbol("i", j) for j in coins)
        rules = [rf"{first}=\frac{{{joints[0]}}}{{{'+'.join(joints)}}}", f"{second}=1-{first}"]
    else:
        table = beside(grid(TRIAL, rows, ["P(x_i)"], lambda row, _: e.evidence(row)), table)
        joint = r"w_j\,{p_j}^{h_i}(1-p_j)^{t_i}"
        rules = [rf"P(x_i)=\sum_j {joint}", rf"E(z_{{ij}})=\frac{{{joint}}}{{P(x_i)}}"]
    return Section("E-step. How likely is each trial to be each coin's?", table, formulas=rules)


def _expected_counts(e: CoinNumbers) -> Section:
    sides = [HEADS] if e.one_toss else [HEADS, TAILS]
    columns = [(j, side) for j in range(e.k) for side in sides]
    symbols = [f"{'HT'[side]}_{{{e.notation.pair('i', j)}}}" for j, side in columns]
    table = grid(TRIAL, e.rows.ids.tolist(), symbols, lambda row, n: e.expected(row, *columns[n]))
    tosses = "heads" if e.one_toss else "heads and tails"
    return Section(
        f"Credit each coin j with each trial's {tosses}, weighted by its responsibility, and add up.",
        Table(table.head, [*table.rows, ["total", *(e.expected_total(*each) for each in columns)]]),
        formulas=[rf"{'HT'[side]}_{{ij}}={'ht'[side]}_i\,E(z_{{ij}})" for side in sides],
    )


def _one_coin(run: Run) -> Exercise:
    e, m = at(run, E1, OneCoinNumbers), at(run, M1, OneCoinNumbers)

    def tally(side: int) -> Quantity:
        total = e.total(side)
        return replace(total, why=lambda: Why(f"Count the {SIDES[side]}s.", Constant(total.value)))

    tosses = Table([], [[" ".join(e.rows.values[0])]])
    return Exercise(
        [
            Section(
                "One coin is tossed N times. Which chance of heads makes these tosses likeliest?", tosses
            ),
            Section("The number of tosses, and a first guess:", Values([e.tosses(), e.bias(0)])),
        ],
        [
            Section("Count the heads and the tails.", Values([tally(HEADS), tally(TAILS)])),
            Section("How likely does the guess make these tosses, in this order?", Values([e.likelihood()])),
            Section("Take the logarithm, which has its peak in the same place.", Values([e.objective()])),
            Section("Find the slope at the guess. Its sign says which way is up.", Values([e.slope()])),
            Section("Set the slope to zero, and solve for the most likely value.", Values([m.bias(0)])),
        ],
        understanding=explain(
            "Does the slope at the guess point towards the most likely value? Why must it?",
            f"The slope at {brief(e.bias(0))} is {brief(e.slope())}, and the most likely value is "
            f"{brief(m.bias(0))}. The slope falls as the chance of heads grows, so there is only one peak: "
            "the slope is positive below it, and negative above it.",
        ),
    )
