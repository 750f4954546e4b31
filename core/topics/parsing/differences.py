"""How one parse differs from another, as a linguist would say it: PP under VP."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.base.tree import Tree
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.rule import EMPTY
from core.topics.parsing.stages import Span


class Attachment(NamedTuple):
    """A node of a tree, under its parent."""

    label: str
    span: Span
    parent: str  # empty at the root
    parent_start: int

    @property
    def join(self) -> tuple[str, int, str, int]:
        """Without its end, which moves with whatever is attached inside it."""
        return self.label, self.span[0], self.parent, self.parent_start


class Expansion(NamedTuple):
    """A node of a tree, over its children."""

    rule: str  # VP → Verb NP PP
    span: Span


class Difference(NamedTuple):
    """Attachments or expansions of one kind that a parse has and the other lacks."""

    summary: str  # PP under VP
    words: list[str]  # that they join, in full and then ever shorter


def differences_of(grammar: Grammar, candidates: Candidates, c: int) -> list[Difference]:
    """From the likeliest other parse."""
    other = next((each for each in candidates.ranking.ranked if each != c), None)
    if other is None:
        return []
    trees = [_tree(grammar, candidates, each) for each in (c, other)]
    ours, theirs = (_attachments(*each) for each in trees)
    words = candidates.parse.sentence.typed
    if own := _moved(ours, theirs):
        return _grouped(own, words) + _grouped(_elsewhere(ours, theirs, own), words)
    # A flatter phrase or another tag moves nothing, so only the rules can tell the two apart.
    our_rules, their_rules = (_expansions(*each) for each in trees)
    if extra := our_rules - their_rules:
        return _by_rule(extra, words)
    lacking = Counter(each for each in their_rules if each not in our_rules)
    fewer = _by_rule(lacking or their_rules - our_rules, words)
    return [each._replace(summary=f"{'no' if lacking else 'fewer'} {each.summary}") for each in fewer]


def _moved(ours: list[Attachment], theirs: list[Attachment]) -> list[Attachment]:
    """Phrases that join something else on their left. Each word but the first begins one that joins."""
    joins = {each.join for each in theirs}
    return [a for a in ours if a.parent_start < a.span[0] < a.span[1] and a.join not in joins]


def _elsewhere(ours: list[Attachment], theirs: list[Attachment], told: list[Attachment]) -> list[Attachment]:
    """New nodes that do not just follow from those that are told of."""
    touched = {place for a in [*told, *_moved(theirs, ours)] for place in (a.span[0], a.parent_start)}
    joins = {each.join for each in theirs}
    return [a for a in ours if a.join not in joins and a.span[0] not in touched]


def _tree(grammar: Grammar, candidates: Candidates, c: int) -> tuple[Tree, Sequence[Span]]:
    tree, uses = candidates.trees[c]
    return tree, grammar.word_spans(tree, uses)


def _expansions(tree: Tree, spans: Sequence[Span]) -> Counter[Expansion]:
    children: dict[int, list[str]] = {}
    for node, parent in enumerate(tree.parents[1:], 1):
        children.setdefault(parent, []).append(tree.labels[node])
    return Counter(
        Expansion(f"{tree.labels[node]} → {' '.join(labels)}", spans[node])
        for node, labels in children.items()
    )


def _attachments(tree: Tree, spans: Sequence[Span]) -> list[Attachment]:
    return [
        Attachment(
            tree.labels[node], spans[node], tree.labels[parent] if node else "", spans[max(0, parent)][0]
        )
        for node, parent in enumerate(tree.parents)
        if not tree.is_word[node]
    ]


def _grouped(attachments: list[Attachment], words: Sequence[str]) -> list[Difference]:
    """The longest phrase first: what differs inside it often follows from it."""
    kinds: dict[str, list[Attachment]] = {}
    for each in sorted(attachments, key=lambda a: (a.span[0] - a.span[1], a)):
        place = f"under {each.parent}" if each.parent else "at the root"
        kinds.setdefault(f"{each.label} {place}", []).append(each)
    return [
        _difference(kind, [_wordings(words, each) for each in sorted(own, key=lambda a: a.span)])
        for kind, own in kinds.items()
    ]


def _by_rule(expansions: Counter[Expansion], words: Sequence[str]) -> list[Difference]:
    """Again the longest phrase first."""
    rules: dict[str, list[list[str]]] = {}
    for rule, (start, end) in sorted(expansions.elements(), key=lambda e: e.span[0] - e.span[1]):
        own = list(words[start:end]) or [EMPTY]
        brief = [own[0], "..", own[-1]] if len(own) > 2 else own
        rules.setdefault(rule, []).append([" ".join(own), " ".join(brief)])
    return [_difference(rule, wordings) for rule, wordings in rules.items()]


def _difference(kind: str, wordings: list[list[str]]) -> Difference:
    """From the wordings of each place where it occurs."""
    joined = [", ".join(same) for same in zip(*wordings, strict=True)]
    return Difference(f"{len(wordings)}× {kind}" if len(wordings) > 1 else kind, joined)


def _wordings(words: Sequence[str], attachment: Attachment) -> list[str]:
    """The parent's words before it, and its own; longest first."""
    start, end = attachment.span
    before, own = list(words[attachment.parent_start : start]), list(words[start:end]) or [EMPTY]
    before, brief = ([before[0], ".."],) * 2 if len(before) > 2 else (before, before[-1:])
    return [" ".join(each) for each in (before + own, brief + own, brief + own[:1])]
