"""The command line. Only the window imports Qt."""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

BAD_INPUT = 2


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["run"]:
        return _run(arguments[1:])
    parser = argparse.ArgumentParser(
        prog="emstep",
        usage="emstep [FILE]\n       emstep run FILE|TOPIC [KEY=VALUE ...] [--scene N] [--json]",
        description="Step through EM in a window, or print a run without one (see emstep run --help).",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a lesson or a data file to open")
    options = parser.parse_args(arguments)
    from gui.launch import launch

    return launch(options.file)


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="emstep run", description="Run a scene to its end and print it.")
    parser.add_argument("source", metavar="FILE|TOPIC", help="a lesson file, or a topic such as coins")
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="replaces the scene's own value")
    parser.add_argument("--scene", type=int, default=1, metavar="N", help="which scene, from 1")
    parser.add_argument("--json", action="store_true", help="print JSON at full precision")
    options = parser.parse_intermixed_args(arguments)
    from core.command import run_command
    from core.errors import InputError

    try:
        output = run_command(options.source, options.overrides, options.scene, options.json)
        sys.stdout.buffer.write(f"{output}\n".encode())
        sys.stdout.flush()
    except InputError as error:
        print(f"emstep: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _through_uv() -> int:
    """For `python main.py` on a Python that lacks the libraries."""
    project = Path(__file__).absolute().parent
    uv = shutil.which("uv") or shutil.which(
        "uv", path=project / ".uv" / ("Scripts" if os.name == "nt" else "bin")
    )
    if uv is None:
        print("emstep: its libraries are not installed. Use the first command in README.md.", file=sys.stderr)
        return 1
    return subprocess.call([uv, "run", "--project", str(project), "emstep", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main() if all(map(find_spec, ["msgspec", "PySide6", "clevercsv", "ziamath"])) else _through_uv())
