import random

import pytest

from core.base.errors import InputError
from core.cli.report import report
from core.topics.parsing.grammar_text import grammar_and_reading, read_grammar
from core.topics.parsing.notation.writing import write_grammar
from core.topics.parsing.read import OPENING
from tests.core.samples import SAMPLES
from tests.core.topics.parsing.scenes import parsing, said

ROWS = [("S", "NP ran", 1), ("NP", "he", 0.75), ("NP", "NP too", 0.25)]


def table(form, odds=1):
    return "".join(form.format(a, b, f"{p * odds:g}", n=n + 1) + "\n" for n, (a, b, p) in enumerate(ROWS))


def with_commas(text):
    return text.replace(".", ",")


@pytest.mark.parametrize(
    "text",
    [
        table("{2}\t{0}\t{1}"),
        "# Odds\n\n" + table("{2}   {0}  {1}  # so A -> B", 4),
        table("{2} {0} --> {1}", 4),
        table("{0} {1} {2}"),
        table("{0}\t{1}\t{2}", 8),
        table("{0} {1} [{2}]"),
        table("{0} {1} ; {2}"),
        table("{n} {0} {1} {2}"),
        "Homework 3\nleft\tright\tprobability\n" + table("{0}\t{1}\t{2}"),
        "weight left right\n" + table("{2} {0} {1}"),
        "left,right,probability\n" + table("{0},{1},{2}"),
        table("{2},{0},{1}"),
        "LHS, RHS, P\n" + table("{0}, {1}, {2}"),
        "sep=,\n" + table('"{0}","{1}","{2}"'),
        with_commas(table("{0};{1};{2}")),
        with_commas(table("{0}; {1}; {2}")),
        with_commas(table("{2}\t{0}\t{1}")),
        with_commas(table("{0} {1} {2}").replace(" 1\n", " 1.0\n")),
        with_commas(table("{0} → {1} {2}").replace(" 1\n", " 1.0\n")),
        with_commas(table("{0} -> {1} ; {2}")),
        "# Start\nS ; 1.0\n" + "".join(table("{0} -> {1} ; {2}").splitlines(True)[n] for n in (1, 2, 0)),
        "NP 'he' 0.75\nNP NP 'too' 0.25\nS NP 'ran' 1",
    ],
)
def test_one_grammar_as_courses_give_it(text):
    assert read_grammar(text)[:2] == read_grammar(table("{0} -> {1} {2}"))[:2]
    assert OPENING.claim(text)
    assert OPENING.text_keys(text)["grammar"] == text


def test_collins_counts():
    text = "4 NONTERMINAL N\n3 UNARYRULE N he\n1 UNARYRULE N S\n2 BINARYRULE S N N\n"
    (rules, chances, _), reading, _ = grammar_and_reading(text)
    assert ([*map(str, rules)], chances) == (["S -> N N", "N -> he", "N -> S"], (1, 0.75, 0.25))
    assert rules[2].is_word == (True,)
    assert reading.summary == "3 rules; start symbol S; rule counts; 1 total of symbols left out"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("1 S a\n1 ROOT S .", "ROOT"),
        ("1 S1 S .\n1 S a", "S1"),
        ("NP -> a\nTOP -> NP", "TOP"),
        ("S -> a\nTOP -> S", "S"),
        ("WORD -> ROOT ed\nROOT -> walk", "WORD"),
        ("%start NP\nNP -> a\nTOP -> NP", "NP"),
    ],
)
def test_the_start_symbol_is_found_and_written_back(text, start):
    rules, chances, _ = read_grammar(text)
    assert rules[0].left == start
    assert read_grammar(write_grammar(rules, chances))[:2] == (rules, chances)


def test_odds_are_divided_but_a_slip_in_probabilities_is_not():
    assert "odds" in said(parsing(grammar="1 S a\n1 S b", input="a"))
    assert "sum to 1.1" in parsing(grammar="0.6 S a\n0.5 S b", input="a").fault.cause
    assert read_grammar("1 S -> a\n2 S -> b").chances == (0.5, 0.5)  # These numbers count the rules.


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 S A\nA b\n1 A c", "line 2: .* does not begin with a weight"),
        ("S A b\nA c 0.5\nA d 0.5\nS A 0.5", "line 1: .* does not end with a weight"),
        ("1 D 0\n1 D 1", "unclear which numbers"),
        ("1 S A b\n2 A c\n3 A d", "unclear which numbers"),
        ("S a -0.69\nS b -0.69", "logarithms are not read"),
        ("1,250 S a\n3 S b", "decimals or thousands"),
        ("p,right,left\n1,A b,S\n1,a,A", "left sides before"),
        ("1 S a | b", "one rule"),
        ("the 500\nof 300", "is this a rule"),
        ("S,a,0,7\nS,b,0,3", "both the cells and the decimals"),
    ],
)
def test_a_doubtful_table_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_grammar(text)


