"""The three models of points, for the EM loop."""

from collections.abc import Sequence

from core.base.errors import InputError
from core.base.rows import Rows
from core.em.mixture import component_count
from core.topics.points.image import image_of
from core.topics.points.model.base import PointsModel
from core.topics.points.model.gaussian import Gaussians
from core.topics.points.model.kmeans import KMeans
from core.topics.points.model.lines import Lines
from core.topics.points.scene import MAX_COMPONENTS, PointsScene
from core.topics.points.units import Units


def make_model(scene: PointsScene, rows: Rows, fixed: Sequence[str]) -> PointsModel:
    k, d = component_count(scene, MAX_COMPONENTS), rows.values.shape[1]
    units = units_of(rows) if scene.standardise else None
    if d > 2 and scene.pair and not all(1 <= column <= d for column in scene.pair):
        raise InputError(f"must be two numbers from 1 to {d}, which count among `columns`", where="pair")
    if image_of(rows) and len(rows) < rows.last_id:
        raise InputError("an image's pixels cannot be removed")
    if scene.model == "kmeans":
        return KMeans(rows, units, k, fixed)
    if scene.model == "gaussian":
        return Gaussians(rows, units, k, fixed, scene.covariance)
    if d != 2:
        raise InputError(f"lines need two columns, and these points have {d}", where="model")
    return Lines(rows, units, k, fixed, scene.distance)


def units_of(rows: Rows) -> Units:
    """The standard units of the data as it was opened, whatever edits these rows have had."""
    opened = image_of(rows) or rows.sources["columns"]
    return Units(opened.arrays["means"], opened.arrays["deviations"])


def cost(scene: PointsScene, rows: Rows) -> float:
    """An iteration's cost, in points of two columns. k-means on an image is light enough for the window."""
    if scene.model == "kmeans" and image_of(rows):
        return len(rows) / 3
    return len(rows) * max(1, rows.values.shape[1] / 4)
