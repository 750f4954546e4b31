"""The keys of a speech scene."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Meta, structs

from core.base.errors import InputError
from core.decoding.ranking import RankedScene
from core.em.corpora import corpus_texts
from core.topics.speech.signal import SHORTEST

STATES = 10
MAX_STATES = SHORTEST  # Every state takes at least one frame.


class SpeechScene(RankedScene, frozen=True, kw_only=True, omit_defaults=True):
    """A lexicon and phones to rank its words for; or recordings to train on, and audio to recognise."""

    corpus: str | None = None
    lexicon: str | None = None
    lexicon_file: str | None = None
    input: str | None = None  # phones; with `synthesised`, words for a new voice to say
    input_file: str | None = None
    recordings: str | None = None  # a folder
    synthesised: str | None = None  # in its place: a lexicon, whose counts are numbers of recordings to make
    takes: dict[str, list[str]] | None = None  # in its place: each word's recordings from the microphone
    audio: str | None = None  # a file, or a folder
    heard: str | None = None  # from the microphone; it is recognised in place of `audio`
    states: Annotated[int, Meta(ge=1, le=MAX_STATES)] = STATES

    display_keys = ("input", "input_file", "audio", "heard", "top", "without", "why_not")
    live_keys = ("heard",)
    training_keys = ("lexicon", "recordings", "synthesised", "takes")
    unused_keys = ("data", "data_file", "k", "fixed", "restarts")

    @property
    def listens(self) -> bool:
        """Whether it has signals, and not phones."""
        has_files = self.recordings is not None or "recordings" in corpus_texts(self)
        return has_files or self.synthesised is not None or any((self.takes or {}).values())

    @property
    def training_key(self) -> str:
        return "takes" if self.takes else "recordings" if self.synthesised is None else "synthesised"

    def validate(self) -> None:
        if (self.listens or self.takes) and self.synthesised is None and (self.input or self.input_file):
            raise InputError("with `recordings`, give what is to be recognised as `audio`", where="input")

    def without_private(self, saved: Mapping[str, Any]) -> Self:
        """A voice is private. Without its takes, the start and the edits have nothing to refer to."""
        scene, kept = super().without_private(saved), saved.get("takes") or {}
        if self.heard != saved.get("heard"):
            scene = structs.replace(scene, heard=None)
        sounds = {sound for each in kept.values() for sound in each}
        takes = self.takes and {word: [s for s in own if s in sounds] for word, own in self.takes.items()}
        return scene if takes == self.takes else structs.replace(scene, takes=takes, start={}, edit=[])
