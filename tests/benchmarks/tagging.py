"""The tagger beside NLTK's TnT, trained and scored on the same sentences.

EMSTEP_TAGGING_DATA names a folder with LANGUAGE-train.conllu and LANGUAGE-dev.conllu, perhaps gzipped.
"""

import os
import sys
from pathlib import Path
from time import process_time

import numpy as np
from nltk.tag.tnt import TnT

from core.decoding.tagger import Trained
from core.files.tagged import Corpus, Sentence, read_tagged
from core.files.text import read_text

REPEATS = 3


def sentences(path):
    corpus, _ = read_tagged(read_text(path))
    tags = corpus.by_sentence(corpus.tags[corpus.tag_ids].tolist())
    return list(map(Sentence, corpus.sentences(), tags))


def ours(training, test):
    tagger = Trained(Corpus.of(training))
    names = [*tagger.tags, ""]
    return [names[tag] for tag in tagger.tag_numbers(test).tolist()]


def peer(training, test):
    tagger = TnT()
    tagger.train([list(zip(each.words, each.tags, strict=True)) for each in training])
    return [tag for words in test for _, tag in tagger.tag(words)]


def trial(method, training, test):
    """Accuracy, and the least CPU time from lists of strings to a list of tags."""
    times = []
    for _ in range(REPEATS):
        began = process_time()
        answers = method(training, [each.words for each in test])
        times.append(process_time() - began)
    truths = [tag for each in test for tag in each.tags]
    return np.mean(np.array(answers) == truths), min(times)


def measure():
    """Rows of (what, ours, peer, ratio, target)."""
    if not (folder := os.environ.get("EMSTEP_TAGGING_DATA")):
        print("Tagging is left out: set EMSTEP_TAGGING_DATA.", file=sys.stderr)
        return
    for path in sorted(Path(folder).glob("*-train.conllu*")):
        training, test = sentences(path), sentences(path.with_name(path.name.replace("-train", "-dev")))
        (right, seconds), (peer_right, peer_seconds) = (trial(each, training, test) for each in (ours, peer))
        name, words = f"Tagging {path.name.split('-')[0].title()}", sum(len(each.words) for each in test)
        yield (
            f"{name}, right of {words:,} words",
            f"{right:.2%}",
            f"NLTK's TnT {peer_right:.2%}",
            0,
            "above TnT",
        )
        times = f"{seconds:.3f} s", f"NLTK's TnT {peer_seconds:.3f} s"
        yield f"{name}, CPU time to train and tag", *times, peer_seconds / seconds, "1x or more"