def test_a_table_keeps_its_meaning_when_it_is_written_with_arrows():
    chance = random.Random(0)
    symbols = [
        "A",
        "NP|<DT-NN>",
        "NP[1]",
        "V[a,b]",
        "[X]",
        "'D'",
        ",",
        ";",
        ".",
        "``",
        "''",
        "-LRB-",
        "|",
        "@VP_V",
        "%x",
        "•y",
        "A,",
        "(1)",
        "2OBJ",
        "o",
        "*",
    ]
    words = [
        "a",
        "USA",
        "I",
        "'s",
        "'n'",
        "0.5",
        "1,000",
        "1",
        "[1]",
        ":)",
        "a,",
        '"',
        "=",
        "ε",
        "eps",
        "a|b",
        "1\\/2",
        "%",
        "x0,5",
    ]
    read = 0
    for _ in range(600):
        lefts = ["S", *chance.sample(symbols, 3)]
        rows = [[left, *chance.choices(lefts + words, k=chance.randrange(4))] for left in lefts * 2]
        text = "".join(f"{chance.randint(1, 9)} {' '.join(row)}\n" for row in rows)
        try:
            rules, chances, _ = read_grammar(text)
        except InputError:
            continue
        read += 1
        assert read_grammar(write_grammar(rules, chances))[:2] == (rules, chances), text
    assert read > 100


@pytest.mark.parametrize(
    ("key", "text", "summary"),
    [
        (
            "grammar",
            "My rules\n" + table("{2} {0} {1}"),
            "3 rules; start symbol S; weights first; 1 title line left out",
        ),
        ("grammar", "S -> a", "1 rule; start symbol S"),
        ("treebank", 'Trees\n["S", ["A", "b"]]\n["S", ["A", "c"]]', "2 trees; other text on 1 line left out"),
        ("test", "(S (A b))", "1 tree"),
    ],
)
def test_what_was_read_is_summarised(key, text, summary):
    assert parsing(**{key: text}).rows.sources[key].reading.summary == summary


@pytest.mark.parametrize(
    "text",
    [
        '[\n  [\n    "S",\n    [\n      "NP",\n      "he"\n    ]\n  ]\n]',
        '["S", ["NP", "he"]]',
        "t = Tree('S', [Tree('NP', ['he'])])",
        "('S', ('NP', 'he'))",
        '("S" ("NP" "he"))',
    ],
)
def test_trees_are_recognised(text):
    assert OPENING.claim(text)
    assert OPENING.text_keys(text)["tree"] == text


@pytest.mark.parametrize(
    "text",
    [
        *(sample.text for sample in SAMPLES.values() if sample.topic != "parsing"),
        "1 2 3\n4 5 6\n",
        "1\tI love it\n0\tIt is what I feared\n1\tS is for Super\n",
        "I love it\t1\nIt is what I feared\t0\n",
        "of the people 12\nthe people of 3\n",
        "1\tThe\tDT\tB-NP\n2\tdog\tNN\tI-NP\n\n1\tS\tNN\tB-NP\n",
        "S a T 0.5\nS b S 0.5\nT a S 1\n",
        "S R 0.3\nS S 0.7\nR S 1\n",
        '["pos", ["good", "film"]]\n',
        '[["The", "DT"], ["dog", "NN"]]\n',
    ],
)
def test_other_topics_tables_are_not_claimed(text):
    assert not OPENING.claim(text)


def test_a_grammar_past_a_limit_is_blamed_itself(monkeypatch, tmp_path):
    monkeypatch.setattr("core.topics.parsing.pcfg.binary.MAX_UNARY_SYMBOLS", 1)
    with pytest.raises(InputError, match=r"^treebank: the limit is 1 symbols"):
        report(parsing(treebank="(S (A b))", input="b"))
    monkeypatch.setattr("core.topics.parsing.parse.MAX_ENTRIES", 3)
    (path := tmp_path / "big.pcfg").write_text("S -> S S | a")
    for keys in ({"input": "a a a"}, {"data": "a a a"}, {"test": "(S a a a)"}):
        with pytest.raises(InputError, match=r"^\S*big.pcfg: .*limit is 2 words.*'a a a' has 3"):
            report(parsing(grammar_file=str(path), **keys))


@pytest.mark.parametrize("sentence", ["b a", "a c"])
def test_a_failed_parse_names_the_start_symbol(sentence):
    assert "Top" in said(parsing(grammar="Top -> a b", input=sentence))


def test_an_awkward_word_in_a_result_reads_back():
    keys = {"grammar": "S -> 'New York' X\nX -> ':)'", "input": "New York :)"}
    output = report(parsing(**keys))["results"][0]["candidates"][0]["output"]
    assert output == r'(S "New York" (X :\)))'
    assert (
        report(parsing(treebank=output, plain=True, input=keys["input"]))["results"][0]["log_evidence"] == 0
    )


def test_parts_that_are_run_together_are_pointed_out():
    (notice,) = read_grammar("S -> aSu | gSc | a").notices
    assert notice.message == "Read as one word: aSu and gSc. Put blanks between parts, as in a S u."
    assert not read_grammar("S -> N V\nN -> Sam | 'aS'\nV -> ran").notices
