"""Giving one of a scene's text keys the contents of a file, and looking at how they were read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from core.base.notice import counted
from core.em.corpora import corpus_name, corpus_texts, credit_line
from core.em.reading import path_reader, readings
from core.em.scene import Scene
from core.em.topic import Topic
from core.files.text import SUFFIXES
from core.lessons.importing import Import
from gui.frame.fields import Command, Field, Lines
from gui.host.services import host
from gui.session.preview import Preview
from gui.session.session import Session

TYPED_CHARACTERS = 100_000


def file_kinds(name: str, topics: list[Topic], *more: str) -> str:
    """For a dialog: every suffix that these topics open."""
    suffixes = dict.fromkeys(
        [*more, *SUFFIXES, *(each for topic in topics for each in topic.opening.suffixes)]
    )
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


def ask_for_text(session: Session, key: str, title: str, then: Callable[[dict[str, Any]], object]) -> None:
    """`then` takes the keys to set, once any doubt is settled."""

    def accept(data: Import) -> None:
        made = data.scene()
        layouts = session.scene.with_layout(key, made.layout_of(key)).layout
        keys = {key: getattr(made, key), f"{key}_file": made.files.get(key), "layout": layouts}
        then(keys | {"imported": made.imported})

    def offer(path: Path) -> None:
        data = Import(session.topic, session.scene, key, path.absolute())
        session.offered.emit(Preview(data, session.scene, accept, may_move=False))

    host.dialogs.with_file(offer, title, file_kinds("Data", [session.topic]))


def preview_of(session: Session, key: str) -> Preview:
    """Of what the scene has. Its edits and its start name rows and columns, so another reading ends them."""
    old, last = session.scene, session.imports.get(key)
    read = readings(session.topic.data, old, session.run.rows)[key]
    settled = old.with_layout(key, structs.replace(read.layout, guess=False))

    def accept(data: Import) -> None:
        scene, session.imports[key] = data.scene(), data
        if scene.layout_of(key) != settled.layout_of(key) or getattr(scene, key) != getattr(old, key):
            scene = structs.replace(scene, edit=[], start={}, fixed=[])
        session.change(lambda *_: scene, rewind=True)

    data = Import.of(session.topic, old, key)
    if last and last.is_whole and last.sample == getattr(old, key):  # Its file has the sheets and the bytes.
        data = replace(last, base=old)
    warning = "Another reading ends your edits and your start." if old.edit or old.start else ""
    return Preview(data, old, accept, warning=warning)


def previewable_keys(session: Session) -> list[str]:
    found = readings(session.topic.data, session.scene, session.run.rows)
    folders = [key for key in found if path_reader(session.topic.data, session.scene, key)]
    return sorted(
        found.keys() - folders, key=lambda key: (key not in session.scene.layout, key != "data", key)
    )


def preview_fields(session: Session) -> list[Field]:
    """A button for each text that came from a file or the clipboard."""
    scene = session.scene
    return [
        Command(f"Preview the {key}…", partial(_show_preview, session, key))
        for key in previewable_keys(session)
        if key in scene.layout or key in scene.files
    ]


def _show_preview(session: Session, key: str) -> None:
    session.previewed.emit(preview_of(session, key))


def text_field(
    label: str, scene: Scene, key: str, apply: Callable[[str, object], object], hint: str = ""
) -> Lines:
    """A box for a text key. Long text is only counted, and a file only named; typing replaces either."""
    text, path = getattr(scene, key) or "", scene.files.get(key)
    if (name := corpus_name(scene)) and key in corpus_texts(scene):
        hint = f"The {name} corpus: {credit_line(name)}. Type here to replace it."
    if len(text) > TYPED_CHARACTERS:
        return Lines(
            label, "", apply, f"{counted(text.count(chr(10)) + 1, 'line')}. Type here to replace them."
        )
    return Lines(label, text, apply, f"{Path(path).name}. Type here to replace it." if path else hint)
