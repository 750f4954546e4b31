"""Pillow's decoders fail in many ways, and cameras write odd tags."""

import io

import pytest
from PIL import Image

from core.base.errors import InputError
from core.files.images import decoded, opened_image, without_metadata
from tests.core.files.media import images


def test_an_odd_tag_does_not_keep_a_photograph_from_being_turned_upright(tmp_path):
    make, width = b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02"  # The width is then a text.
    content = dict(reversed(images()))["jpeg"]
    assert make in content
    (path := tmp_path / "a.jpg").write_bytes(content.replace(make, width))
    with opened_image(path, 1_000) as file:
        assert decoded(file, lambda *size: size).size == (12, 16)
    assert Image.open(io.BytesIO(without_metadata(path, 1_000))).size == (12, 16)


def test_a_damaged_avif_is_refused(tmp_path):
    (path := tmp_path / "a.avif").write_bytes(dict(images())["avif"].replace(b"av1C", b"none"))
    with pytest.raises(InputError, match="damaged"):
        without_metadata(path, 1_000)
