"""The switches of `emstep export`."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields

from core.base.errors import InputError
from core.em.position import Position
from core.export.figure_options import MOST_PANELS, FigureOptions, Size
from core.export.printing import PAPERS, PER_SHEET, SCREENS, Printing

OF_ONE_SCENE = ("scene", "step", *(each.name for each in fields(FigureOptions)))


def add_export_options(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--step", metavar="E2", help="which step; by default, where the scene opens")
    add("--steps", metavar="start,E1,M1", help="several, as panels (a), (b), (c)")
    add = parser.add_argument_group("a figure").add_argument
    add("--columns", type=int, choices=range(1, MOST_PANELS + 1), metavar="N", help="of panels")
    add("--size", metavar="4:3", help="an aspect, or a size such as 12x8cm, 5x3in or 1600x900")
    add("--label", action="store_true", help="with the step's name above it")
    add("--formula", action="store_true", help="with the why-card under it")
    add("--only", metavar="PART,...", help="just these parts, such as tree or board")
    add("--without", metavar="PART,...", help="all but these parts, such as trails")
    add = parser.add_argument_group("a whole lesson, as a PDF").add_argument
    add("--all", action="store_true", help="every scene, a page for each stop up to its hand-over")
    add("--handout", action="store_true", help="only each scene's last stop")
    add("--per-sheet", type=int, choices=[1, *PER_SHEET], help="so many pages on a sheet of paper")
    add("--paper", type=str.lower, choices=PAPERS, help="for several to a sheet; by default a4")
    add("--screen", choices=SCREENS, help="the shape of a page; by default 16:9")
    add("--notes", action="store_true", help="with the lecturer's notes and errata")
    add("--skip-broken", action="store_true", help="go on past a scene that cannot be opened")


def figure_of(options: Namespace) -> FigureOptions:
    return FigureOptions(
        None if options.size is None else Size.parse(options.size),
        options.label,
        options.formula,
        _words((options.only or "").lower()),
        _words((options.without or "").lower()),
        tuple(map(Position.parse, _words(options.steps or ""))),
        options.columns or 0,
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def printing_of(options: Namespace) -> Printing | None:
    """None, unless the whole lesson is asked for."""
    given = {each.name: value for each in fields(Printing) if (value := getattr(options, each.name))}
    if not options.all:
        if given:
            raise InputError("this is for a whole lesson: add --all", where=_switch(next(iter(given))))
        return None
    for name in OF_ONE_SCENE:
        if getattr(options, name) not in (None, False):
            raise InputError("this is for one scene, and cannot go with --all", where=_switch(name))
    return Printing(**given)


def _switch(name: str) -> str:
    return f"--{name.replace('_', '-')}"
