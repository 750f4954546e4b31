"""Programs that stand in for pip and npm, and tiny packages for them to give."""

import hashlib
import io
import sys
import tarfile

from core.files import published
from core.publishing import contents, pins
from core.publishing.archive import files_in, zipped

CLIENT = """
import pathlib, shutil, sys, time
store, client = pathlib.Path({store!r}), {client!r}
with (store / "calls").open("a") as calls:
    print(client, *sys.argv[1:], file=calls)
if (store / f"{{client}}-fails").exists():
    sys.exit("Looking it up\\nERROR: the registry does not answer")
if (store / f"{{client}}-hangs").exists():
    time.sleep(60)
for word in sys.argv[1:]:
    if "==" in word or "@" in word:
        for file in store.glob(word.replace("-", "_").replace("==", "-").replace("@", "-") + "*"):
            shutil.copy(file, ".")
"""


def _wheel(package):
    fonts = {f"fonts/{name}": b"font" for each, name in contents.FONTS.values() if each == package}
    module = {f"{package.name}/{name}": b"" for name in ("__init__.py", "__init__.pyi", "tests/test_it.py")}
    return zipped(fonts | module | {f"{package.name}-1.dist-info/licenses/LICENSE": b"Terms"})


def _tarball():
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name in (*contents.RUNTIME, "console.html"):
            archive.addfile(tarfile.TarInfo(f"package/{name}"))
    return content.getvalue()


class Registries:
    def __init__(self, folder, monkeypatch):
        self.store, self.programs = folder / "store", folder / "programs"
        (self.programs / "pip").mkdir(parents=True)
        self.store.mkdir()
        (self.programs / "pip" / "__init__.py").touch()
        for client, path in {"pip": "pip/__main__.py", "npm": "npm"}.items():
            source = CLIENT.format(store=str(self.store), client=client)
            (self.programs / path).write_text(f"#!{sys.executable}{source}")
        (self.programs / "npm").chmod(0o755)
        monkeypatch.setenv("PATH", str(self.programs))
        monkeypatch.setenv("PYTHONPATH", str(self.programs))
        monkeypatch.setattr(published, "user_cache_path", lambda *_, **__: folder / "cache")
        monkeypatch.setattr(pins, "WHEELS", [self._pinned(each, _wheel(each)) for each in pins.WHEELS])
        monkeypatch.setattr(pins, "PYODIDE", self._pinned(pins.PYODIDE, _tarball()))

    def _pinned(self, package, content):
        (self.store / package.file).write_bytes(content)
        return package._replace(sha256=hashlib.sha256(content).hexdigest())

    @property
    def calls(self):
        return (self.store / "calls").read_text().splitlines()

    def set(self, mood):
        """Such as pip-fails, or npm-hangs."""
        (self.store / mood).touch()

    def remove_npm(self):
        (self.programs / "npm").unlink()


def files_of(folder):
    return files_in(folder, folder.rglob("*"))
