"""A grammar's rules, and the way from a derivation to its tree and back."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.engines.pcfg.binary import Binarised
from core.errors import InputError, unknown
from core.formats.grammar import ARROW, Rule
from core.rows import Array
from core.topics.parsing import marking
from core.topics.parsing.sentences import PAUSES, Sentence, Vocabulary, folded
from core.tree import Tree


class Grammar:
    def __init__(self, rules: Sequence[Rule], from_treebank: bool = False) -> None:
        self.rules, self.from_treebank = rules, from_treebank
        self.start = rules[0].left if rules else ""
        self._of: dict[str, list[int]] = {}
        for r, rule in enumerate(rules):
            self._of.setdefault(rule.left, []).append(r)
        used = (
            n for rule in rules for n, is_word in zip(rule.right, rule.is_word, strict=True) if not is_word
        )
        self.symbols: Sequence[str] = list(dict.fromkeys([*self._of, *used]))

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
    def shown(self) -> list[bool]:
        """For each symbol, whether it is a constituent of its own."""
        return [self.label(symbol) is not None for symbol in self.symbols]

    @cached_property
    def binarised(self) -> Binarised:
        return Binarised(self.rules, self.symbols)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.binarised.lexicon, self.from_treebank)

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
    def _numbers(self) -> dict[Rule, int]:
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
        """With the rules that each node stands for. `start` is the place of its first word."""
        nodes: list[tuple[str, int, bool]] = []
        uses: list[tuple[int, ...]] = []
        numbers, words, above = iter(derivation), iter(sentence.typed[start:]), tuple[int, ...]()
        waiting = [(self.rules[derivation[0]].left, False, -1)]
        while waiting:
            name, is_word, parent = waiting.pop()
            if is_word:
                nodes.append((next(words), parent, True))
                uses.append(())
                continue
            label, rule = self.label(name), self.rules[r := next(numbers)]
            if label is None and nodes:
                uses[parent] += (r,)
            elif label is None and name == self.start:
                above = (r,)
            else:
                nodes.append((name if label is None else label, parent, False))
                uses.append((*above, r))
                parent, above = len(nodes) - 1, ()
            waiting += reversed([(*part, parent) for part in zip(rule.right, rule.is_word, strict=True)])
        return Tree(*zip(*nodes, strict=True)), uses

    def derivation(self, tree: Tree, sentence: Sentence) -> tuple[int, ...] | str:
        """Or else why this is no parse of the sentence."""
        tree = self._unwrapped(tree)
        if self.from_treebank:
            tree = marking.cleaned(tree)
        elif len(tree) > 1:
            tree = _with_phrases(self._without_pauses(tree), sentence)
        if len(tree) < 2:
            return "There are no words in this tree."
        if difference := _difference(marking.words_of(tree), sentence):
            return difference
        if not self.from_treebank and tree.labels[0] != self.start:
            return f"The root is {tree.labels[0] or 'unlabelled'}, but every parse begins with {self.start}."
        words = dict(zip(tree.leaves, sentence.words, strict=True))
        tree = Tree(
            tuple(words.get(n, label) for n, label in enumerate(tree.labels)), tree.parents, tree.is_word
        )
        rules = marking.rules_of(tree) if self.from_treebank else _rules_of(tree)
        if missing := next((rule for rule in rules if rule not in self._numbers), None):
            return self._lack(missing)
        return tuple(self._numbers[rule] for rule in rules)

    def _unwrapped(self, tree: Tree) -> Tree:
        """Without a ROOT or TOP that the grammar does not have."""
        if len(tree) < 2 or tree.is_word[1] or len(tree.children[0]) > 1:
            return tree
        if tree.labels[0] not in marking.WRAPPERS or tree.labels[0] in map(self.label, self.symbols):
            return tree
        return Tree(tree.labels[1:], tuple(parent - 1 for parent in tree.parents[1:]), tree.is_word[1:])

    def _without_pauses(self, tree: Tree) -> Tree:
        """Punctuation that the grammar lacks is left out, as it is from sentences. A leaf is a word."""
        kept = [False] * len(tree)
        for node in reversed(range(1, len(tree))):
            label = tree.labels[node]
            kept[node] |= not tree.children[node] and (label not in PAUSES or label in self.vocabulary.words)
            kept[tree.parents[node]] |= kept[node]
        nodes: list[tuple[str, int, bool]] = []
        places = {-1: -1}
        for node in filter(kept.__getitem__, range(len(tree))):
            label, is_leaf = tree.labels[node], not tree.children[node]
            if not is_leaf and label not in self._of and marking.bare(label) in self._of:
                label = marking.bare(label)  # S₁ and NP-SBJ
            places[node], is_own_tag = len(nodes), is_leaf and not tree.is_word[node] and label in self._of
            nodes.append((label, places[tree.parents[node]], is_leaf and not is_own_tag))
            nodes += [(label, places[node], True)] * is_own_tag
        return Tree(*zip(*nodes, strict=True)) if nodes else Tree((), (), ())

    def _lack(self, rule: Rule) -> str:
        cause = f"The grammar has no rule {str(rule).replace('->', '→', 1)}"
        if not self.from_treebank or rule.is_word == (True,):
            return f"{cause}."
        return f"{cause}: no tree in the treebank has those parts there."


def _quoted(rule: Rule) -> str:
    parts = [f"'{name}'" if is_word else name for name, is_word in zip(rule.right, rule.is_word, strict=True)]
    return f"{rule.left} -> {' '.join(parts)}"


def _with_phrases(tree: Tree, sentence: Sentence) -> Tree:
    """Brackets show a word like 'New York' as two leaves, which are joined again."""
    labels, leaves, joined = list(tree.labels), tree.leaves, set[int]()
    for word in sentence.typed:
        own, leaves = leaves[: word.count(" ") + 1], leaves[word.count(" ") + 1 :]
        if len({tree.parents[leaf] for leaf in own}) != 1:
            break
        labels[own[0]] = " ".join(labels[leaf] for leaf in own)
        joined.update(own[1:])
    kept = [node for node in range(len(tree)) if node not in joined]
    places = {node: place for place, node in enumerate(kept)} | {-1: -1}
    nodes = [(labels[node], places[tree.parents[node]], tree.is_word[node]) for node in kept]
    return Tree(*zip(*nodes, strict=True)) if joined else tree


def _rules_of(tree: Tree) -> list[Rule]:
    return [
        Rule(label, tuple(tree.labels[c] for c in below), tuple(tree.is_word[c] for c in below))
        for label, below in zip(tree.labels, tree.children, strict=True)
        if below
    ]


def _difference(words: list[str], sentence: Sentence) -> str:
    for place, (own, *meant) in enumerate(zip(words, sentence.typed, sentence.words, strict=False), start=1):
        if folded(own) not in map(folded, meant):
            return f"Word {place} is {own!r} in the tree, but {meant[0]!r} in the sentence."
    if missing := sentence.typed[len(words) :]:
        return f"The tree leaves out the end of the sentence: {' '.join(missing)!r}."
    extra = words[len(sentence.typed) :]
    return f"The tree goes on past the end of the sentence: {' '.join(extra)!r}." if extra else ""
