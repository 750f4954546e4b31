"""emstep in a process of its own, under a cap on its address space. Linux only."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.core.mutations import as_toml

CAP_BYTES, CAP_SECONDS = 4_000_000_000, 60
# The kernel's own figure for a child's memory would begin at its parent's peak.
LAUNCH = f"""import importlib, os, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({CAP_BYTES}, {CAP_BYTES}))
resource.setrlimit(resource.RLIMIT_CPU, ({CAP_SECONDS}, {CAP_SECONDS}))
status = importlib.import_module(sys.argv[1]).main(sys.argv[2:])
print(open("/proc/self/status").read(), "CPU:", sum(os.times()[:4]), file=sys.stderr)
sys.exit(status)"""


class Outcome(NamedTuple):
    status: int
    message: str
    seconds: float  # of CPU
    megabytes: float  # at the peak

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def as_lesson(folder, scene):
    """`scene` is a table or a lesson's own content. Under a key with `_file`, content is put in a file."""
    if isinstance(scene, dict):
        files = {key: _saved(folder / key, scene[key]) for key in scene if key.endswith("_file")}
        paths = {key: str(path) for key, path in (scene | files).items() if isinstance(path, Path)}
        scene = f"scene = [{as_toml(scene | paths)}]"
    return _saved(folder / "lesson.toml", scene)


def run_capped(folder, scene):
    return command_capped(folder, ["run", as_lesson(folder, scene), "--json"])


def command_capped(folder, arguments, module="main"):
    command = [sys.executable, "-c", LAUNCH, module, *map(str, arguments)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=environment,
    )
    used = re.search(r"(?s)VmHWM:\s*(\d+).*CPU: (\S+)", done.stderr)
    peak, seconds = map(float, used.groups()) if used else (0, math.nan)
    message = done.stderr.partition("Name:\t")[0].strip().rpartition("\n")[2].replace(f"{folder}/", "")
    return Outcome(done.returncode, message, seconds, peak / 1024)


def _saved(path, content):
    if isinstance(content, Path):
        return content
    path = path.with_suffix(".gz") if isinstance(content, bytes) else path
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
