"""The files that every site has: emstep's code, the libraries, the runtime, the fonts and the licences."""

import gzip
import re
import tarfile
from collections.abc import Callable, Iterable
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from core.base.needs import DATA_FILES, data_file
from core.em.scene import Scene
from core.files.published import IN_A_SITE, corpus_files, pinned_files
from core.publishing import pins
from core.publishing.archive import Files, files_in
from core.publishing.fates import corpora_of
from core.publishing.fetching import cached
from core.publishing.pins import Package
from core.registry import TOPICS, needs_of
from resources import FOLDER, example_files, examples_path

ROOT = FOLDER.parent
DESKTOP_ONLY = ("core/cli/", "gui/publishing/", "gui/qt/", "gui/worksheets/")
NOT_RUN = re.compile(r"/(tests|f2py|testing|include|_pyinstaller)/|\.(pyi|pxd|pyx|a|c|h)$")
LICENCE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E[^/]*|COPYING[^/]*)$")
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
FONTS = {
    "plain": (pins.NOTO, "NotoSans[wght].ttf"),
    "italic": (pins.NOTO, "NotoSans-Italic[wght].ttf"),
    "devanagari": (pins.NOTO, "NotoSansDevanagari[wght].ttf"),
    "mono": (pins.ROBOTO_MONO, "RobotoMono[wght].ttf"),
}
WORD_LISTS = ("symspellpy", "pyspellchecker", "codespell")  # the distributions that DATA_FILES are from


def _is_named(path: Path, source: str) -> bool:
    """The everyday corpus's files are named by their kind."""
    return f'"{path.name}"' in source or path.match("corpora/everyday-*.tsv")


def code() -> Files:
    """Without the built-in lessons, which have the presenter's notes, or a file that emstep never names."""
    sources = files_in(
        ROOT, (p for name in ("core", "gui", "resources") for p in (ROOT / name).rglob("*.py"))
    )
    sources = {name: content for name, content in sources.items() if not name.startswith(DESKTOP_ONLY)}
    text = b"".join(sources.values()).decode()
    named = [path for path in (*FOLDER.iterdir(), *(FOLDER / "corpora").iterdir()) if _is_named(path, text)]
    examples = [FOLDER / "examples" / path.name for path in example_files(*TOPICS)]
    return sources | files_in(ROOT, [*named, *examples, *map(examples_path, TOPICS)])


def _members(package: Package, is_wanted: Callable[[str], object]) -> Files:
    with ZipFile(cached(package)) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if is_wanted(name) and name[-1] != "/"}


def library(package: Package) -> Files:
    """Without its tests and headers, which are two fifths of numpy."""
    return _members(package, lambda name: not (NOT_RUN.search(name) or LICENCE.search(name)))


def pack(name: str) -> Files:
    """A library that few scenes need, a word list, or a published corpus."""
    if name in pins.LIBRARIES:
        return library(pins.LIBRARIES[name])
    if name in DATA_FILES:
        return {name: data_file(name).read_bytes()}
    place, found = IN_A_SITE.relative_to(ROOT).as_posix(), corpus_files(name)
    return {f"{place}/{file.path}": found[file.name].read_bytes() for file in pinned_files(name)}


def pack_path(name: str) -> str:
    return f"packs/{PurePosixPath(name).name.partition('.')[0]}.zip"


def packs_of(scene: Scene) -> list[str]:
    """By name."""
    corpora = corpora_of(scene)
    is_conllu = any(file.name.endswith(".conllu") for name in corpora for file in pinned_files(name))
    return [*needs_of(scene).files, *corpora, *(["conllu"] if is_conllu else [])]


def pyodide() -> Files:
    """As npm has it."""
    with tarfile.open(cached(pins.PYODIDE)) as archive:
        streams = ((PurePosixPath(member.name).name, archive.extractfile(member)) for member in archive)
        return {name: stream.read() for name, stream in streams if stream and name in RUNTIME}


def runtime() -> Files:
    """In the forms that gui/web/page/runtime.js loads, which any host can serve."""
    files = {name.replace(".mjs", ".js"): content for name, content in pyodide().items()}
    files["pyodide.asm.bin"] = gzip.compress(files.pop("pyodide.asm.wasm"), 6, mtime=0)
    return {f"runtime/{name}": content for name, content in files.items()}


def fonts(maths: Path) -> Files:
    files = {"fonts/math.ttf": maths.read_bytes()}
    for face, (package, name) in FONTS.items():
        with ZipFile(cached(package)) as wheel:
            member = next(each for each in wheel.namelist() if each.endswith(f"/{name}"))
            files[f"fonts/{face}.ttf"] = wheel.read(member)
    return files


def licences(credits: Iterable[str]) -> Files:
    """A file for each package, and an index that ends with the `credits` of the lesson's corpora."""
    texts = {wheel.name: list(_members(wheel, LICENCE.search).values()) for wheel in pins.WHEELS}
    if is_clone := all((ROOT / name).exists() for name in ("pyproject.toml", "LICENSE")):
        texts["emstep"] = [(ROOT / "LICENSE").read_bytes()]
    for name in WORD_LISTS if is_clone else ("emstep", *WORD_LISTS):
        listed = distribution(name).files or ()
        texts[name] = [file.read_binary() for file in listed if LICENCE.search(file.as_posix())]
    files = {f"{name}.txt": b"\n\n".join(each) for name, each in texts.items()}
    files |= files_in(FOLDER / "licences", (FOLDER / "licences").glob("*.txt"))
    versions = [f"{package.name} {package.version}" for package in (pins.PYODIDE, *pins.WHEELS)]
    files["README.txt"] += "\n".join(["", *versions, "", *credits, ""]).encode()
    return {f"licences/{name}": content for name, content in files.items()}
