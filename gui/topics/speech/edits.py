"""What the views and the drawer of Speech can do to the session."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.files.archives import is_collection
from core.topics.speech import editing, takes
from core.topics.speech.read import folder_keys
from core.topics.speech.recognition import audio_of
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.sound import SUFFIXES
from gui.frame.attach import ask_for_text
from gui.host.services import host
from gui.session.fetched import once_fetched
from gui.session.session import Session
from gui.topics.speech.recorder import Recorder
from gui.views.input_bar import InputBar

SOUND_FILTER = f"Sound ({' '.join(f'*{suffix}' for suffix in SUFFIXES)} *.zip);;All files (*)"
NOTHING_HEARD = {"audio": None, "heard": None, "why_not": ""}


class Edits:
    """Typing the input, editing a word, recording, and opening files."""

    def __init__(self, session: Session, forget_input: Callable[[], None], recorder: Recorder) -> None:
        self.session, self.recorder = session, recorder
        self.phones, self.words = (
            InputBar(session, name, forget_input, lambda _: NOTHING_HEARD)
            for name in ("Phones", "Synthesise")
        )

    def go(self, substep: str) -> None:
        self.session.go(Position(self.session.position.stop, substep))

    def show_answer(self, audio: Recordings, r: int) -> None:
        word = f"input/{r + 1}/word/{len(audio.utterances(r))}"
        self.go(f"{word}/product" if f"{word}/product" in self.session.track.stages else word)

    def edit(self, change: Callable[..., Any], /, **keys: Any) -> None:
        self.session.change(partial(change, **keys))

    def begin_anew(self, gesture: object = None, **keys: Any) -> None:
        self.session.change(lambda run, _: structs.replace(run.scene, **keys), gesture, rewind=True)

    def change_takes(self, change: Callable[[takes.Takes], takes.Takes], gesture: object = None) -> None:
        def changed(run: Run, _: Position) -> Scene:
            scene = run.scene_as(SpeechScene)
            return structs.replace(scene, **takes.training_anew(change(scene.takes or {})))

        self.session.change(changed, gesture, rewind=True)

    def name_words(self, text: str, gesture: object) -> None:
        self.change_takes(partial(takes.named, text=text), gesture)

    def record_take(self, word: str) -> None:
        takes.check(takes.with_take(self.session.run.scene_as(SpeechScene).takes or {}, word, ""))
        self.recorder.start(
            word, lambda sound: self.change_takes(partial(takes.with_take, word=word, sound=sound))
        )

    def remove_recording(self, training: Recordings, row: int) -> None:
        """A take leaves the scene altogether, so that it is not saved."""
        if self.session.run.scene_as(SpeechScene).takes:
            place = training.labels[: row - 1].count(word := training.labels[row - 1])
            self.change_takes(partial(takes.without_take, word=word, place=place))
        else:
            self.session.edit(remove=[row])

    def train(self) -> None:
        self.session.go(Position())
        self.session.play_wanted.emit()

    def record(self) -> None:
        """Records something to recognise."""
        self.recorder.start(None, self._recognise)

    def _recognise(self, sound: str) -> None:
        session = self.session
        takes.read_heard(sound)
        session.change(lambda run, _: structs.replace(run.scene, heard=sound, why_not=""), finish=True)
        if session.scene.view != "ranking":
            session.display(view="recording")
        if not session.pending and (audio := audio_of(session.run)):
            self.show_answer(audio, 0)

    def open_lexicon(self) -> None:
        ask_for_text(self.session, "lexicon", "Open a pronouncing dictionary", self._use_lexicon)

    def _use_lexicon(self, keys: dict[str, Any]) -> None:
        self.begin_anew(**(editing.CLEARED | keys))
        self.session.display(view="automata")

    def use_cmudict(self) -> None:
        keys = editing.CLEARED | {"corpus": "cmudict", "input": self.session.run.input_text}
        once_fetched(self.session, "cmudict", partial(self.session.configure, **keys))

    def open_recordings(self) -> None:
        if folder := host.dialogs.ask_folder("Open a folder of labelled recordings to train on"):
            self.begin_anew(**(editing.CLEARED | folder_keys(folder)))
            self.session.display(view="training")

    def open_recording(self) -> None:
        if path := host.dialogs.ask_file("Open a recording to recognise", SOUND_FILTER):
            self._listen(path, "confusion" if is_collection(path) else "recording")

    def open_test(self) -> None:
        if folder := host.dialogs.ask_folder("Open a folder of labelled recordings to score"):
            self._listen(folder, "confusion")

    def _listen(self, path: Path, view: str) -> None:
        keys = NOTHING_HEARD | {"audio": str(path), "input": None, "input_file": None}
        self.session.change(lambda run, _: structs.replace(run.scene, **keys), finish=True)
        self.session.display(view=view)
