"""Another model, or other units, begun from the means that are on show."""

from typing import Any

from core.em import editing
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.points.explain import points_numbers
from core.topics.points.model import units_of


def with_model(run: Run, position: Position, **keys: Any) -> Scene:
    """At the start, two models then share one; later, one starts the other. Lines have no means."""
    now = points_numbers(run, position)
    if "means" in now.params and keys.get("model") != "lines" and len(now.rows):
        keys["start"] = {"means": now.params["means"].tolist()}
    return editing.restarted(run, position, **keys)


def with_other_units(run: Run, position: Position) -> Scene:
    """Standardises the points, or restores their own units if they are standardised."""
    now, units = points_numbers(run, position), units_of(run.rows)
    convert, name = units.restored if now.scene.standardise else units.standardised, now.model.placed_by
    start = {"start": {name: convert(now.params[name]).tolist()}} if len(now.rows) else {}
    return editing.restarted(run, position, standardise=not now.scene.standardise, **start)
