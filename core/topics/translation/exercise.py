"""A worksheet on translation: one iteration of Model 1 on a few short pairs."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

from core.em.run import Run
from core.explain.formula import Quantity
from core.topics.translation.corpus import sides
from core.topics.translation.explain.notation import code
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.read import SIDE_KEYS
from core.topics.translation.table import BAR
from core.worksheets.cutting import best_cut
from core.worksheets.exercise import Cell, Exercise, Math, Section, Subject, Table
from core.worksheets.posing import E1, M1, Random, at, need_rows, rerun, round_shares
from core.worksheets.understanding import likelihood_rises

PAIRS, VOCABULARY, LINKS, MOST_LINKS, SEARCHED = 3, 7, 32, 45, 200
TOGETHER = 0.5  # of the pairs that have either of two words, the share that has both
SUBJECT = Subject("one iteration of EM for Model 1's table", ("", "links", "table"))

Pair = tuple[list[str], list[str]]  # the foreign words, and the English


def pose(run: Run, random: Random | None) -> Exercise:
    whole = at(run, E1, TranslationNumbers)
    need_rows(whole)
    own = [sides(pair) for pair in whole.rows.values[: PAIRS + 1].tolist()]
    is_whole = len(own) <= PAIRS and _links(own, whole.scene.null) <= MOST_LINKS
    pairs, start = (own, whole.scene.start.get("table")) if is_whole else (_few(whole), None)
    if random:
        met: dict[str, dict[str, None]] = {}
        for foreign, english in pairs:
            for e in ["NULL", *english] if whole.scene.null else english:
                met.setdefault(e, {}).update(dict.fromkeys(foreign))
        start = {
            e: dict(zip(fs, round_shares(len(fs), random).tolist(), strict=True)) for e, fs in met.items()
        }
    data = "\n".join(" ".join([*foreign, BAR, *english]) for foreign, english in pairs)
    keys = {"data": data, "model": 1, "fixed": [], "start": {"table": start} if start else {}}
    small = rerun(run, **keys, **dict.fromkeys(SIDE_KEYS))
    cuts = []
    if not is_whole:
        bare = "" if all(map(_is_word, whole.pairs.english.words[1:])) else ", without punctuation"
        cuts.append(f"Cut down for hand work: {len(pairs)} of the scene's {len(whole.rows):,} pairs{bare}.")
    if whole.is_model_2:
        cuts.append("This is Model 1, which leaves out positions.")
    if whole.scene.start.get("table") and not start:
        cuts.append("The start is uniform.")
    if whole.model.parameters.fixed:
        cuts.append("Nothing is fixed.")
    return _exercise(small, " ".join(cuts))


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _links(pairs: Sequence[Pair], has_null: bool) -> float:
    """The number of links in an E-step; infinite if the table is too large."""
    vocabulary = max(len({word for pair in pairs for word in pair[side]}) for side in (0, 1))
    return sum(len(f) * (len(e) + has_null) for f, e in pairs) if vocabulary <= VOCABULARY else inf


def _overlap(first: Pair, second: Pair) -> bool:
    """Whether they share some words but not all, in both languages. That is what Model 1 learns from."""
    return all(set(a) != set(b) and not set(a).isdisjoint(b) for a, b in zip(first, second, strict=True))


def _few(numbers: TranslationNumbers) -> list[Pair]:
    """Two of the shortest pairs that overlap, and a third if there is room."""
    sizes, has_null = numbers.pairs.foreign.lengths * numbers.pairs.english.lengths, numbers.scene.null
    short: dict[int, Pair] = {}
    for index in sizes.argsort(kind="stable")[:SEARCHED].tolist():
        foreign, english = ([*filter(_is_word, side)] for side in sides(numbers.rows.values[index]))
        if foreign and english:
            short[index] = foreign, english

    def links(*indices: int) -> float:
        return _links([short[index] for index in indices], has_null)

    @cache
    def having(side: int, word: str) -> set[int]:
        language = (numbers.pairs.foreign, numbers.pairs.english)[side]
        return set(language.having(language.ids[word])[0].tolist())

    def soundness(a: int, b: int) -> float:
        """It is 1 if two words that they share mostly go together in the corpus, as translations do."""
        foreign, english = ([having(n, w) for w in {*short[a][n]} & {*short[b][n]}] for n in (0, 1))
        return max(len(f & e) / len(f | e) / TOGETHER for f in foreign for e in english)

    def merits(two: tuple[int, int]) -> list[float]:
        if (size := links(*two)) > MOST_LINKS:
            return [False]
        return [True, soundness(*two) >= 1, LINKS / size]

    order = list(short)
    twos = ((a, b) for n, b in enumerate(order) for a in order[:n] if _overlap(short[a], short[b]))
    lost = "no two pairs that are short enough for hand work share a word to learn from: add two that do"
    two = best_cut(twos, merits, lost)
    overlaps = {
        c: sum(_overlap(short[c], short[own]) and soundness(c, own) >= 1 for own in two)
        for c in order
        if c not in two and links(*two, c) <= LINKS
    }
    thirds = sorted(filter(overlaps.get, overlaps), key=lambda c: -overlaps[c])
    return [short[index] for index in sorted([*two, *thirds[:1]])]


def _exercise(run: Run, cut: str) -> Exercise:
    e, m = at(run, E1, TranslationNumbers), at(run, M1, TranslationNumbers)
    pairs, (source, target), rows = e.pairs, e.languages, e.rows.ids.tolist()

    def table(entry: Callable[[int, int], Quantity], totals: bool = False) -> Table:
        """A dash where two words never meet."""
        lines: list[list[Cell]] = []
        for english in pairs.english.present.tolist():
            own = code(pairs.english.words[english])
            cells: list[Cell] = [
                "–" if e.corpus.cell(f, english) is None else entry(code(pairs.foreign.words[f]), own)
                for f in pairs.foreign.present.tolist()
            ]
            lines.append([pairs.name(english), *cells, *([e.total(own)] if totals else [])])
        heads = [pairs.foreign.words[f] for f in pairs.foreign.present]
        return Table([f"{target} \\ {source}", *heads, *([Math("c(e)")] if totals else [])], lines)

    def links(row: int) -> Table:
        foreign, english = pairs.words(row)
        lines: list[list[Cell]] = [
            [word or "NULL", *(e.link(row, j, i) for j in range(len(foreign)))]
            for i, word in enumerate(english)
        ]
        return Table([f"pair {row}", *foreign], lines)

    text = Table(
        ["pair", source, target], [[str(row), *e.rows.values[row - 1].split(f" {BAR} ")] for row in rows]
    )
    written = "foreign" if source == "Foreign" else source
    or_null = ", or by NULL" if pairs.has_null else ""
    story = (
        f"Each {written} word f was written by one {target} word e of its pair{or_null}. "
        "We do not see which. Work through one iteration of EM for IBM Model 1."
    )
    return Exercise(
        [
            Section(story, text),
            Section("The starting t(f | e). A dash marks words that never meet.", table(e.t)),
        ],
        [
            Section(
                f"E-step. Share each {written} word among the {target} words of its pair.",
                *map(links, rows),
                formulas=[r"δ_n(f_j,e_i)=\frac{t(f_j\,|\,e_i)}{\sum_i t(f_j\,|\,e_i)}"],
            ),
            Section(
                "Add up the shares of each two words, and then each row.",
                table(e.count, totals=True),
                formulas=[r"c(f,e)=\sum_n δ_n(f,e)", r"c(e)=\sum_f c(f,e)"],
            ),
            Section("M-step. Estimate t anew.", table(m.t), formulas=[r"t(f\,|\,e)=\frac{c(f,e)}{c(e)}"]),
        ],
        cut,
        SUBJECT,
        likelihood_rises(
            e, "For a pair, P(f | e) is the product, over its words f, of the mean of t(f | e)."
        ),
    )
