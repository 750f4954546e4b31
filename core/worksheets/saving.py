"""Saving a worksheet with its key, as two PDF files."""

from pathlib import Path

from core.base.errors import InputError
from core.files.answer_key import KeyFormat, key_beside

KEY_CREATOR = "emstep worksheet key"  # in a key's metadata, by which an earlier one is known
_KEY = KeyFormat("a worksheet's key", lambda pdf: KEY_CREATOR.encode("utf-16-be") in pdf, 200_000_000)


def key_path(out: Path) -> Path:
    return key_beside(_pdf(out))


def earlier_key(out: Path) -> bytes | None:
    return _KEY.earlier(_pdf(out))


def save_both(out: Path, worksheet: bytes, key: bytes) -> None:
    _KEY.save_both(_pdf(out), worksheet, key)


def _pdf(out: Path) -> Path:
    if out.suffix.lower() != ".pdf":
        raise InputError("a worksheet's name must end in .pdf; a folder goes with --students", where=str(out))
    return out
