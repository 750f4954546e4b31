"""What the end of a run calls for."""

from core.base.notice import Notice
from core.topics.liars.algorithm import BLANK
from core.topics.liars.explain.numbers import LiarNumbers


def mirror_notices(numbers: LiarNumbers) -> list[Notice]:
    """Warns at the end of a run in which nothing tells the answer from its mirror image."""
    run = numbers.run
    ended = run.stopped == "converged" and numbers.position.stop == run.last_stop
    free = not (numbers.known != BLANK).any() and numbers.model.mirror(numbers.params) is not None
    if ended and free and not numbers.state.notices:
        return [Notice("mirror", "The liars could as well be the honest ones. Lock a known answer.")]
    return []
