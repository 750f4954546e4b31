"""The Parsing tab: its views, and the worker that parses what is slow."""

from collections.abc import Callable
from functools import partial

from core.base.notice import Notice
from core.base.rows import Array
from core.em.run import START
from core.topics.parsing import code, editing, stages
from core.topics.parsing.explain import notices
from core.topics.parsing.explain.numbers import ParsingNumbers
from core.topics.parsing.model import Parsing
from core.topics.parsing.parse import Parse
from core.topics.parsing.scoring import Score
from core.topics.parsing.sources import tree_texts_of
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.session.moving import move_button
from gui.topics.parsing import chart, compare, parses, rules, score, sentences, tree
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.selection import Selection
from gui.topics.parsing.settings import settings

FEW_TREES = 500
HINT = "Press T to type a sentence. Click a node to fold it, and a number to ask why."


def _is_small(numbers: ParsingNumbers) -> bool:
    """Whether the everyday corpus would do better with the typed sentence."""
    is_typed = bool(numbers.run.input_text.strip()) and not numbers.state.expectation.fault
    return is_typed and len(tree_texts_of(numbers.rows.sources, "treebank")) < FEW_TREES


class ParsingPanel(Panel[ParsingNumbers]):
    """The views of one sentence, of the grammar and its learning, and of given trees."""

    data_height = 6.5
    input_views = ("parses",)

    def reset(self) -> None:
        self.selection = Selection(self.redraw)
        self.edits = Edits(self.session, self.selection)
        self.score: Score | None = None
        self._views = self._all_views()

    def views(self) -> dict[str, View[ParsingNumbers]]:
        run, views = self.session.run, dict(self._views)
        model = run.model_as(Parsing)
        if not model.learns:
            del views["sentences"]
        if "test" not in run.rows.sources:
            del views["score"]
        if not model.grammar.rules and len(stages.given_trees(run)):
            return {"tree": views["tree"]} | views
        return views

    def _all_views(self) -> dict[str, View[ParsingNumbers]]:
        selection = self.selection

        def drawn(draw: Callable[..., None]) -> Callable[[Picture, Rect, ParsingNumbers], None]:
            return partial(draw, selection=selection, edits=self.edits)

        return {
            "parses": View(
                "Parses",
                drawn(parses.draw_parses),
                leading=partial(parses.leading, selection=selection),
                hint=HINT,
                headline=parses.headline,
                notices=lambda numbers: [*self.edits.notices(), *notices.ranking_notices(numbers)],
                stages=stages.ranking_stages,
                listing=code.ranking_listing,
                prepare=self._prepare_parse,
            ),
            "compare": View(
                "Compare",
                drawn(compare.draw_comparison),
                leading=partial(compare.leading, selection=selection),
                hint=HINT,
                headline="Only the rules in which they differ decide",
                notices=notices.comparison_notices,
                stages=stages.sentence_stages,
                listing=code.ranking_listing,
                prepare=self._prepare_parse,
            ),
            "chart": View(
                "Chart",
                drawn(chart.draw_chart),
                leading=partial(chart.leading, selection=selection),
                hint="A cell's row is its first word, and its column its last. Click one for its subtrees.",
                headline="Build each span from the best of its parts",
                title=partial(chart.title, selection=selection),
                notices=notices.sentence_notices,
                stages=stages.chart_stages,
                listing=code.chart_listing,
                prepare=self._prepare_parse,
            ),
            "grammar": View(
                "Grammar",
                drawn(rules.draw_rules),
                leading=rules.leading,
                hint="The mark on a slider is where another parse wins. Double-click a number to type it.",
                headline=rules.headline,
                notices=notices.grammar_notices,
                stages=stages.grammar_stages,
                listing=code.grammar_listing,
                prepare=self._prepare_rules,
            ),
            "sentences": View(
                "Sentences",
                drawn(sentences.draw_sentences),
                leading=sentences.leading,
                hint=(
                    "EM sees only these sentences, and no trees. "
                    "Click one to parse it with this step's rules."
                ),
                listing=code.sentences_listing,
            ),
            "score": View(
                "Score",
                self._draw_score,
                leading=lambda numbers: score.leading(numbers, self.score),
                hint="The brackets that only one tree has are lit. Step on for the next held-out tree.",
                headline="How many of the held-out brackets do we find?",
                notices=lambda numbers: score.notices(numbers, self.score),
                stages=stages.score_stages,
                listing=code.chart_listing,
                prepare=self._prepare_score,
            ),
            "tree": View(
                "Tree",
                drawn(tree.draw_given_tree),
                hint="Point at a node for its span and brackets. Click it to fold it.",
                headline="A tree and its brackets are the same thing",
                stages=stages.tree_stages,
                listing=code.chart_listing,
                prepare=self._prepare_tree,
                has_numbers=False,
            ),
        }

    def _draw_score(self, picture: Picture, area: Rect, numbers: ParsingNumbers) -> None:
        score.draw_score(picture, area, numbers, self.selection, self.edits, self.score)

    def _prepare_parse(self, numbers: ParsingNumbers) -> None:
        i, model = numbers.line, numbers.model
        if numbers.obstacle(i) or numbers.candidates(i):
            self.side_runs.set_aside()
        elif digest := self._from_worker(numbers, text := numbers.lines[i]):
            numbers.remember(
                text, numbers.top, Parse.from_digest(model.grammar, model.sentence(text), digest)
            )

    def _prepare_rules(self, numbers: ParsingNumbers) -> None:
        self.selection.follow(numbers.lines[:1])
        self._prepare_parse(numbers)

    def _prepare_tree(self, numbers: ParsingNumbers) -> None:
        if len(stages.given_trees(numbers.run)):
            self.side_runs.set_aside()
        else:
            self._prepare_parse(numbers)

    def _prepare_score(self, numbers: ParsingNumbers) -> None:
        self.score = None
        if not numbers.model.grammar.rules:
            self.side_runs.set_aside()
        elif digest := self._from_worker(numbers, None):
            self.score = Score.from_digest(digest)

    def _from_worker(self, numbers: ParsingNumbers, line: str | None) -> dict[str, Array] | None:
        """Asks for a line's parse, or else for the score. Gives its digest once that has come."""
        scene, rows = editing.worker_run(numbers.run, numbers.position, line)
        self.side_runs.want([scene], rows)
        if not self.side_runs.runs:
            return None
        run = self.side_runs.runs[0]
        state = run.iterations[0].last
        return None if state.expectation.fault else state.digest or run.model(START).digest(state.params)

    def edits_glide(self) -> bool:
        return not self.edits.input.is_typing

    def fields(self, numbers: ParsingNumbers) -> list[Field]:
        return settings(numbers, self.edits)

    def later_fields(self, numbers: ParsingNumbers) -> list[Field]:
        return []

    def remedy(self, notice: Notice, numbers: ParsingNumbers) -> tuple[str, Action] | None:
        if notice.kind == "sum":
            return "Rescale", partial(self.session.change, editing.rescaled)
        if notice.kind == "objection":
            return "Clear", partial(self.session.configure, why_not="")
        if notice.kind in ("unknown", "impossible", "fragment") and _is_small(numbers):
            return move_button(self.session)
        return None

    def other_remedy(self, notice: Notice, numbers: ParsingNumbers) -> tuple[str, Action] | None:
        if notice.kind == "sum" and numbers.model.could_be_excerpt:
            return "Use as an excerpt", self.edits.use_as_excerpt
        return None


PANEL = ParsingPanel
