"""Documents with their classes: label, tab, text; a table with those columns; or a folder a class."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.errors import InputError, within
from core.formats.cells import Dialect, Row, declared_separator, is_remark, quoted, split_rows
from core.formats.strings import plain
from core.formats.text import read_text
from core.notice import Notice, counted, listed

MAX_CHARACTERS = 40_000_000
MAX_DOCUMENTS = 200_000
MAX_CLASSES = 100
LONGEST_LABEL = 60
HEAD = 30  # lines, by which the layout is judged

_LABEL_TITLES = {"label", "class", "category", "sentiment", "polarity", "topic", "target"}
_TEXT_TITLES = {"text", "review", "document", "sentence", "content", "message", "tweet", "comment"}
_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_NOT_TEXT = {".doc", ".docx", ".jpeg", ".jpg", ".pdf", ".png", ".rtf", ".wav", ".xlsx", ".zip"}
_TYPED = re.compile(r"\s*([^\s:,;|\"]{1,60}):(?: (.*))?")  # A tab cannot be typed in the drawer.


class Documents(NamedTuple):
    classes: list[str]  # in the order of their first documents
    labels: list[int]
    texts: list[str]
    notices: tuple[Notice, ...] = ()


def read_documents(text: str) -> Documents:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the limit is {MAX_CHARACTERS:,} characters")
    separator = _separator(text)
    rows = list(islice(_rows(text, separator), MAX_DOCUMENTS + HEAD))
    notices = list[Notice]()
    header = next((n for n, (_, cells) in enumerate(rows[:HEAD]) if _named_columns(cells)), None)
    if header is None:
        columns = (slice(-1, None), slice(-1)) if _label_is_last(rows[:200]) else (slice(1), slice(1, None))
    else:
        titles = rows[header][1]
        columns = _named_columns(titles) or (slice(0), slice(0))
        notices += [Notice("skipped", f"Took the first {counted(header, 'line')} for a title.")] * (
            header > 0
        )
        rows = [row for row in rows[header + 1 :] if row[1] != titles]  # Joined files repeat their header.
        for line, cells in rows:
            if columns[1].stop is not None and any(map(str.strip, cells[len(titles) :])):
                raise InputError("this row has more cells than the header: put its text in quotes", line=line)
    if len(rows) > MAX_DOCUMENTS:
        raise InputError(f"the limit is {MAX_DOCUMENTS:,} documents", line=rows[MAX_DOCUMENTS][0])
    return _labelled(rows, columns[0], columns[1], f"{separator} ".replace("\t", ""), notices)


def class_folders(folder: Path) -> list[Path]:
    return [entry for entry in _entries(folder) if entry.is_dir()]


def document_files(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir() and not entry.is_symlink():
            yield from document_files(entry)
        elif not entry.is_dir():
            yield entry


def read_folder(folder: Path) -> Documents:
    """A subfolder for each class, and in it a file for each document."""
    folders, labels, texts, left_out, size = class_folders(folder), list[int](), list[str](), list[str](), 0
    if not 0 < len(folders) <= MAX_CLASSES:
        raise InputError(f"put each class's documents in a subfolder of its own: {MAX_CLASSES} at most")
    for c, each in enumerate(folders):
        for path in document_files(each):
            with within(name := path.relative_to(folder).as_posix()):
                text = "" if path.suffix.lower() in _NOT_TEXT else read_text(path).strip()
            if not text:
                left_out.append(name)
                continue
            labels.append(c)
            texts.append(text)
            if (size := size + len(text)) > MAX_CHARACTERS or len(texts) > MAX_DOCUMENTS:
                raise InputError(
                    f"the limit is {MAX_DOCUMENTS:,} documents and {MAX_CHARACTERS:,} characters"
                )
        if c not in labels[-1:]:
            raise InputError(f"the class {each.name!r} is empty: its folder has no text file with text in it")
    message = f"Left out {counted(len(left_out), 'file')} with no plain text: {listed(left_out, 2)}."
    notices = (Notice("skipped", message),) * bool(left_out)
    return Documents([plain(each.name) for each in folders], labels, texts, notices)


def _entries(folder: Path) -> list[Path]:
    """Without what the operating system leaves about."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"the folder {folder.name!r} cannot be read: {error.strerror}") from None
    return [each for each in entries if not each.name.startswith((".", "~$")) and each.name not in _LITTER]


