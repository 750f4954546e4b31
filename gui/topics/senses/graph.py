"""The two languages' words, which are seen, on either side of the senses, which are hidden."""

from functools import partial

from core.base.script import spellings
from core.explain.notation import printed
from core.topics.senses.explain import SenseNumbers, sense_id
from core.topics.senses.lexicon import FIRST, SECOND
from core.topics.senses.neighbourhood import Subgraph
from gui.picture.controls import icon_button
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Drag, Picture, Point, Target
from gui.picture.rect import Rect
from gui.topics.senses.edges import Edges
from gui.topics.senses.edits import Edits
from gui.topics.senses.layout import PAD, SCRIPT, Layout
from gui.topics.senses.selection import Selection
from gui.views.words import abridged

HEADER = 1.8
DRAG_UNITS = 5  # dragging a count this far adds as much again


class Graph:
    """One drawing of a subgraph. Its targets must not capture it, since it holds the picture."""

    def __init__(
        self,
        picture: Picture,
        area: Rect,
        numbers: SenseNumbers,
        subgraph: Subgraph,
        selection: Selection,
        edits: Edits,
    ) -> None:
        self.picture, self.area, self.numbers, self.subgraph = picture, area, numbers, subgraph
        self.selection, self.edits = selection, edits
        self.lexicon = numbers.lexicon
        self.layout = Layout(picture, area.cut(top=HEADER * picture.unit), numbers, subgraph)

    def draw(self) -> None:
        self._draw_header()
        edges = Edges(self.picture, self.numbers, self.layout, self.edits)
        edges.draw_lines()
        for sense, rect in self.layout.senses.items():
            self._draw_sense(self.lexicon.senses[sense], rect)
        for n, rect in self.layout.words.items():
            self._draw_word(n, rect)
            self._draw_count(n, rect)
        edges.draw_numbers()
        self._draw_new_link()

    def _draw_header(self) -> None:
        picture, layout, u = self.picture, self.layout, self.picture.unit
        y, muted = self.area.y + 0.75 * u, picture.theme.muted
        room = layout.xs[SECOND] - layout.xs[FIRST] - layout.word_width - 7 * u
        middle = "Hidden: the sense" if picture.measure("Hidden: the sense") < room else "Hidden"
        picture.text(self.area.centre[0], y, middle, muted, align=0.5)
        for side, edge in ((FIRST, layout.xs[FIRST]), (SECOND, layout.xs[SECOND] + layout.word_width)):
            inward, name = 1 if side == FIRST else -1, self.numbers.language(side)
            picture.text(edge - inward * 0.5 * u, y, "count", muted, align=1 - side)
            name = abridged(picture, name, layout.word_width + 1.5 * u, bold=True)
            x = edge + inward * (picture.text(edge, y, name, bold=True, align=side) + 0.9 * u)
            typed = partial(self.edits.add, self.lexicon.languages[side])
            left = x if side == FIRST else x - 12 * u
            field = Target(Rect(left, y - 0.7 * u, 12 * u, 1.4 * u), "Word, count and senses", typed=typed)
            field.text = f"word 10 {self.lexicon.senses[self.subgraph.senses[0]]}"
            icon_button(picture, x, y, "plus", f"Add a word to {name}", partial(picture.requests.ask, field))

    def _draw_sense(self, name: str, rect: Rect) -> None:
        picture, u, (x, y) = self.picture, self.picture.unit, rect.centre
        component, paper = self.numbers.focus.colour(name), picture.theme.paper
        picture.box(
            rect, Style(picture.theme.muted if component is None else picture.tint(component)), 0.25 * u
        )
        room, counted = rect.width - 2 * PAD * u, self.numbers.has_evidence(name)
        label = self.layout.labels[name]
        if label != name:
            picture.target(Target(rect, f"Sense {name}", click=lambda _: None, cursor=Cursor.ARROW, tip=True))
        if not counted:
            picture.text(x, y, abridged(picture, label, room, bold=True), paper, bold=True, align=0.5)
            return
        evidence = self.numbers.evidence(sense_id(name))
        width = picture.measure(f"# {printed(evidence)}")
        width = self.layout.evidence_width if picture.hides(evidence) else width
        if self.layout.tall_senses:
            picture.text(
                x, y - 0.66 * u, abridged(picture, label, room, bold=True), paper, bold=True, align=0.5
            )
            x, y = x - width / 2, y + 0.66 * u
        else:
            shown = abridged(picture, label, room - self.layout.evidence_width - PAD * u, bold=True)
            picture.text(rect.x + PAD * u, y, shown, paper, bold=True)
            x = rect.right - PAD * u - width
        picture.number(x + picture.text(x, y, "# ", paper), y, evidence, paper)

    def _draw_word(self, n: int, rect: Rect) -> None:
        picture, theme, u, (x, y) = self.picture, self.picture.theme, self.picture.unit, rect.centre
        word, room = self.lexicon.words[n], rect.width - 2 * PAD * u
        chosen = n == self.numbers.focus.word
        ink = theme.paper if chosen else theme.ink
        picture.box(rect, Style(theme.ink if chosen else theme.paper, theme.ink, 0.09 * u), 0.7 * u)
        own, latin = spellings(word.name, word.script)
        if not latin:
            picture.text(x, y, abridged(picture, own, room, bold=True), ink, bold=True, align=0.5)
        elif self.layout.tall:
            picture.text(x, y - 0.62 * u, abridged(picture, own, room, SCRIPT), ink, size=SCRIPT, align=0.5)
            picture.text(x, y + 0.82 * u, abridged(picture, latin, room), ink, align=0.5)
        else:
            room -= picture.text(rect.x + PAD * u, y, abridged(picture, own, room, SCRIPT), ink, size=SCRIPT)
            if room > 2 * u:
                picture.text(rect.right - PAD * u, y, abridged(picture, latin, room - PAD * u), ink, align=1)
        self._add_word_target(n, rect, latin or own)

    def _add_word_target(self, n: int, rect: Rect, name: str) -> None:
        requests, selection, edits = self.picture.requests, self.selection, self.edits
        word, row, chosen = self.lexicon.words[n], int(self.numbers.rows.ids[n]), n == self.numbers.focus.word
        senses = {self.lexicon.senses[sense]: box for sense, box in self.layout.senses.items()}
        labels = self.layout.labels

        def offer(_: Point | None = None) -> None:
            requests.offer(rect, edits.menu(row, word, labels))

        def drag_link(drag: Drag) -> None:
            """Dropping a word on a sense links them, or cuts their link."""
            selection.drag_link(None if drag.finished else (drag.start, drag.now))
            for sense, box in senses.items():
                if drag.finished and box.contains(*drag.now):
                    edits.toggle(row, word, sense)

        self.picture.target(
            Target(
                rect,
                f"Word {name}, {word.language}: {', '.join(map(self.numbers.label, word.senses[:8]))}",
                offer if chosen else partial(selection.search, self.lexicon.key(n)),
                click=(lambda _: None) if chosen else None,  # Only Enter opens the chosen word's menu.
                right_click=offer,
                drag=drag_link,
                typed=partial(edits.type_senses, row, word),
                text=" ".join(word.senses),
                tip=True,
            )
        )

    def _draw_new_link(self) -> None:
        if self.selection.new_link:
            style = Style(stroke=self.picture.theme.ink, width=0.14 * self.picture.unit, dashed=True)
            self.picture.line(self.selection.new_link, style)

    def _draw_count(self, n: int, beside: Rect) -> None:
        picture, u, side = self.picture, self.picture.unit, int(self.lexicon.sides[n])
        word, row, edits = self.lexicon.words[n], int(self.numbers.rows.ids[n]), self.edits
        x = beside.right + 0.5 * u if side == SECOND else beside.x - 0.5 * u
        target = picture.number(x, beside.centre[1], self.numbers.count(row), align=1 - side)

        def add(more: float, gesture: object = None) -> None:
            edits.put(row, word._replace(uses=max(0, word.uses + round(more))), gesture)

        def drag(drag: Drag) -> None:
            moved = (drag.now[0] - drag.start[0] + drag.start[1] - drag.now[1]) / (DRAG_UNITS * u)
            add(max(word.uses, 20) * moved, drag.gesture)

        target.name, target.cursor = f"Count of {self.lexicon.latin(n)}: {word.uses:g}", Cursor.MOVE
        target.typed, target.text = partial(edits.type_count, row, word), f"{word.uses:.15g}"
        target.drag, target.nudge = drag, lambda right, up: add(right + up)
