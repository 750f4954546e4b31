"""The command line. Only the commands that draw import Qt."""

from __future__ import annotations  # An old Python must get as far as handing over.

import argparse
import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from core.files.paths import user_path

BAD_INPUT = 2
LEAST_PYTHON = (3, 11)
LIBRARIES = ("msgspec", "PySide6", "rapidfuzz", "ziamath")

USAGE = """emstep [FILE]
       emstep run FILE|TOPIC [KEY=VALUE ...] [--scene N] [--json]
       emstep export FILE|TOPIC OUT [KEY=VALUE ...] [--scene N] [--step E2 | --steps E1,M1]
       emstep export LESSON OUT.pdf --all [--handout] [--per-sheet N] [--notes]
       emstep worksheet FILE|TOPIC OUT.pdf [KEY=VALUE ...] [--scene N] [--variants N] [--seed N]
       emstep worksheet LESSON FOLDER/ --all --students NAMES.csv
       emstep publish LESSON FOLDER/ [--preview] [--notes] [--file PATH ...]
       emstep fetch [NAME ...]"""


def main(arguments: list[str] | None = None) -> int:
    _supply_streams()
    arguments = sys.argv[1:] if arguments is None else arguments
    commands = {"run": _run, "export": _export, "worksheet": _worksheet, "publish": _publish, "fetch": _fetch}
    if arguments and arguments[0] in commands:
        return _status(commands[arguments[0]], arguments[1:])
    parser = argparse.ArgumentParser(
        prog="emstep",
        usage=USAGE,
        description="Step through EM in a window, or work without one (see emstep run --help).",
    )
    parser.add_argument("file", nargs="?", type=user_path, metavar="FILE", help="a lesson or data to open")
    options = parser.parse_args(arguments)
    from gui.qt.launch import launch

    return launch(options.file)


def _supply_streams() -> None:
    """Under pythonw there are none."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def _write(output: str) -> None:
    """As UTF-8: on Windows, redirected output would get a code page that lacks most scripts."""
    from core.base.errors import InputError

    try:
        sys.stdout.buffer.write(f"{output}\n".encode(errors="backslashreplace"))
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        # A reader such as `head` has all that it wants. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(f"the output cannot be written: {error.strerror}") from None


def _status(command: Callable[[list[str]], None], arguments: list[str]) -> int:
    from core.base.errors import InputError

    try:
        command(arguments)
    except InputError as error:
        print(f"emstep: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    return 0


def _scene_parser(command: str, description: str, output: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"emstep {command}", description=description)
    parser.add_argument(
        "source", metavar="FILE|TOPIC", help="a lesson file; em, argmax or mixtures; or a topic such as coins"
    )
    if output:
        parser.add_argument("out", type=user_path, metavar="OUT", help=output)
    parser.add_argument(
        "overrides", nargs="*", default=[], metavar="KEY=VALUE", help="replaces the scene's own value"
    )
    parser.add_argument("--scene", type=int, metavar="N", help="which scene or example, from 1")
    return parser


def _run(arguments: list[str]) -> None:
    parser = _scene_parser("run", "Run a scene to its end and print it.")
    parser.add_argument("--json", action="store_true", help="print JSON at full precision")
    options = parser.parse_intermixed_args(arguments)
    from core.cli.command import run_command

    _write(run_command(options.source, options.overrides, options.scene, options.json))


def _export(arguments: list[str]) -> None:
    from core.cli.export_options import add_export_options, figure_of, printing_of

    parser = _scene_parser(
        "export",
        "Write a scene's figure, animation, numbers, LaTeX or notebook; or a whole lesson as a PDF.",
        "ends in svg, pdf, png, gif, tex, csv or ipynb",
    )
    add_export_options(parser)
    options = parser.parse_intermixed_args(arguments)
    from core.cli.command import named_document, named_lesson, scene_count
    from core.cli.overrides import given_keys
    from gui.qt.export.command import export_command, lesson_command

    if printing := printing_of(options):
        lesson_command(named_lesson(options.source, options.overrides), options.out, printing)
        return
    document = named_document(options.source, options.overrides, options.scene)
    names_view = "view" in given_keys(options.overrides)
    export_command(document, options.out, options.step, figure_of(options), names_view)
    if options.scene is None and (count := scene_count(options.source)) > 1:
        advice = "--scene N chooses another, and --all writes them all to one PDF"
        print(f"emstep: this is only scene 1 of {count}: {advice}", file=sys.stderr)


def _worksheet(arguments: list[str]) -> None:
    from core.cli.worksheet_options import add_worksheet_options

    parser = _scene_parser(
        "worksheet",
        "Write exercises on scenes, and their worked key.",
        "ends in pdf; with --students, a folder",
    )
    add_worksheet_options(parser)
    options = parser.parse_intermixed_args(arguments)
    from gui.qt.export.worksheet_command import worksheet_command

    _write(worksheet_command(options))


def _publish(arguments: list[str]) -> None:
    from core.cli.publish_options import publish_parser

    options = publish_parser().parse_intermixed_args(arguments)
    from gui.qt.export.publish_command import publish_command

    for line in publish_command(options):
        _write(line)


def _fetch(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="emstep fetch",
        description="Download published corpora. With no name, list them.",
        epilog="EMSTEP_MIRROR may name a folder or an address to fetch from, in place of GitHub.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a corpus, such as penn-sample")
    options = parser.parse_args(arguments)
    from core.cli.fetch import fetch_command

    for line in fetch_command(options.names):
        _write(line)


def _through_uv() -> int:
    """For `python main.py` on a Python that is too old, or lacks the libraries."""
    project = Path(__file__).absolute().parent
    uv = shutil.which("uv") or shutil.which(
        "uv", path=project / ".uv" / ("Scripts" if os.name == "nt" else "bin")
    )
    if uv is None:
        print("emstep: this Python cannot run it. Use the first command in README.md.", file=sys.stderr)
        return 1
    return subprocess.call([uv, "run", "--project", str(project), "emstep", *sys.argv[1:]])


if __name__ == "__main__":
    is_ready = sys.version_info >= LEAST_PYTHON and all(map(find_spec, LIBRARIES))
    sys.exit(main() if is_ready else _through_uv())
