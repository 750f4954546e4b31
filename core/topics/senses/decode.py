"""What `emstep run` prints after the iterations: the score against tagged counts, if there are any."""

from core.decoding.ranking import Answers
from core.em.position import Position
from core.em.run import Run
from core.topics.senses.model import Senses


def answers(run: Run) -> Answers:
    gold = run.model_as(Senses, Position(2 * len(run.iterations) - 1)).gold
    if gold is None:
        return Answers()
    p = run.iterations[-1].last.params["senses"]
    return Answers(notices=gold.notices, score=gold.score(p) if gold.total else None)
