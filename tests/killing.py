"""Killing a forked process at each moment at which it changes a folder. Not on Windows."""

import os
import shutil
import signal
import sys
import traceback
import warnings
from itertools import count

CHANGES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir"}


def in_a_fork(work):
    """Whether it was killed. It must not fail."""
    with warnings.catch_warnings(action="ignore"):  # of threads, which the child does not need
        child = os.fork()
    if not child:
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def _die_at(moment, folder, source):
    """A file that is written has two moments: before it is opened, and while it is still empty."""
    moments = count()

    def tick():
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    def hear(event, arguments):
        if event != "open" and event not in CHANGES:
            return
        path = str(arguments[0])
        if event in CHANGES:
            if path.startswith(folder) or not os.path.isabs(path):  # noqa: PTH117  rmtree's are relative.
                tick()
        elif source and path.startswith(source):
            tick()
        elif path.startswith(folder) and arguments[1] and arguments[2] & os.O_CREAT:
            tick()
            if next(moments) == moment:
                os.open(path, arguments[2], 0o666)
                os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hear)


def kills(folder, work, source=None):
    """Yields after each, from the folder as it is now. Reading a file of `source` is a moment too."""
    original = shutil.copytree(folder, folder.with_name(f"{folder.name}-original"), symlinks=True)

    def doomed():
        _die_at(moment, f"{folder}/", source and f"{source}/")
        work()

    for moment in count():
        if not in_a_fork(doomed):
            return
        yield moment
        shutil.rmtree(folder)
        shutil.copytree(original, folder, symlinks=True)


def drafts_in(folder):
    return sorted(folder.rglob(".emstep-*"))


def age_drafts(folder):
    for draft in drafts_in(folder):
        os.utime(draft, (0, 0))
