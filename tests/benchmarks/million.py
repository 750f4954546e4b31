"""A million points through 200 iterations in the window: peak memory, and the longest stall. Linux only."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.qt.window import Window
from tests.benchmarks.window import SIZE, blobs, table

LESSON = '[[scene]]\ntopic = "points"\ndata_file = "million.csv"\nk = 5\niterations = 200\n'


def peak_megabytes(process="self"):
    try:
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024
    except (OSError, TypeError):  # It has just ended.
        return 0


def children():
    return [pid for path in Path("/proc/self/task").glob("*/children") for pid in path.read_text().split()]


def present(folder):
    """Open the lesson and play it while it is computed, then go to the end."""
    application = QApplication([])
    window = Window(folder / "state")
    window.resize(*SIZE)
    window.show()
    window.workspace.tabs.choose("points")
    tab, beats, worker = window.tab, [], [0]

    def beat():
        beats.append(perf_counter())
        worker.extend(map(peak_megabytes, children()))
        if tab.session.run.rows.last_id < 1_000_000:
            return
        if tab.session.at_end and not tab.stage.glide:
            application.quit()
        elif tab.session.run.stopped:
            tab.timeline.last()
        elif not tab.timeline.playing:
            tab.timeline.toggle_play()

    timer = QTimer(interval=5)
    timer.timeout.connect(beat)
    QTimer.singleShot(500, timer.start)
    QTimer.singleShot(600, lambda: window.workspace.documents.open_path(folder / "million.toml"))
    application.exec()
    assert str(tab.session.position) == "M200"
    print(json.dumps([peak_megabytes() + max(worker), float(np.diff(beats).max()), beats[-1] - beats[0]]))


def measure():
    with tempfile.TemporaryDirectory() as name:
        Path(name, "million.csv").write_text(table(blobs(1_000_000)))
        Path(name, "million.toml").write_text(LESSON)
        output = subprocess.check_output([sys.executable, "-m", __name__, name], timeout=300)
    megabytes, stall, seconds = json.loads(output)
    return [
        (
            "1,000,000 points, 200 iterations: peak memory, both processes",
            f"{megabytes:.0f} MB",
            "",
            None,
            "under 1 GB",
        ),
        ("The same: longest stall of the window", f"{stall * 1e3:.0f} ms", "", None, "responsive"),
        ("The same: from opening to the end", f"{seconds:.0f} s", "", None, ""),
    ]


if __name__ == "__main__":
    present(Path(sys.argv[1]))
