"""How the senses of one word have moved, as far as a step."""

from core.em.position import Position
from core.topics.senses.explain import SenseNumbers
from core.topics.senses.model import Senses

POINTS = 60  # so many iterations are all plotted, and as many of the rest
EDITS_BACK = 3  # the lexicon before each edit must be built anew, and a run keeps only a few


def history(numbers: SenseNumbers, language: str, name: str) -> dict[str, list[tuple[float, float]]]:
    """For each sense, (iteration, probability). It begins where the word got its present links."""
    run, now = numbers.run, numbers.position
    if (n := numbers.lexicon.word_named.get((language, name))) is None:
        return {}
    senses = numbers.lexicon.words[n].senses
    curves = {s: [(now.stop / 2, float(numbers.p[numbers.lexicon.link(n, s)]))] for s in senses}
    edits = sorted(moment for moment in run.edits_at if moment <= now.moment)
    since = edits[-EDITS_BACK].after + 1 if len(edits) >= EDITS_BACK else 0
    afters = range(since, now.iteration)
    for after in reversed([*afters[:POINTS], *afters[POINTS :: len(afters) // POINTS + 1]]):
        model = run.model_as(Senses, Position(2 * after))
        was = model.lexicon.word_named.get((language, name))
        if was is None or set(model.lexicon.words[was].senses) != set(senses):
            break
        p = run.state(Position(2 * after)).params["senses"]
        for sense, curve in curves.items():
            curve.insert(0, (after, float(p[model.lexicon.link(was, sense)])))
    return curves
