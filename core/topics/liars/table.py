"""Which columns of a table are the items, the raters and the truth.

A wide table has a row for each item and a column for each rater. A long one has a row for each label,
as labelling services export it; only that has a `label` column, and its one `rater` column has names.
"""

import re
from collections import Counter
from itertools import chain, islice

from core.base.errors import InputError
from core.base.notice import quoted
from core.em.topic import Claim
from core.files.numerals import is_missing
from core.files.table.cells import BLANKS
from core.files.table.columns import Column, cell_key
from core.files.table.guess import HEAD_ROWS, guess_table
from core.files.table.shape import Role, Shape, heading_words
from core.files.table.table import Table, TableKind

MAX_LABELS, MAX_ITEMS, MAX_CELLS = 100, 200_000, 3_000_000
JUDGED_LONG_ROWS = 20_000  # A long table may be sorted by its raters, so its first rows show little.

_ID = r"s?( ?(ids?|name|no|number))?"
ITEM = Role(
    "item",
    rf"(input )?(question|item|task|example|subject|image|doc|document|unit|case|patient|sample){_ID}"
    "|id|#|hit ?id",
    is_needed=False,
    proves_header=True,
)
RATER = Role(
    "rater",
    rf"(assignment |!amt )?(inhabitant|rater|worker|annotator|coder|judge|labell?er|user"
    rf"|observer|grader|reviewer|expert){_ID}",
    takes_many=True,
)
LABEL = Role("label", r"answer|label|response|rating|annotation|judge?ment|vote", is_needed=False)
TRUTH = Role(
    "truth",
    r"(ground ?)?truth|gt|gold(en)?( .+)?|(answer )?key|solution|answer|label|class|target|y true"
    r"|(true|correct|right|actual|expected|reference|real)( ?(answer|label|class|value|response)s?)?",
    is_needed=False,
)
_OUTPUT = re.compile(r"(answer|output) .+")  # Mechanical Turk's and Toloka's
_COUNT = re.compile("n|count|freq(uency)?")
_NO_RATER = re.compile(
    r"(remark|note|comment)s?|text|sentence|date|time( ?stamp)?|url|(dis)?agreement|mean|average|median"
    r"|(majority|consensus|final|adjudicated)( (vote|label|answer))?"
)

Cells = dict[Column, tuple[str, ...]]


def label_key(cell: str) -> str:
    """What the spellings of one label share. Empty if it is missing; "none" is a label."""
    key = cell_key(cell)
    return "" if is_missing(key) and key != "none" else key.removesuffix(".")


def claim(text: str) -> Claim:
    """Claims a long table, or a few labels that recur in several columns. Bare numbers may be points."""
    try:
        table = guess_table(text, LABELS)
    except InputError:
        return Claim.NONE
    raters, label = table.roles.get("rater", []), table.column("label")
    if len(table.head) < 2 or len(table.columns) < 3 or not raters:
        return Claim.NONE
    if label and RATER.is_named(raters[0].heading):
        return Claim.SURE
    used = [_labels_in(column) for column in raters]
    columns, cells = Counter(chain(*used)), sum(used, Counter[str]())
    shared = [key for key, count in columns.items() if count > 1]
    are_few = 1 < len(shared) <= min(20, cells.total() / 3)
    if label and len(label.values) <= min(20, len(label.cells) / 2) and label.words < 2.5:
        return Claim.PLAUSIBLE
    if not (are_few and sum(cells[key] for key in shared) > 0.7 * cells.total()):
        return Claim.NONE
    if table.dialect.separator == BLANKS:  # So are a machine's strings.
        return Claim.AT_HOME
    has_prose = len(raters) < 3 and any(column.words >= 2.5 for column in table.unused)
    if has_prose or not table.header:  # So are reviews with two verdicts, and columns of tags.
        return Claim.PLAUSIBLE
    is_headed = any(ITEM.is_named(column.heading) for column in table.in_use)
    return Claim.SURE if is_headed or not all(column.is_numeric for column in raters) else Claim.PLAUSIBLE


def _labels_in(column: Column) -> Counter[str]:
    return Counter(filter(None, map(label_key, column.cells.values())))


def _assign(table: Table) -> None:
    may_be_long = table.column("label") or (table.lacks("label") and len(table.roles.get("rater", ())) < 2)
    if may_be_long and (
        table.named("rater") or table.column("rater") or len(table.free) <= (3 if table.header else 4)
    ):
        _assign_long(table)
    if table.column("label"):
        table.give("truth", [column for column in table.named("truth") if not LABEL.is_named(column.heading)])
        if not table.column("item") or len(table.roles.get("rater", ())) != 1:
            raise InputError("with a row for each label, one column has the item and one the rater")
    else:
        _assign_wide(table)


