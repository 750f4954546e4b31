"""`python -m tests.benchmarks [NAME...]` prints each figure beside its peer's, from the same run."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

SUPPORT = {"__main__", "capped", "cut_short", "edges", "past_limits"}
NAMES = sorted({module.name for module in iter_modules([Path(__file__).parent])} - SUPPORT)


def main(names):
    print("| What | emstep | Peer | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    # Each in a process of its own, so that one's threads and memory do not touch the next.
    for name in names:
        subprocess.check_call([sys.executable, "-m", __package__, "--rows", name])


def print_rows(name):
    for what, ours, peer, ratio, target in import_module(f"{__package__}.{name}").measure():
        print(f"| {what} | {ours} | {peer} | {f'{ratio:.1f}x' if ratio else ''} | {target} |", flush=True)


if sys.argv[1:2] == ["--rows"]:
    print_rows(sys.argv[2])
else:
    main(sys.argv[1:] or NAMES)
