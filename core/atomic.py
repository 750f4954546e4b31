"""Write a file completely or not at all."""

import errno
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from core.errors import InputError

CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.ENOENT: "the folder does not exist",
    errno.ENOTDIR: "the folder does not exist",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or the file is locked",
    errno.EPERM: "the folder is read-only, or the file is locked",
}


def write_atomically(path: Path, content: bytes) -> None:
    """Make `content` the file's, through any symlink; or raise InputError and leave the file as it was."""
    try:
        # Not Path.resolve, which before Python 3.13 raises RuntimeError on a loop of links.
        target = Path(os.path.realpath(path))
        _replace(target, content, _permissions(target))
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


def _replace(target: Path, content: bytes, permissions: int | None) -> None:
    # Not tempfile, whose files are private whatever the umask.
    temporary = target.with_name(f".emstep-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            if permissions is not None:
                with suppress(OSError):  # FAT sticks and some network shares have no permissions to set.
                    temporary.chmod(permissions)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
