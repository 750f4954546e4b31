"""A page as SVG. What needs a particular font is outlined, under unseen text to search and copy."""

import re
from base64 import b64encode
from html import escape
from io import BytesIO
from itertools import groupby

import numpy as np

from core.base.rows import Array
from gui.export.page import Page
from gui.export.progress import Progress
from gui.host.services import host
from gui.picture.fonts import BOLD, MATH, PLAIN, SANS, advance
from gui.picture.marks import DASH, Box, Mark, Path, Style, Text
from gui.picture.rect import Rect
from gui.picture.theme import Colour

_IN_ANY_FONT = re.compile(r"[ -~\xa0-\u017f–—‘’“”…−]*")
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ANCHORS = {0.5: "middle", 1: "end"}
_FAMILIES = ", ".join([*(f"'{family}'" for family in SANS), "Arial", "sans-serif"])


def svg(page: Page, title: str, progress: Progress) -> bytes:
    width, height = _n(page.width), _n(page.height)
    size = f'width="{_n(page.scale * page.width)}" height="{_n(page.scale * page.height)}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size} '
        f'viewBox="0 0 {width} {height}" font-family="{_FAMILIES}" '
        'stroke-linecap="square" stroke-linejoin="bevel" fill-rule="evenodd">',
        f"<title>{_escaped(title)}</title>",
        f'<rect width="{width}" height="{height}" {_paint("fill", page.paper)}/>',
    ]
    for number, (clip, group) in enumerate(groupby(page.marks, lambda placed: placed.clip)):
        if clip:  # Outside <defs>, Qt's renderer paints it black.
            lines.append(f'<defs><clipPath id="clip{number}"><rect {_place(clip)}/></clipPath></defs>')
        lines += [f'<g clip-path="url(#clip{number})">' if clip else "<g>"]
        for mark, _ in group:
            lines.append(_element(mark))
            progress(min(len(lines), len(page.marks)), len(page.marks))
        lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _n(value: float) -> str:
    return f"{round(value, 2):zg}"


def _place(rect: Rect) -> str:
    return f'x="{_n(rect.x)}" y="{_n(rect.y)}" width="{_n(rect.width)}" height="{_n(rect.height)}"'


def _paint(role: str, colour: Colour) -> str:
    if not colour:
        return f'{role}="none"'
    opacity = f' {role}-opacity="{_n((colour >> 24) / 255)}"' if colour >> 24 < 255 else ""
    return f'{role}="#{colour & 0xFFFFFF:06x}"{opacity}'


def _style(style: Style) -> str:
    attributes = [_paint("fill", style.fill)]
    if style.stroke:
        attributes += [_paint("stroke", style.stroke), f'stroke-width="{_n(style.width)}"']
        if style.dashed:
            attributes.append(f'stroke-dasharray="{_n(DASH * style.width)}"')
    return " ".join(attributes)


def _element(mark: Mark) -> str:
    if isinstance(mark, Text):
        return (
            _text(mark)
            if mark.font.face in (PLAIN, BOLD) and _IN_ANY_FONT.fullmatch(mark.text)
            else _outlined(mark)
        )
    if isinstance(mark, Path):
        points = " ".join(f"{_n(x)},{_n(y)}" for x, y in mark.values.tolist())
        return f'<{"polygon" if mark.style.fill else "polyline"} points="{points}" {_style(mark.style)}/>'
    if isinstance(mark, Box):
        (x, y), radius = mark.rect.centre, min(mark.radius, mark.rect.width / 2, mark.rect.height / 2)
        if radius and abs(max(mark.rect[2:]) - 2 * radius) < 0.01:
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" {_style(mark.style)}/>'
        corners = f' rx="{_n(radius)}"' if radius else ""
        return f"<rect {_place(mark.rect)}{corners} {_style(mark.style)}/>"
    data = b64encode(_png(mark.pixels.values)).decode()
    return (
        f'<image {_place(mark.rect)} preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>'
    )


def _text(mark: Text, seen: bool = True) -> str:
    """It is given its length, so that it takes the same room in another font."""
    anchor = _ANCHORS.get(mark.align)
    attributes = [
        f'x="{_n(mark.x if anchor else mark.left)}" y="{_n(mark.y)}" font-size="{mark.font.pixels}"'
    ]
    if anchor:
        attributes.append(f'text-anchor="{anchor}"')
    if mark.font.face == BOLD:
        attributes.append('font-weight="bold"')
    if len(mark.text) > 1:
        attributes.append(f'textLength="{_n(advance(mark.text, mark.font))}" lengthAdjust="spacingAndGlyphs"')
    attributes.append(_paint("fill", mark.colour) if seen else 'fill-opacity="0" aria-hidden="true"')
    return f'<text {" ".join(attributes)} xml:space="preserve">{_escaped(mark.text)}</text>'


def _outlined(mark: Text) -> str:
    """Where the host has no outlines, it stays text."""
    if not (steps := host.text.outline(mark.text, mark.font, mark.left, mark.y)):
        return _text(mark)
    label = f'role="img" aria-label="{_escaped(mark.text)}"'
    outline = f'<path {label} d="{steps}" fill-rule="nonzero" {_paint("fill", mark.colour)}/>'
    return outline if mark.font.face == MATH else outline + _text(mark, seen=False)


def _png(values: Array) -> bytes:
    from PIL import Image  # Few figures need it.

    pixels, out = np.ascontiguousarray(values, "<u4").tobytes(), BytesIO()
    Image.frombytes("RGBA", (values.shape[1], values.shape[0]), pixels, "raw", "BGRA").save(out, "PNG")
    return out.getvalue()
