"""A worksheet on Bayes' rule: by the formula, and again by counting people."""

import numpy as np

from core.base.errors import InputError
from core.em.run import Run
from core.topics.bayes.explain import BayesNumbers
from core.worksheets.exercise import Answer, Cell, Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import E1, Random, at, need_few, need_interest, rerun, round_shares, same_size
from core.worksheets.understanding import Rival, deciding_factor

HYPOTHESES, RARE = 6, 0.05
SUBJECT = Subject("Bayes' theorem, by the formula and by counting", ("", "ranking", "population", "theorem"))


def pose(run: Run, random: Random | None) -> Exercise:
    n = at(run, E1, BayesNumbers)
    need_few(len(n.model.names), HYPOTHESES, "hypotheses")
    possible, is_contest = _possible(n), _is_contest(n)
    n = at(rerun(run, without="nothing", **(_drawn(n, random) if random else {})), E1, BayesNumbers)
    need_interest(not random or (_possible(n) >= possible and _is_contest(n) >= is_contest))
    if not n.is_possible:
        raise InputError("no hypothesis can give what was observed, so there is nothing to compute")
    everyone, named, seen = range(len(n.model.names)), range(len(n.scene.priors)), n.seen()
    given = Table(
        ["hypothesis h", Math("P(h)"), Math(rf"P({seen}\,|\,h)")],
        [[n.name(c), n.prior(c), n.likelihood(c)] for c in named],
    )
    known = [Section("How often it is observed, whatever the cause:", Values([n.observed()]))]
    rest = [factor(c) for c in everyone[len(named) :] for factor in (n.prior, n.likelihood)]
    people: list[list[Cell]] = [[n.name(c), n.having(c), n.showing(c)] for c in everyone]
    winner = Table([], [["The likeliest hypothesis", Answer(" or ".join(map(n.name, n.ranking().winners)))]])
    return Exercise(
        [
            Section(f"We observe “{n.observation}”. How likely is each hypothesis, given that?", given),
            *([] if n.scene.evidence is None else known),
        ],
        [
            Section(
                "How likely are the hypothesis and the observation together?",
                Values([n.joint(c) for c in named]),
                formulas=[rf"P(h∩{seen})=P(h)\,P({seen}\,|\,h)"],
            ),
            Section("How likely is the observation?", Values([n.observed()])),
            Section(
                "Apply Bayes' theorem.",
                Values([n.answer(c) for c in named]),
                *([] if rest else [winner]),
                formulas=[rf"P(h\,|\,{seen})=\frac{{P(h)\,P({seen}\,|\,h)}}{{P({seen})}}"],
            ),
            Section("Call every other cause “other”. What is left for it?", Values(rest)),
            Section(
                "Of N cases, how many should have each hypothesis, and how many the observation too?",
                Values([n.everyone()]),
                Table(
                    ["hypothesis h", Math("#(h)"), Math(f"#(h∩{seen})")],
                    [*people, ["total", n.everyone(), n.all_showing()]],
                ),
                formulas=[r"#(h)=N\,P(h)", rf"#(h∩{seen})=#(h)\,P({seen}\,|\,h)"],
            ),
            Section("Check Bayes' theorem by counting.", Values([n.counted_answer(0)])),
        ],
        subject=SUBJECT,
        understanding=deciding_factor(Rival(n.name(c), n.prior(c), n.likelihood(c)) for c in everyone),
    )


def _possible(n: BayesNumbers) -> int:
    return sum(n.prior(c).value * n.likelihood(c).value > 1e-12 for c in range(len(n.model.names)))


def _is_contest(n: BayesNumbers) -> bool:
    """Whether the prior and the likelihood favour different hypotheses."""
    everyone = range(len(n.model.names))
    return max(everyone, key=lambda c: n.prior(c).value) != max(everyone, key=lambda c: n.likelihood(c).value)


def _drawn(n: BayesNumbers, random: Random) -> dict[str, object]:
    """What is rare stays rare."""
    scene = n.scene
    own = np.array(list(scene.priors.values()))
    if scene.evidence is None and own.min() >= RARE:
        priors = round_shares(len(own), random)
    else:
        priors = np.array([same_size(prior, random) for prior in own])
        if len(n.model.names) == len(own):
            priors[own.argmax()] = round(1 - np.delete(priors, own.argmax()).sum(), 12)
    likelihoods = {
        name: same_size(p, random)
        if p < RARE
        else float(np.clip(round(20 * p) + random.integers(-3, 4), 1, 19)) / 20
        for name, p in scene.likelihoods.items()
    }
    return {
        "priors": dict(zip(scene.priors, priors.tolist(), strict=True)),
        "likelihoods": likelihoods,
        "evidence": same_size(scene.evidence or 0, random) if len(n.model.names) > len(own) else None,
    }
