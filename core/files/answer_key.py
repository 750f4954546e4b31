"""An exercise and its answer key are two files, and both are written or neither."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.base.errors import InputError
from core.files.atomic import write_atomically, write_together


def key_beside(out: Path) -> Path:
    return out.with_stem(f"{out.stem}-key")


class KeyFormat(NamedTuple):
    """How a key that emstep wrote is known. The user did not name its file, so no other is replaced."""

    noun: str
    recognises: Callable[[bytes], bool]
    most_bytes: int

    def earlier(self, out: Path) -> bytes | None:
        """The key that saving would replace, if any. Another file in its place is refused."""
        path = key_beside(out)
        if not os.path.lexists(path):
            return None
        with suppress(OSError):
            may_be_key = path.is_file() and path.stat().st_size <= self.most_bytes
            if may_be_key and path.resolve() != out.resolve() and self.recognises(key := path.read_bytes()):
                return key
        cause = f"the key would replace this, which is not {self.noun}: move it, or choose another name"
        raise InputError(cause, where=str(path))

    def save_both(self, out: Path, exercise: bytes, key: bytes) -> None:
        earlier, path = self.earlier(out), key_beside(out)
        try:
            write_together({path: key, out: exercise})
        except BaseException:
            # Only the key may have been replaced: on Windows, a file that is open in a viewer cannot be.
            if self.earlier(out) != earlier:
                if earlier is None:
                    path.unlink()
                else:
                    write_atomically(path, earlier)
            raise
