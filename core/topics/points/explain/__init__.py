"""Every number of Points, with how it came about."""

from core.em.position import Position
from core.em.run import Run
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.explain.gaussian import GaussianNumbers
from core.topics.points.explain.kmeans import KMeansNumbers
from core.topics.points.explain.lines import LineNumbers
from core.topics.points.scene import PointsScene

NUMBERS: dict[str, type[PointsNumbers]] = {
    "gaussian": GaussianNumbers,
    "kmeans": KMeansNumbers,
    "lines": LineNumbers,
}


def points_numbers(run: Run, position: Position, run_name: str = "") -> PointsNumbers:
    return NUMBERS[run.scene_as(PointsScene).model](run, position, run_name)
