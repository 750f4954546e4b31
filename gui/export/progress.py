"""Reporting the progress of long work, and showing it on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from gui.frame.messages import SLOW_SECONDS

Progress = Callable[[int, int], None]  # takes (done, total); a total of 0 is not known yet


def unwatched(done: int, total: int) -> None:
    """Progress that nobody is shown."""


@contextmanager
def terminal_progress(label: str) -> Iterator[Progress]:
    """One line on standard error, if that is a terminal. It is wiped at the end."""
    began, line = perf_counter(), ""

    def progress(done: int, total: int) -> None:
        nonlocal line
        text = f"{label} {100 * done // total}%" if total else label
        if text != line and perf_counter() - began >= SLOW_SECONDS:
            print(f"\r{text:{len(line) or 1}}", end="", file=sys.stderr, flush=True)
            line = text

    try:
        yield progress if sys.stderr.isatty() else unwatched
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
