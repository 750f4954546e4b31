"""The whole trellis and every word's posteriors, whatever part is on show, for CSV and LaTeX."""

from collections.abc import Iterator, Sequence
from math import inf

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math, Table, table
from core.topics.tagging.explain.numbers import TaggingNumbers


def tables(numbers: TaggingNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    kinds, line = {quantity.address.quantity for quantity in shown}, numbers.line
    words, trellis = [*numbers.sentence.words, ""], numbers.sentence.trellis()
    stage = numbers.position.stage
    filled = trellis.columns[: stage.place] if stage.part in ("word", "greedy") else trellis.columns
    rows: list[list[Cell]]

    def state(t: int, s: int) -> str:
        return numbers.state_name(trellis.state(t, s)) if t <= trellis.n else "end"

    if "greedy_score" in kinds:
        rows = [
            [t, words[t - 1], numbers.tag_name(tag, "end"), numbers.greedy_score(line, t, choice)]
            for t in filled[: len(trellis.greedy)]
            for choice, tag in enumerate(trellis.choices[t].tolist())
        ]
        scores = table("The greedy tagger's choices", ["Place", "Word", "Tag", "Score"], rows, keys=3)
        yield scores._replace(covers=("greedy_score",))
    elif "delta" in kinds:
        rows = [
            [t, words[t - 1], state(t, s), delta, "" if delta.log == -inf else state(t - 1, back)]
            for t in filled
            for s, back in enumerate(trellis.back[t].tolist())
            for delta in [numbers.delta(line, t, s)]
        ]
        cells = table("Viterbi's trellis", ["Place", "Word", "State", Math("δ"), "From"], rows, keys=3)
        yield cells._replace(covers=("delta",))
    if "tag_posterior" in kinds:
        rows = [
            [t, words[t - 1], numbers.tag_name(tag), numbers.tag_posterior(line, t, choice)]
            for t in filled[:-1]
            for choice, tag in enumerate(trellis.choices[t].tolist())
        ]
        shares = table("Each word's tags", ["Place", "Word", "Tag", "Posterior"], rows, keys=3)
        yield shares._replace(covers=("tag_posterior",))
    if "tally" in kinds and (score := numbers.score):
        places = score.mistakes().tolist()
        mistakes: Iterator[list[Cell]] = (
            [" ".join(m.words), m.place + 1, m.words[m.place], m.tags[m.place], m.answer]
            for m in map(score.mistake, places)
        )
        yield Table("Mistakes", ["Sentence", "Place", "Word", "True tag", "Answer"], mistakes, len(places), 2)
