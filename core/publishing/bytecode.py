"""Compiling the libraries ahead, which a browser would else do at every visit. Only Pyodide itself can."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from core.base.errors import InputError
from core.files.atomic import write_atomically
from core.publishing import pins
from core.publishing.archive import Files
from core.publishing.contents import pyodide
from core.publishing.fetching import Pulse, cached, run

SCRIPT = Path(__file__).with_name("bytecode.mjs")


def compiled(zips: Files, pulse: Pulse) -> Files:
    """The same with bytecode in place of source; or none, if Node.js cannot run Pyodide. It is cached."""
    key = hashlib.sha256(b"".join([pins.PYODIDE.sha256.encode(), SCRIPT.read_bytes(), *zips.values()]))
    kept = cached(pins.PYODIDE).with_name(f"bytecode-{key.hexdigest()[:16]}.zip")
    with suppress(OSError, BadZipFile, KeyError):
        return _read(kept, zips)
    if not (node := shutil.which("node")):
        return {}
    with suppress(InputError, OSError), TemporaryDirectory(ignore_cleanup_errors=True) as name:
        inputs = {f"{n}.in": content for n, content in enumerate(zips.values())}
        for file, content in {**pyodide(), **inputs, SCRIPT.name: SCRIPT.read_bytes()}.items():
            Path(name, file).write_bytes(content)
        run("node", [node, SCRIPT.name, *inputs], Path(name), pulse)
        write_atomically(kept, Path(name, "compiled.zip").read_bytes())
        return _read(kept, zips)
    return {}


def _read(kept: Path, zips: Files) -> Files:
    with ZipFile(kept) as archive:
        return {path: archive.read(f"{n}.in") for n, path in enumerate(zips)}
