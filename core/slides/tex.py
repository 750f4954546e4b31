"""Reads the TeX of a formula. What it lacks stays on show as it was typed, and is named with its line."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from core.base.errors import InputError
from core.slides import symbols
from core.slides.maths import (
    Arrow,
    Decorated,
    Delimiter,
    Fraction,
    Grid,
    Group,
    Kind,
    Mode,
    Node,
    Operator,
    Scripts,
    Space,
    Symbol,
    Words,
    kind_of,
)

MAX_SIGNS, MAX_NESTING, MAX_ROWS, MAX_COLUMNS = 800, 30, 40, 24
DECORATIONS = (
    *("hat", "tilde", "dot", "ddot", "check", "breve", "acute", "grave", "bar", "vec"),
    *("widehat", "widetilde", "overline", "underline", "overrightarrow", "overleftarrow"),
    *("boxed", "cancel", "phantom", "hphantom", "vphantom"),
)
FACES = dict.fromkeys(("text", "textrm", "textsf", "textnormal", "textsc", "mbox", "hbox"), "plain")
FACES |= {"textbf": "bold", "textit": "italic", "emph": "italic", "texttt": "mono"}
MODES: dict[str, Mode] = {"displaystyle": "display", "textstyle": "text", "scriptstyle": "script"}
MODES |= {"scriptsize": "script", "footnotesize": "script", "small": "text"}
KINDS: dict[str, Kind] = {"mathrel": "rel", "mathbin": "bin", "mathord": "ord", "mathpunct": "punct"}
MATRICES = {"matrix": "..", "smallmatrix": "..", "pmatrix": "()", "bmatrix": "[]", "Bmatrix": "{}"}
MATRICES |= {"vmatrix": "||", "Vmatrix": "‖‖", "cases": "{.", "dcases": "{.", "rcases": ".}"}
DERIVATIONS = ("aligned", "align", "eqnarray")
CENTRED = ("gathered", "gather", "equation", "multline", "displaymath")
EMS = {"em": 1, "ex": 0.45, "pt": 0.1, "mu": 1 / 18, "mm": 0.28, "cm": 2.8, "in": 7.2}

# A word of a script that is shaped, such as Devanagari, is one token.
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[\u0400-\u1cff\u200c\u200d\u3000-\ud7ff]+|.", re.DOTALL)
_ENDS = ("", "}", "&", "\\\\", r"\right", r"\end")
_LENGTH = re.compile(rf"\s*(-?[0-9]*\.?[0-9]+)\s*({'|'.join(EMS)})\s*")
_ROW_GAP = re.compile(rf"\[{_LENGTH.pattern}\]")
# What TOML makes of \beta, \frac, \rho and \theta between double quotes.
_ESCAPED = re.compile(r"[\b\f]|\r(?!\n)|\t(?=heta|ext|imes|au\b|ilde|op\b|o\b)")


def read_tex(source: str, line: int = 1) -> tuple[Group, list[InputError]]:
    """The formula, and what is wrong with it. `line` is the one that it begins on."""
    reader = _Reader(source, line)
    try:
        return reader.formula(), reader.problems
    except InputError as error:
        return Group((Words(" ".join(source.split())[:50], "lacking"),)), [*reader.problems, error]


def _fenced(pair: str, *items: Node) -> Group:
    return Group((Delimiter(pair[0], "open"), *items, Delimiter(pair[1], "close")), "inner")


def _joined(nodes: list[Node]) -> list[Node]:
    """The letters of a word are spaced as a word's."""
    letters = [node.text for node in nodes if isinstance(node, Symbol) and node.text.isalpha()]
    return [Symbol("".join(letters))] if len(letters) == len(nodes) else nodes


def _limits(base: Node, under: Node | None = None, over: Node | None = None) -> Scripts:
    return Scripts(Operator(base, "always", kind=kind_of(base)), under, over)


