"""A machine as text: an arc a line, such as `q a r 0.04`, or for an HMM `transition C H 0.1`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.files.normal_form import plain
from core.files.numerals import read_number
from core.topics.automaton.machine_lines import RESERVED, cells_of, line_of
from core.topics.automaton.strings import Line, Symbols

MAX_STATES = 64
MAX_PARAMETERS = 1_000_000
MAX_LINES = MAX_PARAMETERS + 1_000
MAX_LINE = 10_000
MAX_TITLES = 20
MAX_COLUMNS = 20

STATE, SYMBOL = "state", "symbol"
# What each parameter's entries are keyed by.
AXES = {
    "arcs": (STATE, SYMBOL, STATE),
    "initial": (STATE,),
    "transitions": (STATE, STATE),
    "emissions": (STATE, SYMBOL),
    "final": (STATE,),
    "means": (STATE,),
    "variances": (STATE,),
}
MOMENTS = ("means", "variances")  # of states that write numbers; all the others are probabilities
LEAST_VARIANCE = 1e-60

Key = tuple[str, ...]  # a parameter and its entry's names: ("arcs", "q", "a", "r")

_HMM_WORDS = {word: name for name in list(AXES)[1:] for word in (name, name.removesuffix("s"))}
_WORD = re.compile(rf"[^{RESERVED}\s]+")
_DECIMAL = re.compile(r"\d*[.,/]\d+")
_NOTHING = re.compile(rf"[-{RESERVED}:\s]*|[{RESERVED}\s]*#.*|```\w*")  # with Markdown's rules and fences
_HEADINGS = (
    r"(from|src|source|start|current)( state)?|state",
    r"symbol|o/p|output|letter|word|label|emits",
    r"(to|dest|destination|target|next|end)( state)?",
    r"p|prob\.?|probability|chance|count|weight",
)


@dataclass(frozen=True)
class Machine:
    """An automaton or an HMM as its text gives it: states and probabilities."""

    states: tuple[str, ...] = ()  # a machine that writes on its arcs starts in the first
    chances: dict[Key, float] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def names_in(keys: Iterable[Key], axis: str) -> list[str]:
    """The states, or the symbols, in the order of their first mention."""
    found = (name for key in keys for name, kind in zip(key[1:], AXES[key[0]], strict=True) if kind == axis)
    return list(dict.fromkeys(found))


def distribution_of(key: Key) -> Key:
    """What the entries that must sum to 1 have in common."""
    return key[:1] if key[0] == "initial" else ("transitions" if key[0] == "final" else key[0], key[1])


def state_name(text: str) -> str:
    name = plain(text).strip()
    if not _WORD.fullmatch(name) or name.startswith("#") or name.endswith(":") or _is_list(name):
        raise InputError(
            f"{name[:30]!r} cannot name a state: use one word, with none of {' '.join(RESERVED)} in it, "
            "no # before it and no : after"
        )
    if _HMM_WORDS.get(name.lower()) in ("transitions", "emissions"):
        raise InputError(f"{name!r} cannot name a state: it has a meaning of its own in a machine's text")
    return name


@lru_cache(2)  # A run reads its machine for each model that it makes.
def read_machine(text: str, hmm: bool) -> Machine:
    """Entries without a probability share what the others leave."""
    lines, columns = list(_lines(text)), _ArcColumns()
    for n, (_, line) in enumerate(lines[:MAX_TITLES]):
        if _is_complete(line, hmm, columns):
            break
        if not hmm and (headed := _heading(line)):
            return _titled(lines[:n], lines[n + 1 :], hmm, headed)
    return _titled([], lines, hmm, columns)


def is_hmm(text: str, otherwise: bool) -> bool:
    """Whether most lines are an HMM's or most are arcs. Text that shows neither is taken as `otherwise`."""
    lines = [line for _, line in islice(_lines(text), MAX_TITLES)]
    of_hmm = sum(bool(_hmm_word(line)) and not _is_complete(line, False, _ArcColumns()) for line in lines)
    arcs = sum(not _is_list(line) and _is_complete(line, False, _ArcColumns()) for line in lines)
    return otherwise if of_hmm == arcs else of_hmm > arcs


