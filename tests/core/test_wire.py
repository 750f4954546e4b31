import numpy as np
import pytest

from core import wire, worker
from core.lesson import scene_table
from tests.core.runs import blobs, coins, objectives, points


def received(request):
    """The worker's replies, after the wire in both directions."""
    request = wire.decode(memoryview(wire.encode(request))[wire.HEADER :], wire.Request)
    return wire.take_replies(bytearray(b"".join(map(wire.encode, worker.replies(request)))))


def test_replies_are_taken_whole_however_the_bytes_arrive():
    sent = [wire.Stepped(None, 3), wire.Failed("no − sign", "data", 7)]
    buffer, taken = bytearray(), []
    for byte in b"".join(map(wire.encode, sent)):
        buffer.append(byte)
        taken += wire.take_replies(buffer)
    assert (taken, buffer) == (sent, b"")


@pytest.mark.parametrize(
    "make", [coins, lambda: coins(""), lambda: points("a,b\n1,2\n3,\n5,6\n"), lambda: points("")]
)
def test_rows_read_by_the_worker_arrive_unchanged(make):
    run = make()
    rows = received(wire.Request(scene_table(run.scene), None, None, 0))[0].rows
    np.testing.assert_array_equal(rows.values, run.rows.values, strict=True)
    assert (rows.ids.tolist(), rows.notices) == (run.rows.ids.tolist(), run.rows.notices)


@pytest.mark.parametrize("model", ["gaussian", "kmeans", "lines"])
@pytest.mark.parametrize("known", [0, 1, 3])
def test_the_worker_goes_on_from_any_iteration_with_the_same_numbers(model, known):
    edit = [{"after": 2, "at_e_step": True, "add": [[9, 9]]}, {"after": 4, "remove": 1}]
    run = points(blobs(), model=model, k=3, restarts=2, iterations=6, edit=edit)
    last = run.iterations[known - 1] if known else None
    replies = received(wire.Request(scene_table(run.scene), run.rows, last, known))
    assert [r.iteration.last.expectation.objective for r in replies if r.iteration] == objectives(run)[known:]
