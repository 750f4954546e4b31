"""A grammar with at most two parts to a rule, as CKY needs. Its parses match the user's one for one."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.errors import InputError
from core.formats.grammar import Rule
from core.rows import Array

MAX_UNARY_SYMBOLS = 2_000
NONE = -1  # in place of a child


class Steps(NamedTuple):
    """Rules as columns, sorted so that those with the key s lie from firsts[s] to firsts[s + 1]."""

    firsts: Array
    parents: Array
    lefts: Array
    rights: Array
    rules: Array


class Binarised:
    """The user's symbols come first. Helpers follow: A -> B c D is A -> [B c] D, with [B c] -> B [c]."""

    def __init__(self, rules: Sequence[Rule], symbols: Sequence[str]) -> None:
        self.own = len(symbols)
        self.helper = len(rules)  # the number of every helper's rule, whose probability is 1
        self.numbers: dict[Hashable, int] = {name: s for s, name in enumerate(symbols)}
        self.lexicon: dict[str, list[tuple[int, int]]] = {}  # for each word: symbol and rule
        self._steps: list[tuple[int, int, int, int]] = []
        for r, rule in enumerate(rules):
            self._add(rule, r)
        self.size = len(self.numbers)
        self._table = np.array(self._steps, np.int64).reshape(-1, 4)
        self.binary = self._sorted(self._table[self._table[:, 2] != NONE], 1)
        self.unary = self._sorted(self._table[self._table[:, 2] == NONE], 1)
        self.chained = np.array(sorted({*self.unary.parents.tolist(), *self.unary.lefts.tolist()}), np.int64)
        if len(self.chained) > MAX_UNARY_SYMBOLS:
            raise InputError(f"the limit is {MAX_UNARY_SYMBOLS:,} symbols in rules like A -> B")

    @cached_property
    def by_parent(self) -> Steps:
        return self._sorted(self._table, 0)

    def _add(self, rule: Rule, r: int) -> None:
        parent = self.numbers[rule.left]
        if rule.is_word == (True,):
            self.lexicon.setdefault(rule.right[0], []).append((parent, r))
            return
        left, *rest = (
            self._word(name) if is_word else self.numbers[name]
            for name, is_word in zip(rule.right, rule.is_word, strict=True)
        )
        for right in rest[:-1]:
            if (left, right) not in self.numbers:
                self._steps.append((len(self.numbers), left, right, self.helper))
            left = self.numbers.setdefault((left, right), len(self.numbers))
        self._steps.append((parent, left, rest[-1] if rest else NONE, r))

    def _word(self, word: str) -> int:
        if (word,) not in self.numbers:
            self.lexicon.setdefault(word, []).append((len(self.numbers), self.helper))
        return self.numbers.setdefault((word,), len(self.numbers))

    def _sorted(self, table: Array, key: int) -> Steps:
        table = table[np.argsort(table[:, key], kind="stable")]
        return Steps(np.searchsorted(table[:, key], np.arange(self.size + 1)), *table.T.copy())