def looks_labelled(text: str) -> bool:
    """Whether the lines are surely prose, each with one of a few labels."""
    try:
        found = read_documents(text)
    except InputError:
        return False
    prose = sum(len(re.findall(r"[^\W\d_]\S* ", each[:300])) >= 2 for each in found.texts)
    is_other = re.search(r"->|→|\|\|\||\w/[A-Z]{2}|\([A-Z]+ ", text[:2000]) is not None
    columns = max((len(cells) for _, cells in islice(_rows(text, _separator(text)), HEAD)), default=0)
    few = 2 <= len(found.classes) <= 0.7 * len(found.texts)
    return few and 2 * prose > len(found.texts) and not is_other and ("\t" not in text or columns <= 3)


def _separator(text: str) -> str:
    """A tab, unless most lines have another mark between a label and the rest."""
    if declared := declared_separator(text):
        return declared
    head = [line for line in text[:200_000].split("\n")[:HEAD] if line.strip() and not is_remark(line)]
    if 2 * sum("\t" in line.strip() or bool(_TYPED.fullmatch(line)) for line in head) >= len(head):
        return "\t"

    def merit(mark: str) -> int:
        rows = [cells for line in head if len(cells := line.rstrip(mark + " ").split(mark)) > 1]
        ends = (sum(len(cells[end].split()) == 1 for cells in rows) for end in (0, -1))
        return max(ends) + HEAD * any(map(_named_columns, rows))

    best = max(";|,", key=merit)
    return best if 2 * merit(best) > len(head) else "\t"


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator != "\t":
        yield from split_rows(text, Dialect(separator))
        return
    for number, line in enumerate(text.split("\n"), start=1):  # Prose opens quotes that it never closes.
        if not line.strip() or (number == 1 and declared_separator(line)):
            continue
        if "\t" in line.strip() and not line.startswith("# "):
            yield number, line.rstrip().split("\t")
        elif not is_remark(line):
            typed = _TYPED.fullmatch(line)
            yield number, list(typed.groups("")) if typed else line.split("\t")


def _bare(cell: str) -> str:
    return " ".join(plain(cell).split()).strip("\"'")


def _named_columns(cells: list[str]) -> tuple[slice, slice] | None:
    """Of the label and the text, if this row is a header. A last column takes the rest of its line."""
    names = [_bare(cell[:100]).lower() for cell in cells]
    label, text = (
        next((n for n, name in enumerate(names) if name in titles), None)
        for titles in (_LABEL_TITLES, _TEXT_TITLES)
    )
    if label is None or text is None:
        return None
    return slice(label, label + 1), slice(text, text + 1 if any(names[text + 1 :]) else None)


def _label_is_last(rows: list[Row]) -> bool:
    first, last = ({cells[end].strip() for _, cells in rows if len(cells) > 1} for end in (0, -1))
    wordy = 2 * sum(len(cell.split()) > 2 for cell in first) > len(first)
    return wordy and len(last) < len(first) and all(len(cell.split()) == 1 for cell in last)


def _labelled(rows: list[Row], label: slice, text: slice, glue: str, notices: list[Notice]) -> Documents:
    classes, first_lines, spellings = list[str](), list[int](), dict[str, int]()
    labels, texts, blank = list[int](), list[str](), list[int]()
    for line, cells in rows:
        if len(cells) < 2:
            raise InputError(
                f"write a label, a tab or a colon, and the text, not {quoted(cells[0])}", line=line
            )
        name = _bare("".join(cells[label]))
        if not name:
            raise InputError("this document has no label", line=line)
        if len(name) > LONGEST_LABEL:
            raise InputError(f"{quoted(name)} is too long for a label: put the label first", line=line)
        c = spellings.setdefault(name.casefold(), len(classes))
        if c == MAX_CLASSES:
            raise InputError(f"the limit is {MAX_CLASSES} classes: is the label the first column?", line=line)
        if c == len(classes):
            classes.append(name)
            first_lines.append(line)
        if (body := glue.join(filter(None, map(str.strip, cells[text])))).strip('"'):
            labels.append(c)
            texts.append(body)
        else:
            blank.append(line)
    for c in sorted(set(range(len(classes))) - set(labels))[:1]:
        raise InputError(f"the class {classes[c]!r} is empty: it has no document", line=first_lines[c])
    if blank:
        some = counted(len(blank), "label")
        notices.append(Notice("skipped", f"Left out {some} with no text: line {listed(blank)}."))
    return Documents(classes, labels, texts, tuple(notices))
