"""The Spelling tab's part of the drawer: the input, the settings, and the lists."""

from functools import partial
from typing import Any

from msgspec import structs

from core.decoding.ranking import MAX_TOP
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.spelling.misspellings import ARROW
from core.topics.spelling.scene import SpellingScene
from gui.frame.attach import ask_for_text, text_field
from gui.frame.fields import Choice, Command, Field, Heading, number_entry, whole_entry
from gui.session.session import Session
from gui.views.input_bar import InputBar

DENOMINATORS = {"pair": "Right counts", "letter": "The lecture's"}
SMOOTHINGS, MIXTURE = {"novel": "Kneser-Ney", "mixed": "Fixed mixture"}, 0.8
LEARN_FROM = {"errors": "A list of pairs", "typos": "Bare typos, by EM"}
PAIR_ORDERS = {"kinds": "Kinds in turn", "list": "As listed"}
# Each text key: its heading, what its empty box says, and its button.
SOURCES = {
    "words": ("Words: counts, or any text", "English, British and American", "Open words or text…"),
    "sentences": ("Sentences: more bigrams", "None", "Open sentences…"),
    "errors": ("Misspellings: wrong->right", "English, from codespell", "Open misspellings…"),
    "test": ("Test: wrong->right", "None", "Open a test list…"),
}


class Settings:
    """The drawer's fields, and the changes that they make."""

    def __init__(self, session: Session, input_bar: InputBar) -> None:
        self.session, self.input_bar = session, input_bar

    def fields(self) -> list[Field]:
        scene, session = self.session.run.scene_as(SpellingScene), self.session

        number = partial(number_entry, change=session.configure)
        return [
            Heading("Input: a word or text a line"),
            text_field("Input", scene, "input", self.input_bar.set),
            Choice("Learn from", LEARN_FROM, "typos" if scene.has("typos") else "errors", self._learn_from),
            Choice(
                "Denominators",
                DENOMINATORS,
                scene.denominator,
                lambda value: session.configure(denominator=value),
            ),
            number("Smoothing", "smoothing", scene.smoothing, 1e9),
            number("Error rate", "error_rate", scene.rates.error_rate, 1),
            number("Unlisted words", "unlisted", scene.rates.unlisted, 1),
            number("Real-word slips", "real_word", scene.rates.real_word, 1),
            number("Slips by ear", "by_ear", scene.rates.by_ear, 1),
            number("Slips of blanks", "blanks", scene.rates.blanks, 1),
            Choice(
                "Bigrams",
                SMOOTHINGS,
                "novel" if scene.bigram_weight is None else "mixed",
                lambda kind: session.configure(bigram_weight=MIXTURE if kind == "mixed" else None),
            ),
            Choice(
                "Pair order", PAIR_ORDERS, scene.pair_order, lambda order: session.configure(pair_order=order)
            ),
            whole_entry("Candidates", "top", scene.top, (1, MAX_TOP), session.configure),
        ]

    def source_fields(self) -> list[Field]:
        scene, fields = self.session.run.scene_as(SpellingScene), list[Field]()
        if scene.has("typos"):
            fields.append(Command("Open typos…", partial(self.open, "typos")))
        for key, (heading, default, label) in SOURCES.items():
            if key == "errors" and scene.has("typos"):
                continue
            box = text_field(key.capitalize(), scene, key, partial(self._type, key), default)
            fields += [Heading(heading), box, Command(label, partial(self.open, key))]
        english = dict.fromkeys(["words", "words_file", "errors", "errors_file", "bigrams", "bigrams_file"])
        return [
            *fields,
            Command("Back to English", partial(self._replace, english)),
            Command("Forget edited counts", partial(self.session.configure, counts={}, cells={})),
        ]

    def _type(self, key: str, text: str, gesture: object) -> None:
        """An empty box means the default."""
        self._replace({key: text if text.strip() else None, f"{key}_file": None}, gesture)

    def open(self, key: str) -> None:
        title = "Open typos" if key == "typos" else SOURCES[key][2].rstrip("…")
        ask_for_text(self.session, key, title, partial(self._opened, key))

    def _opened(self, key: str, keys: dict[str, Any]) -> None:
        self._replace(keys)
        self.session.display(view="score" if key == "test" else self.session.scene.view)

    def _learn_from(self, key: str) -> None:
        """Bare typos begin as the wrong halves of one's own list."""
        scene = self.session.run.scene_as(SpellingScene)
        if key == "errors":
            pairs = scene.typos if ARROW.search(scene.typos or "") else None  # as they were before
            self._replace(
                {"errors": scene.errors or pairs, "typos": None, "typos_file": None, "iterations": None}
            )
        else:
            typos = scene.errors or (None if scene.errors_file else "")
            self._replace(
                {"typos": typos, "typos_file": scene.errors_file, "errors": None, "errors_file": None}
            )
        self.session.display(view="typos" if key == "typos" else "matrices")

    def _replace(self, keys: dict[str, Any], gesture: object = None) -> None:
        """Edited cells belong to the counts that they lay over, and go with them."""
        anew = bool(keys.keys() & {"errors", "typos"})

        def change(run: Run, _: Position) -> Scene:
            cleared: dict[str, Any] = {"cells": {}, "occurrences": {}, "start": {}, "edit": []}
            return structs.replace(run.scene, **keys, **(cleared if anew else {}))

        self.session.change(change, gesture, rewind=anew and self.session.position.stop > 0)
