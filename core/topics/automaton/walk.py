"""The sub-steps of an E-step. They count symbols from 1, on through all the strings."""

from itertools import pairwise
from typing import Literal, NamedTuple

from core.engines.hmm.chain import Strings

WALKED = 60  # symbols; the others are then counted in one go
REST = "count/rest"

Phase = Literal["column", "back", "count"]


class Walk(NamedTuple):
    """How far a stepped E-step has come."""

    phase: Phase
    string: int
    column: int  # the one being worked on; 0 before the first
    counted: int  # the symbols whose counts are in


def substeps(strings: Strings, in_trellis: bool) -> tuple[str, ...]:
    """The trellis goes forward and back over each string before it counts."""
    names = []
    bounds = strings.bounds[: WALKED + 1].clip(max=WALKED).tolist()
    for first, end in pairwise(bounds):
        places = range(first + 1, end + 1)
        if in_trellis:
            names += [f"column/{n}" for n in places] + [f"back/{n}" for n in reversed(places)]
        names += [f"count/{n}" for n in places]
    return (*names, REST) if len(strings.symbols) > WALKED else tuple(names)


def walk_at(strings: Strings, substep: str, in_trellis: bool) -> Walk | None:
    """None once everything is counted."""
    if substep == REST or not len(strings.symbols):
        return None
    if not substep:
        return Walk("column" if in_trellis else "count", 0, 0, 0)
    phase, place = substep.split("/")
    string, column = strings.locate(int(place) - 1)
    if phase == "count":
        return Walk("count", string, column, int(place))
    return Walk("column" if phase == "column" else "back", string, column, int(place) - column)
