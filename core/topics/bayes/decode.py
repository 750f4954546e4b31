"""The ranking of the hypotheses, as `emstep run` prints it."""

from core.decoding.ranking import Answers
from core.em.run import Run
from core.topics.bayes.model import Bayes


def answers(run: Run) -> Answers:
    model = run.model_as(Bayes)
    ranking, scene = model.ranking, model.scene
    return Answers([ranking.result(scene.observation, scene.top)], ranking.tie_notices())
