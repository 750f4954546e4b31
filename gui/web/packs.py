"""Word lists, corpora and rarely used libraries, which are downloaded when something first looks for them."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import invalidate_caches
from importlib.abc import MetaPathFinder

from core.base import needs
from core.base.errors import InputError
from gui.host.signals import Signal


class Packs(MetaPathFinder):
    """It hears of each import, word list and corpus, so scenes, examples and edits are all served alike."""

    def __init__(self, paths: Mapping[str, str], unpack: Callable[[str], bool]) -> None:
        """`paths` are by what each holds. `unpack` puts one on `sys.path`, and says whether it could."""
        self.supplied = Signal[[str]]()  # whether or not it had to be downloaded
        self._waiting, self._unpack = dict(paths), unpack

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        needs.suppliers.append(self.supply)

    def supply(self, name: str) -> None:
        if path := self._waiting.get(name):
            if not self._unpack(path):
                raise InputError(f"{path} could not be downloaded: check the connection, and try again")
            del self._waiting[name]
            invalidate_caches()
        self.supplied.emit(name)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """The usual finders then find it."""
        self.supply(name)
