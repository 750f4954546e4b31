"""Slides, images, workbooks, zips, sound, class lists and addresses: just at each limit, and one past it.

Each maker writes input of size n in a folder, and gives emstep's arguments. All data is generated.
"""

import io
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import soundfile
from PIL import Image

from tests.benchmarks.capped import as_lesson
from tests.benchmarks.past_limits import lines, names, scene
from tests.core.files.packed import ods, xlsx, zipped
from tests.core.topics.speech.test_microphone import recorded, said


def _run(folder, topic, **keys):
    return ["run", as_lesson(folder, scene(topic, **keys)), "--json"]


def _written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def _slide(text, image=lambda path, _: Image.new("RGB", (4, 3)).save(path)):
    """A slide past a limit is still exported, with the cause in its place and on the terminal."""

    def make(folder, n):
        image(folder / "a.png", n)
        return ["export", as_lesson(folder, scene("slide", text=text(n))), folder / "out.pdf", "--all"]

    return make


def _matrix(rows, columns):
    return r"$$\begin{matrix}" + r"\\".join(["&".join("x" * columns)] * rows) + r"\end{matrix}$$"


def _blank(path, n, mode="1"):
    """5,000 wide, and a few kB however tall. Decoded, a pixel has four bytes."""
    Image.new(mode, (5_000, -(-n // 5_000))).save(path)
    return path


def _padded(path, n):
    Image.new("RGB", (4, 3)).save(path)
    path.write_bytes(path.read_bytes().ljust(n, b"\0"))


def _photograph(suffix, mode):
    return lambda folder, n: _run(folder, "points", image=_blank(folder / f"a.{suffix}", n, mode), k=2)


def _table(suffix, content):
    return lambda folder, n: _run(
        folder, "points", data_file=_written(folder / f"a.{suffix}", content(n)), k=1
    )


def _unpacking_to(n):
    """The table is small, but every member counts."""
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.csv", table := "1,2\n3,5\n")
        archive.writestr("a.pdf", bytes(n - len(table)))
    return content.getvalue()


def _word(seconds=1.0, rate=8_000, channels=1, suffix="wav"):
    """Said again and again, with no pause."""
    samples = np.resize(said("no", 0, rate)[int(0.65 * rate) : int(-1.25 * rate), 0], round(seconds * rate))
    samples[: rate // 20] *= 0.001
    soundfile.write(content := io.BytesIO(), np.tile(samples[:, None], channels), rate, format=suffix)
    return content.getvalue()


def _heard(sound):
    def make(folder, n):
        audio = _written(folder / "no.wav", sound(n))
        return _run(folder, "speech", takes={"no": [recorded("no", 0)]}, audio=audio, iterations=1)

    return make


def _trained(files):
    """`files` gives one sound, and the names that it is to have."""

    def make(folder, n):
        sound, stems = files(n)
        words = _written(folder / "words.zip", zipped({f"{stem}.wav": sound for stem in stems}, 0))
        return _run(folder, "speech", recordings=words, iterations=1)

    return make


def _takes(words, each):
    return dict.fromkeys(names(words), [recorded("no", 0)] * each)


def _class(listed):
    return lambda folder, n: ["class", _written(folder / "class.csv", f"name\n{listed(n)}".encode())]


CELL = '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="100"/>'
# By what is limited: the limit, and the maker.
EDGES = {
    "a slide's characters": (6_000, _slide(lambda n: ("$x$ *a* " * n)[:n])),
    "a slide's nested lists": (6, _slide(lambda n: "".join(f"{'  ' * depth}- a\n" for depth in range(n)))),
    "a slide's nested quotations": (6, _slide(lambda n: "> " * n + "a")),
    "a slide's images": (8, _slide(lambda n: "![](a.png)" * n)),
    "a slide's cells": (400, _slide(lambda n: "|a|\n|-|\n" + "|$x$|\n" * (n - 1))),
    "a formula's signs": (800, _slide(lambda n: f"$${'x' * n}$$")),
    "a formula's depth": (30, _slide(lambda n: "$$" + r"\frac{1}{" * (n - 1) + "x" + "}" * (n - 1) + "$$")),
    "a formula's rows": (40, _slide(lambda n: _matrix(n, 2))),
    "a formula's columns": (24, _slide(lambda n: _matrix(2, n))),
    "a slide image's pixels": (25_000_000, _slide(lambda _: "![](a.png)", lambda p, n: _blank(p, n, "RGBA"))),
    "a slide image's MB": (30, _slide(lambda _: "![](a.png)", lambda path, n: _padded(path, n * 10**6))),
    "images in one drop": (300, lambda folder, n: ["drop", _blank(folder / "a.png", 1), n]),
    "a PNG's pixels, as data": (60_000_000, _photograph("png", "RGBA")),
    "a JPEG's pixels, as data": (60_000_000, _photograph("jpg", "RGB")),
    "an .xlsx file's cells": (
        10_000_000,
        _table("xlsx", lambda n: xlsx({"a": {"A1": 1, "A2": 2, "J1": 1, "J2": 3, f"J{-(-n // 10)}": " "}})),
    ),
    "an .ods file's cells": (10_000_000, _table("ods", lambda n: ods(CELL, -(-n // 100)))),
    "a zip's MB, unpacked": (250, _table("zip", lambda n: _unpacking_to(n * 10**6))),
    "a zip's entries": (
        250_000,
        _table("zip", lambda n: zipped({"a.csv": "1,2\n3,5"} | {f"{k}.pdf": "" for k in range(n - 1)}, 0)),
    ),
    "a zip's depth": (50, _table("zip", lambda n: zipped({"a/" * (n - 1) + "a.csv": "1,2\n3,5"}))),
    "a sound's seconds": (60, _heard(lambda n: _word(n, 192_000, 8))),
    "a sound's rate": (192_000, _heard(lambda n: _word(rate=n))),
    "a sound's channels": (8, _heard(lambda n: _word(channels=n))),
    "a training word's seconds": (5, _trained(lambda n: (_word(n), ["no_1"]))),
    "trained words": (50, _trained(lambda n: (_word(), names(n)))),
    "recordings": (5_000, _trained(lambda n: (_word(0.3), [f"no_{k}" for k in range(n)]))),
    "recordings' minutes": (30, _trained(lambda n: (_word(4), [f"no_{k}" for k in range(15 * n)]))),
    "recorded words": (10, lambda folder, n: _run(folder, "speech", takes=_takes(n, 8))),
    "a word's takes": (8, lambda folder, n: _run(folder, "speech", takes=_takes(1, n))),
    "students": (1_000, _class(lambda n: lines("Ann {}", n))),
    "a student's name": (200, _class(lambda n: "Ann ".ljust(n, "a"))),
    "an address": (300, lambda folder, n: ["address", folder, "#" + "scene=3&step=M2".rjust(n, "&")]),
}


def main(arguments):
    """For what has no command of its own; and a class of 1,000 would take minutes to print."""
    from core.base.errors import InputError
    from core.slides.images import dropped_images
    from core.worksheets.students import read_students
    from tests.gui import plain_host
    from tests.gui.web.headless import Page, web_host

    try:
        match arguments:
            case "class", path:
                read_students(Path(path))
            case "drop", path, count:
                dropped_images([Path(path)] * int(count))
            case "address", folder, address:
                plain_host.install()
                with web_host(Path(folder)):
                    if said := Page(folder, address).message:
                        raise InputError(said)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


OWN_COMMANDS = ("class", "drop", "address")
