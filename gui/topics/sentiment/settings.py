"""The Sentiment tab's part of the drawer: the input, the settings, and the four collections."""

from functools import partial
from typing import Any

from core.topics.sentiment.editing import typed_training
from core.topics.sentiment.model import SCORED
from core.topics.sentiment.scene import DEFAULT_MODEL, FEATURES, MAX_FOLDS, MAX_SMOOTHING, SentimentScene
from gui.frame.attach import ask_for_text, text_field
from gui.frame.fields import Choice, Command, Entry, Field, Heading, Lines, number_entry, read_whole
from gui.host.services import host
from gui.picture.picture import Action
from gui.session.session import Session
from gui.topics.sentiment.toolbar import MODELS
from gui.views.input_bar import InputBar

SWITCH = {"": "Off", "on": "On"}
# Each text key: its heading, what its empty box says, and what its buttons open.
SOURCES = {
    "training": ("Training: a label, a colon, the text", "", "documents"),
    "test": ("Test: the same", "None: cross-validation", "held-out documents"),
    "subjectivity": (
        "Objective and subjective sentences",
        "A few invented ones. For real work: Pang and Lee's subjectivity data",
        "sentences",
    ),
    "tagged": (
        "For the tagger: word/TAG or CoNLL-U",
        "The built-in text. For real work: a Universal Dependencies treebank",
        "tagged text",
    ),
}
FOLDERS = {
    "training": "Open a folder of classes…",
    "test": "Open a held-out folder…",
    "subjectivity": "Open a folder of sentences…",
}


def _takes_folder(key: str) -> bool:
    return key in FOLDERS and host.is_desktop


class Settings:
    """The drawer's fields, and the changes that they make."""

    def __init__(self, session: Session, input_bar: InputBar) -> None:
        self.session, self.input_bar = session, input_bar

    def fields(self) -> list[Field]:
        scene, configure = self.session.run.scene_as(SentimentScene), self.session.configure

        def fold(typed: str, gesture: object) -> None:
            configure(
                gesture, folds=read_whole(typed, 2, MAX_FOLDS) if typed.strip() else None, held_out=None
            )

        def keep(typed: str, gesture: object) -> None:
            configure(gesture, parts=list(dict.fromkeys(typed.replace(",", " ").split())))

        def switch(label: str, key: str) -> Choice:
            chosen = "on" if getattr(scene, key) else ""
            return Choice(label, SWITCH, chosen, lambda on: configure(**{key: bool(on)}))

        return [
            Heading("Input: a review a line"),
            text_field("Input", scene, "input", self.input_bar.set),
            *self._source("training"),
            Choice("Model", MODELS, scene.model, lambda value: configure(model=value)),
            number_entry("Smoothing", "smoothing", scene.smoothing, MAX_SMOOTHING, configure),
            Entry("Folds", str(scene.folds or ""), fold, "10, or the test"),
            *(switch(key.capitalize(), key) for key in FEATURES),
            switch("Only parts", "only_parts"),
            Entry("Parts", " ".join(scene.parts), keep),
            switch("Drop objective", "drop_objective"),
        ]

    def later_fields(self) -> list[Field]:
        return [field for key in list(SOURCES)[1:] for field in self._source(key)]

    def _source(self, key: str) -> list[Field]:
        heading, hint, things = SOURCES[key]
        scene, typed = self.session.run.scene_as(SentimentScene), partial(self._type, key)
        built_in = key == "training" and not scene.has(key)
        return [
            Heading(heading),
            Lines("Training", typed_training(scene), typed)
            if built_in
            else text_field(key.capitalize(), scene, key, typed, hint),
            Command(f"Open {things}…", partial(self.open, key)),
            *([Command(FOLDERS[key], partial(self._open_folder, key))] if _takes_folder(key) else []),
        ]

    def _type(self, key: str, text: str, gesture: object) -> None:
        """An empty box means the default, but there is no training without documents."""
        self._replace(
            {key: text if text.strip() or key == "training" else None, f"{key}_file": None}, gesture
        )

    def opener(self, key: str) -> tuple[str, Action]:
        """A notice's button, for a collection in the form in which it is published."""
        if _takes_folder(key):
            return "Open folder…", partial(self._open_folder, key)
        return "Open…", partial(self.open, key)

    def open(self, key: str) -> None:
        ask_for_text(self.session, key, f"Open {SOURCES[key][2]}", partial(self._opened, key))

    def _open_folder(self, key: str) -> None:
        if path := host.dialogs.ask_folder("A folder with a subfolder or a file for each class"):
            self._opened(key, {key: None, f"{key}_file": str(path.absolute())})

    def _opened(self, key: str, keys: dict[str, Any]) -> None:
        if key == "test":
            keys = keys | {"folds": None}
        elif key == "training" and self._has_examples_model():
            keys = keys | {"model": DEFAULT_MODEL}
        self._replace(keys)
        self.session.display(view="score" if key in SCORED else "improvements")

    def _has_examples_model(self) -> bool:
        """An example's model suits its own few documents. One that the user chose stays."""
        return self.session.origin.example.get("model") == self.session.run.scene_as(SentimentScene).model

    def _replace(self, keys: dict[str, Any], gesture: object = None) -> None:
        self.session.configure(gesture, **keys, held_out=None)
