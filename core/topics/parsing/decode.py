"""The parses of a run's input, as `emstep run` prints them."""

from dataclasses import replace

import numpy as np

from core.base.errors import InputError, within
from core.base.notice import Notice, counted, listed
from core.decoding.ranking import Answers, Ranking
from core.em.position import Position
from core.em.run import Run
from core.files.punctuation import stop_notice
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.model import Parsing
from core.topics.parsing.parse import Parse, shortened, why_no_parse, worth_compiling
from core.topics.parsing.scene import ParsingScene
from core.topics.parsing.sentences import Sentence, numbered_sentences
from core.topics.parsing.word_classes import is_class

MAX_LISTED = 1_000_000  # parses, of all the sentences


def _numbered_input(run: Run) -> list[tuple[int, str]]:
    with within(run.scene_as(ParsingScene).input_file or "input"):
        return list(numbered_sentences(run.input_text).items())


def input_lines(run: Run) -> list[str]:
    return [line for _, line in _numbered_input(run)]


def parse_notices(parse: Parse, grammar: Grammar) -> list[Notice]:
    sentence, start, notices = parse.sentence, grammar.start, []
    if parse.is_in_pieces:
        notices.append(Notice("fragment", "There is no whole parse, so these are the likeliest pieces."))
    pairs = zip(sentence.typed, sentence.words, strict=True)
    if guessed := listed(dict.fromkeys(repr(typed[:30]) for typed, word in pairs if is_class(word))):
        clues = "ending and use" if grammar.vocabulary.is_english else "shape and ending"
        notices.append(Notice("unknown", f"Not in the treebank, so judged by {clues}: {guessed}."))
    if unknown := listed(repr(word[:30]) for word in sentence.unknown):
        notices.append(Notice("unknown", f"The grammar has no rule for {unknown}."))
    if sentence.added:
        notices.append(stop_notice(sentence.added, "grammar"))
    if parse.omits_repeats:
        message = "Each tree is listed once, by its best derivation. P(s) adds up all derivations."
        notices.append(Notice("derivations", message))
    if not parse.derivations:
        text = f" of {shortened(' '.join(sentence.typed))!r}" if sentence.typed else ""
        notices.append(Notice("impossible", f"There is no parse{text}: {why_no_parse(parse, start)}."))
    return notices


def _sentences(run: Run, model: Parsing) -> list[Sentence]:
    """All are checked before any is parsed."""
    sentences = []
    for number, line in _numbered_input(run):
        try:
            sentences.append(model.sentence(line))
        except InputError as error:
            if error.where:  # It is the grammar that is too large.
                raise
            raise InputError(error.cause, where=run.scene.files.get("input", "input"), line=number) from None
    return sentences


def answers(run: Run) -> Answers:
    if run.fault:
        return Answers()
    scene, last = run.scene_as(ParsingScene), Position(2 * len(run.iterations) - 1)
    model, params, lines = run.model_as(Parsing, last), run.state(last).params, input_lines(run)
    if not model.grammar.rules:
        if lines or scene.has("test") or not scene.has("tree"):
            raise InputError("there is no grammar to parse with: give a grammar or a treebank")
        trees = counted(len(run.rows.sources["tree"].arrays["texts"]), "tree")
        return Answers(notices=[Notice("trees", f"Read {trees}, which the window can draw.")])
    if len(lines) * scene.top > MAX_LISTED:
        cause = f"{len(lines):,} sentences times {scene.top:,} parses are past the limit of {MAX_LISTED:,}"
        raise InputError(cause, where="top")
    sentences = _sentences(run, model)
    results, notices, compiled = [], list[Notice](), worth_compiling(model.grammar, sentences)
    for line, sentence in zip(lines, sentences, strict=True):
        parse = replace(model.parses(params, sentence, scene.top, compiled), chart=None)  # It may be large.
        outputs = [str(model.grammar.tree(derivation, sentence)[0]) for derivation in parse.derivations]
        ranking = Ranking(outputs, parse.log_probabilities, np.zeros(len(outputs)), log_total=parse.log_total)
        count = parse.count if np.isfinite(parse.count) else None
        results.append(ranking.result(line, scene.top) | {"parses": count})
        notices += [*ranking.tie_notices(), *parse_notices(parse, model.grammar)]
    scored = model.score(params, scene.test_words, True).report() if scene.has("test") else None
    return Answers(results, notices, scored)
