"""The Speech tab: automata that walk phones, or HMMs that learn from sound. Both end in the ranking."""

from functools import cached_property, partial
from typing import Any

from core.base.notice import Notice
from core.em.track import END
from core.topics.speech import stages
from core.topics.speech.explain import notices
from core.topics.speech.explain.code import phones_listing, recognition_listing, training_listing
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.inputs import is_everyday
from core.topics.speech.recognition import is_trained_on
from core.topics.speech.scene import SpeechScene
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action
from gui.session.moving import move_button
from gui.topics.speech import leading, ranking, settings
from gui.topics.speech.automata import draw_automata
from gui.topics.speech.edits import Edits
from gui.topics.speech.recorder import Recorder
from gui.topics.speech.recording import draw_recording
from gui.topics.speech.score import draw_score
from gui.topics.speech.selection import Selection
from gui.topics.speech.takes import draw_takes
from gui.topics.speech.training import draw_models, draw_training
from gui.topics.speech.trellis import draw_trellis
from gui.views.progress import draw_progress

HINTS = {
    "automata": "Type a word, or click its phones. Click an arc to edit it. Double-click to set a number.",
    "takes": "Press Record and say the word once. It stops by itself.",
    "training": "Under each spectrogram: the states' shares of each frame. Click one to ask why.",
    "models": "Click a model to see the recordings that it learns from.",
    "trellis": "α is the probability of the frames so far, and γ the state's share. Click the sound to move.",
    "recording": "Record a word, or drop a sound file here. Click a word for its alignments.",
    "ranking": "Switch a factor off, or ask why not another word.",
    "confusion": "Click a cell for its recordings. For real voices, see Corpora.",
    "likelihood": "Baum-Welch never lowers the likelihood.",
}
SENTENCES = {  # by the phase of an answer
    "": "The recogniser must name the words from their sound alone",
    "phone": "Follow an arc that says it, and multiply",
    "word": "Try every word's model on it",
    "pauses": "Cut the signal into words, at its pauses",
    "prior": "The language model: how common is each word?",
    "likelihood": "The phonological model: how well does each explain it?",
    "product": "The best word is both common and a good fit",
}

UNANSWERED = ("unlisted", "impossible")  # kinds of notice

SpeechNumbers = PhoneNumbers | SignalNumbers


