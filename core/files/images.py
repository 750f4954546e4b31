"""Decoding a picture file, within limits."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.base.errors import InputError
from core.base.needs import PILLOW, require

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF")  # Some of Pillow's others run programs.
LOSSY = ("JPEG", "WEBP", "AVIF")

Size = tuple[int, int]


@contextmanager
def opened_image(path: Path, most_pixels: int) -> Iterator["Image"]:
    """Only its header has been read."""
    require(PILLOW, "reading an image")
    from PIL import Image

    too_large = InputError(f"the image has more pixels than the limit of {most_pixels:,}: shrink it first")
    known = [name for name in FORMATS if name in Image.registered_extensions().values()]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=known) as file:
            if file.width * file.height > most_pixels:
                raise too_large
            yield file
    except Image.DecompressionBombError:
        raise too_large from None
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except InputError:
        raise
    except Exception:  # Each of Pillow's decoders has its own kinds.
        cause = "the image is damaged, or in a format that emstep cannot read: save it as PNG or JPEG"
        raise InputError(cause) from None


def _upright(file: "Image") -> "Image":
    from PIL import ImageOps

    file.load()
    with suppress(Exception):  # A camera's odd tag may fail as it is written back, after the turn.
        ImageOps.exif_transpose(file, in_place=True)
    return file


def decoded(file: "Image", shrunk: Callable[[int, int], Size]) -> "Image":
    """Upright, laid on white, and of the size that `shrunk` gives for its width and height."""
    from PIL import Image

    file.draft("RGB", shrunk(*file.size))  # A JPEG decodes much faster at a fraction of its size.
    image = _upright(file)
    if image.mode.startswith(("I", "F")):  # Deep greys, which converting would clip to white.
        greys = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = Image.fromarray((greys * (255 / (greys.max() or 1))).round().astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.resize(shrunk(*image.size), Image.Resampling.BOX)
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def without_metadata(path: Path, most_pixels: int) -> bytes:
    """The picture alone, upright and in its own format: a camera also writes where it was, and whose."""
    with opened_image(path, most_pixels) as file:
        image, written = _upright(file).copy(), io.BytesIO()  # A copy has no TIFF tags.
        kept = {key: image.info[key] for key in ("transparency", "icc_profile") if key in image.info}
        image.info.clear()
        kind = "JPEG" if file.format == "MPO" else file.format  # A phone's JPEG may hold a second picture.
        image.save(written, kind, **kept, **({"quality": 95} if kind in LOSSY else {}))
    return written.getvalue()
