"""What the views of Parsing share: what the user has picked, the sentence's box, and drawing a parse."""

from collections import Counter
from collections.abc import Callable, Hashable

from core.formula import Quantity
from core.position import Position
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.marking import MARK
from core.topics.parsing.numbers import Asked, ParsingNumbers
from core.topics.parsing.scene import ParsingScene
from core.tree import Tree
from gui.canvas.controls import text_box
from gui.canvas.fonts import Font, advance, shortened
from gui.canvas.picture import Picture
from gui.canvas.rect import Rect
from gui.session import Session
from gui.views.pager import Scroll
from gui.views.tree.view import TreeState, draw_tree
from gui.views.verdict import draw_verdict

TOOLBAR = 2.5
TREES_KEPT = 32


class Bench:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self.session, self.redraw = session, redraw
        self.parse: str | None = None  # the name of the one that was clicked
        self.cell: tuple[Position, tuple[int, int]] | None = (
            None  # in the chart, and the stage that it was clicked at
        )
        self.symbol: str | None = None  # in the chart
        self.rows, self.rules, self.trial, self.starts, self.ends = (Scroll(redraw) for _ in range(5))
        self.typing = False
        self._trees: dict[Hashable, TreeState] = {}

    @property
    def scene(self) -> ParsingScene:
        assert isinstance(self.session.scene, ParsingScene)
        return self.session.scene

    def state_of(self, tree: Tree, place: str) -> TreeState:
        """Each tree keeps its own folds and zoom, in each place where it is shown."""
        if (tree, place) not in self._trees:
            self._trees = dict([*self._trees.items(), ((tree, place), TreeState(self.redraw))][-TREES_KEPT:])
        return self._trees[tree, place]

    def choose_parse(self, name: str) -> None:
        self.parse = name
        self.redraw()

    def chosen(self, asked: Asked) -> int | None:
        """The parse that was clicked, or else the one that was asked about."""
        return asked.ranking.outputs.index(self.parse) if self.parse in asked.ranking.outputs else asked.rival

    def set_input(self, text: str, gesture: object = None) -> None:
        self.parse, self.cell, self.symbol, self.rows.first, self.typing = None, None, None, 0, True
        try:
            self.session.configure(gesture, input=text, input_file=None, why_not="")
        finally:
            self.typing = False

    def draw_toolbar(
        self, picture: Picture, area: Rect, numbers: ParsingNumbers, asks: bool = False
    ) -> Asked | None:
        """The sentence, and under it why there is nothing to show, if there is not."""
        u, y, i = picture.unit, area.y + 1.1 * picture.unit, numbers.line
        lines, asked, right = numbers.lines or [""], numbers.asked(i), area.right

        def typed(text: str, gesture: object) -> None:
            self.set_input("\n".join([*lines[:i], text, *lines[i + 1 :]]), gesture)

        def ask(text: str, gesture: object) -> None:
            self.parse = None
            self.session.configure(gesture, why_not=text.strip())

        asks = asks and (picture.furniture or bool(self.scene.why_not))
        box = min(0.24 * area.width, 24 * u) * asks
        text_box(
            picture,
            area.x,
            y,
            right - area.x - (box + 5.5 * u) * asks,
            "The sentence",
            lines[i],
            typed,
            size=1.15,
        )
        if asks:
            left = text_box(
                picture, right, y, box, "Why not this tree? Its brackets", self.scene.why_not, ask, align=1
            ).x
            picture.text(left - 0.5 * u, y, "Why not", align=1)
            if asked and asked.derivations and not self.scene.why_not:  # It opens on a tree to change.
                tree = numbers.model.grammar.tree(
                    asked.derivations[self.chosen(asked) or 0], asked.parse.sentence
                )[0]
                picture.targets[-1].text = tree.bracketed("[]")[0]
        if asked is None:
            draw_verdict(
                picture,
                area.cut(top=TOOLBAR * u),
                "",
                numbers.obstacle(i) or "Parsing it, in the background.",
            )
        return asked

    def draw_parse(
        self,
        picture: Picture,
        area: Rect,
        numbers: ParsingNumbers,
        asked: Asked,
        c: int,
        place: str,
        *,
        with_numbers: bool = True,
        against: int | None = None,
    ) -> None:
        """`against` lights the nodes whose rule, over those words, that other parse does not have."""
        grammar, sentence = numbers.model.grammar, asked.parse.sentence
        tree, rules = grammar.tree(asked.derivations[c], sentence)

        def note(node: int) -> Quantity | None:
            return numbers.chance(rules[node][0]) if len(rules[node]) == 1 else None

        tints = {}
        if against is not None:
            other, its_rules = grammar.tree(asked.derivations[against], sentence)
            spare = Counter(asked.derivations[c]) - Counter(asked.derivations[against])
            theirs = set(zip(its_rules, other.spans, strict=True))
            differing = [n for n in range(len(tree)) if rules[n] and (rules[n], tree.spans[n]) not in theirs]
            tints = dict.fromkeys(
                [n for n in differing if spare.keys() & set(rules[n])] or differing, int(c > against)
            )
        draw_tree(
            picture,
            area,
            tree,
            self.state_of(tree, place),
            key=place,
            notes=note if with_numbers else None,
            tints=tints,
        )


def plain_name(grammar: Grammar, symbol: str) -> str:
    """Without the context that a treebank's symbol carries. @NP is the rest of an NP."""
    return grammar.label(symbol) or symbol.partition(MARK)[0]


def rule_text(grammar: Grammar, r: int, font: Font, width: float) -> str:
    """As much of it as there is room for: all, the right side in plain names, or both sides so."""
    rule = grammar.rules[r]
    right = [
        n if is_word else plain_name(grammar, n) for n, is_word in zip(rule.right, rule.is_word, strict=True)
    ]
    texts = [
        f"{left} → {' '.join(parts)}"
        for left, parts in (
            (rule.left, rule.right),
            (rule.left, right),
            (plain_name(grammar, rule.left), right),
        )
    ]
    return next((text for text in texts if advance(text, font) <= width), shortened(texts[-1], font, width))


def draw_no_parse(picture: Picture, area: Rect, asked: Asked) -> None:
    """The sentence, with its unknown words marked and the largest pieces bracketed under it."""
    theme, u, sentence = picture.theme, picture.unit, asked.parse.sentence
    reason = (
        "The words in red are not in the grammar."
        if sentence.unknown
        else "These are the largest pieces found."
    )
    draw_verdict(picture, area._replace(height=7 * u), "No parse", reason)
    owners = {n: piece for piece in asked.parse.pieces for n in range(piece[0], piece[1])}
    x, y = area.x, area.y + 8 * u
    for n, typed in enumerate(sentence.typed):
        text = shortened(typed, picture.font(1.2), area.width / 2)
        label = (
            shortened(asked.parse.label(owners[n][2]) or owners[n][2], picture.font(bold=True), 8 * u)
            if n in owners and owners[n][0] == n
            else ""
        )
        width = max(picture.measure(text, 1.2), picture.measure(label, bold=True))
        if x + width > area.right:
            x, y = area.x, y + 3.8 * u
        if y + 2.6 * u > area.bottom:
            return
        picture.text(x, y, text, theme.alert if typed in sentence.unknown else theme.ink, size=1.2)
        picture.text(x, y + 1.85 * u, label, bold=True)
        if n in owners:
            picture.rule(x, y + 0.95 * u, width + 0.8 * u * (n + 1 < owners[n][1]), 0.12 * u, theme.ink)
        x += width + 0.8 * u
