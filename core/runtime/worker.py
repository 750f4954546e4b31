"""The process that computes a large scene: one request in, its steps streamed out."""

import os
import sys
from collections.abc import Iterator

from msgspec import structs

from core.base.errors import InputError
from core.em.model import State
from core.em.reading import read_rows
from core.em.run import Iteration, Run
from core.em.scene import Moment
from core.lessons.lesson import scene_from_json
from core.registry import TOPICS
from core.runtime import wire


def _digested(run: Run) -> Iteration:
    """The latest iteration, with what the window needs to draw it without a pass over the data."""
    iteration = run.iterations[-1]

    def digested(state: State) -> State:
        model = run.model(Moment(len(run.iterations) - 1, state is iteration.at_e))
        return state if state.expectation.fault else structs.replace(state, digest=model.digest(state.params))

    return iteration.mapped(digested)


def replies(request: wire.Request) -> Iterator[wire.Reply]:
    """EM looks back one iteration only, so the latest takes the places of those before it."""
    try:
        scene = scene_from_json(request.scene, TOPICS)
        topic = TOPICS[scene.topic]
        rows = read_rows(topic.data, scene) if request.rows is None else request.rows
        run = Run(topic, scene, rows, compiling=True)
        if request.rows is None:
            yield wire.Loaded(run.rows)
        if request.last is not None:
            run.iterations = [request.last] * request.known
        for _ in run.steps():
            yield wire.Stepped(_digested(run) if run.iterations else None, run.starts_tried)
            if len(run.iterations) > 1:
                run.iterations[-2] = run.iterations[-1]
    except InputError as error:
        yield wire.Failed(error.cause, error.where, error.line)
    except MemoryError:
        yield wire.Failed("there is not enough memory for this data", "", None)


if __name__ == "__main__":
    for reply in replies(wire.decode(memoryview(sys.stdin.buffer.read())[wire.HEADER :], wire.Request)):
        try:
            sys.stdout.buffer.write(wire.encode(reply))
            sys.stdout.buffer.flush()
        except BrokenPipeError:  # The window is gone. A plain exit would try to flush again.
            os._exit(0)
