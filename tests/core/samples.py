"""Small good input of every kind that the project parses, with a scene in which it is used. All invented."""

from typing import NamedTuple

WORDS = "the 500\napple 40\nample 12\nmaple 7\nable 1200\ncat 31\n"
ERRORS = "teh->the\naple->apple, maple\nalbe->able\ncta->cat\n"
GRAMMAR = "S → NP VP 1.0\nNP → he 0.6\nNP → NP PP 0.1\nNP → fish 0.3\nVP → eats NP 1.0\nPP → with NP 1.0\n"
TREES = (
    "( (S (NP-SBJ (PRP he)) (VP (VBZ eats) (NP (NN fish))) (. .)) )\n(S (NP (NN fish))\n  (VP (VBZ swim)))\n"
)
LEXICON = (
    "language,word,count,senses,script\nmarathi,maan,60,neck prestige,मान\nmarathi,greeva,10,neck,ग्रीवा\n"
    "hindi,gardan,1300,neck,गर्दन\nhindi,galaa,40,neck voice,गला\nhindi,aadar,15,prestige,आदर\n"
)
SPELLING = {"words": WORDS, "errors": ERRORS, "input": "teh aple"}
CLASS_LISTS = [
    "name\nAnn Ash\nBo Birch\nann ash\nमीरा जोशी\n",
    "Section 2\nfirst name,last name,id\nAnn,Ash,1041\nBo,Birch,1042\nAnn,Ash,1043\n",
    'Student,ID,SIS User ID,Section\n    Points Possible,,,\n"Ash, Ann",7,a1,A\n"Birch, Bo",8,b2,A\n',
    "1\tAnn\tAsh\tann@example.org\n2\tBo\tBirch\tbo@example.org\n",
    "Ann Ash\nBo Birch\nCy Cedar\nDee Doe\n",
]


class Sample(NamedTuple):
    topic: str
    key: str
    text: str
    others: dict = {}  # noqa: RUF012


