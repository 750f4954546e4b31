"""The Speech tab's part of the drawer."""

from dataclasses import replace
from functools import partial

from core.decoding.ranking import MAX_TOP
from core.topics.speech.scene import MAX_STATES, SpeechScene
from gui.frame.attach import text_field
from gui.frame.fields import Command, Field, Heading, Lines, whole_entry
from gui.frame.scene_fields import MAX_SEED
from gui.host.services import host
from gui.topics.speech.edits import Edits


def fields(scene: SpeechScene, edits: Edits) -> list[Field]:

    own = _for_signals(scene, edits) if scene.listens else []
    return [
        *(own or ([] if scene.takes is not None else _for_phones(scene, edits))),
        whole_entry("Candidates", "top", scene.top, (1, MAX_TOP), edits.session.configure),
        Heading("Your own data"),
        Command("Open a lexicon…", edits.open_lexicon),
        *([Command("Train on a folder…", edits.open_recordings)] if host.is_desktop else []),
    ]


def _for_phones(scene: SpeechScene, edits: Edits) -> list[Field]:
    def set_lexicon(text: str, gesture: object) -> None:
        edits.session.configure(gesture, lexicon=text, lexicon_file=None)

    hint = "tomato 3 t (ow 0.2 | ah 0.8) m ey t ow"
    return [
        Heading("Lexicon: word, count and phones"),
        replace(text_field("Lexicon", scene, "lexicon", set_lexicon, hint), lines=7),
        Heading("Heard: a word, or its phones, a line"),
        replace(text_field("Input", scene, "input", edits.phones.set), lines=3),
    ]


def _for_signals(scene: SpeechScene, edits: Edits) -> list[Field]:
    retrain = partial(edits.begin_anew, start={}, edit=[edit for edit in scene.edit if edit.changes_rows])

    def set_words(text: str, gesture: object) -> None:
        edits.begin_anew(gesture, synthesised=text, start={}, edit=[])

    voice: list[Field] = [
        Heading("Synthesised: word, recordings and phones"),
        Lines("Synthesised", scene.synthesised or "", set_words),
        whole_entry("Voices' seed", "seed", scene.seed, (0, MAX_SEED), retrain),
    ]
    return [
        *([] if scene.synthesised is None else voice),
        whole_entry("States", "states", scene.states, (1, MAX_STATES), retrain),
        Command("Open a recording…", edits.open_recording),
        Command("Score a folder…", edits.open_test),
    ]
