"""Why not this tree? A student's brackets as a derivation, or what is wrong with them."""

from typing import NamedTuple

from core.base.errors import InputError
from core.base.tree import Tree
from core.files.letters import caseless
from core.files.punctuation import PAUSES
from core.files.trees import read_trees
from core.topics.parsing import marking, wording
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.loosening import loose_derivation
from core.topics.parsing.rule import EMPTY, Rule
from core.topics.parsing.sentences import Sentence


class Objection(NamedTuple):
    """Why a tree is no parse of the sentence."""

    reason: str
    tree: Tree | None = None  # if it has the sentence's words, and so is worth drawing
    faulty: tuple[int, ...] = ()  # its nodes that no rule allows


def judged(grammar: Grammar, text: str, sentence: Sentence) -> tuple[int, ...] | Objection:
    try:
        given = _unwrapped(grammar, read_trees(text)[0])
    except InputError as error:
        return Objection(f"{error.cause[0].upper()}{error.cause[1:]}.")
    tree = given
    if grammar.from_treebank:
        tree = marking.cleaned(tree)
    elif len(tree) > 1:
        tree = _with_phrases(grammar, _without_pauses(grammar, tree), sentence)
    if len(tree) < 2:
        return Objection("There are no words in this tree.")
    leaves = _word_leaves(grammar, tree)
    given_words = [tree.labels[leaf] for leaf in leaves]
    if grammar.vocabulary.devanagari.is_used:
        given_words = grammar.vocabulary.devanagari.read("\n".join(given_words)).split("\n")
    if difference := _difference(given_words, sentence):
        return Objection(_unlabelled(grammar, given, sentence) or difference)
    if not grammar.from_treebank and tree.labels[0] != grammar.start:
        root = tree.labels[0] or "unlabelled"
        return Objection(f"The root is {root}, but every parse begins with {grammar.start}.", tree, (0,))
    words = dict(zip(leaves, sentence.words, strict=True))
    own = Tree(tuple(words.get(n, label) for n, label in enumerate(tree.labels)), tree.parents, tree.is_word)
    rules = (
        marking.rules_of(own, grammar.plain)
        if grammar.from_treebank
        else marking.local_rules(own, own.labels)
    )
    if grammar.is_loosened:
        rules = list(zip([node for node, _ in rules], loose_derivation(r for _, r in rules), strict=True))
    empty = {tree.parents[leaf] for leaf in tree.leaves if leaf not in words}
    rules = [(node, Rule(rule.left, (), ()) if node in empty else rule) for node, rule in rules]
    if missing := [(node, rule) for node, rule in rules if rule not in grammar.numbers]:
        return Objection(_lack(grammar, missing[0][1]), tree, tuple(node for node, _ in missing))
    return tuple(grammar.numbers[rule] for _, rule in rules)


def _word_leaves(grammar: Grammar, tree: Tree) -> list[int]:
    """All but each ε that stands for an empty right side."""

    def is_empty(leaf: int) -> bool:
        parent = tree.parents[leaf]
        if tree.labels[leaf] != EMPTY or not grammar.empty_rules or len(tree.children[parent]) > 1:
            return False
        return Rule(tree.labels[parent], (EMPTY,), (True,)) not in grammar.numbers

    return [leaf for leaf in tree.leaves if not is_empty(leaf)]


def _unlabelled(grammar: Grammar, tree: Tree, sentence: Sentence) -> str:
    """A bracket's first word is taken for its label, and so seems to be missing."""
    words = {*map(caseless, sentence.typed)}
    labels = (label for label, below in zip(tree.labels, tree.children, strict=True) if below)
    suspects = [label for label in labels if caseless(label) in words]
    word = next((label for label in suspects if label not in map(grammar.label, grammar.symbols)), None)
    return f"Each bracket begins with a label, such as NP, but {word[:30]!r} is a word." if word else ""


