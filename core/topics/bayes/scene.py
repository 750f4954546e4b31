"""The keys of a Bayes scene."""

from msgspec import field

from core.base.errors import InputError, unknown
from core.decoding.ranking import RankedScene

MAX_HYPOTHESES = 1_000


class BayesScene(RankedScene, frozen=True, kw_only=True, omit_defaults=True):
    """Each hypothesis's prior and likelihood, and perhaps the chance of the observation."""

    priors: dict[str, float] = field(default_factory=dict)
    likelihoods: dict[str, float] = field(default_factory=dict)
    evidence: float | None = None
    observation: str = "evidence"  # its name

    unused_keys = ("data", "data_file", "k", "start", "fixed", "restarts", "iterations", "edit")


def validate_hypotheses(scene: BayesScene) -> None:
    if not 1 <= len(scene.priors) <= MAX_HYPOTHESES:
        raise InputError(
            f"give 1 to {MAX_HYPOTHESES:,} hypotheses, as in {{ flu = 0.1, cold = 0.9 }}", where="priors"
        )
    for name in scene.likelihoods:
        if name not in scene.priors:
            raise unknown("hypothesis", name, scene.priors, where="likelihoods")
    for name in scene.priors:
        if name not in scene.likelihoods:
            raise InputError(f"{name[:60]!r} has a prior, but no likelihood", where="likelihoods")
    if not 0 <= (scene.evidence or 0) <= 1:
        raise InputError("a probability must be from 0 to 1", where="evidence")
    given = {"priors": scene.priors, "likelihoods": scene.likelihoods}
    for key, table in given.items():
        for name, value in table.items():
            if not 0 <= value <= 1:
                raise InputError(
                    f"the {key.removesuffix('s')} of {name[:60]} is {value:g}, outside 0 to 1",
                    where=key,
                )