def _assign_wide(table: Table) -> None:
    table.give("item", table.named("item"))
    if table.lacks("item") and table.free and _names_items(table.free[0], table):
        table.give("item", table.free)
    table.give_one_of("truth", table.named("truth")[::-1])
    is_cut_short = not table.header and len(table.head) == HEAD_ROWS  # A rater may answer further down.
    untaken = set(table.free)
    free = [c for c in table.columns if c in untaken or (c.is_blank and is_cut_short)]
    used = {column: _labels_in(column) for column in free if not table.numbers_the_rows(column)}
    sharing = Counter(chain(*used.values()))
    is_settled = len(table.head) >= 10 and sum(count > 1 for count in sharing.values()) > 1

    def is_rater(column: Column) -> bool:
        """A column of free text, or of categories, shares nothing with the others."""
        is_apart = len(used) > 2 and all(sharing[key] == 1 for key in used[column])
        is_other = is_apart and len(used[column]) > (1 if is_settled else 3)
        return not (is_other or _NO_RATER.fullmatch(heading_words(column.heading)))

    counts = [
        column for column in used if column.is_numeric and _COUNT.fullmatch(heading_words(column.heading))
    ]
    if counts and table.lacks("rater"):
        raise InputError(f"{quoted(counts[0].name)} seems to count the rows: give a row for each question")
    table.give("rater", [*filter(is_rater, used)])


def _names_items(first: Column, table: Table) -> bool:
    """Whether the first column names the items, and is not one more rater's labels."""
    if table.header and not first.heading:
        return True
    own, others = _labels_in(first), {key for column in table.free[1:] for key in _labels_in(column)}
    strange = sum(count for key, count in own.items() if key not in others)
    return 2 * strange > own.total() or (strange > 1 and not first.repeats)


def _assign_long(table: Table) -> None:
    """Gives no role to a wide table, one of whose raters may be called Judge."""
    rows = [cells for _, cells in islice(table.rows(), JUDGED_LONG_ROWS)]
    cells = dict(zip(table.columns, zip(*rows, strict=True), strict=False))
    raters = table.roles.get("rater") or table.named("rater")[-1:]
    if not (raters and rows and _assign_named(table, raters[0], cells)) and rows:
        _assign_unnamed(table, cells)


def _assign_named(table: Table, rater: Column, cells: Cells) -> bool:
    size, sizes = len(cells[rater]), {column: len(set(own)) for column, own in cells.items()}
    outputs = [column for column in table.free if _OUTPUT.fullmatch(heading_words(column.heading))]
    labels = table.roles.get("label") or table.named("label")[-1:] or outputs
    free = [c for c in table.free if c is not rater and (c in labels or not TRUTH.is_named(c.heading))]
    named, recurring = table.named("item"), [c for c in free if c not in labels and sizes[c] < size]
    if labels:  # Under any heading, an item is what each rater meets once.
        once = sorted((c for c in recurring if _pairs(cells, c, rater) == size), key=sizes.__getitem__)
        items = [c for c in named if c in recurring][-1:] or once or (named[-1:] if len(free) <= 2 else [])
    else:
        named = named or [column for column in free if column.is_identifier]
        items = [column for column in named if 3 * sizes[column] <= 2 * size][-1:]
    if not (items := table.roles.get("item") or items):
        if labels and sizes[rater] < size and not named:
            raise InputError('each row seems to be one label: head the column of the questions "item"')
        return False
    if len(labels) != 1:  # Labels recur, and follow from neither the item nor the rater.
        possible = [
            c for c in labels or free if c is not items[0] and 1 < sizes[c] <= min(MAX_LABELS, size / 2)
        ]
        varied = [c for c in possible if all(_pairs(cells, c, by) > sizes[by] for by in (items[0], rater))]
        if not (labels := varied or possible):
            return False
    table.give("item", items)
    table.give("rater", [rater])
    table.give_one_of("label", labels)
    return True


def _assign_unnamed(table: Table, cells: Cells) -> None:
    """Finds a long table by its cells: the first column recurs, and the first two together hardly do."""
    columns = [c for c in table.columns if c in table.free or c in table.in_use]
    if len(columns) not in (3, 4):
        return
    first, second, label, *truth = columns
    size, (firsts, seconds, labels) = len(cells[first]), (set(cells[column]) for column in columns[:3])
    are_names = not labels & (firsts | seconds)
    are_numbers = _pairs(cells, first, second) > 0.9 * size and max(len(firsts), len(seconds)) > len(labels)
    if len(firsts) > 0.75 * size or len(seconds) < 2 or not (are_names or are_numbers):
        return
    truths = [by for by in (first, second) if truth and _pairs(cells, by, truth[0]) == len(set(cells[by]))]
    if truth and not truths:  # A truth follows from the item.
        return
    item = table.column("item") or next(iter(truths), None) or next(iter(table.named("item")), None)
    if item is None and (rater := table.column("rater")):
        item = second if rater is first else first
    if item is None and len(seconds) > len(firsts):  # Items usually come first, and outnumber the raters.
        item, other = (second, first) if len(seconds) > 2 * len(firsts) else (first, second)
        question = f"each row is one label, and its item could be {quoted(item.name)} or {quoted(other.name)}"
        table.ask(question, "roles.item", table.name_of(item), table.name_of(other))
    table.give("item", [item or first])
    table.give("label", [label])
    table.give("truth", truth)
    table.give("rater", table.free)


def _pairs(cells: Cells, first: Column, second: Column) -> int:
    return len(set(zip(cells[first], cells[second], strict=True)))


LABELS = TableKind(
    Shape(
        (ITEM, RATER, LABEL, TRUTH),
        "give a row for each question, and leave a cell empty where it was not asked",
        separators="\t;|, ",
        header="usual",
        refuses_short_rows=True,
    ),
    _assign,
)
