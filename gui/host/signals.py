"""How an object tells those above it of a change, without knowing who they are."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from gui.host.faults import contained

P = ParamSpec("P")


class Signal(Generic[P]):
    """An event with listeners, which are called in turn. One that fails does not stop the others."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners = [*self._listeners, listener]

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            with contained():
                listener(*args, **kwargs)
