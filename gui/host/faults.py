"""Reporting an unexpected exception without ending the program."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained() -> Iterator[None]:
    """Report an exception and go on. One that leaves a nested Qt event handler can crash the process."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
