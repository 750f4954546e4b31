"""What the stage and the drawer do to the scene."""

from typing import Any

from core.em.position import Position
from core.topics.tagging.model import Tagging
from core.topics.tagging.scene import TaggingScene
from core.topics.tagging.typed_tables import with_emissions, with_transitions
from gui.frame.attach import ask_for_text
from gui.session.session import Session
from gui.topics.tagging.selection import Selection
from gui.views.input_bar import InputBar


class Edits:
    """Changes to the input, to the tagged texts and to the typed tables."""

    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self._selection = session, selection
        self.input = InputBar(session, "The sentence", selection.forget_sentence, self._cleared)
        self._from_test = ""  # a test's sentence, for which alone `tokenised` was switched on

    def _cleared(self, old: TaggingScene) -> dict[str, Any]:
        if self._from_test and self._from_test == old.input:
            return {"why_not": "", "tokenised": False}
        return {"why_not": ""}

    def show_line(self, line: int) -> None:
        self._selection.forget_sentence()
        self.session.configure(line=line + 1, why_not="")

    def go(self, stage: str) -> None:
        self.session.go(Position(0, stage))

    def ask_why_not(self, words: list[str], tags: list[str]) -> None:
        """Opens the ranking of these words, with these tags beside the best."""
        run, line = self.session.run, " ".join("_".join(word.split()) for word in words)
        scene = run.scene_as(TaggingScene)
        wanted = scene.tokenised and scene.input != self._from_test
        needed = run.model_as(Tagging).splitter.split(line, tokenised=False).words != line.split()
        self.input.set(line, why_not=" ".join(tags), line=1, tokenised=wanted or needed)
        self._from_test = "" if wanted else line
        self.session.display(view="ranking")
        self.go("input/1/product")

    def type_training(self, text: str, gesture: object = None) -> None:
        """An empty box means the built-in text."""
        self._set_training({"training": text if text.strip() else None, "training_file": None}, gesture)

    def use_built_in(self) -> None:
        self._set_training({"training": None, "training_file": None, "corpus": None})

    def open_training(self) -> None:
        ask_for_text(self.session, "training", "Open the training text", self._set_training)

    def _set_training(self, keys: dict[str, Any], gesture: object = None) -> None:
        """What was said of the old training goes with it."""
        keys |= {"cells": {}, "rename": {}, "column": "upos", "held_out": False, "why_not": ""}
        if self.session.run.scene_as(TaggingScene).tables:
            keys |= {"tagger": "text", "order": None}
        self.session.configure(gesture, **keys)

    def use_tables(self, start: dict[str, Any]) -> None:
        """The training text stays in the scene, for the way back."""
        self.session.configure(tagger="tables", start=start, cells={}, order=None, why_not="")

    def use_text(self) -> None:
        """The typed tables stay in the scene, for the way back."""
        self.session.configure(tagger="text", cells={}, order=None, why_not="")

    def forget_tables(self) -> None:
        self.session.configure(tagger=None, start={})

    def type_transitions(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, start=with_transitions(self.session.scene.start, text), why_not="")

    def type_emissions(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, start=with_emissions(self.session.scene.start, text), why_not="")

    def type_test(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, test=text if text.strip() else None, test_file=None)

    def open_test(self) -> None:
        ask_for_text(self.session, "test", "Open the test text", self._score_on)

    def _score_on(self, keys: dict[str, Any]) -> None:
        self.session.configure(**keys)
        self.session.display(view="score")
