"""What `emstep run` prints after the iterations: how often the likeliest answer is the true one."""

from core.algorithms.mixture import bayes_rule
from core.decoding.ranking import Answers
from core.em.position import Position
from core.em.run import Run
from core.topics.liars.algorithm import BLANK
from core.topics.liars.model import Liars
from core.topics.liars.survey import sole_best


def answers(run: Run) -> Answers:
    """The score against the table's truth, beside the majority vote's. A tie counts as wrong."""
    model = run.model_as(Liars, Position(2 * len(run.iterations) - 1))
    survey = model.survey
    if not survey.has_truth:
        return Answers()
    posteriors, _ = bayes_rule(model.log_joint(run.iterations[-1].last.params))
    right, by_vote = len(survey.correct(sole_best(posteriors))), len(survey.correct(survey.majority))
    total = int((survey.truth != BLANK).sum())
    return Answers(
        score={"right": right, "total": total, "accuracy": right / total, "right_by_vote": by_vote}
    )
