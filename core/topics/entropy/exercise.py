"""A worksheet on entropy: a guess and the Lagrange conditions, or one step of Newton's method."""

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array
from core.em.run import Run
from core.explain.notation import figure
from core.topics.entropy.explain import EntropyNumbers
from core.topics.entropy.scene import written
from core.worksheets.exercise import Exercise, Section, Values
from core.worksheets.posing import E1, M1, Random, at, need_few, need_interest, rerun, round_shares
from core.worksheets.understanding import change, explain

FACES = 6


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, EntropyNumbers)
    model = e.model
    need_few(model.k, FACES, "faces")
    if model.needs_newton:
        mean = model.mean
        if random:
            low, high = model.faces.min(), model.faces.max()
            mean = round(float(low + (high - low) * random.uniform(0.2, 0.8)), e.decimals)
            need_interest(abs(mean - model.faces.mean()) > 0.05 * (high - low))
        return _newton(rerun(run, start={}, mean=mean))
    p = e.p if random is None else (round_shares(model.k, random) if model.k > 2 else _coin(model.k, random))
    return _guess(rerun(run, start={"probabilities": p.tolist()}))


def _coin(k: int, random: Random) -> Array:
    if k == 1:
        raise InputError("one face leaves nothing to vary")
    heads = int(random.integers(5, 96))
    return np.array([(100 - heads) / 100, heads / 100])


def _entropy(text: str, numbers: EntropyNumbers) -> Section:
    formulas = [r"H=-\sum_i p_i\,\text{ln}\,p_i", r"E=\frac{H}{\text{ln}\,2}"]
    return Section(text, Values([numbers.objective(), numbers.bits()]), formulas=formulas)


def _guess(run: Run) -> Exercise:
    e, m = at(run, E1, EntropyNumbers), at(run, M1, EntropyNumbers)
    faces, mean = range(e.model.k), e.model.mean
    known = (
        "Nothing is known of a coin" if e.is_coin else f"Nothing is known of a die with {len(faces)} faces"
    )
    if mean is not None:
        known = (
            f"The faces are {', '.join(map(written, e.model.faces))}, and the mean must be {written(mean)}"
        )
    slopes = Section(
        "Find the slopes of the Lagrangian f at the guess. Which probabilities should rise?",
        Values([] if e.model.edge else [e.normaliser(), *(e.slope(i) for i in faces if e.p[i])]),
        formulas=[r"f=H-λ(\sum_i p_i-1)", r"λ=\text{ln}\,Z-1", r"∂f/∂p_i=-\text{ln}\,p_i-1-λ"],
    )
    given = [e.probability(i) for i in faces]
    if not e.model.edge:
        given.append(e.partition())
    return Exercise(
        [Section(f"{known}. Which probabilities assume least? Here is a first guess.", Values(given))],
        [
            _entropy("Find the entropy of the guess, in nats and in bits.", e),
            slopes,
            Section("Find the probabilities of greatest entropy.", Values([*map(m.probability, faces)])),
            _entropy("Find their entropy.", m),
        ],
        understanding=_only_the_edge(e) if e.model.edge else _only_maximum(e, m),
    )


def _only_maximum(e: EntropyNumbers, m: EntropyNumbers) -> Section:
    return explain(
        "Compare the two entropies. Why can no probabilities that fit what is known have more than the "
        "second?",
        f"H {change(e.objective().value, m.objective().value)}. Entropy is concave and the constraints "
        "are linear, so where the Lagrange conditions hold is the only maximum.",
    )


def _only_the_edge(e: EntropyNumbers) -> Section:
    end, way = ("smallest", "up") if e.model.edge > 0 else ("largest", "down")
    return explain(
        "We sought the greatest entropy. Why do some faces get no probability at all?",
        f"The mean must be the {end} face. Any chance of another face would pull it {way}, and no face could "
        "pull it back. Entropy is greatest only among the probabilities that fit what is known.",
    )


def _newton(run: Run) -> Exercise:
    e, m = at(run, E1, EntropyNumbers), at(run, M1, EntropyNumbers)
    faces = range(e.model.k)
    story = "All that is known of a die is its faces x and its mean m. Seek the greatest entropy."
    stride = e.model.stride(0, e.miss().value / e.variance().value)
    taken = "" if stride == 1 else f", taken t = {stride:g} times"
    return Exercise(
        [
            Section(story, Values([*map(e.face, faces), e.target()])),
            Section("Start with all faces alike.", Values([e.multiplier(), *map(e.probability, faces)])),
        ],
        [
            Section(
                "Check. Find the mean, how far it misses, and the variance.",
                Values([e.mean(), e.miss(), e.variance()]),
                formulas=[r"⟨x⟩=\sum_i p_i\,x_i", "d=⟨x⟩-m", r"σ^2=\sum_i p_i\,(x_i-⟨x⟩)^2"],
            ),
            Section(f"Adjust the multiplier by Newton's step{taken}.", Values([m.multiplier()])),
            Section(
                "Find the probabilities that the Lagrange conditions now give.",
                Values([m.partition(), *map(m.probability, faces)]),
                formulas=[r"Z=\sum_i \text{exp}(-μ(x_i-m))", r"p_i=\frac{\text{exp}(-μ(x_i-m))}{Z}"],
            ),
            Section("How near is the mean now?", Values([m.mean()])),
            _entropy("Find the entropy, in nats and in bits.", m),
        ],
        understanding=explain(
            "Is the entropy now more or less than with all faces alike? Why?",
            f"H {change(e.objective().value, m.objective().value)}. Equal chances have the most entropy of "
            f"all, ln {len(faces)}, but their mean is {figure(e.mean().value)}. To know that it is "
            f"{figure(e.target().value)} is information, which can only lower the entropy.",
        ),
    )
