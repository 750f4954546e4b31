"""From starting Python to the first picture, against a bare pyqtgraph window."""

import os
import subprocess
import sys
import tempfile
from time import perf_counter

LEAVE_AFTER_PAINTING = """
import os
paint = Widget.paintEvent
def paint_and_leave(self, event):
    paint(self, event)
    if self.height() > 300:
        os._exit(7)
Widget.paintEvent = paint_and_leave
"""
OURS = f"from gui.qt.canvas import Canvas as Widget\n{LEAVE_AFTER_PAINTING}\nimport main; main.main([])"
PEER = (
    f"import pyqtgraph as pg\nWidget = pg.PlotWidget\n{LEAVE_AFTER_PAINTING}\n"
    "app = pg.mkQApp(); plot = Widget(); plot.resize(1632, 918); plot.show(); app.exec()"
)


def seconds(script, folder):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    began = perf_counter()
    # With a timeout, the wait would poll, and round the time up to a twentieth of a second.
    status = subprocess.call([sys.executable, "-c", script], env=environment | {"XDG_STATE_HOME": folder})
    assert status == 7
    return perf_counter() - began


def measure():
    with tempfile.TemporaryDirectory() as folder:
        times = [(seconds(OURS, folder), seconds(PEER, folder)) for _ in range(6)]
    ours, peer = map(min, zip(*times, strict=True))
    return [("Launch to first picture", f"{ours:.2f} s", f"{peer:.2f} s", ours / peer, "at most 2x")]
