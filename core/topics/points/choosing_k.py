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
    """A scene for each k, to somewhat past the present one. They run on the present rows."""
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
    """The run with the lowest score. A collapsed one owes its likelihood to the floor, so it comes last."""
    return min(runs, key=lambda run: (has_collapsed(run), score(run).value))
