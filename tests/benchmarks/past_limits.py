"""For each stated limit: the figure that the refusal must name, and a scene that is just past it."""

import gzip
from itertools import islice, product
from string import ascii_lowercase

from tests.core.samples import GRAMMAR, LEXICON, SPELLING, TREES

HEAD = "language,word,count,senses\nb,b,1,s\n"


def names(count):
    """All different, and of letters only."""
    return ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=5), count)]


def lines(form, count):
    return "".join(form.format(name) + "\n" for name in names(count))


def scene(topic, **keys):
    return {"topic": topic, **keys}


def spelling(**keys):
    return scene("spelling", **{k: v for k, v in SPELLING.items() if f"{k}_file" not in keys} | keys)


def parsing(grammar=GRAMMAR, **keys):
    return scene("parsing", grammar_file=grammar, **keys or {"input": "he"})


def letters(count):
    return "".join(chr(0x4E00 + n) for n in range(count))


COINS = scene("coins", data="HT")
PAIR = "a ||| b\n"
PAST = {
    "a file": ("250 MB", lambda: scene("points", data_file="1,2\n" * 62_500_001)),
    "a file, unpacked": ("250 MB", lambda: scene("points", data_file=gzip.compress(b"1" * 10**7) * 1000)),
    "a file's lines": ("10,000,000", lambda: scene("points", data_file="\n" * 10_000_001)),
    "a lesson": ("50,000,000", lambda: "# a remark\n" * 4_600_000),
    "a lesson's values": ("1,000,000", lambda: "a = [" + "1," * 1_000_001 + "]"),
    "nested lists": ("12", lambda: "a = " + "[" * 100_000),
    "nested tables": ("12", lambda: "a." * 500_000 + "a = 1"),
    "iterations": ("10,000", lambda: COINS | {"iterations": 10_001}),
    "restarts": ("1,000", lambda: COINS | {"restarts": 1_001}),
    "top": ("1,000", lambda: spelling(top=1_001)),
    "points": ("5,000,000", lambda: scene("points", data_file="1,2\n" * 5_000_001)),
    "columns": ("1,000", lambda: scene("points", data_file="1," * 1_000 + "1")),
    "a table's line": ("1,000,000", lambda: scene("points", data_file="1" * 1_000_001)),
    "a value": ("1e+30", lambda: scene("points", data="1,2\n3,1e31")),
    "components": ("20", lambda: scene("points", data="1,2\n3,4", k=21)),
    "coins": ("5", lambda: COINS | {"k": 6}),
    "trials": ("200,000", lambda: scene("coins", data_file="HT\n" * 200_001)),
    "tosses": ("10,000,000", lambda: scene("coins", data_file=("H," * 100 + "\n") * 100_001)),
    "simulated trials": ("10,000", lambda: COINS | {"simulation": {"trials": 10_001}}),
    "templates": ("20", lambda: scene("pixels", data="01\n10", k=21)),
    "a picture": ("4,096", lambda: scene("pixels", data_file=("0" + "01" * 2_048 + "\n") * 2)),
    "pictures": ("100,000", lambda: scene("pixels", data_file="0110\n" * 100_001)),
    "pixels": ("20,000,000", lambda: scene("pixels", data_file=("01" * 2_000 + "\n") * 5_001)),
    "pictures' characters": (
        "100,000,000",
        lambda: scene("pixels", data_file=("0, " * 999 + "1\n") * 33_400),
    ),
    "simulated pictures": ("2,000", lambda: scene("pixels", data="01", simulation={"pictures": 2_001})),
    "glyphs": ("20", lambda: scene("pixels", data="01", simulation={"glyphs": ["01"] * 21})),
    "strings": ("200,000", lambda: scene("automaton", data_file="ab\n" * 200_001)),
    "symbols": ("2,000,000", lambda: scene("automaton", data_file="é" * 2_000_001)),
    "symbols times states": ("50,000,000", lambda: scene("automaton", data_file="ab" * 400_000, k=64)),
    "states": ("64", lambda: scene("automaton", data="ab", k=65)),
    "a machine's states": ("64", lambda: scene("automaton", data="a", machine=lines("{0} a {0} 1", 65))),
    "parameters": ("1,000,000", lambda: scene("automaton", data=letters(245), k=64)),
    "a machine's symbols": (
        "1,000,000",
        lambda: scene("automaton", data="a", machine_file=lines("q {} r", 250_001)),
    ),
    "a machine's lines": (
        "1,001,000",
        lambda: scene("automaton", data="a", machine_file="q a q\n" * 1_001_001),
    ),
    "sampled strings": ("1,000", lambda: scene("automaton", data="a", sampling={"strings": 1_001})),
    "a machine's line": ("10,000", lambda: scene("automaton", data="a", machine="q" * 10_001)),
    "counted words": ("2,000,000", lambda: spelling(words_file=lines("{} 1", 2_000_001))),
    "running words": ("2,000,000", lambda: spelling(words_file=lines("{}", 2_000_001))),
    "a word list": ("50,000,000", lambda: spelling(words_file="the cat " * 6_250_001)),
    "the alphabet": ("600", lambda: spelling(words=" ".join(letters(601)))),
    "misspellings": ("1,000,000", lambda: spelling(errors_file="teh->the\n" * 1_000_001)),
    "a misspelling's line": ("2,000", lambda: spelling(errors="teh->" + "the," * 500)),
    "tested misspellings": ("100,000", lambda: spelling(test_file="teh->the\n" * 100_001)),
    "typos": ("100,000", lambda: scene("spelling", words="the 1", typos_file="teh " * 100_001)),
    "words to correct": ("20,000", lambda: spelling(input="teh " * 20_001)),
    "candidates listed": ("the limit is 999", lambda: spelling(input="teh " * 1_001, top=1_000)),
    "rules": ("200,000", lambda: parsing(lines("S -> {}", 200_001))),
    "a grammar's line": ("1,000,000", lambda: parsing("S -> " + "a | " * 250_000 + "a")),
    "a right side": ("200", lambda: parsing("S -> " + "a " * 201)),
    "a grammar's parts": ("1,000,000", lambda: parsing(lines("S -> {}" + " a" * 199, 5_001))),
    "symbols in unary rules": ("2,000", lambda: parsing(lines("S -> {0}\n{0} -> he", 2_001))),
    "a sentence": ("200", lambda: parsing(input="he " * 201)),
    "a chart": ("limit is", lambda: parsing(lines("{0} -> {0} {0} | he", 4_000), input="he " * 200)),
    "training sentences": ("100,000", lambda: parsing(data_file="he eats fish\n" * 100_001)),
    "sentences to parse": ("100,000", lambda: parsing(input_file="he eats fish\n" * 100_001)),
    "parses listed": ("1,000,000", lambda: parsing(input_file="he eats fish\n" * 1_001, top=1_000)),
    "a tree's depth": ("1,000", lambda: scene("parsing", tree="(S " * 1_001 + "a" + ")" * 1_001)),
    "a tree's nodes": ("20,000", lambda: scene("parsing", tree="(S " + "(A a) " * 20_001 + ")")),
    "trees": ("200,000", lambda: scene("parsing", treebank_file="(S (A a))\n" * 200_001)),
    "a treebank": ("60,000,000", lambda: scene("parsing", treebank_file=TREES * 700_000)),
    "hypotheses": ("1,000", lambda: scene("bayes", priors=dict.fromkeys(names(1_001), 0.001))),
    "faces": ("1,000", lambda: scene("entropy", faces=[*range(1_001)])),
    "questions": ("200,000", lambda: scene("liars", data_file="item,A,B\n" + lines("{},x,y", 200_001))),
    "inhabitants": ("999", lambda: scene("liars", data_file="item,rater,label\n" + lines("q,{},x", 1_000))),
    "answers' cells": ("3,000,000", lambda: scene("liars", data_file=lines("{}" + ",x,y" * 10, 160_000))),
    "simulated questions": (
        "2,000",
        lambda: scene("liars", simulation={"honesty": [0.5], "questions": 2_001}),
    ),
    "answers": ("100", lambda: scene("liars", data_file="item,A,B\n" + lines("{0},{0},{0}", 101))),
    "a lexicon's words": ("100,000", lambda: scene("senses", data_file=HEAD + lines("a,{},1,s", 100_001))),
    "a lexicon's links": (
        "300,000",
        lambda: scene("senses", data_file=HEAD + lines("a,{},1,s t u v", 75_001)),
    ),
    "a word's senses": ("200", lambda: scene("senses", data=LEXICON + "hindi,a,1," + " ".join(names(201)))),
    "a sense's name": ("100", lambda: scene("senses", data=LEXICON + "hindi,a,1," + "s" * 101)),
    "tagged counts": ("300,000", lambda: scene("senses", data=LEXICON, test_file=lines("{},s,1", 300_001))),
    "a language's words": (
        "500,000",
        lambda: scene("translation", data_file=lines("{0}a {0}b {0}c ||| b", 166_667)),
    ),
    "the beam": ("200", lambda: scene("translation", data=PAIR, beam=201)),
    "sentence pairs": ("200,000", lambda: scene("translation", data_file=PAIR * 200_001)),
    "a parallel text": ("60,000,000", lambda: scene("translation", data_file="a " * 30_000_000 + PAIR)),
    "a pair's words": ("200", lambda: scene("translation", data="a " * 201 + PAIR)),
    "possible links": (
        "20,000,000",
        lambda: scene("translation", data_file=("a " * 99 + "|||" + " b" * 99 + "\n") * 2_041),
    ),
    "lines to translate": ("10,000", lambda: scene("translation", data=PAIR, input="a\n" * 10_001)),
    "tagged words": ("3,000,000", lambda: scene("tagging", training_file=("a/X " * 20 + "\n") * 150_001)),
    "tags": ("500", lambda: scene("tagging", training_file=lines("a/{} b/X", 500))),
    "a tagged sentence": ("5,000", lambda: scene("tagging", training_file="a/X " * 5_001)),
    "pronunciations": ("500,000", lambda: scene("speech", lexicon_file=lines("{} t ow", 500_001))),
    "phones": ("60", lambda: scene("speech", lexicon="a " + "t " * 61)),
    "documents": (
        "200,000",
        lambda: scene("sentiment", training_file="pos\ta good film\nneg\ta bad one\n" * 100_001),
    ),
    "classes": ("100", lambda: scene("sentiment", training_file=lines("{}\tgood film", 101))),
}
