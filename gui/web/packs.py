"""Word lists, corpora and rarely used libraries, which are downloaded when something first looks for them."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import invalidate_caches
from importlib.abc import MetaPathFinder

from core.base import needs
from core.base.errors import InputError
from gui.host.signals import Signal


class Packs(MetaPathFinder):
    """Downloads a pack when an import, a word list or a corpus first asks for it."""

    def __init__(self, paths: Mapping[str, str], unpack: Callable[[str], bool]) -> None:
        """`paths` are by what each holds. `unpack` puts one on `sys.path`, and says whether it could."""
        self.loading = Signal[[]]()  # A download has ended, well or not, or a first import begins.
        self._paths, self._unpack = paths, unpack
        self._supplied: set[str] = set()

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        needs.suppliers.append(self.supply)

    def supply(self, name: str) -> None:
        if name in self._supplied:
            return
        try:
            if path := self._paths.get(name):
                if not self._unpack(path):
                    raise InputError(f"{path} could not be downloaded: check the connection, and try again")
                invalidate_caches()
            self._supplied.add(name)
        finally:
            self.loading.emit()

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """The usual finders then find it."""
        self.supply(name)