SAMPLES = {
    "table": Sample(
        "points", "data", "x,y,kind\n1.5,2,a\n-3,4.25,b\n5,1200.5,a\n7,-8,b\n2.5,0.125,a\n9,3,b\n"
    ),
    "tosses": Sample("coins", "data", "HTTH\nHHHT\nTTHT\nHHHH\n"),
    "toss table": Sample("coins", "data", "t1,t2,t3\n1,0,1\n0,0,1\n1,1,1\n0,0,0\n"),
    "named toss table": Sample("coins", "data", "name,t1,t2\nAnn,H,T\nBo,T,T\nCy,H,H\n"),
    "pictures": Sample("pixels", "data", "a,b,c,d,label\n1,0,1,0,7\n0,0,1,1,2\n1,1,1,0,7\n0,0,0,1,2\n"),
    "strings": Sample("automaton", "data", "abba\nbaé\naab\n"),
    "listed symbols": Sample("automaton", "data", "0,7,7,12\n12,0,7,7\n7,7,0,12\n"),
    "bracketed symbols": Sample("automaton", "data", "obs = [['sun', 'no sun'],\n ['sun', 'rain']]\n"),
    "symbol column": Sample("automaton", "data", "day,ice creams\n1,2\n2,3\n3,3\n4,12\n5,2.0\n"),
    "long symbol table": Sample("automaton", "data", "id,t,event\n7,1,view\n7,2,buy\n9,1,view\n9,2,view\n"),
    "string table": Sample("automaton", "data", "id,sequence,class\n1,ACGT,a\n2,GGTA,b\n3,TTAC,a\n"),
    "fasta": Sample("automaton", "data", ">one of two\nACGT\nGGa\n>two\nTTAC\n"),
    "machine": Sample(
        "automaton", "machine", "q a r 0.04\nq -a-> q 12/25\nq b q\nr b q 1\n", {"data": "ababb"}
    ),
    "machine table": Sample(
        "automaton",
        "machine",
        "from,symbol,to,probability\nq,a,r,0.04\nq,a,q,0.48\nq,b,q,0.48\nr,b,q,1\n",
        {"data": "ababb"},
    ),
    "hmm": Sample(
        "automaton",
        "machine",
        "states: C H\ninitial C 0.5\ninitial H 0.5\ntransition C H 0.9\nfinal C 0.1\ntransition H C 1\n"
        "emission C a 0.7\nemission C b 0.3\nemission H a 50%\nemission H b\n",
        {"data": "abab", "model": "hmm"},
    ),
    "grammar": Sample("parsing", "grammar", GRAMMAR, {"input": "he eats fish with fish"}),
    "nltk grammar": Sample(
        "parsing",
        "grammar",
        "%start S\nS -> A S [0.25] | A [3/4]\nA -> 'a' [0.5] | \"b\" A [0.4]\n | S [1e-1] # loop\n",
        {"input": "a b a", "data": "a a\nb a"},
    ),
    "weights first": Sample(
        "parsing",
        "grammar",
        "# odds\n1\tS\tNP VP\n1\tROOT\tS . # end\n3\tNP\the\n1\tNP\tNP|<X> fish\n2\tNP|<X>\n1\tVP\teats NP\n",
        {"input": "he eats fish"},
    ),
    "rule table": Sample(
        "parsing",
        "grammar",
        "left,right,p\nS,NP VP,1\nNP,he,0.75\nNP,fish,0.25\nVP,eats NP,1\n",
        {"input": "he eats fish"},
    ),
    "empty rules": Sample(
        "parsing",
        "grammar",
        "S -> D S 'b' [0.25] | D A [0.75]\nD -> 'the' [0.6] | [0.4]\nA → a A 0,5 | ε 0,5\n",
        {"input": "the a a", "why_not": "[S [D the] [A a [A a [A ε]]]]"},
    ),
    "JSON trees": Sample(
        "parsing",
        "treebank",
        '[["S", ["NP", "he"], ["VP", "swims"]],\n ["S", ["NP", "New York"], ["X", "\\u00e9:)"]]]\n',
        {"input": "he swims"},
    ),
    "Python trees": Sample(
        "parsing", "test", "Tree('S', [Tree('NP', ['he']), ('swim', 'VBZ')]) (p=0.5)\n", {"treebank": TREES}
    ),
    "escaped trees": Sample("parsing", "tree", '("S" (X :\\)) (NP "New York") (Y \'a\'))\n'),
    "sentences": Sample("parsing", "input", "He eats fish.\nfish eats he with fish\n", {"grammar": GRAMMAR}),
    "treebank": Sample("parsing", "treebank", TREES, {"input": "he eats fish ."}),
    "held-out trees": Sample("parsing", "test", TREES, {"treebank": TREES}),
    "tree": Sample(
        "parsing",
        "why_not",
        "[S [NP he] [VP eats [NP fish]]]",
        {"grammar": GRAMMAR, "input": "he eats fish"},
    ),
    "words": Sample("spelling", "words", WORDS, SPELLING),
    "word table": Sample("spelling", "words", "word,count\n" + WORDS.replace(" ", ","), SPELLING),
    "running text": Sample("spelling", "words", "The cat’s apple, e.g. an ample one.\nThe café.\n", SPELLING),
    "bigrams": Sample(
        "spelling", "bigrams", "the apple 9\nthe maple 3\nthe cat 2\n", SPELLING | {"prior": "bigram"}
    ),
    "misspellings": Sample("spelling", "errors", ERRORS, SPELLING),
    "misspelling table": Sample("spelling", "test", "wrong,right\nteh,the\naplpe,apple\ncat,cat\n", SPELLING),
    "typos": Sample("spelling", "typos", "teh aple\nalbe cta\n", {"words": WORDS, "input": "aple"}),
    "labels": Sample(
        "liars",
        "data",
        "question,Ann,Bo,Cy,truth\nq1,left,right,left,left\nq2,right,,right,right\nq3,left,left,right,left\n"
        "q4,right,left,right,right\n",
    ),
    "long labels": Sample(
        "liars",
        "data",
        "task,worker,label\nq1,w1,yes\nq1,w2,no\nq1,w3,yes\nq2,w1,no\nq2,w2,no\nq2,w3,yes\nq3,w1,yes\nq3,w3,yes\n",
    ),
    "lexicon": Sample("senses", "data", LEXICON),
    "tagged counts": Sample(
        "senses", "test", "word,sense,count\nmaan,neck,41\nmaan,prestige,19\n", {"data": LEXICON}
    ),
    "parallel text": Sample(
        "translation",
        "data",
        "das Haus ||| the house\ndas Buch ||| the book\nein Buch ||| a book\n",
        {"input": "ein Haus"},
    ),
    "parallel table": Sample(
        "translation",
        "data",
        "German\tEnglish\ndas Haus\tthe house\ndas Buch\tthe book\nja , schön\tyes , nice\n",
        {"input": "das Buch"},
    ),
    "parallel CSV table": Sample(
        "translation",
        "data",
        'German,English,remark\ndas Buch,the book,new\n"ja , schön","yes , nice",\n',
        {"input": "das Buch"},
    ),
    "tagged text": Sample(
        "tagging",
        "training",
        "The/DET cat/NOUN runs/VERB ./PUNCT\nCats/NOUN run/VERB\n",
        {"input": "The dog runs."},
    ),
    "a token a line": Sample(
        "tagging", "training", "###/###\nwe/PRON\nfish/VERB\n###/###\nfish/NOUN\n./.\n", {"input": "we fish"}
    ),
    "chunks": Sample(
        "tagging", "training", "=====\n[ the_DT cat_NN ]\n\n[ it_PRP ]\nsaw_VBD ._.\n", {"input": "it saw"}
    ),
    "tag columns": Sample(
        "tagging",
        "training",
        '-DOCSTART- -X- O O\n\nWe PRP B-NP O\nfish VBP B-VP O\n\n" " O O\n# # I-NP O\n. . O O\n',
        {"input": "We fish"},
    ),
    "tags by sentence": Sample(
        "tagging",
        "training",
        "Sentence #,Word,POS,Tag\nSentence: 1,We,PRP,O\n,fish,VBP,O\nSentence: 2,NA,NNP,B-org\n,.,.,O\n",
        {"input": "We fish"},
    ),
    "conllu plus": Sample(
        "tagging",
        "training",
        "# global.columns = ID FORM UPOS HEAD\n1\twe\tPRON\t2\n2\tfish\tVERB\t0\n\n1\tgo\tVERB\t0\n",
        {"input": "we fish"},
    ),
    "conllu": Sample(
        "tagging",
        "training",
        "# text = I'm in\n1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_\n1\tI\tI\tPRON\tPRP\t_\t3\tnsubj\t_\t_\n"
        "2\t'm\tbe\tAUX\tVBP\t_\t3\tcop\t_\t_\n3\tin\tin\tADV\tRB\t_\t0\troot\t_\t_\n\n",
        {"input": "I am in"},
    ),
    "documents": Sample(
        "sentiment",
        "training",
        'label,text\ngood,"a fine, warm film"\nbad,a dull film\ngood,warm and funny\nbad,dull and long\n',
        {"input": "a warm film"},
    ),
    "numbered pronunciations": Sample(
        "speech", "lexicon", "TOE 1 T OW1\nTOE 2 T AH0\nTOW 1 T OW1\n", {"input": "t ow"}
    ),
    "pronunciations": Sample(
        "speech",
        "lexicon",
        "tomato 3 t (ow 0.2 | ah 0.8) m ey t ow\nTOE  T OW1\nTOE(2)  T AH0\n",
        {"input": "t ow"},
    ),
}
