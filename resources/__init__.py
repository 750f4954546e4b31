"""Files that ship with emstep: the examples, as lesson files, and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent


def examples_path(topic: str) -> Path:
    return FOLDER / "examples" / f"{topic}.toml"
