"""The changes that the Parsing tab makes to its scene."""

from functools import partial
from typing import Any

from msgspec import structs

from core.base.notice import Notice
from core.em.position import Position
from core.em.run import Run
from core.topics.parsing import editing
from core.topics.parsing.scene import ParsingScene
from gui.frame.attach import ask_for_text
from gui.session.session import Session
from gui.topics.parsing.selection import Selection
from gui.views.input_bar import InputBar

VIEW_OF_FILE = {"grammar": "grammar", "treebank": "parses", "test": "score", "tree": "tree"}


class Edits:
    """Of the input, the grammar and the trees. Each also drops what it makes stale."""

    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self._selection = session, selection
        self.input = InputBar(session, "The sentence", selection.forget)
        # What `give_tag` did, by the grammar that it made and the input that it was for.
        self._added: dict[tuple[str | None, str | None], Notice] = {}

    def give_tag(self, word: str, tag: str) -> None:
        text, notice = editing.with_word(self.session.run, self.session.position, word, tag)
        self._added[text, self.session.run.input_text] = notice
        self.session.attempt(partial(self.type_grammar, text, None))

    def notices(self) -> list[Notice]:
        run = self.session.run
        notice = self._added.get((run.scene_as(ParsingScene).grammar, run.input_text))
        return [notice] if notice and not self.session.scene.start else []

    def ask_why_not(self, text: str, gesture: object) -> None:
        self._selection.forget_parse()
        self.session.configure(gesture, why_not=text.strip())

    def parse(self, lines: list[str], text: str, stop: int) -> None:
        """A training sentence joins the lines to parse, under this step's grammar."""
        if text not in lines:
            lines = [*lines, text]
            self.input.set("\n".join(lines))
        self.session.display(view="parses")
        self.session.go(Position(stop, f"input/{lines.index(text) + 1}/product"))

    def type_grammar(self, text: str, gesture: object) -> None:
        def anew(run: Run) -> bool:
            return bool(self.session.position.stop) and editing.begins_anew(run, text)

        self.session.change(partial(editing.typed, text=text), gesture, rewind=anew)

    def type_trees(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, tree=text if text.strip() else None, tree_file=None)
        self.session.display(view="tree")

    def set_learning(self, learns: bool, lines: list[str]) -> None:
        """The sentences to learn from begin as those to parse."""
        self._begin_anew(data="\n".join(lines) if learns else None, data_file=None, iterations=None)
        self.session.display(view="grammar")

    def use_as_excerpt(self) -> None:
        self.session.configure(excerpt=True)

    def set_plain(self, plain: bool) -> None:
        scene = self.session.run.scene_as(ParsingScene)
        if scene.has("treebank") and plain != scene.plain:
            self._replace_rules(plain=plain)
        else:
            self.session.configure(plain=plain)

    def open(self, key: str, title: str) -> None:
        ask_for_text(self.session, key, title, partial(self._opened, key))

    def _opened(self, key: str, keys: dict[str, Any]) -> None:
        if key in ("grammar", "treebank"):
            gone = dict.fromkeys(["grammar", "grammar_file", "treebank", "treebank_file"])
            self._replace_rules(**(gone | keys))
        else:
            self.session.configure(**keys)
        self.session.display(view=VIEW_OF_FILE[key])

    def read_grammar_off_trees(self) -> None:
        scene, position = self.session.run.scene_as(ParsingScene), self.session.position
        gone = dict.fromkeys(["grammar", "grammar_file", "tree", "tree_file"])
        self._replace_rules(**gone, treebank=scene.tree, treebank_file=scene.tree_file)
        self.session.go(position)

    def _replace_rules(self, **keys: Any) -> None:
        """What was set or fixed names rules that are gone."""
        self._begin_anew(**keys, start={}, fixed=[], erratum="")

    def _begin_anew(self, **keys: Any) -> None:
        self.session.change(lambda run, _: structs.replace(run.scene, **keys, edit=[]), rewind=True)
