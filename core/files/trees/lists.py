"""Trees as JSON and Python print them: ["S", ["NP", "he"]], ('S', ('NP', 'he')), Tree('S', [...]).

They are read token by token, since `json` and `ast` recurse, and cannot say where a list is no tree.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.base.errors import InputError
from core.base.tree_tokens import spelled
from core.files.normal_form import plain
from core.files.trees.brackets import COMMENT
from core.files.trees.found import Found
from core.files.trees.limits import MOST_DEPTH, MOST_NODES, TOO_DEEP, TOO_LARGE

LABEL_WITHIN = 200  # characters of its bracket, which may end a line

_OPENER = r"(?:\b(?:nltk\.)?[A-Za-z]{0,30}Tree\(|[(\[])"
_LABEL = r"""u?["']{1,2}[^\s"']{0,60}["']{1,2}"""
NESTED_LIST = rf"{_OPENER}\s*({_LABEL})\s*,\s*{_OPENER}"
_OBJECT = r"""\{\s*["'][^"'\n]{1,60}["']\s*:"""
_LOOK = re.compile(
    rf"{NESTED_LIST}|\A(?:\s*{_OPENER})+\s*(?:{_LABEL}\s*,|[A-Za-z]+,\s*[(\[])|\A[\s\[]*{_OBJECT}"
)
_BARE_ROOT = re.compile(r"\s*[(\[][A-Z]\w*\s+[(\[]|\s*[(\[][A-Z]+\s")  # whose words may look like lists
_BEGINNING = re.compile(
    rf"""(?:{_OPENER}\s*){{1,4}}(?:u?["'{{]|[A-Za-z]+,)|\{{|[)\]]\s*,?\s*$""", re.MULTILINE
)
_ASIDE = re.compile(r"[^\n()\[\]{]*?(?:\([^\n()\[\]\"']*\)|\[[^\n()\[\]\"']*\])")  # as in Out[3]: or (a)
_GAP = re.compile(r"(?:[\s,;]|\(p=[\d.e-]+\))*+")
_TOKEN = re.compile(
    r"(?:\s|\(p=[\d.e-]+\))*+(?:"  # NLTK prints a probability after each subtree.
    r"""u?(?P<string>"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
    rf"|(?P<comma>,)|(?P<closer>[)\]])|(?P<opener>{_OPENER})|(?P<other>[^\s,()\[\]]{{1,30}})|(?P<end>\Z))"
)
_ESCAPE = re.compile(
    r"\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([ntr])|([\\/\"']))"
)


class _Part(NamedTuple):
    """A word or a finished subtree, in round brackets."""

    text: str
    start: int
    nodes: int = 1
    depth: int = 0  # 0 for a word


@dataclass
class _List:
    """A list that is still open. With no label, it only gathers children, or trees."""

    opener: str
    start: int
    is_children: bool  # as the square one in Tree('NP', ['the', 'dog'])
    is_tagged_word: bool  # as NLTK's ('dog', 'NN') among a Tree's children
    is_of_tree: bool  # whether it is NLTK's Tree, or the children of one
    is_in_tree: bool  # whether a list around it has a label
    has_lists: bool = False
    label: str | None = None
    parts: list[_Part] = field(default_factory=list)


def is_lists(head: str) -> bool:
    return not _BARE_ROOT.match(head) and _LOOK.search(head) is not None


def listed_trees(text: str) -> Found:
    return _Reader(text).read()


class _Reader:
    """Turns each list into brackets as it closes."""

    def __init__(self, text: str) -> None:
        self.text, self.found = text, Found()
        self._open: list[_List] = []
        self._counted = 0, 1  # a place, and its line
        self._is_flat = True

    def read(self) -> Found:
        text, place = self.text, 0
        while (place := _end_of(_GAP, text, place)) < len(text):
            if _BEGINNING.match(text, place):
                place = self._read_list(place)
            else:
                self.found.skip(self._line(place))
                place = self._remark_end(place)
        trees = self.found.trees
        if self._is_flat and (len(trees) > 1 or (trees and trees[0][1].count(" ") > 1)):
            raise InputError('these are lists of words, not trees like ["S", ["NP", "he"], ["VP", "ran"]]')
        return self.found

    def _remark_end(self, start: int) -> int:
        """Text outside the lists runs to the end of its line, or to a list that begins on that line."""
        text = self.text
        end = len(text) if (end := text.find("\n", start)) < 0 else end
        if COMMENT.match(text, start):
            return end
        while aside := _ASIDE.match(text, start, end):
            start = aside.end()
        found = _BEGINNING.search(text, start, end + LABEL_WITHIN)
        return min(found.start(), end) if found else end

    def _read_list(self, start: int) -> int:
        wants_comma = False
        for token in _TOKEN.finditer(self.text, start):
            kind = token.lastgroup or ""
            place, text = token.start(kind), token[kind]
            if kind == "end" or (wants_comma and kind in ("string", "opener")):
                raise self._fault(self._open[-1].start, "is never closed, or lacks a comma")
            if kind == "other":
                raise InputError(_stray(text), line=self._line(place))
            if kind == "opener":
                self._begin(text, place)
            elif kind == "string":
                self._take(self._decoded(text, place), place)
            elif kind == "closer":
                self._close(text, place)
                if not self._open:
                    return token.end()
            wants_comma = kind in ("string", "closer")
        raise AssertionError("the last token is the end")

    def _begin(self, opener: str, place: int) -> None:
        above = self._open[-1] if self._open else None
        is_children = bool(
            above and opener == "[" != above.opener and above.label is not None and not above.parts
        )
        is_of_tree = len(opener) > 1 or bool(above and is_children and above.is_of_tree)
        is_tagged_word = bool(above and opener == "(" and above.is_children and above.is_of_tree)
        is_in_tree = bool(above and (above.is_in_tree or above.label is not None))
        if above:
            above.has_lists = True
        self._open.append(_List(opener, place, is_children, is_tagged_word, is_of_tree, is_in_tree))
        if len(self._open) > 2 * MOST_DEPTH + 2:
            raise self._fault(self._open[0].start, TOO_DEEP)

    def _take(self, name: str, place: int) -> None:
        own = self._open[-1]
        if own.label is None and not own.has_lists and not own.is_children:
            own.label = name
        elif not name:
            raise self._fault(own.start, "has an empty word")
        else:
            self._add(_Part(name, place))

    def _add(self, part: _Part) -> None:
        own = self._open[-1]
        own.parts.append(part)
        if len(own.parts) > MOST_NODES:
            raise self._fault(own.start, TOO_LARGE)

    def _close(self, closer: str, place: int) -> None:
        if not self._open:
            raise self._fault(place, "closes nothing")
        own = self._open.pop()
        if (closer == "]") != (own.opener == "["):
            raise self._fault(own.start, f"is closed by {closer!r}")
        if own.label is None:
            parts = own.parts
            if not own.is_in_tree and parts:
                raise self._fault(own.start, "has a word outside any tree")
            if not parts and own.is_in_tree and not own.is_children:
                raise self._fault(own.start, "is empty")
        elif own.is_in_tree and own.label and not own.parts and not own.is_of_tree:
            parts = [_Part(own.label, own.start)]  # as in ["NP", ["he"]]
        else:
            parts = [self._subtree(own, own.label)]
        for part in parts:
            if own.is_in_tree:
                self._add(part)
            else:
                self._is_flat &= part.depth < 2 and not own.is_of_tree
                self.found.add(self._line(part.start), part.text)

    def _subtree(self, own: _List, label: str) -> _Part:
        parts = own.parts
        if own.is_tagged_word:
            if len(parts) != 1 or parts[0].depth or not label:
                raise self._fault(own.start, "is neither a Tree nor a word with its tag")
            label, parts = parts[0].text, [_Part(label, own.start)]
        if not label and not (parts and parts[0].depth):
            raise self._fault(own.start, "has no label")
        if " " in label:
            raise self._fault(own.start, "begins with several words, and not with a label")
        nodes, depth = 1 + sum(p.nodes for p in parts), 1 + max((p.depth for p in parts), default=0)
        if nodes > MOST_NODES or depth > MOST_DEPTH:
            raise self._fault(own.start, TOO_LARGE if nodes > MOST_NODES else TOO_DEEP)
        inside = [spelled(label, "()"), *(p.text if p.depth else spelled(p.text, "()") for p in parts)]
        return _Part(f"({' '.join(inside)})", own.start, nodes, depth)

    def _decoded(self, string: str, place: int) -> str:
        name = string[1:-1]
        if "\\" in name:
            name = _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if m[1] else m[3] or " ", name)
            try:  # JSON writes an emoji as two halves.
                name = plain(name.encode("utf-16", "surrogatepass").decode("utf-16"))
            except UnicodeError:
                raise InputError(f"{string[:40]} has half a character", line=self._line(place)) from None
        return " ".join(name.split())

    def _fault(self, place: int, fault: str) -> InputError:
        beginning = " ".join(self.text[place : place + 30].split())
        return InputError(f"the bracket at “{beginning} ..” {fault}", line=self._line(place))

    def _line(self, place: int) -> int:
        start, line = self._counted if self._counted[0] <= place else (0, 1)
        self._counted = place, line + self.text.count("\n", start, place)
        return self._counted[1]


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.match(text, start)) else start


def _stray(token: str) -> str:
    if token[0] == "{":
        return (
            'JSON objects are not read as trees: write nested lists, like ["S", ["NP", "he"], ["VP", "ran"]]'
        )
    if token[0] in "\"'":
        return f"{token} lacks its other quotation mark"
    return f"{token!r} is not in quotes, as each label and word of a nested list must be"