class SpeechPanel(Panel[SpeechNumbers]):
    """A scene with a lexicon has one set of views, and a scene with recordings another."""

    input_views = ("automata", "takes", "recording")

    @cached_property
    def recorder(self) -> Recorder:
        return Recorder(self.session, self.redraw)

    def reset(self) -> None:
        self.selection = Selection(self.redraw)
        self.edits = Edits(self.session, self.selection.forget_input, self.recorder)

    def views(self) -> dict[str, View[Any]]:
        scene = self.session.run.scene_as(SpeechScene)
        own = {} if scene.takes is None else {"takes": self._takes_view(scene.listens)}
        return own | self._signal_views() if scene.listens else own or self._phone_views()

    def _takes_view(self, has_takes: bool) -> View[Any]:
        view = partial(View, "Takes", partial(draw_takes, selection=self.selection, edits=self.edits))
        if not has_takes:  # The why-card keeps its room, or the first take would move the Record buttons.
            headline = "Name some words, and say each a few times"
            return view(
                hint=HINTS["takes"], headline=headline, leading=PhoneNumbers.all_takes, listing=phones_listing
            )
        return view(
            hint=HINTS["takes"],
            leading=SignalNumbers.objective,
            notices=lambda _: self.recorder.notices,
            listing=training_listing,
        )

    def _phone_views(self) -> dict[str, View[PhoneNumbers]]:
        selection, edits = self.selection, self.edits
        view = partial(View, headline=_sentence, notices=notices.on_phones, listing=phones_listing)
        return {
            "automata": view(
                "Automata",
                partial(draw_automata, selection=selection, edits=edits),
                leading=partial(leading.automata, selection=selection),
                hint=HINTS["automata"],
                stages=stages.by_phone,
            ),
            "ranking": view(
                "Ranking",
                partial(ranking.draw_for_phones, selection=selection, edits=edits),
                leading=leading.ranking,
                hint=HINTS["ranking"],
                stages=stages.ranking_phones,
            ),
        }

    def _signal_views(self) -> dict[str, View[SignalNumbers]]:
        selection, edits = self.selection, self.edits
        learning = partial(View, listing=training_listing)
        deciding = partial(View, listing=recognition_listing, leading=leading.recognition, headline=_sentence)
        return {
            "training": learning(
                "Training",
                partial(draw_training, selection=selection, edits=edits),
                leading=partial(leading.training, selection=selection),
                hint=HINTS["training"],
            ),
            "models": learning(
                "Models",
                partial(draw_models, selection=selection, edits=edits),
                leading=lambda numbers: numbers.duration(selection.word(numbers)),
                hint=HINTS["models"],
            ),
            "trellis": learning(
                "Trellis",
                partial(draw_trellis, selection=selection),
                leading=partial(leading.trellis, selection=selection),
                hint=HINTS["trellis"],
            ),
            "recording": deciding(
                "Recording",
                partial(draw_recording, edits=edits),
                hint=HINTS["recording"],
                notices=lambda numbers: self.recorder.notices + notices.on_recording(numbers),
                stages=stages.by_word,
            ),
            "ranking": deciding(
                "Ranking",
                partial(ranking.draw_for_sound, selection=selection, edits=edits),
                hint=HINTS["ranking"],
                notices=lambda numbers: self.recorder.notices + notices.on_ranking(numbers),
                stages=stages.ranking_words,
            ),
            "confusion": View(
                "Score",
                partial(draw_score, selection=selection, edits=edits),
                leading=leading.score,
                hint=HINTS["confusion"],
                headline=_score_sentence,
                notices=notices.on_score,
                listing=recognition_listing,
            ),
            "likelihood": learning(
                "Likelihood", draw_progress, leading=SignalNumbers.objective, hint=HINTS["likelihood"]
            ),
        }

    def fields(self, numbers: SpeechNumbers) -> list[Field]:
        return settings.fields(numbers.scene, self.edits)

    def later_fields(self, numbers: SpeechNumbers) -> list[Field]:
        return []

    def remedy(self, notice: Notice, numbers: SpeechNumbers) -> tuple[str, Action] | None:
        if notice.kind == "untrained" and numbers.scene.iterations != 0:
            return "Train them", partial(self.session.go, END)
        if notice.kind == "synthesised":
            return "Train on a folder", self.edits.open_recordings
        if notice.kind in UNANSWERED and isinstance(numbers, PhoneNumbers):
            return next(iter(self._larger_lexicons(numbers)), None)
        if notice.kind == "without":
            return "Switch it on", partial(self.session.configure, without="nothing")
        return None

    def other_remedy(self, notice: Notice, numbers: SpeechNumbers) -> tuple[str, Action] | None:
        if notice.kind in UNANSWERED and isinstance(numbers, PhoneNumbers):
            return next(iter(self._larger_lexicons(numbers)[1:]), None)
        return None

    def _larger_lexicons(self, numbers: PhoneNumbers) -> list[tuple[str, Action]]:
        """The built-in one comes first if it will do, since it needs no download."""
        if numbers.scene.corpus == "cmudict":
            return []
        move = move_button(self.session, "Any word") if is_everyday(numbers.lines[numbers.line]) else None
        return [*filter(None, [move]), ("Use CMUdict", self.edits.use_cmudict)]


def _sentence(numbers: SpeechNumbers) -> str:
    return SENTENCES[numbers.phase]


def _score_sentence(numbers: SignalNumbers) -> str:
    seen = numbers.held_out and is_trained_on(numbers.run, numbers.held_out)
    return f"Recognise recordings that it was {'trained' if seen else 'not trained'} on"


PANEL = SpeechPanel
