"""A lesson's text with its scenes changed, added, dropped and reordered. Comments go with their scenes."""

import tomllib
from collections.abc import Sequence
from itertools import pairwise

from core.base.errors import InputError
from core.lessons.inheritance import notation_of, shared_notation, written_under
from core.lessons.lesson import check_size
from core.lessons.matching import same
from core.lessons.migration import FORMAT
from core.lessons.toml_text.changing import with_keys
from core.lessons.toml_text.scenes import scene_text
from core.lessons.toml_text.statements import Statement, Table, statements_of


def arranged(text: str, title: str, scenes: Sequence[tuple[int | None, Table]]) -> bytes:
    """Each scene comes with the index of the one in `text` that it continues, if any."""
    old = tomllib.loads(text)
    notation = shared_notation([table for _, table in scenes], notation_of(old))
    scenes = [(source, written_under(notation, table)) for source, table in scenes]
    new = old | {"format": FORMAT, "scene": [table for _, table in scenes]}
    if notation != notation_of(old):
        new["notation"] = notation
    if title != str(old.get("title", "")):
        new["title"] = title
    statements = statements_of(text)
    if any(statement.address == ("scene",) for statement in statements):  # Written as `scene = [...]`.
        return checked(with_keys(text, new), new)
    head, *blocks, tail = _pieces(statements)
    keys = {key: value for key, value in new.items() if key != "scene"}
    parts = [with_keys(head, keys).lstrip("\n")]
    for place, (source, table) in enumerate(scenes):
        block = blocks[place] if place < len(blocks) else "\n"
        gap = block.removesuffix(block.lstrip("\n"))  # Blank lines stay where they are.
        parts += [gap, scene_text("" if source is None else blocks[source], table)]
    return checked("".join([*parts, tail]), new)


def _pieces(statements: list[Statement]) -> list[str]:
    """What comes before the scenes, each scene with the comments that introduce it, and what comes after."""
    headers = [n for n, each in enumerate(statements) if len(each.table) == 2 and each.address == each.table]
    cuts = []
    for end in [*headers, len(statements)]:
        start = next((n + 1 for n in reversed(range(end)) if statements[n].address), 0)
        blanks = [n for n in range(start, end) if not statements[n].text.strip()]
        if end == len(statements):
            cuts.append(blanks[0] if blanks else end)
        elif end == headers[0]:  # A comment that stands apart, above the first scene, is the whole lesson's.
            cuts.append(blanks[-1] if blanks else start)
        else:
            cuts.append(blanks[0] if blanks else start)
    return [
        "".join(f"{statement.text}\n" for statement in statements[start:end])
        for start, end in pairwise([0, *cuts, len(statements)])
    ]


def checked(text: str, intended: Table) -> bytes:
    check_size(text)  # What is saved must open.
    try:
        if same(tomllib.loads(text), intended):
            return text.encode()
    except UnicodeEncodeError as error:
        raise InputError("cannot be saved: the scene holds text that is not valid Unicode") from error
    except tomllib.TOMLDecodeError:
        pass
    raise InputError("cannot be saved: the scene would not read back as it is")
