"""The host's service of recording and playing, with the system's default devices."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array

NO_LIBRARY = "sound needs the PortAudio library: on Debian or Ubuntu, install the package libportaudio2"
NO_DEVICE = {
    "input": "no microphone was found: plug one in, and try again",
    "output": "no loudspeaker was found: plug one in, and try again",
}
REFUSED = "the microphone cannot be opened: another program has it, or emstep has no permission to use it"
LATENCY = 0.2  # in seconds. With less, the sound breaks up while the window draws.
MOST_SECONDS = 30  # It then stops by itself, whatever has become of its listener.


def _sounddevice() -> Any:
    try:
        import sounddevice  # type: ignore[import-untyped]  # Importing it wakes the sound system.
    except OSError:
        raise InputError(NO_LIBRARY) from None
    except Exception as error:  # Its own kind of error cannot be named if the import fails.
        raise InputError(f"the sound system cannot be started: {error}") from None
    return sounddevice


def _rescan(library: Any) -> None:
    """PortAudio lists the devices only as it starts, so it misses one that is plugged in later."""
    library._terminate()
    library._initialize()


class DeviceMicrophone:
    """An open stream, in the device's own rate: many take no other."""

    def __init__(self, library: Any, device: dict[str, Any]) -> None:
        self.rate, self._channels = int(device["default_samplerate"]), min(2, device["max_input_channels"])
        self._blocks, self._room = deque[Array](), MOST_SECONDS * self.rate

        def keep(block: Array, *_: object) -> None:
            self._blocks.append(block.copy())
            self._room -= len(block)
            if self._room <= 0:
                raise library.CallbackStop

        self._stream = library.InputStream(
            self.rate, channels=self._channels, dtype="float32", latency=LATENCY, callback=keep
        )
        try:
            self._stream.start()
        except library.PortAudioError:
            self.close()
            raise

    def read(self) -> Array:
        blocks = [self._blocks.popleft() for _ in range(len(self._blocks))]
        return np.concatenate([np.empty((0, self._channels), np.float32), *blocks])

    def close(self) -> None:
        self._stream.close()


class DeviceSound:
    """The host's sound service, through the sounddevice library."""

    def listen(self) -> DeviceMicrophone:
        microphone: DeviceMicrophone = self._on_device("input", DeviceMicrophone, REFUSED)
        return microphone

    def play(self, samples_at: Callable[[int], Array]) -> None:
        def start(library: Any, device: dict[str, Any]) -> None:
            rate = int(device["default_samplerate"])
            library.play(samples_at(rate).astype(np.float32), rate, latency=LATENCY)

        self._on_device("output", start, "the loudspeaker cannot be opened: another program may have it")

    def _on_device(self, kind: str, use: Callable[[Any, dict[str, Any]], Any], refusal: str) -> Any:
        library = _sounddevice()
        library.stop()  # or the microphone would hear what is playing
        for is_second_try in (False, True):
            device = None
            try:
                if is_second_try:
                    _rescan(library)
                return use(library, device := library.query_devices(kind=kind))
            except (library.PortAudioError, ValueError):
                continue
        raise InputError(refusal if device else NO_DEVICE[kind])
