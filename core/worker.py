"""The process that computes a large scene: one request in, its steps streamed out."""

import sys
from collections.abc import Iterator
from pathlib import Path

from core import wire
from core.em import Run
from core.errors import InputError
from core.lesson import check_scene, read_rows


def replies(request: wire.Request) -> Iterator[wire.Reply]:
    try:
        scene = check_scene(request.scene, Path())
        run = Run(scene, read_rows(scene) if request.rows is None else request.rows)
        if request.rows is None:
            yield wire.Loaded(run.rows)
        if request.last is not None:  # The loop looks back one iteration only.
            run.iterations = [request.last] * request.known
        for _ in run.steps():
            yield wire.Stepped(run.iterations[-1] if run.iterations else None, run.starts_tried)
    except InputError as error:
        yield wire.Failed(error.cause, error.where, error.line)
    except MemoryError:
        yield wire.Failed("there is not enough memory for this data", "", None)


if __name__ == "__main__":
    for reply in replies(wire.decode(memoryview(sys.stdin.buffer.read())[wire.HEADER :], wire.Request)):
        sys.stdout.buffer.write(wire.encode(reply))
        sys.stdout.buffer.flush()