def symbols_for(machine: Machine) -> Symbols:
    """What it writes. Beyond ASCII, one letter may be several characters."""
    if any(key[0] in MOMENTS for key in machine.chances):
        return "numbers"
    symbols = names_in(machine.chances, SYMBOL)
    return "words" if any(len(symbol) > 1 and symbol.isascii() for symbol in symbols) else "letters"


@dataclass(frozen=True)
class _ArcColumns:
    """Which of an arc's cells hold its source, symbol, target and probability."""

    order: tuple[int, ...] = (0, 1, 2, 3)
    width: int = 4


def _lines(text: str) -> Iterator[Line]:
    too_long = f"the limit is {MAX_LINES:,} lines of {MAX_LINE:,} characters"
    if text.count("\n") > MAX_LINES:
        raise InputError(too_long)
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE:
            raise InputError(too_long, line=number)
        if not _NOTHING.fullmatch(line := plain(line).strip()):
            yield number, line


def _titled(titles: list[Line], lines: list[Line], hmm: bool, columns: _ArcColumns) -> Machine:
    """Above the first line with a probability, those that have nothing to do with the rest are titles."""
    first = next((n for n, (_, line) in enumerate(lines[:MAX_TITLES]) if _is_complete(line, hmm, columns)), 0)
    states, entries = _read(lines[first:], hmm, columns)
    known, above = set(states), list[Line]()
    for number, line in reversed(lines[:first]):
        if names := _names_if_entry(line, hmm, known):
            known.update(names)
            above.insert(0, (number, line))
    if above:
        states, entries = _read([*above, *lines[first:]], hmm, columns)
    skipped = [number for number, line in [*titles, *lines[:first]] if (number, line) not in above]
    notice = f"Left out of the machine as a title: line {listed(skipped)}." if skipped else ""
    return Machine(states, _filled(entries), (Notice("skipped", notice),) if notice else ())


def _names_if_entry(line: str, hmm: bool, known: set[str]) -> list[str]:
    """An entry with a slip in it counts too, so that it is refused and not passed over."""
    words = _WORD.findall(line)
    if hmm:
        names = words[1:2] if len(words) <= 4 else []
    else:
        cells = cells_of(line, range(3, 5))
        names = cells[:3:2] if len(cells) <= 5 else []
        if len(cells) < 4:
            names += cells[1:2]
    entry = known.intersection(names) or (hmm and _hmm_word(line)) or re.search(r"[\s,;|]0[.,]\d+$", line)
    return [*names, words[0]] if entry else []


def _is_complete(line: str, hmm: bool, columns: _ArcColumns) -> bool:
    try:
        return _is_list(line) or _entry(line, hmm, columns)[1] is not None
    except InputError:
        return False


def _is_list(line: str) -> bool:
    return line[:7].lower() == "states:"


def _heading(line: str) -> _ArcColumns | None:
    cells = [cell.lower().replace("_", " ") for cell in cells_of(line, range(3, MAX_COLUMNS))]
    found = [
        next((n for n, cell in enumerate(cells) if re.fullmatch(names, cell)), -1) for names in _HEADINGS
    ]
    others = [n for n in range(max(4, len(cells))) if n not in found]
    if found[:3].count(-1) > (found[3] >= 0) or re.search(r"\d", line):
        return None
    return _ArcColumns(tuple(n if n >= 0 else others.pop(0) for n in found), max(4, len(cells)))


def _read(
    lines: Sequence[Line], hmm: bool, columns: _ArcColumns
) -> tuple[tuple[str, ...], dict[Key, float | None]]:
    states: dict[str, None] = {}
    entries: dict[Key, float | None] = {}
    for number, line in lines:
        try:
            if _is_list(line):
                named = _WORD.findall(re.split(r"\s#", line[7:])[0])
            else:
                key, chance = _entry(line, hmm, columns)
                if key in entries:
                    raise InputError(f"{' '.join(key[1:])[:60]!r} is given twice")
                entries[key], named = chance, names_in([key], STATE)
            states.update((state_name(name), None) for name in named if name not in states)
            if len(states) > MAX_STATES:
                raise InputError(f"the limit is {MAX_STATES} states")
        except InputError as error:
            error.line = number
            raise
    return tuple(states), entries


