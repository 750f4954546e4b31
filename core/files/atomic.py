"""Write files completely or not at all."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep, time

from core.base.errors import InputError

CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EFBIG: "the file would be larger than the disk or your account allows",
    errno.ENOENT: "the folder does not exist",
    errno.ENOTDIR: "the folder does not exist",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or the file is locked",
    errno.EPERM: "the folder is read-only, or the file is locked",
}
# Seconds. Windows cannot replace a file that a virus scanner or an indexer has open for a moment.
PAUSES = (0.01, 0.03, 0.1, 0.3) if os.name == "nt" else ()
DRAFT = ".emstep-"  # begins the name of each file or folder that is being written
ABANDONED_SECONDS = 3600  # A younger draft may be another process's, on its way to another file.


def write_atomically(path: Path, content: bytes, new_permissions: int | None = None) -> None:
    """Make `content` the file's, through any symlink; or raise InputError and leave the file as it was."""
    write_together({path: content}, new_permissions)


def write_together(contents: Mapping[Path, bytes], new_permissions: int | None = None) -> None:
    """None is replaced until all are on the disk, so a disk that fills up leaves them all as they were."""
    moves: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, content in contents.items():
            with explained_saving(path):
                # Not Path.resolve, which before Python 3.13 raises RuntimeError on a loop of links.
                target = Path(os.path.realpath(path))
                permissions = _permissions(target) or new_permissions
                # Not tempfile, whose files are private whatever the umask.
                temporary = target.with_name(f"{DRAFT}{secrets.token_hex(8)}.tmp")
                moves[path] = temporary, target
                _write(temporary, content, permissions)
        for path, (temporary, target) in moves.items():
            with explained_saving(path):
                _replace(temporary, target)
    except BaseException:
        for temporary, _ in moves.values():
            with suppress(OSError):
                temporary.unlink()
        raise
    for folder in {target.parent for _, target in moves.values()}:
        remove_abandoned(folder)


def remove_abandoned(folder: Path) -> None:
    """A process that is killed leaves its draft, hidden, with whatever private things it was saving."""
    with suppress(OSError):
        for draft in folder.glob(f"{DRAFT}*.tmp"):
            if draft.is_file() and time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    """A hidden one inside it. Any that a killed process has left is deleted with it."""
    left = [path for path in folder.glob(f"{DRAFT}*.tmp") if path.is_dir()]
    with TemporaryDirectory(".tmp", DRAFT, folder, ignore_cleanup_errors=True) as draft:
        for path in left:
            with suppress(OSError):  # In one move, so that a process that still lives finds all or nothing.
                path.rename(Path(draft, path.name))
        yield Path(draft)


@contextmanager
def explained_saving(path: Path) -> Iterator[None]:
    """Turns the system's refusal into an InputError that names its cause."""
    try:
        yield
    except OSError as error:
        cause = CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise InputError(f"cannot be saved: {cause}", where=str(path)) from error


def _permissions(target: Path) -> int | None:
    """Those of the file to be replaced, if any. A rename would ignore them, so they are enforced here."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    # os.access alone would let root overwrite a file marked read-only.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError("the file is read-only")
    return stat.S_IMODE(mode)


def _write(temporary: Path, content: bytes, permissions: int | None) -> None:
    with temporary.open("xb") as file:
        if permissions is not None:
            with suppress(OSError):  # FAT sticks and some network shares have no permissions to set.
                temporary.chmod(permissions)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _replace(temporary: Path, target: Path) -> None:
    for pause in PAUSES:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        sleep(pause)
    temporary.replace(target)
