"""A mixture of coins, for the EM loop: its start, its E-step and M-step, and what it notices."""

from collections.abc import Sequence

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.mixture import MixtureParameters, identical_notices, idle_notices, validate_weights
from core.em.model import Expectation, Learner, Sums
from core.em.parameters import Params
from core.em.probabilities import check_probabilities, weighted_logs
from core.topics.coins.algorithm import e_step, log_joint, m_step
from core.topics.coins.tuned import Kinds

LARGE = 5_000  # trials; more go to the tuned form


def tally(trials: Array) -> tuple[Array, Array]:
    """The heads and the tails of each trial, (n,) each."""
    heads = np.strings.count(trials, "H").astype(float)
    return heads, np.strings.str_len(trials) - heads


class Coins(Learner):
    """k coins. A trial picks coin j with chance weights[j], and that shows heads with chance heads[j]."""

    parameters: MixtureParameters

    def __init__(self, rows: Rows, k: int, fixed: Sequence[str]) -> None:
        super().__init__(rows, MixtureParameters({"weights": (k,), "heads": (k,)}, fixed))
        self.k = k
        self.h, self.t = tally(rows.values)
        self.kinds = Kinds(self.h, self.t)
        self.longest = int((self.h + self.t).max(initial=0))  # trial, in tosses

    def default_start(self, random: np.random.Generator) -> Params:
        """One coin from each of k bands between 0.1 and 0.9, so that no two are alike."""
        places = np.arange(self.k)[::-1] + random.uniform(0.2, 0.8, self.k)
        return {"weights": np.full(self.k, 1 / self.k), "heads": np.round(0.1 + 0.8 * places / self.k, 2)}

    def scattered_start(self, random: np.random.Generator) -> Params:
        heads = random.choice(np.arange(3, 98), self.k, replace=False) / 100
        return {"weights": np.full(self.k, 1 / self.k), "heads": heads}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        check_probabilities(params, "heads")
        return validate_weights(params)

    def expect(self, params: Params) -> Expectation:
        weights, heads = params["weights"], params["heads"]
        self._refuse_impossible_trials(weights, heads)
        if len(self.rows) > LARGE:
            picks, heads_seen, tails_seen, log_likelihood = self.kinds.e_step(weights, heads)
        else:
            picks, heads_seen, tails_seen, log_likelihood = e_step(self.h, self.t, weights, heads)
        return Expectation(float(log_likelihood), {"counts": picks, "heads": heads_seen, "tails": tails_seen})

    def maximize(self, sums: Sums, old: Params) -> Params:
        if not len(self.rows):
            return old
        weights, heads = m_step(sums["counts"], sums["heads"], sums["tails"], old["heads"])
        return self.parameters.keeping_fixed({"weights": weights, "heads": heads}, old)

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        counts = np.array([sums["counts"], sums["heads"], sums["tails"]])
        chances = np.array([params["weights"], params["heads"], 1 - params["heads"]])
        return float(weighted_logs(counts, chances).sum())

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not len(self.rows):
            return [Notice("no-data", "There are no tosses yet: add a trial, or simulate some.")]
        return [
            *identical_notices(self.parameters.with_fixed_flags(params["heads"]), "coin"),
            *idle_notices(sums, "unused", "coin", "trial"),
            *self._unidentifiable_notices(),
        ]

    def _unidentifiable_notices(self) -> list[Notice]:
        """Trials of n tosses show only n moments of the coins, so they settle no more than n numbers."""
        free = {name: int((~mask).sum()) for name, mask in self.parameters.is_fixed.items()}
        unknowns = free["heads"] + max(0, free["weights"] - 1)  # The weights sum to 1.
        if unknowns <= self.longest:
            return []
        seen = "One toss" if self.longest == 1 else f"{self.longest} tosses"
        message = f"{seen} per pick cannot settle {unknowns} unknowns: each pick needs {unknowns}."
        return [Notice("unidentifiable", message)]

    def _refuse_impossible_trials(self, weights: Array, heads: Array) -> None:
        likeliest = log_joint(self.kinds.h, self.kinds.t, weights, heads).max(axis=0)
        impossible = self.kinds.first_trial[likeliest == -np.inf]
        if len(impossible):
            row, line = self.rows.ids[impossible.min()], int(self.rows.lines[impossible.min()])
            cause = f"trial {row} is impossible: every coin gives it probability zero"
            raise InputError(cause, where=self.rows.source if line else "", line=line)
