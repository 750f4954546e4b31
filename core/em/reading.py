"""A scene's data, from its text keys and files. What has not changed is not read again."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from core.base.errors import InputError, unknown, within
from core.base.layout import DoubtError, Layout, Reading
from core.base.notice import counted
from core.base.rows import Rows, Source, numbered
from core.em.corpora import EVERYDAY, absent_corpus, corpus_name, corpus_texts
from core.em.scene import Scene
from core.em.topic import DataFormat
from core.files.kinds import SOUND, kind_by_name
from core.files.published import AbsentCorpusError
from core.files.sizes import unpacks_to_at_most
from core.files.table.guess import guess_table
from core.files.text import FileText, open_text, read_text

SMALL_BYTES, SMALL_SOUND = 300_000, 3_000_000
FEW_EDITS = 10_000

Earlier = tuple[Scene, Rows]
Origin = str | Path | Callable[[], str] | None
Read = TypeVar("Read", Rows, Source)


def is_small_file(path: Path) -> bool:
    """Small enough to read at once, and to keep inside the scene."""
    return unpacks_to_at_most(path, SMALL_BYTES)


def path_reader(data: DataFormat, scene: Scene, key: str) -> Callable[[Path, Layout], Source] | None:
    """For a key that names something other than one text."""
    reader, path = data.sources.get(key), scene.files.get(key)
    is_its = reader and path and scene.layout_of(key).files is None and reader.takes_path(Path(path))
    return reader.read_path if reader and is_its else None


def _origin(data: DataFormat, scene: Scene, key: str) -> Origin:
    """A key's text, the file that has it, or what makes it from a corpus. It may be the topic's default."""
    if key in scene.files:
        return Path(scene.files[key])
    text: str | None = getattr(scene, key)
    if text is None and (of_corpus := corpus_texts(scene).get(key)):
        return of_corpus() if corpus_name(scene) == EVERYDAY else of_corpus
    reader = data.sources.get(key)
    return reader.default(scene) if text is None and reader else text


def _is_same(data: DataFormat, a: Scene, b: Scene, key: str) -> bool:
    return _origin(data, a, key) == _origin(data, b, key) and a.layout_of(key) == b.layout_of(key)


def _kept(data: DataFormat, scene: Scene, earlier: Earlier | None) -> dict[str, Source]:
    if earlier is None or earlier[0].topic != scene.topic:
        return {}
    return {
        key: source for key, source in earlier[1].sources.items() if _is_same(data, scene, earlier[0], key)
    }


def text_of(data: DataFormat, scene: Scene, key: str) -> FileText:
    """Refuses a file whose sheet, or whose files, are in doubt."""
    origin, layout = _origin(data, scene, key), scene.layout_of(key)
    if not isinstance(origin, Path):
        return FileText(origin() if callable(origin) else origin or "", layout)
    opened = open_text(origin, layout, partial(suits, data, scene, key))
    if opened.doubt and not layout.guess:
        raise DoubtError(opened.doubt)
    return opened


def suits(data: DataFormat, scene: Scene, key: str, beginning: str) -> bool:
    """Whether a sheet, or a group of files, that begins so could be this key's."""
    if kind := data.tables.get(key):
        with suppress(InputError):
            table = guess_table(beginning, kind, Layout(roles=scene.layout_of(key).roles))
            if table and table.head and not table.fault:
                return True
    try:
        read = read_text_as(data, scene, key, FileText(beginning, Layout(guess=True)))
    except InputError:
        return False
    return not isinstance(read, Rows) or len(read) > 0


def read_text_as(data: DataFormat, scene: Scene, key: str, opened: FileText) -> Rows | Source | None:
    """With a reading. None for a key that is only text."""
    if key == data.key:
        return _read_data(data, scene, opened)
    return _read(data.sources[key].read, opened) if key in data.sources else None


def _read_data(data: DataFormat, scene: Scene, opened: FileText) -> Rows:
    def read(text: str, layout: Layout) -> Rows:
        return data.read(text, scene.with_layout(data.key, layout))

    return _read(read, opened, data.row_noun)


def _read(read: Callable[[str, Layout], Read], opened: FileText, noun: str = "line") -> Read:
    with _in_member(opened):
        result = read(opened.text, opened.layout)
    size = len(result) if isinstance(result, Rows) else len(opened.text.strip().splitlines())
    reading = result.reading or Reading(counted(size, noun))
    summary = "; ".join([reading.summary, *opened.remarks])
    layout = reading.layout if reading.layout.separator else opened.layout.of_file
    return structs.replace(result, reading=structs.replace(reading, summary=summary, layout=layout))


