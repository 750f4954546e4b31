"""A slide's images. They come only from its lesson's folder, and go with the lesson to another."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote

from core.base.errors import InputError, within
from core.base.needs import PILLOW, has_library
from core.files.atomic import write_atomically
from core.files.images import opened_image, without_metadata
from core.files.paths import is_within
from core.slides.markdown import read_slide

MAX_PIXELS, MAX_BYTES, MAX_DROPPED = 25_000_000, 30_000_000, 300
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif")

_LINK = re.compile(r"(?<=\]\()(?:<([^>\n]*)>|([^\s)]+))")


def image_path(name: str, folder: Path | None) -> Path:
    """Or InputError. Links are followed: a received lesson may come with one that leads anywhere."""
    with within(name):
        written = PureWindowsPath(name)  # which knows both kinds of slash
        if re.match(r"\w\w+:", name):
            raise InputError("nothing is fetched: put the image in the lesson's folder")
        if written.anchor or ".." in written.parts or "\0" in name:
            raise InputError("an image must be in the lesson's folder, and be named from there")
        if folder is None:
            raise InputError("save the lesson first: its images are looked for in its folder")
        path = Path(os.path.realpath(folder.joinpath(*written.parts)))
        if not is_within(path, folder):
            raise InputError("this is a link that leads out of the lesson's folder")
        if has_library(PILLOW) or not os.path.isfile(path):  # noqa: PTH113  A site's were checked before.
            _check(path)
    return path


def _check(path: Path) -> None:
    if not os.path.isfile(path):  # noqa: PTH113  Path's own raises on a long name.
        raise InputError("there is no such file in the lesson's folder")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"an image's limit is {MAX_BYTES // 10**6} MB: shrink it first")
    with opened_image(path, MAX_PIXELS):
        pass


def image_problems(text: str, folder: Path | None) -> list[InputError]:
    problems = []
    for image in read_slide(text).images:
        try:
            image_path(image.name, folder)
        except InputError as error:
            problems.append(InputError(str(error), line=image.line))
    return problems


def images_of(texts: Iterable[str], folder: Path | None) -> dict[str, Path]:
    """Those that these slides can show, by name."""
    found = {}
    for image in (image for text in texts if "![" in text for image in read_slide(text).images):
        with suppress(InputError):
            found[image.name] = image_path(image.name, folder)
    return found


def dropped_images(paths: Sequence[Path]) -> list[Path]:
    """In the natural order of their names: slide 2 comes before slide 10. Or InputError, for all of them."""
    if len(paths) > MAX_DROPPED:
        raise InputError(f"drop {MAX_DROPPED} images at most at a time")
    for path in paths:
        with within(path.name):
            _check(path)

    def natural(path: Path) -> list[str]:
        return [
            part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.lower())
        ]

    return sorted(paths, key=natural)


def image_markdown(name: str) -> str:
    description = re.sub(r"[^\w ]+|_", " ", Path(name).stem).strip()
    return f"![{description}]({_linked(name)})"


def _linked(name: str) -> str:
    return re.sub(r"[\s()<>%$`\\&\"]", lambda match: quote(match[0]), name)


class ImageCopies:
    """Images on their way to a folder. Nothing is overwritten: a second a.png becomes a-2.png."""

    def __init__(
        self,
        images: Iterable[tuple[str, Path]],
        folder: Path,
        content: Callable[[Path], bytes] = Path.read_bytes,
    ) -> None:
        """Each comes with the name that it would like there."""
        self._folder, self._content, self._sources = folder, content, dict[Path, Path]()
        wanted = list(images)
        self.names = [self._place(name, source) for name, source in wanted]
        self._renamed = {old: new for (old, _), new in zip(wanted, self.names, strict=True) if old != new}

    def _place(self, name: str, source: Path) -> str:
        first = self._folder.joinpath(*PureWindowsPath(name).parts)
        first = first if is_within(first.parent, self._folder) else self._folder / first.name
        target, number = first, 1
        while target in self._sources or os.path.lexists(target):
            if is_within(target, self._folder) and self._would_hold(target, source):
                break
            number += 1
            target = first.with_stem(f"{first.stem}-{number}")
        else:
            self._sources[target] = source
        return target.relative_to(self._folder).as_posix()

    def _would_hold(self, target: Path, source: Path) -> bool:
        try:
            content = self._content(source)
            if target in self._sources:
                return self._content(self._sources[target]) == content
            return target.stat().st_size == len(content) and target.read_bytes() == content
        except OSError:
            return False

    def renamed(self, text: str) -> str:
        """A slide, with the names that its images have there."""

        def link(old: re.Match[str]) -> str:
            new = self._renamed.get(unquote(old[1] or old[2] or ""))
            return _linked(new) if new else old[0]

        return _LINK.sub(link, text)

    def write(self) -> None:
        for target, source in self._sources.items():
            try:
                if self._folder.is_dir():
                    target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, self._content(source))
            except OSError as error:
                raise InputError(f"cannot be copied: {error.strerror}", where=source.name) from error


def copies_for(texts: Iterable[str], old: Path | None, new: Path) -> ImageCopies:
    """What these slides need, to be shown from another folder."""
    return ImageCopies(images_of(texts, old).items() if old != new else (), new)


def copies_to_hand_out(texts: Iterable[str], old: Path | None, new: Path) -> ImageCopies:
    """The same for other people, so without what a camera wrote."""
    images = images_of(texts, old)
    contents = {path: without_metadata(path, MAX_PIXELS) for path in images.values()}
    return ImageCopies(images.items(), new, contents.__getitem__)
