"""Small invented images and sounds, in every format that emstep reads."""

import io
from functools import cache

import numpy as np
import soundfile
from PIL import ExifTags, Image

from tests.core.topics.speech.test_microphone import said

IMAGE_MODES = {
    "png": ("RGB", "RGBA", "P", "1", "LA", "I;16"),
    "jpeg": ("RGB", "L", "CMYK"),
    "gif": ("P",),
    "bmp": ("RGB", "P"),
    "tiff": ("RGB", "F", "I;16", "CMYK", "LAB"),
    "webp": ("RGB", "RGBA"),
    "avif": ("RGB",),
}
SOUND_KINDS = {"wav": ("PCM_16", "PCM_U8", "FLOAT", "ULAW", "IMA_ADPCM"), "flac": ("PCM_16",)}
SOUND_KINDS |= {"aiff": ("PCM_24",), "ogg": ("VORBIS", "OPUS"), "mp3": ("MPEG_LAYER_III",)}


def _image(suffix, mode):
    """On its side, with a camera's tags."""
    noise = np.random.default_rng(0).integers(0, 256, (12, 16, 3), np.uint8)
    image, tags = Image.fromarray(noise), Image.Exif()
    tags.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "A camera", ExifTags.Base.XResolution: 72})
    image = image.convert("L") if mode in ("I;16", "F") else image
    image.convert(mode).save(content := io.BytesIO(), suffix, exif=tags)
    return content.getvalue()


def _sound(suffix, kind):
    soundfile.write(content := io.BytesIO(), said("no", 0, 8_000)[3_000:-7_000], 8_000, kind, format=suffix)
    return content.getvalue()


@cache
def images():
    """Each suffix and content."""
    return [(suffix, _image(suffix, mode)) for suffix, modes in IMAGE_MODES.items() for mode in modes]


@cache
def sounds():
    return [(suffix, _sound(suffix, kind)) for suffix, kinds in SOUND_KINDS.items() for kind in kinds]


def add_links(folder, image, outside):
    """Gives their names. Only the first leads to an image that a slide may show."""
    targets = {"near.png": image, "out.png": outside, "loop.png": "loop.png", "gone.png": "nowhere"}
    try:
        for name, target in (targets | {"up": outside.parent}).items():
            (folder / name).symlink_to(target)
    except OSError:  # On Windows, few accounts may make links.
        return [image.name]
    return [*targets, f"up/{outside.name}"]