@contextmanager
def _in_member(opened: FileText) -> Iterator[None]:
    """Places an error in the file of a folder or a zip that its line came from."""
    try:
        yield
    except InputError as error:
        if error.line and opened.members:
            first, name = opened.members[max(0, bisect_right(opened.members, (error.line + 1, "")) - 1)]
            error.where, error.line = ", ".join(filter(None, [name, error.where])), error.line - first + 1
        raise


@contextmanager
def _in_key(scene: Scene, key: str) -> Iterator[None]:
    """Places an error in its file or key. A doubt names the key that settles it."""
    try:
        with within(scene.files.get(key, key)):
            yield
    except DoubtError as error:
        doubt = error.doubt
        answers = " or ".join(answer if answer.isalnum() else repr(answer) for answer in doubt.answers[:3])
        error.cause = f"{error.cause}. Settle it with the key layout.{key}.{doubt.key}={answers}"
        raise


def read_files(data: DataFormat, scene: Scene) -> dict[str, str]:
    texts = {}
    for key in scene.files:
        if not path_reader(data, scene, key):
            with _in_key(scene, key):
                texts[key] = text_of(data, scene, key).text
    return texts


def read_rows(data: DataFormat, scene: Scene, earlier: Earlier | None = None) -> Rows:
    for key in scene.layout.keys() - text_keys(scene):
        raise unknown("key", key, text_keys(scene), where="layout")
    if name := absent_corpus(scene):
        raise AbsentCorpusError(name)
    sources, attached = _kept(data, scene, earlier), {}
    place = scene.files.get(data.key, data.key)
    with _in_key(scene, data.key):
        rows = _read_data(data, scene, text_of(data, scene, data.key))
    for key in sorted((data.sources.keys() | scene.files.keys()) - sources.keys() - {data.key}):
        with _in_key(scene, key):
            if key not in data.sources:
                attached[key] = text_of(data, scene, key).text
            elif source := _read_source(data, scene, key):
                sources[key] = source
    sources |= rows.sources
    for key, source in sources.items():
        if "rows" in source.arrays:
            rows, place = numbered(source.arrays["rows"]), scene.files.get(key, key)
    return structs.replace(rows, source=place, attached=attached, sources=sources)


def _read_source(data: DataFormat, scene: Scene, key: str) -> Source | None:
    reader, origin = data.sources[key], _origin(data, scene, key)
    if read_path := path_reader(data, scene, key):
        return read_path(Path(scene.files[key]), scene.layout_of(key))
    if isinstance(origin, Path) and key not in scene.files:
        text = read_text(origin)
        return reader.read_default(text) if reader.read_default else reader.read(text, Layout())
    return None if origin is None else _read(reader.read, text_of(data, scene, key))


def text_keys(scene: Scene) -> list[str]:
    """Those that may be given as a text or as a file."""
    keys = (key.removesuffix("_file") for key in scene.__struct_fields__ if key.endswith("_file"))
    return [key for key in keys if key not in scene.unused_keys]


def readings(data: DataFormat, scene: Scene, rows: Rows) -> dict[str, Reading]:
    """What was understood of each text and file that the scene gives."""
    found = {key: source.reading for key, source in rows.sources.items()} | {data.key: rows.reading}
    given = {key for key in text_keys(scene) if getattr(scene, key)} | scene.files.keys()
    if len(rows) and data.key not in scene.unused_keys:  # The rows may have come from other keys.
        given.add(data.key)
    given -= corpus_texts(scene).keys()
    return {key: reading for key, reading in sorted(found.items()) if reading and key in given}


def is_quick_to_read(data: DataFormat, scene: Scene, earlier: Earlier | None = None) -> bool:
    """Or quick to refuse, as a scene is whose corpus is absent."""
    keys = {data.key, *data.sources, *scene.files} - _kept(data, scene, earlier).keys()
    small = (_is_small(_origin(data, scene, key)) for key in keys)
    return bool(absent_corpus(scene)) or (len(scene.edit) <= FEW_EDITS and all(small))


def _is_small(origin: Origin) -> bool:
    if isinstance(origin, Path):
        return unpacks_to_at_most(origin, SMALL_SOUND if kind_by_name(origin.name) is SOUND else SMALL_BYTES)
    return not callable(origin) and len(origin or "") <= SMALL_BYTES


def same_data(data: DataFormat, a: Scene, b: Scene) -> bool:
    keys = ("topic", "files", "layout", data.key, *data.reading_keys)
    return all(getattr(a, key) == getattr(b, key) for key in keys) and all(
        _origin(data, a, key) == _origin(data, b, key) for key in (data.key, *data.sources)
    )
