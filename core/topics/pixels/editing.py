"""What the pen and the simulator do to a scene of pictures. Each gives a new scene."""

from collections.abc import Collection

import numpy as np

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.em.simulation import with_simulated_data
from core.topics.pixels.pictures import parts_of, row_of
from core.topics.pixels.scene import PixelsScene
from core.topics.pixels.simulation import DIGIT_WIDTH, MAX_GLYPHS, Simulation, simulate

SOFTEST = 0.01


def painted(run: Run, position: Position, row: int, places: Collection[int], is_on: bool) -> Scene:
    rows = run.model(position.moment).rows
    bits, label = parts_of(rows.values[rows.index(row)])
    new = "".join(str(int(is_on)) if d in places else bit for d, bit in enumerate(bits))
    return editing.edited(run, position, replace={str(row): row_of(new, label)})


def softened(run: Run, position: Position) -> Scene:
    """Moves each certain pixel off 0 or 1, so that every picture is possible."""
    pixels = np.clip(run.state(position).params["pixels"], SOFTEST, 1 - SOFTEST)
    return editing.edited(run, position, set={"pixels": pixels.tolist()})


def own_glyphs(run: Run, position: Position) -> list[str]:
    """The different pictures at this step, to be hidden behind noisy copies."""
    rows = run.model(position.moment).rows
    glyphs = list(dict.fromkeys(parts_of(row)[0] for row in rows.values.tolist()))
    if not 1 <= len(glyphs) <= MAX_GLYPHS:
        raise InputError(f"this takes 1 to {MAX_GLYPHS} different pictures, and there are {len(glyphs):,}")
    return glyphs


def simulated(run: Run, simulation: Simulation) -> Scene:
    """New pictures, and a new run on them with a template for each hidden glyph."""
    width = run.scene_as(PixelsScene).width if simulation.glyphs else DIGIT_WIDTH
    size = len(next(iter(simulation.hidden.values())))
    return with_simulated_data(
        editing.restarted(run, Position(), k=len(simulation.hidden)),
        simulate(simulation),
        width=0 if width and size % width else width,
        truth="label",
        simulation=simulation,
    )
