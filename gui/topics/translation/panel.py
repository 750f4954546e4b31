"""The Translation tab: links and the table while EM learns, then the beam and the ranking."""

from functools import partial

from msgspec import structs

from core.base.layout import Layout
from core.base.notice import Notice
from core.em.track import END
from core.lessons.corpus_scenes import corpus_document
from core.lessons.document import Document
from core.registry import TOPICS
from core.topics.translation.explain.code import table_listing
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action
from gui.session.fetched import once_fetched
from gui.session.moving import move_button
from gui.topics.translation import beam, drawer, fluency, links, places, ranking, score, table
from gui.topics.translation.edits import Edits
from gui.topics.translation.pairs import once_there_are_pairs
from gui.topics.translation.selection import Selection
from gui.views.pager import Scroll
from gui.views.progress import draw_progress

FROM_ENGLISH = Layout(roles={"foreign": 2, "english": 1})  # for the everyday corpus
CAPTIONS = {("French", "English"): "multi30k-french", ("German", "English"): "multi30k-german"}
LIKELIHOOD = View[TranslationNumbers](
    "Likelihood",
    draw_progress,
    leading=lambda numbers: numbers.objective() if len(numbers.rows) else None,
    hint="EM never lowers the likelihood.",
    listing=table_listing,
)


class TranslationPanel(Panel[TranslationNumbers]):
    """Views that go through EM on the pairs, and views that go through the translation of a sentence."""

    input_views = ("beam",)

    def reset(self) -> None:
        self.selection = selection = Selection(self.redraw)
        self.edits = edits = Edits(self.session, selection)
        training = {
            "links": links.view(selection, edits, self.show("likelihood")),
            "table": table.view(selection, edits),
            "places": places.view(selection, edits),
        }
        self._views = {
            **{name: once_there_are_pairs(view, selection, edits) for name, view in training.items()},
            "beam": beam.view(selection, edits),
            "ranking": ranking.view(selection, edits),
            "language": fluency.view(selection, edits),
            "likelihood": LIKELIHOOD,
            "score": score.view(self.task, Scroll(self.redraw)),
        }

    def views(self) -> dict[str, View[TranslationNumbers]]:
        has_test = "test" in self.session.run.rows.sources
        return {name: view for name, view in self._views.items() if has_test or name != "score"}

    def fields(self, numbers: TranslationNumbers) -> list[Field]:
        return drawer.fields(numbers, self.edits)

    def later_fields(self, numbers: TranslationNumbers) -> list[Field]:
        """The tables are too large for the drawer: an entry is set on the stage."""
        return []

    def remedy(self, notice: Notice, numbers: TranslationNumbers) -> tuple[str, Action] | None:
        if notice.kind == "untrained" and numbers.scene.iterations != 0:
            return "Train it", partial(self.session.go, END)
        is_hindi = any(side.devanagari.is_used for side in (numbers.corpus.foreign, numbers.corpus.english))
        if notice.kind not in ("unknown", "backwards"):
            return None
        if not is_hindi:  # A sentence that is mostly unknown may well be Hindi or English.
            unknown = numbers.decoding(numbers.line).search.unknown
            return move_button(self.session) if 2 * sum(unknown) > len(unknown) else self._captions(numbers)
        from_hindi = numbers.corpus.foreign.devanagari.is_used == (notice.kind == "unknown")
        layout = {} if from_hindi else {"data": FROM_ENGLISH}
        if numbers.scene.corpus != "everyday":
            return move_button(self.session, layout=layout)
        if notice.kind == "backwards":
            swap = partial(self.session.configure, layout=layout, edit=[], start={}, fixed=[], why_not="")
            return f"Translate from {numbers.languages[1]}", swap
        return None

    def other_remedy(self, notice: Notice, numbers: TranslationNumbers) -> tuple[str, Action] | None:
        captions, first = self._captions(numbers), self.remedy(notice, numbers)
        return (
            captions if notice.kind == "unknown" and captions and first and first[0] != captions[0] else None
        )

    def _captions(self, numbers: TranslationNumbers) -> tuple[str, Action] | None:
        """Multi30k, with the present input, if it has these languages."""
        corpus = CAPTIONS.get(numbers.languages)
        if not corpus or numbers.scene.corpus:
            return None

        def move() -> None:
            large = corpus_document("translation", corpus, TOPICS)
            scene = structs.replace(large.scene, input=self.session.run.input_text)
            self.session.open(Document(scene, large.origin))

        return "Use Multi30k", partial(once_fetched, self.session, corpus, move)


PANEL = TranslationPanel
