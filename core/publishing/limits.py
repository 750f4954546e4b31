"""How long a browser may take, which publishing and the page both go by."""

from msgspec import structs

from core.base.rows import Rows
from core.em.scene import Scene
from core.em.topic import Topic

STEP_SECONDS, OPENING_SECONDS = 1, 10
MOST_COST = 500_000  # of a pass over the data, in rows of a mixture: about a second in a browser


def is_too_costly(topic: Topic, scene: Scene, rows: Rows) -> bool:
    """Such a run is not published live, or tried by the page. Restarts take turns, so they do not count."""
    return topic.cost(structs.replace(scene, restarts=1), rows) > MOST_COST
