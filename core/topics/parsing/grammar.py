"""A grammar's rules, and the way from a derivation to its tree."""

from collections import Counter, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from core.base.errors import InputError, unknown
from core.base.rows import Array
from core.base.tree import Tree
from core.files.punctuation import is_stop
from core.topics.parsing import marking
from core.topics.parsing.notation.tokens import ARROW
from core.topics.parsing.pcfg.binary import Binarised
from core.topics.parsing.rule import EMPTY, Rule, used_symbols
from core.topics.parsing.sentences import Sentence, Vocabulary
from core.topics.parsing.word_classes import ClassesOf

FRAGMENT = "FRAG"  # above the pieces of a sentence that has no whole parse


class Grammar:
    """Rules without their probabilities."""

    def __init__(
        self,
        rules: Sequence[Rule],
        from_treebank: bool = False,
        plain: bool = False,
        treebank_stop: str = "",
        english_classes: ClassesOf | None = None,
    ) -> None:
        self.rules, self.from_treebank, self.plain = rules, from_treebank, plain
        self.is_marked = from_treebank and not plain
        self._treebank_stop = treebank_stop
        self._english_classes, self.is_loosened = english_classes, english_classes is not None
        self.start = rules[0].left if rules else ""
        self._of: dict[str, list[int]] = {}
        for r, rule in enumerate(rules):
            self._of.setdefault(rule.left, []).append(r)
        self.symbols: Sequence[str] = list(dict.fromkeys([*self._of, *used_symbols(rules)]))

    def of(self, left: str) -> Sequence[int]:
        return self._of.get(left, ())

    def label(self, symbol: str) -> str | None:
        """What a tree calls it; None if it is folded into another node."""
        return marking.label_of(symbol) if self.from_treebank else symbol

    @cached_property
    def lefts(self) -> Array:
        """Each rule's left side, as a place in `symbols`."""
        numbers = {symbol: s for s, symbol in enumerate(self.symbols)}
        return np.array([numbers[rule.left] for rule in self.rules], np.intp)

    @cached_property
    def labels(self) -> list[str | None]:
        """For each symbol."""
        return [self.label(symbol) for symbol in self.symbols]

    @cached_property
    def tags(self) -> list[str]:
        """The symbols that give single words."""
        return list(dict.fromkeys(rule.left for rule in self.rules if rule.is_word == (True,)))

    @cached_property
    def binarised(self) -> Binarised:
        return Binarised(self.rules, self.symbols)

    @cached_property
    def empty_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if not rule.right]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        stop = self._treebank_stop if self.from_treebank else self._needed_stop()
        return Vocabulary(self.binarised.lexicon, self.from_treebank, stop, self._english_classes)

    def _needed_stop(self) -> str:
        """Empty, unless the rules can end a sentence in nothing but a stop."""
        last_words, reached, waiting = set[str](), {self.start}, [self.start]
        while waiting:
            for rule in (self.rules[r] for r in self.of(waiting.pop())):
                for name, is_word in zip(reversed(rule.right), reversed(rule.is_word), strict=True):
                    if is_word:
                        last_words.add(name)
                    elif name not in reached:
                        reached.add(name)
                        waiting.append(name)
                    if is_word or self.binarised.numbers[name] not in self.binarised.empty:
                        break
        if not all(map(is_stop, last_words)):
            return ""
        return "." if "." in last_words else min(last_words, default="")

    @cached_property
    def keys(self) -> list[str]:
        """Each rule's name in a table. Words have quotes only to tell S -> 'A' from S -> A."""
        uses = Counter(names := [str(rule) for rule in self.rules])
        return [
            name if uses[name] == 1 else _quoted(rule) for name, rule in zip(names, self.rules, strict=True)
        ]

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return {key: r for r, key in enumerate(self.keys)}

    @cached_property
    def numbers(self) -> dict[Rule, int]:
        return {rule: r for r, rule in enumerate(self.rules)}

    def number(self, key: str) -> int:
        """Of the rule with this name, which may have either arrow, and quotes."""
        if key in self._by_key:
            return self._by_key[key]
        parts = ARROW.sub(" -> ", key, count=1).split()
        unquoted = [p[1:-1] if len(p) > 2 and p[0] == p[-1] and p[0] in "'\"" else p for p in parts]
        for spelling in (" ".join(parts), " ".join(unquoted)):
            if spelling in self._by_key:
                return self._by_key[spelling]
        if not self.rules:
            raise InputError("there is no grammar")
        siblings = self.of(parts[0] if parts else "") or range(len(self.rules))
        raise unknown("rule", key, [self.keys[r] for r in siblings[:20]])

    def tree(
        self, derivation: Sequence[int], sentence: Sentence, start: int = 0
    ) -> tuple[Tree, list[tuple[int, ...]]]:
        """With the rules that each node stands for. `start` is the place of its first word.

        Several derivations, end to end, are the pieces of a fragment.
        """
        nodes: list[tuple[str, int, bool]] = []
        uses: list[tuple[int, ...]] = []
        words, above = iter(sentence.typed[start:]), tuple[int, ...]()
        numbers, waiting, root = deque(derivation), list[tuple[str, bool, int]](), -1
        if 1 + sum(self.rules[r].is_word.count(False) for r in derivation) < len(derivation):
            nodes, uses, root = [(FRAGMENT, -1, False)], [()], 0
        while numbers or waiting:
            name, is_word, parent = waiting.pop() if waiting else (self.rules[numbers[0]].left, False, root)
            if is_word:
                nodes.append((next(words), parent, True))
                uses.append(())
                continue
            label, rule = self.label(name), self.rules[r := numbers.popleft()]
            if label is None and nodes:
                uses[parent] += (r,)
            elif label is None and name == self.start:
                above = (r,)
            else:
                nodes.append((name if label is None else label, parent, False))
                uses.append((*above, r))
                parent, above = len(nodes) - 1, ()
            if not rule.right:
                nodes.append((EMPTY, parent, True))
                uses.append(())
            waiting += reversed([(*part, parent) for part in zip(rule.right, rule.is_word, strict=True)])
        return Tree(*zip(*nodes, strict=True)), uses

    def word_spans(self, tree: Tree, uses: Sequence[tuple[int, ...]]) -> list[tuple[int, int]]:
        """The spans of what `tree` gave, where an ε is a leaf but no word."""
        is_word = (bool(self.rules[uses[tree.parents[leaf]][0]].right) for leaf in tree.leaves)
        places = list(accumulate(is_word, initial=0))
        return [(places[i], places[j]) for i, j in tree.spans]


def _quoted(rule: Rule) -> str:
    parts = [f"'{name}'" if is_word else name for name, is_word in zip(rule.right, rule.is_word, strict=True)]
    return f"{rule.left} -> {' '.join(parts) or EMPTY}"
