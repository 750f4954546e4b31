"""Reads a slide's Markdown. HTML stays text, and a link is only its words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from textwrap import dedent
from typing import TYPE_CHECKING
from urllib.parse import unquote

from core.base.errors import InputError
from core.slides.blocks import Block, Code, Content, Images, Inline, NamedImage, Paragraph, Slide, Span, Table
from core.slides.formulas import Formula, formulas_in
from core.slides.maths import Group, derivation_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_CHARACTERS, MAX_DEPTH, MAX_IMAGES, MAX_CELLS = 6_000, 6, 8, 400
ALIGNS = {"text-align:center": 0.5, "text-align:right": 1}

# Markdown sees each formula as one private character, so the | of P(a | b) parts no cells.
_FIRST = 0xF0000
_STAND_IN = re.compile("([\U000f0000-\U000fffff])")
_UNSHOWN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\U000f0000-\U000fffff]")
_UNCLOSED = re.compile(r"\$\$|\$[^$\s]*[\\^_]|\\begin\{")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With underlined headings, a pause would turn the line above it into one.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 4 * MAX_DEPTH})
    return parser.enable("table").disable(["lheading", "code", "reference"])


@lru_cache(64)
def read_slide(text: str) -> Slide:
    """It raises nothing: a class sees as much of a faulty slide as can be shown."""
    try:
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"a slide's limit is {MAX_CHARACTERS:,} characters: split it in two")
        return _Reader(dedent(text.replace("\r\n", "\n"))).slide()
    except InputError as error:
        return Slide((Block(Paragraph((Span(f"Not shown: {error}.", "lacking"),)), 0),), 1, (error,))


class _Reader:
    """Flattens markdown-it's tokens into blocks."""

    def __init__(self, text: str) -> None:
        self.formulas, self.text = list(formulas_in(text)), ""
        self.problems = [problem for formula in self.formulas for problem in formula.problems]
        self.lines = [1]  # For each line that Markdown sees, the one that was typed.
        at = 0
        for number, formula in enumerate([*self.formulas, None]):
            before = text[at : formula.start if formula else None]
            first = 2 + text.count("\n", 0, at)
            self.lines += range(first, first + before.count("\n"))
            self.text += _UNSHOWN.sub(" ", before) + (chr(_FIRST + number) if formula else "")
            at = formula.end if formula else at
        self.blocks: list[Block] = []
        self.step, self.line, self.marker = 0, 1, ""
        self.numbers: list[int | None] = []  # the next of each open list
        self.quotes, self.quote_depth = 0, 0

    def slide(self) -> Slide:
        tokens = iter(_parser().parse(self.text))
        for token in tokens:
            self.line = self.lines[token.map[0]] if token.map else self.line
            self._read(token, tokens)
            if len(self.numbers) + self.quote_depth > MAX_DEPTH:
                raise InputError(
                    f"lists and quotations may be nested {MAX_DEPTH} deep at most", line=self.line
                )
        problems = sorted(self.problems, key=lambda each: each.line or 0)
        slide = Slide(tuple(self.blocks), self._steps_so_far(), tuple(problems))
        if len(slide.images) > MAX_IMAGES:
            raise InputError(f"a slide's limit is {MAX_IMAGES} images", line=slide.images[MAX_IMAGES].line)
        return slide

    def _steps_so_far(self) -> int:
        last = self.blocks[-1] if self.blocks else None
        return last.step + _further_steps(last.content) + 1 if last else 1

    def _read(self, token: "Token", following: Iterator["Token"]) -> None:
        match token.type:
            case "hr":  # Two pauses together are one, so that every press shows something.
                self.step = self._steps_so_far()
            case "bullet_list_open" | "ordered_list_open":
                self.numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                self.numbers.pop()
            case "list_item_open":
                number = self.numbers[-1]
                self.marker, self.numbers[-1] = ("-", None) if number is None else (f"{number}.", number + 1)
            case "list_item_close":
                self.marker = ""
            case "blockquote_open" | "blockquote_close":
                if not self.quote_depth:
                    self.quotes += 1
                self.quote_depth += token.nesting
            case "heading_open":
                self._paragraph(next(following), int(token.tag[1]))
            case "inline":
                self._paragraph(token, 0)
            case "fence":
                self._add(Code(tuple(token.content.expandtabs(4).rstrip("\n").split("\n"))))
            case "table_open":
                self._table(following)

    def _add(self, content: Content) -> None:
        quote = self.quotes if self.quote_depth else 0
        self.blocks.append(Block(content, self.step, len(self.numbers), self.marker, quote))
        self.marker, self.step = "", self.step + _further_steps(content)

    def _paragraph(self, token: "Token", heading: int) -> None:
        """Displayed formulas and images break it up."""
        parts: list[Span | Group] = []
        images: list[NamedImage] = []

        def flush() -> None:
            if images:
                self._add(Images(tuple(images)))
            elif any(isinstance(part, Group) or part.text.strip() for part in parts):
                self._add(Paragraph(tuple(parts), heading))
            parts.clear()
            images.clear()

        for part in self._parts(token.children or (), bool(heading)):
            if isinstance(part, Span) and images and not part.text.strip():
                continue
            is_displayed = isinstance(part, Formula) and part.is_displayed
            if is_displayed or isinstance(part, NamedImage) != bool(images):
                flush()
            if isinstance(part, NamedImage):
                images.append(part)
            elif isinstance(part, Formula):
                if is_displayed:
                    self._add(part.tree)
                else:
                    parts.append(part.tree)
            else:
                parts.append(part)
        flush()

    def _parts(self, tokens: Sequence["Token"], is_bold: bool) -> Iterator[Span | Formula | NamedImage]:
        levels, line = {"strong": int(is_bold), "em": 0}, self.lines.index(self.line)
        for token in tokens:
            face = "bold" if levels["strong"] else "italic" if levels["em"] else "plain"
            typed_line = self.lines[min(line, len(self.lines) - 1)]
            if token.tag in levels:
                levels[token.tag] += token.nesting
            elif token.type == "image":
                yield NamedImage(_file_name(token), _STAND_IN.sub("", token.content), typed_line)
            elif token.type in ("softbreak", "hardbreak"):
                line += 1
                yield Span("\n" if token.type == "hardbreak" else " ", face)
            elif token.type == "code_inline":
                yield Span(token.content, "mono")
            else:
                self._check(token.content, typed_line)
                yield from self._with_formulas(token.content, face)

    def _with_formulas(self, text: str, face: str) -> Iterator[Span | Formula]:
        for piece in filter(None, _STAND_IN.split(text)):
            number = ord(piece[0]) - _FIRST
            yield self.formulas[number] if 0 <= number < len(self.formulas) else Span(piece, face)

    def _check(self, text: str, line: int) -> None:
        if _UNCLOSED.search(text):
            cause = "a formula is not closed, or has a blank next to its $"
            self.problems.append(InputError(cause, line=line))
        if re.search(r"!\[.*\]\(", text):
            cause = "write an image as ![words](file.png), or ![words](<my file.png>) if its name has a blank"
            self.problems.append(InputError(cause, line=line))

    def _table(self, tokens: Iterator["Token"]) -> None:
        rows: list[list[Inline]] = []
        aligns: list[float] = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
                self.line = self.lines[token.map[0]] if token.map else self.line
            elif token.type == "th_open":
                aligns.append(ALIGNS.get(str(token.attrs.get("style")), 0))
            elif token.type == "inline":
                rows[-1].append(tuple(map(self._in_cell, self._parts(token.children or (), len(rows) == 1))))
            if len(rows) * len(aligns) > MAX_CELLS:
                raise InputError(f"a table's limit is {MAX_CELLS} cells", line=self.line)
        self._add(Table(tuple(map(tuple, rows)), tuple(aligns)))

    def _in_cell(self, part: Span | Formula | NamedImage) -> Span | Group:
        if isinstance(part, NamedImage):
            self.problems.append(InputError("a table cannot hold an image", line=part.line))
            return Span(part.description)
        return part.tree if isinstance(part, Formula) else part


def _file_name(image: "Token") -> str:
    return unquote(str(image.attrs["src"]))


def _further_steps(content: Content) -> int:
    derivation = derivation_in(content) if isinstance(content, Group) else None
    return len(derivation.rows) - 1 if derivation else 0
