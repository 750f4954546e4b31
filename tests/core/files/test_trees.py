import json
import os
import random

import pytest

from core.base.errors import InputError
from core.base.tree import Tree
from core.files.trees import find_trees, limits, read_trees

COME_JULY = """[S₁[S[S[VP[VB Come][NP[NNP July]]]]
[,]
[CC and]
[S [NP [DT the] [JJ IIT] [NN campus]]
[VP [AUX is]
[ADJP [JJ abuzz]
[PP[IN with]
[NP[ADJP [JJ new] [CC and] [VBG returning]]
[NNS students]]]]]]
[.]]]"""
HE_RAN = "(S (NP he) (VP ran))"


def tree_texts(text):
    return find_trees(text).trees


def test_the_lecture_tree():
    (tree,) = read_trees(COME_JULY)
    assert (tree.labels[0], list(find_trees(COME_JULY).skipped)) == ("S₁", [])
    sentence = " ".join(tree.labels[leaf] for leaf in tree.leaves)
    assert sentence == "Come July , and the IIT campus is abuzz with new and returning students ."
    assert [tree.labels[leaf] for leaf in tree.leaves if not tree.is_word[leaf]] == [",", "."]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (f"( {HE_RAN} )", HE_RAN),
        ("((S(NP he)(VP ran)))", HE_RAN),
        ("\ufeff[ S\r\n\t[NP\xa0he ]\r[VP ran] ]\r\n", HE_RAN),
        ("(S (NP-SBJ-1 (-NONE- *T*-2)) (X [ a]))", None),
        ("(S (# #)\n(NN %))", "(S (# #) (NN %))"),
        ("( (A b) (C d))", None),
        ("(S (A b) ( (C d)))", None),
        ("(वाक्य (名詞 東京 タワー) (فعل ذهب))", None),
        ("[S [X :-)] [Y (]]", r"(S (X :-\)) (Y \())"),
    ],
)
def test_one_tree(text, written):
    (tree,) = read_trees(text)
    assert (str(tree), list(find_trees(text).skipped)) == (written or text, [])


@pytest.mark.parametrize(
    "title",
    [
        "Trees (from [the] lecture)\n",
        "# [S [x :-(\n",
        "1) First\n",
        "(1) ",
        "1. ",
        "[12] ",
        "Sad :(\n",
    ],
)
def test_titles_are_skipped_and_their_lines_are_told(title):
    trees = read_trees(text := f"{title}{HE_RAN}\n{title}{HE_RAN}")
    assert list(map(str, trees)) == [HE_RAN] * 2
    assert list(find_trees(text).skipped) == [1, 2 + title.count("\n")]


def test_an_aside_in_prose_is_no_tree():
    text = f"These are ours (see the\nmanual).\n(Some are wrong.)\n{HE_RAN}\n(NP the dog)"
    assert list(map(str, read_trees(text))) == [HE_RAN, "(NP the dog)"]


def test_a_tree_may_begin_after_a_title_and_go_on_below():
    assert tree_texts("Tree: (S\n (NP he))") == [(1, "(S\n (NP he))")]


def test_each_tree_has_its_line_and_its_text():
    assert tree_texts(f"Title\n\n{HE_RAN} (A b)\n(C\n d)") == [(3, HE_RAN), (3, "(A b)"), (4, "(C\n d)")]


@pytest.mark.parametrize("read", [read_trees, tree_texts])
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[S [NP he] [VP ran]", 1, "'[S' at column 1 is never closed"),
        ("[S\n  [NP he\n  [VP ran]]", 2, "'[NP' at column 3 is never closed"),
        (f"{HE_RAN}\n{HE_RAN[:-1]}\n{HE_RAN}\n{HE_RAN}", 2, "'(S' at column 1 is never closed"),
        (f"( {HE_RAN}\n( {HE_RAN}))", 1, "'( (S' at column 1 is never closed"),
        (f"\n{HE_RAN})\n{HE_RAN}", 2, "')' at column 21 closes nothing; the bracket '(S'"),
        ("[S [NP he]] ran]", 1, "']' at column 16 closes nothing"),
        ("S [NP he] [VP ran]]", 1, "column 19 closes nothing"),
        ("(S\n (A b) ())", 2, "column 8 is empty"),
        ("he ran", None, "no trees"),
        ("", None, "no trees"),
        pytest.param("(A " * 1001 + ")" * 1001, 1, "the most is 1,000", id="deep"),
        pytest.param("(A " + "b " * 20_000 + ")", 1, "20,000 nodes", id="many words"),
        pytest.param("(A " + "(b)" * 30_000 + ")", 1, "20,000 nodes", id="many brackets"),
    ],
)
def test_faults_are_pointed_at(read, text, line, cause):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert refusal.value.line == line
    assert cause in refusal.value.cause


@pytest.mark.parametrize("limit", ["MOST_TREES", "MOST_CHARACTERS"])
def test_the_limits_of_a_treebank(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="the most is 3"):
        read_trees(HE_RAN * 4)


def test_the_deepest_tree():
    text = "(A " * 1000 + "b" + ")" * 1000
    assert str(read_trees(text)[0]) == text


def test_any_text_is_refused_or_comes_back_the_same():
    chance, read = random.Random(1), 0
    for _ in range(2000):
        text = "".join(chance.choices([*"(())[] \n#1", "(S ", "a)", "[N ", "é]"], k=chance.randrange(12)))
        try:
            trees = read_trees(text)
        except InputError:
            continue
        read += 1
        for tree, (_, own) in zip(trees, tree_texts(text), strict=True):
            written = tree.bracketed(own[0] + own[-1])[0]
            assert "".join(written.split()) in "".join(own.split())
    assert read > 100


