"""Documents in a folder or a zip: a subfolder of files for each class, or a file of lines for each."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

from core.base.errors import InputError, within
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import Notice, counted, listed
from core.files.archives import ZipEntry, open_entry
from core.files.entries import Entry
from core.files.kinds import kind_by_name, suffix_of
from core.files.letters import is_letters
from core.files.normal_form import plain
from core.files.one_file import encodings_remark, plain_text
from core.files.tagged import is_tagged
from core.files.text import filled_lines
from core.topics.sentiment.documents import MAX_CHARACTERS, MAX_DOCUMENTS, Documents
from core.topics.sentiment.table import MAX_CLASSES, looks_labelled

MAX_CLASS_FILES = 20  # More files than this are documents, not classes.


class _Decoder:
    """Reads files, and counts those that are not Unicode."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding, self.counts = encoding, Counter[str]()

    def text(self, file: Entry) -> str:
        found = plain_text(file, self.encoding)
        if not found.is_unicode:
            self.counts[found.encoding] += 1
        return found.text

    @property
    def remarks(self) -> list[str]:
        return [encodings_remark(self.counts)] if self.counts else []


def read_folder(folder: Path, layout: Layout = GUESSED) -> Documents:
    decoder = _Decoder(layout.encoding)
    with open_entry(folder) as opened:
        root = _unwrapped(opened)
        folders, files = root.subfolders(), _class_files(root)
        if 0 < len(folders) <= MAX_CLASSES:
            documents = _from_subfolders(root, folders, decoder)
        elif files and not folders:
            documents = _from_files(files, decoder)
        else:
            raise InputError(f"put each class's documents in a subfolder of its own: {MAX_CLASSES} at most")
    size = f"{counted(len(documents.texts), 'document')} in {counted(len(documents.classes), 'class')}"
    parts = [size, documents.reading.summary if documents.reading else "", *decoder.remarks]
    return documents._replace(reading=Reading("; ".join(filter(None, parts)), layout))


def holds_documents(folder: Path) -> bool:
    """Whether a dropped folder or zip is meant to be read as classes of text."""
    with open_entry(folder) as opened:
        if not opened.is_folder:
            return False
        root = _unwrapped(opened)
        if not (folders := root.subfolders()):
            endings = [(name, suffix_of(file.name)[1:]) for name, file in _class_files(root).items()]
            return any(ending in ("txt", "", name) or ending.isdigit() for name, ending in endings)
        files = [file for each in folders[:5] for file in islice(each.files(), 5)]
        texts = [file for file in files if suffix_of(file.name) in (".txt", "")]
        return 2 * len(texts) > len(files) and not is_tagged(plain_text(texts[0]).text)


def _unwrapped(folder: Entry) -> Entry:
    """An archive holds one folder, perhaps beside a README, and that has the classes."""
    folders = folder.subfolders()
    if len(folders) != 1 or folders[0].is_link:
        return folder
    has_readme = any(entry.is_about for entry in folder.entries())
    is_wrapper = has_readme or isinstance(folder, ZipEntry) or folders[0].subfolders()
    return _unwrapped(folders[0]) if is_wrapper else folder


def _from_subfolders(root: Entry, folders: list[Entry], decoder: _Decoder) -> Documents:
    labels, texts, left_out, size = list[int](), list[str](), list[str](), 0
    for c, folder in enumerate(folders):
        for file in folder.files():
            with within(name := file.path.removeprefix(f"{root.path}/")):
                text = "" if kind_by_name(file.name) else decoder.text(file).strip()
            if not text:
                left_out.append(name)
                continue
            labels.append(c)
            texts.append(text)
            _check_size(len(texts), size := size + len(text))
        if c not in labels[-1:]:
            raise InputError(
                f"the class {folder.name!r} is empty: its folder has no text file with text in it"
            )
    some = f"{counted(len(left_out), 'file')} with no plain text"
    notices = (Notice("skipped", f"Left out {some}: {listed(left_out, 2)}."),) if left_out else ()
    reading = Reading("a file for each" + (f"; {some} left out" if left_out else ""))
    return Documents([plain(folder.name) for folder in folders], labels, texts, notices, reading)


def _from_files(files: dict[str, Entry], decoder: _Decoder) -> Documents:
    labels, texts, size = list[int](), list[str](), 0
    for c, (name, file) in enumerate(files.items()):
        with within(file.name):
            text = decoder.text(file)
            _check_size(len(texts), size := size + len(text))
            if "\t" in text and looks_labelled(text[:30_000]):
                raise InputError("its lines have labels of their own: open this file, not its folder")
            if not (lines := filled_lines(text)):
                raise InputError(f"the class {name!r} is empty: its file has no text")
        labels += [c] * len(lines)
        texts += lines
        _check_size(len(texts), size)
    notice = Notice("layout", f"Took each file for a class ({listed(files)}), and each line for a document.")
    return Documents(list(files), labels, texts, (notice,))


def _class_files(folder: Entry) -> dict[str, Entry]:
    """The files by class, which is where their names differ, as in reviews.pos. It is empty if in doubt."""
    files = [each for each in folder.entries() if not (kind_by_name(each.name) or each.is_about)]
    if not 2 <= len(files) <= MAX_CLASS_FILES:
        return {}
    parts = [re.split(r"[-_. ]", plain(file.name)) for file in files]
    shared = set(parts[0]).intersection(*parts)
    names = [" ".join(part for part in each if part not in shared) for each in parts]
    are_words = len(set(names)) == len(names) and all(map(is_letters, names))
    return dict(zip(names, files, strict=True)) if are_words else {}


def _check_size(documents: int, characters: int) -> None:
    if documents > MAX_DOCUMENTS or characters > MAX_CHARACTERS:
        raise InputError(f"the limit is {MAX_DOCUMENTS:,} documents and {MAX_CHARACTERS:,} characters")
