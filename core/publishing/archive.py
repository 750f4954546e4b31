"""Files in memory, and the zip that holds them."""

import io
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = dict[str, bytes]  # by path


def files_in(folder: Path, paths: Iterable[Path]) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def zipped(files: Files) -> bytes:
    """With no date or owner, so the same files give the same bytes."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()
