"""Candidates as prior times likelihood: what every argmax topic has in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from core.algorithms.noisy_channel import TIE as TIE
from core.algorithms.noisy_channel import decide
from core.base.notice import Notice, listed
from core.base.rows import Array
from core.em.scene import Scene

MAX_TOP = 1_000

Factor = Literal["prior", "likelihood", "product"]
Without = Literal["nothing", "prior", "likelihood"]


class RankedScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """The keys of a scene that ranks candidates."""

    top: Annotated[int, Meta(ge=1, le=MAX_TOP)] = 10
    without: Without = "nothing"  # a factor that is switched off
    why_not: str = ""  # an answer to score beside the best

    def rival_among(self, names: Sequence[str]) -> int | None:
        """The one that `why_not` names, if any. Case matters only where it parts two, as AA and Aa."""
        asked = self.why_not
        if asked not in names:
            names, asked = [name.casefold() for name in names], asked.casefold()
        return names.index(asked) if asked and asked in names else None


class _Decision(NamedTuple):
    """What `decide` gives."""

    log_products: Array
    log_evidence: float
    posteriors: Array
    winners: Array


@dataclass(frozen=True, eq=False)
class Ranking:
    """Candidates with their priors and likelihoods. Each is known by its place, which also orders a tie."""

    outputs: Sequence[str]
    log_priors: Array
    log_likelihoods: Array
    without: Without = "nothing"
    log_total: float | None = None  # where the arrays hold only the best few of all the candidates
    found_only: bool = False  # there are others, which a search did not find and the total leaves out
    barred: int | None = None  # one that was asked about but is no candidate, whatever is switched off

    def logs(self, factor: Factor) -> Array:
        if factor == "product":
            return self._log_products
        return self.log_priors if factor == "prior" else self.log_likelihoods

    @property
    def deciding_factors(self) -> tuple[Array, Array]:
        """The two logarithms as the decision takes them: a factor that is switched off is 1."""
        off = np.zeros(len(self.log_priors))
        log_priors = off if self.without == "prior" else self.log_priors
        if self.barred is not None:
            log_priors = np.where(np.arange(len(off)) == self.barred, -np.inf, log_priors)
        return log_priors, off if self.without == "likelihood" else self.log_likelihoods

    @cached_property
    def _decision(self) -> _Decision:
        return _Decision(*decide(*self.deciding_factors))

    @property
    def _log_products(self) -> Array:
        return self._decision.log_products

    @property
    def log_evidence(self) -> float:
        return float(self._decision.log_evidence if self.log_total is None else self.log_total)

    def posterior(self, c: int) -> float:
        if self._log_products[c] == -np.inf:
            return 0.0
        listed_share = np.exp(self._decision.log_evidence - self.log_evidence)  # of all the candidates
        return min(1.0, float(self._decision.posteriors[c] * listed_share))

    def ranks(self, factor: Factor, among: Sequence[int]) -> dict[int, int]:
        """Each one's rank from 1, best first. Those that tie share a rank."""
        logs = self.logs(factor)[list(among)]
        order = np.argsort(-logs, kind="stable")
        descending = logs[order]
        fresh = np.append(True, descending[1:] < descending[:-1] - TIE)[: len(order)]
        ranks = np.maximum.accumulate(np.where(fresh, np.arange(1, len(order) + 1), 0))
        return {
            c: rank
            for rank, c in sorted(zip(ranks.tolist(), (among[n] for n in order.tolist()), strict=True))
        }

    @cached_property
    def ranked(self) -> dict[int, int]:
        """The rank of each possible candidate by its product, best first."""
        return self.ranks("product", np.flatnonzero(self._log_products > -np.inf).tolist())

    @property
    def winners(self) -> list[int]:
        return [int(c) for c in self._decision.winners]

    def tie_notices(self) -> list[Notice]:
        outputs = [self.outputs[c] for c in self.winners]
        # Long outputs are quoted from just before the place where they differ.
        differing = (n for n, letters in enumerate(zip(*outputs, strict=False)) if len(set(letters)) > 1)
        alike = max(0, next(differing, 0) - 20) if len(outputs) > 1 and len(outputs[0]) > 40 else 0
        names = [repr(("…" if alike else "") + output[alike : alike + 40]) for output in outputs]
        return [Notice("tie", f"{listed(names)} tie: nothing here can part them.")] if len(names) > 1 else []

    def result(self, text: str, top: int) -> dict[str, Any]:
        candidates = [
            {
                "output": self.outputs[c],
                "log_prior": 0.0 if self.without == "prior" else float(self.log_priors[c]),
                "log_likelihood": 0.0 if self.without == "likelihood" else float(self.log_likelihoods[c]),
                "posterior": self.posterior(c),
            }
            for c in list(self.ranked)[:top]
        ]
        return {
            "input": text,
            "log_evidence": self.log_evidence if candidates else None,
            "candidates": candidates,
        }


class Answers(NamedTuple):
    """What `emstep run` prints after the iterations."""

    results: Sequence[dict[str, Any]] = ()
    notices: Sequence[Notice] = ()
    score: dict[str, Any] | None = None
