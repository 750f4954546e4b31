"""The runs that compare one k with another."""

from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.explain.formula import Quantity
from core.explain.starts import has_collapsed
from core.topics.points.explain import points_numbers
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from core.topics.points.scene import MAX_COMPONENTS, PointsScene

LEAST_STARTS = 3
SHARED_KEYS = ("topic", "model", "covariance", "distance", "notation", "seed")


def rival_scenes(scene: PointsScene, k: int, points: int) -> list[Scene]:
    """From 1 to somewhat past the present k. They are run on the present rows, so they carry no data."""
    # A line passes through any two points. Spare ones fit no better, and take hundreds of rounds to fade.
    useful = (points + 1) // 2 if scene.model == "lines" else points
    most = min(useful, 6 if k <= 4 else 10 if k <= 8 else MAX_COMPONENTS)
    keys = {key: getattr(scene, key) for key in SHARED_KEYS}
    restarts = max(LEAST_STARTS, scene.restarts)
    return [PointsScene(k=k, restarts=restarts, **keys) for k in range(1, most + 1)]


def ending(run: Run) -> PointsNumbers:
    return points_numbers(run, Position(run.last_stop), f"k={run.scene.k}")


def score(run: Run) -> Quantity:
    """BIC; for k-means, which has no likelihood, the squared error."""
    numbers = ending(run)
    return numbers.bic() if isinstance(numbers, SoftNumbers) else numbers.objective()


def best(runs: list[Run]) -> Run:
    """The lowest score, but a collapsed fit's likelihood is the floor's doing, so it comes last."""
    return min(runs, key=lambda run: (has_collapsed(run), score(run).value))
