"""Parsing scenes for tests."""

from core.cli.report import report
from core.em.run import START
from core.files.trees import read_trees
from core.registry import run_of
from tests.core.runs import params, scene_of

GUNMAN = """
S → NP VP 1.0
NP → DT NN 0.5 | NNS 0.3 | NP PP 0.2
PP → P NP 1.0
VP → VP PP 0.6 | VBD NP 0.4
DT → the 1.0
NN → gunman 0.5 | building 0.5
VBD → sprayed 1.0
NNS → bullets 1.0
P → with 1.0
"""
SPRAYED = "The gunman sprayed the building with bullets."
EXCERPT = """
S -> VP .05
VP -> Verb NP .20 | Verb NP NP .05
NP -> Det Nominal .20 | Nominal .15
Nominal -> Nominal Noun .20 | Noun .75
Verb -> book .30
Det -> the .60
Noun -> dinner .10 | flight .40
"""
DINNER = "book the dinner flight"
TREEBANK = """
( (S (NP-SBJ-1 (DT The) (JJ old) (JJ grey) (NN dog)) (VP (VBD saw) (NP (DT a) (NN cat))) (. .)) )
( (S (NP-SBJ (DT A) (NN cat)) (VP (VBD slept) (NP (-NONE- *T*-1))
     (PP-LOC (IN in) (NP (DT a) (NN box)))) (. .)) )
( (S (NP-SBJ (NP (NNP Kim) (POS 's)) (NN dog)) (VP (VBD barked)) (. .)) )
( (FRAG (-LRB- -LRB-) (NP=2 (DT a) (NN bone)) (-RRB- -RRB-)) )
"""


def parsing(**keys):
    scene = scene_of("parsing", **keys)
    return run_of(scene).finish()


def parsed(text, top=10, **keys):
    """The grammar, and its parse of the text."""
    run = parsing(**keys)
    model = run.model(START)
    return model.grammar, model.parses(params(run), model.sentence(text), top)


def said(run):
    return " ".join(notice["message"] for notice in report(run)["notices"])


def tree(text):
    return read_trees(text)[0]