class _Reader:
    """A recursive-descent parser of one formula."""

    def __init__(self, source: str, line: int) -> None:
        self.source, self.line, self.at = source, line, 0
        self.signs, self.depth, self.alphabet = 0, 0, ""
        self.problems: list[InputError] = []

    def formula(self) -> Group:
        if escaped := _ESCAPED.search(self.source):
            self.at = escaped.start()
            raise self._error("a backslash was lost: in the lesson file, put the text between ''' and '''")
        rows, _ = self._rows()
        if token := self._peek():
            raise self._error(f"{token} closes nothing")
        if len(rows) == 1 and len(rows[0]) == 1:
            return rows[0][0]
        is_paired = any(row[1:] for row in rows)
        return Group((Grid(rows, "rl" if is_paired else "c", is_paired, mode="display"),))

    def _error(self, cause: str) -> InputError:
        return InputError(cause, line=self.line + self.source.count("\n", 0, self.at))

    def _lacks(self, what: str) -> None:
        self.problems.append(self._error(f"the typesetter lacks {what}"))

    def _peek(self, blanks: bool = False) -> str:
        while not blanks and self.source[self.at : self.at + 1].isspace():
            self.at += 1
        return match[0] if (match := _TOKEN.match(self.source, self.at)) else ""

    def _take(self, blanks: bool = False) -> str:
        token = self._peek(blanks)
        self.at += len(token)
        return token

    def _accept(self, token: str) -> bool:
        return self._peek() == token and bool(self._take())

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._error(f"{token} is missing" + (f" before {self._peek()}" if self._peek() else ""))

    @contextmanager
    def _nested(self, alphabet: str | None = None) -> Iterator[None]:
        outer, self.depth = self.alphabet, self.depth + 1
        if self.depth > MAX_NESTING:
            raise self._error(f"a formula may be nested {MAX_NESTING} deep at most")
        self.alphabet = outer if alphabet is None else alphabet
        yield
        self.alphabet, self.depth = outer, self.depth - 1

    def _name(self) -> str:
        """An argument that is not TeX."""
        self._expect("{")
        name = self.source[self.at :].partition("}")[0]
        self.at += len(name)
        self._expect("}")
        return name.strip()

    def _group(self, end: str = "") -> Group:
        items: list[Node] = []
        with self._nested():
            while (token := self._peek()) not in (*_ENDS, end):
                name = token[1:] if token[0] == "\\" else ""
                if name in ("over", "choose", "atop"):
                    self._take()
                    fraction = Fraction(Group(tuple(items)), self._group(end), name == "over")
                    return _fenced("()", fraction) if name == "choose" else Group((fraction,))
                if name in ("rm", "bf", "it", "cal"):
                    self.alphabet = symbols.ALPHABETS[self._take()[1:]]
                elif name in MODES or name == "color":
                    self._take()
                    colour = self._colour() if name == "color" else ""
                    items.append(replace(self._group(end), mode=MODES.get(name), colour=colour))
                else:
                    items.append(self._scripted(Group() if token in ("^", "_") else self._atom()))
                    if self.alphabet in ("UPRIGHT", "ITALIC"):
                        items[-2:] = _joined(items[-2:])
        return Group(tuple(items))

    def _argument(self, alphabet: str | None = None) -> Node:
        if self._peek() in (*_ENDS, "^", "_"):
            raise self._error("an argument is missing")
        if self._peek() == "{":
            outer, self.alphabet = self.alphabet, self.alphabet if alphabet is None else alphabet
            group, self.alphabet = self._atom(), outer
            return group.items[0] if isinstance(group, Group) and len(group.items) == 1 else group
        with self._nested(alphabet):
            return self._atom()

    def _option(self) -> Group:
        if not self._accept("["):
            return Group()
        option = self._group("]")
        self._expect("]")
        return option

    def _scripted(self, base: Node) -> Node:
        scripts: dict[str, Node] = {}
        primes: list[Node] = []
        while (token := self._peek()) in ("^", "_", "'", r"\limits", r"\nolimits"):
            self._take()
            if token in scripts:
                raise self._error(f"a second {token} needs braces")
            if token == "'":
                primes.append(Symbol("′"))
            elif token in "^_":
                scripts[token] = self._argument()
            elif isinstance(base, Operator):
                base = replace(base, limits="always" if token == r"\limits" else "never")
        if scripts.get("^") == Symbol("′"):  # The font's prime is raised already.
            primes.append(scripts.pop("^"))
        base = Group((base, *primes), kind_of(base)) if primes else base
        return Scripts(base, scripts.get("_"), scripts.get("^")) if scripts else base

    def _atom(self) -> Node:
        token, self.signs = self._take(), self.signs + 1
        if self.signs > MAX_SIGNS:
            raise self._error(f"a formula's limit is {MAX_SIGNS} signs")
        if token == "{":
            group = self._group()
            self._expect("}")
            return group
        if token[0] == "\\":
            return self._command(token[1:])
        if token == "~":
            return Space(symbols.SPACES[" "])
        return Words(token) if len(token) > 1 or "\u0400" <= token <= "\u1cff" else self._sign(token)

    def _sign(self, sign: str) -> Node:
        if sign in symbols.SUMS + symbols.INTEGRALS:
            return Operator(Symbol(sign), "display" if sign in symbols.SUMS else "never", is_large=True)
        return symbols.symbol(sign, self.alphabet)

    def _command(self, name: str) -> Node:
        if name in symbols.SPACES:
            return Space(symbols.SPACES[name])
        if name == "arg" and self._peek() in (r"\max", r"\min"):  # The limit goes under both words.
            name += self._take()[1:]
        if name in symbols.LIMITED:
            return Operator(Symbol(symbols.LIMITED[name]), "display")
        if name in symbols.FUNCTIONS:
            return Operator(Symbol(name), "never")
        if name in symbols.ALPHABETS:
            return self._argument(symbols.ALPHABETS[name])
        if name in DECORATIONS:
            return Decorated(self._argument(), name)
        if name in FACES:
            return self._text(FACES[name])
        if name in KINDS:
            return Group((self._argument(),), KINDS[name])
        if (size := name.rstrip("lrm")) in symbols.BIG:
            sign = self._delimiter()
            return Delimiter(sign, "rel" if name[-1] == "m" else symbols.symbol(sign).kind, symbols.BIG[size])
        if node := self._structure(name) or self._aside(name):
            return node
        if named := symbols.named_sign(name):
            is_fence = name[1:] in ("vert", "Vert")
            return Symbol(named, "open" if name[0] == "l" else "close") if is_fence else self._sign(named)
        self._lacks(f"\\{name}")
        return Words(f"\\{name}", "lacking")

    def _structure(self, name: str) -> Node | None:
        match name:
            case "frac" | "dfrac" | "cfrac" | "tfrac" | "binom" | "dbinom" | "tbinom":
                fraction = Fraction(self._argument(), self._argument(), "frac" in name)
                group = Group((fraction,)) if fraction.has_bar else _fenced("()", fraction)
                modes: dict[str, Mode] = {"d": "display", "c": "display", "t": "text"}
                return replace(group, mode=modes.get(name[0]))
            case "nicefrac" | "sfrac":
                return Group((self._argument(), Symbol("/"), self._argument()))
            case "sqrt":
                index, root = self._option(), Decorated(self._argument(), name)
                return Group((Scripts(Group(), over=index), Space(-0.4), root)) if index.items else root
            case "left":
                opening, inner = self._delimiter(), self._group()
                self._expect(r"\right")
                return _fenced(opening + self._delimiter(), *inner.items)
            case "middle":
                return Delimiter(self._delimiter(), "rel")
            case "begin":
                return self._environment(self._name())
            case "operatorname" | "mathop":
                has_limits = self._accept("*") or name == "mathop"
                body = self._argument("UPRIGHT" if name == "operatorname" else None)
                return Operator(body, "display" if has_limits else "never")
            case "underbrace" | "overbrace":
                return Operator(Decorated(self._argument(), name), "always", kind="ord")
            case "overset" | "stackrel":
                return _limits(over=self._argument(), base=self._argument())
            case "underset":
                return _limits(under=self._argument(), base=self._argument())
            case "xrightarrow" | "xleftarrow":
                return Arrow(name == "xrightarrow", under=self._option(), over=self._argument())
            case "substack":
                self._expect("{")
                rows, _ = self._rows()
                self._expect("}")
                return Grid(rows, "c", mode="script")
            case "textcolor":
                return Group(colour=self._colour(), items=(self._argument(),))
            case "fbox":
                return Decorated(self._text("plain"), "boxed")
            case "not":
                struck = self._argument()
                text = (
                    unicodedata.normalize("NFC", f"{struck.text}\u0338") if isinstance(struck, Symbol) else ""
                )
                return Symbol(text, "rel") if len(text) == 1 else Group((Decorated(struck, "cancel"),), "rel")
        return None

    def _aside(self, name: str) -> Node | None:
        """Spaces, labels and the like."""
        match name:
            case "hspace":
                self._accept("*")
                if not (length := _LENGTH.fullmatch(self._name())):
                    raise self._error(r"give \hspace a length, such as 2em")
                return Space(max(-2, min(20, float(length[1]) * EMS[length[2]])))
            case "tag":
                return Group((Space(2), Words(f"({self._name()})")))
            case "label":
                self._name()
                return Space(0)
            case "nonumber" | "notag":
                return Space(0)
            case "bmod" | "mod":
                return Symbol("mod", "bin")
            case "pmod":
                return Group((Space(0.5), Symbol("(mod "), self._argument(), Symbol(")")))
        return None

    def _colour(self) -> str:
        if (name := self._name().lower()) not in (*symbols.COLOURS, "black"):
            self._lacks(f"the colour {name}: it has {', '.join(symbols.COLOURS)}")
        return name

    def _delimiter(self) -> str:
        token = self._take()
        sign = symbols.named_sign(token[1:]) if token.startswith("\\") else token
        sign = {"<": "⟨", ">": "⟩", "∣": "|", "∥": "‖"}.get(sign or "", sign)
        if not sign or sign not in symbols.DELIMITERS:
            raise self._error(f"a bracket is needed here{f', not {token}' if token else ''}")
        return sign

    def _text(self, face: str) -> Group:
        self._expect("{")
        items: list[Node] = []
        with self._nested(""):
            while (token := self._peek(blanks=True)) not in ("", "}"):
                node = self._in_text(token, face)
                last = items[-1] if items else None
                if isinstance(node, Words) and isinstance(last, Words) and last.face == node.face:
                    items[-1] = Words((last.text + node.text).replace("  ", " "), node.face)
                else:
                    items.append(node)
        self._expect("}")
        return Group(tuple(items))

    def _in_text(self, token: str, face: str) -> Node:
        if token == "{":
            return self._text(face)
        self._take(blanks=True)
        if token == "$":
            inner = self._group("$")
            self._expect("$")
            return inner
        if token[0] == "\\" and token[1:] not in tuple("%$&#_{} "):
            return self._command(token[1:])
        return Words(" " if token.isspace() or token == "~" else token.removeprefix("\\"), face)

    def _rows(self) -> tuple[tuple[tuple[Group, ...], ...], tuple[int, ...]]:
        """And those that have a line above them."""
        rows: list[tuple[Group, ...]] = []
        lines: list[int] = []
        while True:
            while self._accept(r"\hline"):
                lines.append(len(rows))
            cells = [self._group()]
            while self._accept("&"):
                cells.append(self._group())
            goes_on = self._accept("\\\\")
            if goes_on or cells != [Group()] or not rows:
                rows.append(tuple(cells))
            if len(cells) > MAX_COLUMNS or len(rows) > MAX_ROWS:
                raise self._error(f"the limit is {MAX_ROWS} rows of {MAX_COLUMNS} columns")
            if not goes_on:
                return tuple(rows), tuple(lines)
            if gap := _ROW_GAP.match(self.source, self.at):
                self.at = gap.end()

    def _environment(self, name: str) -> Node:
        kind = name.removesuffix("*")
        if kind not in (*MATRICES, *DERIVATIONS, *CENTRED, "split", "array"):
            raise self._error(f"the typesetter lacks the environment {name}")
        columns = "".join(self._name().split()) if kind == "array" else "l" if "cases" in kind else "c"
        if not re.fullmatch(r"\|*([lcr]\|*)+", columns):
            raise self._error("an array's columns are l, c and r, with | for a line")
        rows, lines = self._rows()
        grid = Grid(rows, columns, lines=lines)
        if not self._accept(r"\end") or self._name() != name:
            raise self._error(f"\\end{{{name}}} is missing")
        if kind in MATRICES:
            modes: dict[str, Mode] = {"smallmatrix": "script", "dcases": "display"}
            return _fenced(MATRICES[kind], replace(grid, mode=modes.get(kind, "text")))
        if kind == "array":
            return grid
        if kind in CENTRED:
            is_wrapper = len(rows) == len(rows[0]) == len(rows[0][0].items) == 1
            return rows[0][0].items[0] if is_wrapper else replace(grid, mode="display")
        if kind == "eqnarray":  # Its relation has a column to itself.
            rows = tuple((row[0], Group(sum((cell.items for cell in row[1:]), ()))) for row in rows)
        return Grid(rows, "rl", is_paired=True, is_derivation=kind in DERIVATIONS, mode="display")