def _lack(grammar: Grammar, rule: Rule) -> str:
    right = " ".join(wording.right_side(grammar, [rule]))
    cause = f"The grammar has no rule {wording.category(grammar, rule.left)} → {right}"
    is_tag = rule.is_word == (True,) and any(
        grammar.rules[r].is_word == (True,) for r in grammar.of(rule.left)
    )
    words = [name for name, is_word in zip(rule.right, rule.is_word, strict=True) if is_word and not is_tag]
    for word in words[:1]:
        if tag := next((r.left for r in grammar.rules if r.right == (word,) and r.is_word[0]), None):
            return f"{cause}. Give each word its tag, as in [{grammar.label(tag)} {word}]."
    if grammar.empty_rules and rule.right and not is_tag:
        return f"{cause}. A part with no words is written [{grammar.empty_rules[0].left} {EMPTY}]."
    if not grammar.from_treebank or rule.is_word == (True,):
        return f"{cause}."
    return f"{cause}: no tree in the treebank has those parts there."


def _unwrapped(grammar: Grammar, tree: Tree) -> Tree:
    """Without a ROOT or TOP that the grammar does not have."""
    if len(tree) < 2 or tree.is_word[1] or len(tree.children[0]) > 1:
        return tree
    if tree.labels[0] not in marking.WRAPPERS or tree.labels[0] in map(grammar.label, grammar.symbols):
        return tree
    return Tree(tree.labels[1:], tuple(parent - 1 for parent in tree.parents[1:]), tree.is_word[1:])


def _without_pauses(grammar: Grammar, tree: Tree) -> Tree:
    """Punctuation that the grammar lacks is left out, as it is from sentences. A leaf is a word."""
    kept = [False] * len(tree)
    for node in reversed(range(1, len(tree))):
        label = tree.labels[node]
        kept[node] |= not tree.children[node] and (label not in PAUSES or label in grammar.vocabulary.words)
        kept[tree.parents[node]] |= kept[node]
    nodes: list[tuple[str, int, bool]] = []
    places = {-1: -1}
    for node in filter(kept.__getitem__, range(len(tree))):
        label, is_leaf = tree.labels[node], not tree.children[node]
        if not is_leaf and not grammar.of(label) and grammar.of(marking.bare(label)):
            label = marking.bare(label)  # S₁ and NP-SBJ
        places[node], is_own_tag = len(nodes), is_leaf and not tree.is_word[node] and bool(grammar.of(label))
        nodes.append((label, places[tree.parents[node]], is_leaf and not is_own_tag))
        if is_own_tag:
            is_empty = Rule(label, (), ()) in grammar.numbers  # NLTK prints (Det ).
            nodes.append((EMPTY if is_empty else label, places[node], True))
    return Tree(*zip(*nodes, strict=True)) if nodes else Tree((), (), ())


def _with_phrases(grammar: Grammar, tree: Tree, sentence: Sentence) -> Tree:
    """A word like 'New York' that was typed without its quotes is two leaves, which are joined again."""
    labels, leaves, joined = list(tree.labels), _word_leaves(grammar, tree), set[int]()
    for word in sentence.typed:
        size = 1 if leaves and " " in labels[leaves[0]] else word.count(" ") + 1
        own, leaves = leaves[:size], leaves[size:]
        if len({tree.parents[leaf] for leaf in own}) != 1:
            break
        labels[own[0]] = " ".join(labels[leaf] for leaf in own)
        joined.update(own[1:])
    kept = [node for node in range(len(tree)) if node not in joined]
    places = {node: place for place, node in enumerate(kept)} | {-1: -1}
    nodes = [(labels[node], places[tree.parents[node]], tree.is_word[node]) for node in kept]
    return Tree(*zip(*nodes, strict=True)) if joined else tree


def _difference(words: list[str], sentence: Sentence) -> str:
    for place, (own, *meant) in enumerate(zip(words, sentence.typed, sentence.words, strict=False), start=1):
        if caseless(own) not in map(caseless, meant):
            return f"Word {place} is {own!r} in the tree, but {meant[0]!r} in the sentence."
    if missing := sentence.typed[len(words) :]:
        return f"The tree leaves out the end of the sentence: {' '.join(missing)!r}."
    extra = words[len(sentence.typed) :]
    return f"The tree goes on past the end of the sentence: {' '.join(extra)!r}." if extra else ""