def test_round_trips():
    for brackets in ("()", "[]"):
        (tree,) = read_trees(COME_JULY)
        assert read_trees(text := tree.bracketed(brackets)[0] * 2) == [tree, tree]
        assert not find_trees(text).skipped


def test_a_faulty_bracket_is_pointed_at_in_its_surroundings():
    with pytest.raises(InputError) as raised:
        read_trees("(S (NP (DT the) (NN dog)) (VP (VBD saw\n (NP (DT a) (NN cat)) (ADVP (RB there))))")
    assert raised.value.cause.endswith("“.. dog)) (VP →(VBD saw (NP (DT a) ..”")


@pytest.mark.parametrize(
    "tree",
    [
        '["S", ["NP", "he"], ["VP", "ran"]]',
        json.dumps(["S", ["NP", "he"], ["VP", "ran"]], indent=2),
        '["S",[["NP",["he"]],["VP",["ran"]]]]',
        '["", ["S", ["NP", "he"], ["VP", "ran"]]]',
        "[u'S', [u'NP', u'he'], [u'VP', u'ran']]",
        "('S', ('NP', 'he'), ('VP', 'ran',),)",
        "('S', [('NP', ['he']), ('VP', ['ran'])])",
        "Tree('S', [Tree('NP', ['he']), Tree('VP', ['ran'])])",
        "Tree('S', [('he', 'NP'), ('ran', 'VP')])",
        "ProbabilisticTree('S', [Tree('NP', ['he']) (p=0.5),\n Tree('VP', ['ran'])]) (p=1e-05)",
    ],
)
@pytest.mark.parametrize(
    "around", ["{0}\n{0}\n", "[{0}, {0}]", "[\n  {0},\n  {0}\n]\n", "Trees (2)\nOut[3]: {0}\nt = {0}"]
)
def test_nested_lists(tree, around):
    assert list(map(str, read_trees(around.format(tree)))) == [HE_RAN] * 2


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('("S" ("NP" "New York") ("X" ":)"))', ["S", "NP", "New York", "X", ":)"]),
        ("(S (NP 'the dog') (. '.'))", ["S", "NP", "the dog", ".", "."]),
        (r"(S (L \() (X a\)b) (R \)))", ["S", "L", "(", "X", "a)b", "R", ")"]),
        (r"(S (-LRB- -LRB-) (CD 1\/2) (SYM \))", ["S", "-LRB-", "-LRB-", "CD", r"1\/2", "SYM", "\\"]),
        ("""(S (" ") (CC 'n') (" ")(" "))""", ["S", '"', '"', "CC", "'n'", '"', '"', '"', '"']),
        ("[NP Kim 's dogs']", ["NP", "Kim", "'s", "dogs'"]),
        (r'["S", ["(", "\"\u00e9\ud83d\ude00\/"], [",", ","]]', ["S", "(", '"é😀/', ",", ","]),
        ("Tree('NP', ['the', \"dog's\"])", ["NP", "the", "dog's"]),
    ],
)
def test_quotes_and_escapes(text, labels):
    assert list(read_trees(text)[0].labels) == labels


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('["S", ["A", "b"]]\n["S", ["A", "b"]\n["S", ["A", "b"]]', 2, "never closed, or lacks a comma"),
        ('["S", ["A", "b"]]]', 1, "closes nothing"),
        ('["S", ["A", "b"])', 1, "is closed by ')'"),
        ('["S",\n ["A", 0.5, "b"]]', 2, "'0.5' is not in quotes"),
        ("[S, [NP, he], [VP, ran]]", 1, "'S' is not in quotes"),
        ('["S", ["A", "b]]', 1, "other quotation mark"),
        ('["S", ["A", ""]]', 1, "empty word"),
        ('["S", ["A", "\\ud83d"]]', 1, "half a character"),
        ('["he ran", ["S", ["A", "b"]]]', 1, "not with a label"),
        ('[["S", ["A", "b"]], "b"]', 1, "outside any tree"),
        ('[{"label": "S", "children": [["A", "b"]]}]', 1, "JSON objects"),
        ("[('the', 'DT'), ('dog', 'NN')]", None, "lists of words"),
        ('["the", "dog", "ran"]', None, "lists of words"),
        pytest.param('["A", ' * 1001 + '"b"' + "]" * 1001, 1, "the most is 1,000", id="deep"),
        pytest.param('["S", ["A", ' + '"b", ' * 20_001 + "]]", 1, "20,000 nodes", id="large"),
    ],
)
def test_lists_that_are_no_trees(text, line, cause):
    with pytest.raises(InputError) as refusal:
        read_trees(text)
    assert cause in refusal.value.cause
    assert refusal.value.line == line


def test_any_word_reads_back_as_it_was_written():
    chance, pieces = random.Random(2), [*"()[]\\\"' ,#s1/{:", "a", "é", "-LRB-", "Tree("]

    def name():
        return " ".join("".join(chance.choices(pieces, k=chance.randint(1, 5))).split()) or "x"

    for _ in range(int(os.environ.get("EMSTEP_FUZZ_INPUTS", 400))):
        labels = ("S", name(), name(), name(), name(), name(), name())
        tree = Tree(labels, (-1, 0, 1, 1, 0, 4, 0), (False, False, True, True, False, True, True))
        for brackets in ("()", "[]"):
            text = tree.bracketed(brackets)[0]
            assert read_trees(f"{text}\n{text}") == [tree, tree], text
            assert not find_trees(f"{text}\n{text}").skipped, text
        if " " not in labels[1] + labels[4]:
            lists = ["S", list(labels[1:4]), list(labels[4:6]), labels[6]]
            assert read_trees(json.dumps(lists)) == read_trees(repr(lists)) == [tree], lists