def _entry(line: str, hmm: bool, columns: _ArcColumns) -> tuple[Key, float | None]:
    parameter = _hmm_word(line)
    if hmm:
        if not parameter:
            raise InputError(
                "an HMM's line begins with initial, transition, emission or final, or for numbers with mean "
                "or variance, as in: transition C H 0.1"
            )
        size = len(AXES[parameter])
        cells = cells_of(line, range(size + 1, size + 3))[1:]
    else:
        if parameter in ("transitions", "emissions"):
            raise InputError('this is a line of an HMM, which needs model = "hmm"')
        parameter, size, cells = "arcs", 3, cells_of(line, range(3, columns.width + 1))
        if max(columns.order[:3]) < len(cells) <= columns.width:
            cells = [cells[n] for n in columns.order if n < len(cells)]
        elif columns != _ArcColumns():
            raise InputError(f"the heading has {columns.width} columns, and this line {len(cells)}")
    if not size <= len(cells) <= size + 1 or not all(len(cell.split()) == 1 for cell in cells[:size]):
        raise InputError(_usage(parameter))
    if len(cells) == size and _is_chance(cells[-1], cells[0] if AXES[parameter][-1] == STATE else "0"):
        if parameter == "arcs" and cells[0].lower() in ("initial", "final"):
            raise InputError('this is a line of an HMM, which needs model = "hmm"')
        raise InputError(f"a name is missing before {cells[-1][:20]}: {_usage(parameter)}")
    chance = checked(parameter, read_number(cells[size])) if len(cells) > size and cells[size] else None
    if chance is None and parameter in MOMENTS:
        raise InputError(_usage(parameter))
    return (parameter, *cells[:size]), chance


def _hmm_word(line: str) -> str:
    word = _WORD.search(line)
    return _HMM_WORDS.get(word[0].lower().rstrip(":"), "") if word else ""


def _is_chance(last: str, state: str) -> bool:
    """A last cell of 0 or 1 is a name only beside another numbered state."""
    return bool(_DECIMAL.fullmatch(last)) or (last in ("0", "1") and not state.isdecimal())


def checked(parameter: str, value: float) -> float:
    """A probability of more than 1 is let through: counts can be rescaled."""
    least, rule = {
        "means": (-1e60, "a mean must be a number, no larger than 1e60"),
        "variances": (LEAST_VARIANCE, f"a variance must be above 0: from {LEAST_VARIANCE:g} to 1e60"),
    }.get(parameter, (0, "a probability must be from 0 to 1"))
    if not least <= value <= 1e60:
        raise InputError(rule)
    return float(value) + 0.0


def _usage(parameter: str) -> str:
    return {
        "arcs": "an arc is its state, symbol, next state and probability, as in: q a r 0.04",
        "transitions": "a transition is its state, next state and probability, as in: transition C H 0.1",
        "emissions": "an emission is its state, symbol and probability, as in: emission C a 0.7",
        "means": "a mean is its state and a number, as in: mean C -0.5",
        "variances": "a variance is its state and a number, as in: variance C 1.5",
    }.get(parameter, f"write {parameter}, a state and its probability, as in: {parameter} C 0.5")


def _filled(entries: dict[Key, float | None]) -> dict[Key, float]:
    given: defaultdict[Key, float] = defaultdict(float)
    unstated: defaultdict[Key, int] = defaultdict(int)
    for key, chance in entries.items():
        given[distribution_of(key)] += chance or 0
        unstated[distribution_of(key)] += chance is None
    return {
        key: max(0, 1 - given[distribution_of(key)]) / unstated[distribution_of(key)]
        if chance is None
        else chance
        for key, chance in entries.items()
    }


def write_machine(machine: Machine, digits: int = 0) -> str:
    """Exactly, unless `digits` says how many to keep."""
    lines = []
    if tuple(names_in(machine.chances, STATE)) != machine.states:
        lines.append("states: " + " ".join(machine.states))
    for (parameter, *names), chance in machine.chances.items():
        words = names if parameter == "arcs" else [parameter.removesuffix("s"), *names]
        number = f"{chance:.{digits}g}" if digits else repr(float(chance)).removesuffix(".0")
        lines.append(line_of([*words, number]))
    return "".join(f"{line}\n" for line in lines)
