"""The text of a folder or a zip: choosing among its files, and joining them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import structs

from core.base.errors import InputError, within
from core.base.layout import Doubt, Layout
from core.base.notice import counted, listed
from core.files.encoding import NotTextError
from core.files.entries import Entry, check_size
from core.files.file_groups import FEW, Group, grouped, matching
from core.files.file_text import BEGINNING, FileText, Suits, beginning
from core.files.kinds import ARCHIVE, WORKBOOK, ZIP, kind_by_name, suffix_of
from core.files.one_file import encodings_remark, file_text, plain_text

MOST_JUDGED = 24  # groups, or files of a group


def folder_text(folder: Entry, layout: Layout, suits: Suits, most: int | None) -> FileText:
    everything = list(folder.files())
    present = [file for file in everything if not file.is_about]
    files = [file for file in present if _may_be_data(file)]
    groups, doubt = sorted(grouped(files), key=_rank), None
    if layout.files is not None:
        inside = [file for file in everything if not file.leads_outside]
        chosen = Group(layout.files, matching(layout.files, files) or matching(layout.files, inside))
        if not chosen.files:
            offer = f"; there are {listed(group.pattern for group in groups)}" if groups else ""
            raise InputError(f"no file matches {layout.files!r}{offer}")
    elif not groups:
        raise _nothing_to_read(present)
    else:
        chosen, *rivals = _likeliest(groups, layout, suits)
        if rivals:
            answers = tuple(group.pattern for group in (chosen, *rivals))
            doubt = Doubt(f"which files are meant, of {listed(answers)}?", "files", answers)
    found = _group_text(chosen, layout, suits, most)
    remarks = (_remark(chosen, len(set(present) - set(chosen.files))), *found.remarks)
    if len(files) == 1 and found.parts and layout.files is None:  # A lone workbook has only sheets to choose.
        return found._replace(remarks=remarks)
    parts = dict.fromkeys([*(doubt.answers if doubt else ()), *islice(_patterns(groups), 4 * MOST_JUDGED)])
    layout = structs.replace(found.layout, files=chosen.pattern)
    return FileText(found.text, layout, remarks, tuple(parts), doubt or found.doubt, found.members)


def _may_be_data(file: Entry) -> bool:
    is_lesson = suffix_of(file.name) == ".toml"
    return kind_by_name(file.name) in (None, WORKBOOK) and not (file.leads_outside or is_lesson)


def _nothing_to_read(files: list[Entry]) -> InputError:
    for file in files:
        if file.leads_outside:
            return InputError("this is a link that leads out of the folder: open its target", where=file.path)
        if (kind := kind_by_name(file.name)) in (ZIP, ARCHIVE):
            return InputError("this is a further archive: take it out, and open that", where=file.path)
        if kind:
            return InputError(kind.refusal().cause, where=file.path)
    return InputError("there are no files of data in it")


def _rank(group: Group) -> tuple[bool, int]:
    return not group.is_for_training, -group.size


def _patterns(groups: list[Group]) -> Iterator[str]:
    for group in groups:
        if group.can_be_joined:
            yield group.pattern
        yield from _patterns(list(group.parts[:MOST_JUDGED]))
        if len(group.files) <= FEW:
            yield from (single.pattern for single in group.singles())


def _likeliest(groups: list[Group], layout: Layout, suits: Suits) -> list[Group]:
    """Those that suit, or else the fullest that is text."""

    def judged(by: Suits) -> list[Group]:
        found = [each for group in groups[:MOST_JUDGED] for each in _suited(group, layout, by)]
        return sorted(found, key=lambda group: (_is_joined(group, found), _rank(group)))[:MOST_JUDGED]

    if len(groups) == len(groups[0].files) == 1:
        return groups
    return judged(suits) or judged(bool)[:1] or [next(groups[0].singles())]


def _is_joined(group: Group, rivals: list[Group]) -> bool:
    return any(len(each.files) < len(group.files) and each.files[0] in group.files for each in rivals)


def _suited(group: Group, layout: Layout, suits: Suits) -> list[Group]:
    """The readings of a group that suit: the whole, or its folders or files, each a rival of the others."""
    if len(group.files) == 1 or (group.is_one_text and not group.parts):
        return [group] if _suits(group, layout, suits) else []
    parts = sorted(group.parts or group.singles(), key=_rank)[:MOST_JUDGED]
    readings = [_suited(part, layout, suits) for part in parts]
    if all(readings) and group.is_one_text:
        return [group]
    whole = [group] if all(readings) and group.can_be_joined else []
    return [each for reading in readings for each in reading] + whole


def _suits(group: Group, layout: Layout, suits: Suits) -> bool:
    try:
        text = _group_text(group, layout, suits, BEGINNING).text
    except NotTextError:
        return False
    except InputError:
        return True  # A damaged file may be the one that is meant.
    return bool(text.strip()) and suits(text)


def _group_text(group: Group, layout: Layout, suits: Suits, most: int | None) -> FileText:
    if len(group.files) > 1:
        return _joined(group, layout, most)
    (file,) = group.files
    with within(file.path):
        return file_text(file, layout, suits, most)._replace(members=((1, file.path),))


def _joined(group: Group, layout: Layout, most: int | None) -> FileText:
    if most is None:
        check_size(group.size, "together, the files are")
    texts, members, line, size = list[str](), list[tuple[int, str]](), 1, 0
    encodings, has_unicode = Counter[str](), False
    for file in group.files:
        with within(file.path):
            found = plain_text(file, layout.encoding, most and 2 * most)
        text = found.text.removesuffix("\n") + "\n"
        check_size(size := size + len(text) + 1, "together, the files are")
        texts.append(text)
        members.append((line, file.path))
        line += text.count("\n") + 1
        encodings.update([] if found.is_unicode else [found.encoding])
        has_unicode |= found.is_unicode and not text.isascii()
        if most is not None and size > most:
            break
    if len(encodings) == 1 and not has_unicode:
        layout = structs.replace(layout, encoding=next(iter(encodings)))
    remarks = (encodings_remark(encodings),) if encodings else ()
    text = beginning("\n".join(texts), most)
    lines = text.count("\n") + 1
    return FileText(text, layout, remarks, members=tuple(each for each in members if each[0] <= lines))


def _remark(group: Group, others: int) -> str:
    folders = {file.path.rpartition("/")[0] for file in group.files}
    place = folders.pop() if len(folders) == 1 and "" not in folders else group.pattern
    taken = f"{len(group.files):,} files of {place}" if len(group.files) > 1 else group.files[0].path
    return f"{taken}; {counted(others, 'other')} left out" if others else taken
