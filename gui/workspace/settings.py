"""What the user has chosen for the program as a whole. The host keeps it between launches."""

from abc import ABC, abstractmethod
from pathlib import Path

RECENT = 10


class Settings(ABC):
    """The user's settings, as text by name."""

    @abstractmethod
    def get(self, name: str, default: str = "") -> str: ...

    @abstractmethod
    def set(self, name: str, value: str) -> None: ...

    def is_on(self, name: str) -> bool:
        return self.get(name) == "true"

    def toggle(self, name: str) -> None:
        self.set(name, "false" if self.is_on(name) else "true")

    @property
    def recent(self) -> list[Path]:
        """The files that were opened or saved, the latest first."""
        return [Path(name) for name in self.get("recent").split("\n") if name]

    def note_recent(self, path: Path) -> None:
        self.set("recent", "\n".join(map(str, [*dict.fromkeys([path, *self.recent])][:RECENT])))

    @property
    def folder(self) -> str:
        """Where a dialog for files begins."""
        return next((str(path.parent) for path in self.recent), "")
