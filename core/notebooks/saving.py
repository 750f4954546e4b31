"""Saving a notebook with its key."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from core.files.answer_key import KeyFormat
from core.notebooks.cells import Cell

LARGEST_KEY = 50_000_000  # bytes
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def save_notebooks(out: Path, cells: Sequence[Cell]) -> None:
    key = _notebook([Cell(cell.kind, cell.in_key or cell.text) for cell in cells], is_key=True)
    key_format = KeyFormat("a key as emstep wrote it", _is_unedited_key, LARGEST_KEY)
    key_format.save_both(out, _notebook(cells, is_key=False), key)


def _notebook(cells: Sequence[Cell], is_key: bool) -> bytes:
    v4 = import_module("nbformat.v4")  # It is slow to import, and untyped.
    makers = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    notebook = v4.new_notebook(metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}})
    notebook.cells = [makers[cell.kind](cell.text, id=f"cell-{n}") for n, cell in enumerate(cells, 1)]
    if is_key:
        notebook.metadata["emstep_key"] = _digest(cell.text for cell in cells)
    return f"{v4.writes(notebook)}\n".encode()


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def _is_unedited_key(content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        texts = ("".join(cell["source"]) for cell in notebook["cells"])
        return bool(notebook["metadata"]["emstep_key"] == _digest(texts))
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
