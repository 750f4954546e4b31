"""Doing something later, on the host's clock."""

from collections.abc import Callable

from gui.host.services import Cancel, host


class Timer:
    """One call that is waiting. It holds its callback only until then, so an idle one keeps nothing alive."""

    def __init__(self) -> None:
        self._cancel: Cancel | None = None

    @property
    def is_active(self) -> bool:
        return self._cancel is not None

    def start(self, seconds: float, callback: Callable[[], object]) -> None:
        """Call back after so long, in place of any call that was waiting."""

        def ring() -> None:
            self._cancel = None
            callback()

        self.stop()
        self._cancel = host.clock.call_later(seconds, ring)

    def stop(self) -> None:
        if cancel := self._cancel:
            self._cancel = None
            cancel()
