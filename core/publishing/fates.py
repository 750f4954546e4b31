"""Whether a scene is published live, as pictures of its steps, or not at all."""

from itertools import islice
from math import inf
from pathlib import Path
from time import thread_time
from typing import NamedTuple

from core.base.needs import BROWSER_SLOWDOWN
from core.base.notice import listed
from core.em.corpora import corpus_name
from core.em.position import Position
from core.em.scene import Scene
from core.files.published import PUBLISHED
from core.lessons.copying import named_files
from core.lessons.open_lesson import OpenLesson
from core.publishing.limits import OPENING_SECONDS, STEP_SECONDS, is_too_costly
from core.registry import needs_of, run_of

TRIAL_STEPS = 3
READING_SHARE = 0.6  # of the slowdown: reading text suffers less than computing
PASS_SECONDS = 0.0002  # that a page spends between two passes, on messages and progress


class Fate(NamedTuple):
    """Why a scene is not live."""

    reason: str  # It is published too, so it has no path.
    is_shown: bool = True  # as pictures of its steps

    def sentence(self, number: int, name: str) -> str:
        outcome = "published as pictures" if self.is_shown else "left out"
        return f"Scene {number}, “{name}”, is {outcome}: {self.reason}."


SLOW = Fate("a step would take over a second in a browser")
SLOW_TO_OPEN = Fate(f"it would take over {OPENING_SECONDS} seconds to open in a browser")


def corpora_of(scene: Scene) -> list[str]:
    """The published ones, of its pinned runs too."""
    return [name for each in (scene, *scene.pins.values()) if (name := corpus_name(each)) in PUBLISHED]


def photographs(lesson: OpenLesson) -> set[Path]:
    """Those in the lesson's folder that scenes take as data. They stay out, but pictures may show them."""
    beside = {file.path for file in named_files(lesson) if file.is_beside}
    named = (lesson.document(index).scene.paths.get("image") for index in range(len(lesson.slots)))
    return {Path(path) for path in named if path} & beside


def recorded(scene: Scene) -> Fate | None:
    """Of the lecturer's own scene. Its copy has only the words, and a browser cannot record them anew."""
    takes = getattr(scene, "takes", None) or {}
    return Fate("it needs recorded takes, which are never published", False) if any(takes.values()) else None


def withheld(scene: Scene, shown: set[Path]) -> Fate | None:
    """Pictures would give its data away as well. `shown` are the files that they may show."""
    for name in corpora_of(scene):
        if not PUBLISHED[name].may_republish:
            return Fate(f"the corpus {name} may not be passed on ({PUBLISHED[name].terms})", False)
    paths = [Path(path) for each in (scene, *scene.pins.values()) for path in each.files.values()]
    if names := dict.fromkeys(path.name for path in paths if path not in shown):
        return Fate(f"it needs {listed(names)}, which the site does not have", False)
    return None


def lacking(scene: Scene) -> Fate | None:
    libraries = needs_of(scene).libraries
    return Fate(f"it needs {listed(libraries)}, which a browser lacks") if libraries else None


class Timing(NamedTuple):
    """Seconds on this computer: to open a scene, and for one step."""

    opening: float
    step: float

    @property
    def fate(self) -> Fate | None:
        if BROWSER_SLOWDOWN * self.step > STEP_SECONDS:
            return SLOW
        return SLOW_TO_OPEN if BROWSER_SLOWDOWN * self.opening > OPENING_SECONDS else None


def timed_run(scene: Scene) -> Timing:
    """With no compiler, as in a browser, and only until it is plainly too slow. Load does not count."""
    began = thread_time()
    run, stop = run_of(scene), Position.parse(scene.step).stop
    if is_too_costly(run.topic, scene, run.rows):
        return Timing(0, inf)
    began += (1 - READING_SHARE) * (thread_time() - began)
    steps, timing = run.steps(), Timing(0, 0)
    for passes, _ in enumerate(steps, start=1):
        timing = Timing(thread_time() - began + passes * PASS_SECONDS, 0)
        if timing.fate or (run.iterations and run.last_stop >= stop):
            break
    if timing.fate:
        return timing
    began, passes = thread_time(), sum(1 for _ in islice(steps, TRIAL_STEPS))
    return timing._replace(step=(thread_time() - began) / max(passes, 1))
