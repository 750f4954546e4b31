"""A step as LaTeX: its trees, machines, tables and worked formulas."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from textwrap import wrap

from core.explain.formula import Address, Quantity
from core.explain.notation import figure, scientific, working
from core.export import tikz
from core.export.exhibits import PARAMETERS, Cell, Machine, Math, NotedTree, Table
from core.export.markup import as_latex, as_plain
from core.export.script_fonts import INSCRIPT
from core.export.step_tables import StepTables, history, parameters
from core.export.tex_text import escaped

MOST_ROWS, ROWS_OF_MORE = 36, 12  # a table longer than the one is cut to the other
MOST_COLUMNS, MOST_PARTS = 14, 3  # a wider table goes on below
LINE_LETTERS, MOST_LINES = 64, 4  # in a cell
MOST_FORMULAS, MOST_TERMS, ONE_LINE = 6, 3, 70
MOST_PARAMETERS = 10  # that the run's table has columns for
QUICK_SUM = 100_000  # rows; with more, only the leading number is worked out
# Each package, and the markup that shows a need of it.
_NEEDS = {
    "amsmath": "",
    "booktabs": r"\toprule",
    "adjustbox": "{adjustbox}",
    "tikz": "{tikzpicture}",
    "forest": "{forest}",
}


def document(step: StepTables, progress: Callable[[int, int], None]) -> str:
    body = _body(step, progress)
    lines = [
        r"\documentclass{article}",
        r"\usepackage[margin=2.2cm]{geometry}",
        *_preamble(body + escaped(step.title + step.sentence)),
        r"\begin{document}",
        rf"\section*{{{escaped(step.title[:300])}}}",
        f"{escaped(step.sentence)}\\bigskip\n",
        body,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def fragment(step: StepTables, progress: Callable[[int, int], None]) -> str:
    """LaTeX to paste into a document. A comment says what its preamble needs."""
    body = _body(step, progress)
    needs = "\n".join(["For the preamble:", *_preamble(body)])
    return "".join(f"% {line}\n" for line in needs.split("\n")) + f"\n{body}"


def _preamble(body: str) -> list[str]:
    return [
        rf"\usepackage{{{','.join(name for name, sign in _NEEDS.items() if sign in body)},iftex}}",
        r"\ifPDFTeX \usepackage[T1]{fontenc}\usepackage{lmodern} \else \usepackage{fontspec} \fi",
        *([INSCRIPT] if r"\inscript" in body else []),
    ]


def _body(step: StepTables, progress: Callable[[int, int], None]) -> str:
    blocks: list[str] = []
    for block in _blocks(step):
        blocks.append(block)
        progress(0, 0)
    return "\n".join(blocks)


def _blocks(step: StepTables) -> Iterator[str]:
    numbers, written, tables = step.numbers, set[Address](), step.tables()
    for exhibit in step.exhibits:
        if isinstance(exhibit, NotedTree):
            written |= {note.address for note in exhibit.notes if note}
            yield _display("", tikz.forest(exhibit))
        elif isinstance(exhibit, Machine):
            labels = [label for edge in exhibit.edges for label in edge.labels]
            written |= {q.address for label in labels for q in (label.chance, label.expected) if q}
            counts = ", with expected counts in brackets" if any(label.expected for label in labels) else ""
            yield _display(exhibit.title + counts, tikz.tikzpicture(exhibit))
    for table in tables:
        yield from _tabulars(table, written)
    covered = {name for table in tables for name in table.covers}
    for table in step.loose_tables(written, covered):
        yield from _tabulars(table, written)
    yield from _formulas(step)
    done = range(numbers.position.moment.after + 1)
    kept = done if len(done) <= MOST_ROWS else [*done[:ROWS_OF_MORE], *done[-3:]]
    if run := history(numbers, kept, MOST_PARAMETERS):
        seen = len(run.headings) > 2 or step.exhibits or PARAMETERS in covered
        if not seen:
            yield from _tabulars(parameters(numbers), written)
        if len(done) > 1 or len(run.headings) > 2:
            some = f" ({len(kept)} of {len(done):,} rows)" if len(kept) < len(done) else ""
            yield from _tabulars(
                run._replace(title=run.title.replace("The run", f"The run so far{some}")), written
            )


def _display(title: str, content: str, sentence: str = "") -> str:
    """Shrunk if it is too large for the page, and never parted from its title or sentence."""
    lines = [
        r"\noindent\begin{minipage}{\linewidth}",
        *([rf"{escaped(sentence)}\par\smallskip"] if sentence else []),
        rf"\centering \textbf{{{escaped(title)}}}\par\smallskip" if title else r"\centering",
        r"\begin{adjustbox}{max totalsize={\linewidth}{0.85\textheight}}",
        content,
        r"\end{adjustbox}",
        r"\end{minipage}\bigskip",
    ]
    return "\n".join(lines) + "\n"


def _cell(cell: Cell, decimals: int | None = None) -> str:
    if isinstance(cell, Quantity):
        return tikz.number(cell)
    if isinstance(cell, Math):
        return f"${as_latex(cell.markup)}$"
    if isinstance(cell, float):
        return escaped(
            scientific(f"{cell:.2e}").replace("-", "−") if decimals is None else figure(cell, decimals)
        )
    text = "" if cell is None else str(cell)
    lines = wrap(text, LINE_LETTERS, max_lines=MOST_LINES, placeholder=" …")
    if len(lines) > 1:
        return r"\begin{tabular}[t]{@{}l@{}}" + r" \\ ".join(map(escaped, lines)) + r"\end{tabular}"
    return escaped("".join(lines))


def _decimals(column: Sequence[Cell]) -> int | None:
    """How many its plain numbers get: up to three, and no more than they have. None if all are tiny."""
    values = [cell for cell in column if isinstance(cell, float)]
    if 0 < max(map(abs, values), default=0) < 0.01:
        return None
    return next((n for n in range(3) if all(round(value, n) == value for value in values)), 3)


def _tabulars(table: Table, written: set[Address]) -> Iterator[str]:
    rows = list(islice(table.rows, table.length if table.length <= MOST_ROWS else ROWS_OF_MORE))
    if not rows:
        return
    written |= {cell.address for row in rows for cell in row if isinstance(cell, Quantity)}
    columns, keys = list(zip(*rows, strict=True)), range(table.keys)
    others = range(table.keys, len(columns))[: MOST_COLUMNS * MOST_PARTS]
    cuts = []
    if len(rows) < table.length:
        cuts.append(f"the first {len(rows)} of {table.length:,} rows")
    if len(keys) + len(others) < len(columns):
        cuts.append(f"the first {len(others)} of {len(columns) - len(keys):,} columns")
    title = f"{table.title} ({', '.join(cuts)})" if cuts else table.title
    across = ceil(len(others) / ceil(len(others) / MOST_COLUMNS))
    decimals = list(map(_decimals, columns))
    for at in range(0, len(others), across):
        chosen = [*keys, *others[at : at + across]]
        sides = "".join("l" if isinstance(columns[n][0], str | Math) else "r" for n in chosen)
        head, *lines = (
            " & ".join(_cell(row[n], decimals[n]) for n in chosen) + r" \\" for row in [table.headings, *rows]
        )
        parts = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *lines, r"\bottomrule"]
        yield _display("" if at else title, "\n".join([*parts, r"\end{tabular}"]))


def _formulas(step: StepTables) -> Iterator[str]:
    """The leading number, then the first of each other kind that this step works out."""
    stop, kinds = step.numbers.position.stop, set[str]()
    fresh = [q for q in step.shown if q.address.position.stop == stop and len(step.numbers.rows) <= QUICK_SUM]
    fresh.sort(key=lambda quantity: quantity.value in (0, 1))  # These make dull examples.
    for quantity in filter(None, [step.leading, *fresh]):
        if quantity.address.quantity in kinds or len(kinds) == MOST_FORMULAS:
            continue
        why = quantity.why()
        if why.tree is None and quantity is not step.leading:
            continue
        kinds.add(quantity.address.quantity)
        sides = working(quantity, why, MOST_TERMS).sides
        first, *rest = map(as_latex, sides)
        short = len(as_plain("".join(sides))) <= ONE_LINE
        chain = (" = " if short else " \\\\\n  &= ").join(rest)
        formula = f"$\\begin{{aligned}}\n  {first}{' &= ' if rest else ''}{chain}\n\\end{{aligned}}$"
        yield _display("", formula, why.sentence)
