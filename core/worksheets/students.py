"""A list of students, from any table that has their names."""

import re
from pathlib import Path
from typing import NamedTuple

from core.base.errors import InputError, within
from core.base.layout import Layout
from core.base.notice import counted, quoted
from core.files.table.columns import Column
from core.files.table.guess import read_table
from core.files.table.shape import Role, Shape
from core.files.table.table import Table, TableKind
from core.files.text import open_text

MAX_STUDENTS, LONGEST_NAME, TITLE_ROWS = 1_000, 200, 10
TELLING_ROWS = 3  # that must be alike, for another to stand out
NAME_PARTS = ("name", "first name", "middle name", "last name")
_WHO = r"(?:student|pupil|candidate|participant|learner)(?:['’]?s)?"
_LIST_WORD = re.compile(
    rf"\b(?:{_WHO}|names?|list|roster|roll call|class|section|group|batch|course|semester|people|persons?"
    r"|members?|attendees?|enrolled|teilnehmer\w*|studierende|schüler\w*|[eé]tudiante?s?|élèves?"
    r"|alumn[oa]s?|alun[oa]s?|estudiantes?|studenti)\b|छात्र|विद्यार्थी|姓名|氏名|:$",
    re.IGNORECASE,
)
NO_STUDENT = "Points Possible"  # Canvas puts this row under its header.
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _role(name: str, headings: str) -> Role:
    return Role(name, rf"(?:{_WHO} ?)?(?:{headings})", is_needed=False, proves_header=name != "id")


SHAPE = Shape(
    (
        _role(
            "name", rf"(full ?|display )?names?|{_WHO}|name of (the )?{_WHO}|nom|nombre|nome|naam|(.* )?नाम"
        ),
        _role("first name", r"(first|given|fore) ?names?|first|given|vorname|prénom"),
        _role("middle name", r"middle( ?names?)?"),
        _role("last name", r"(last|family|sur) ?names?|last|family|nachname|apellidos?|उपनाम"),
        _role(
            "id",
            r"(sis |user |org defined )*id( number| no)?"
            r"|(roll|reg|registration|enroll?ment|matric\w*) ?(no|number)?"
            rf"|{_WHO} (no|number)|matrikelnummer",
        ),
    ),
    "write a student a line, under a heading such as name, or first name and last name",
    least_cells=1,
    header="named",
)


class Student(NamedTuple):
    """A name, and an id that tells namesakes apart. With the seed, they decide the student's variant."""

    name: str
    id: str = ""


class ClassList(NamedTuple):
    """The students, and how the table was understood."""

    students: list[Student]
    summary: str


def _holds_ids(column: Column) -> bool:
    return 2 * sum(any(map(str.isdigit, cell)) for cell in column.cells.values()) > len(column.cells)


def _holds_names(column: Column) -> bool:
    addresses = sum("@" in cell for cell in column.cells.values())
    return not _holds_ids(column) and 2 * addresses < len(column.cells)


def _assign(table: Table) -> None:
    table.give("id", table.named("id"))
    if len(table.columns) == 1:  # A comma is then part of the name.
        table.end_with(table.columns[0])
        table.give("name", table.columns)
    elif table.header:
        _assign_by_headings(table)
    else:
        _assign_by_cells(table)
    if table.head and all(map(table.lacks, NAME_PARTS)):
        raise InputError(f"no column has the names: {SHAPE.form}", line=table.head[0][0])


def _assign_by_headings(table: Table) -> None:
    table.give("id", [column for column in table.named("name") if column.is_numeric])  # Student: 1041
    is_parted = table.named("first name") and table.named("last name")
    whole = [] if is_parted else table.named("name")
    table.give("name", whole)
    if not whole or whole[0].words < 1.5:
        for part in NAME_PARTS[1:]:
            table.give(part, table.named(part))


def _assign_by_cells(table: Table) -> None:
    ids = [
        column for column in table.free if _holds_ids(column) and 2 * len(column.values) > len(column.cells)
    ]
    # Numbers that only count the rows would tie a student to a place in the list.
    table.give("id", [c for c in ids if not (c.counts_rows and "1" in c.values) and _is_id_like(c)])
    line, cells = table.head[0] if table.head else (0, [])
    if ids and table.head[1:] and all(cells) and not any(map(str.isdigit, "".join(cells))):
        raise InputError(f"this looks like a header, but no heading says name: {SHAPE.form}", line=line)
    names = [*filter(_holds_names, table.free)]
    if names[1:] and names[0].words < 1.5 and max(map(len, names[1].values)) > 1:  # One letter is a section.
        table.give("first name", names)
        table.give("last name", names[1:])
    else:
        table.give("name", names)


def _is_id_like(column: Column) -> bool:
    return not any("@" in cell for cell in column.cells.values())


STUDENTS = TableKind(SHAPE, _assign)


def read_students(path: Path) -> ClassList:
    with within(str(path)):
        opened = open_text(path)
        if opened.doubt:
            raise InputError(f"{opened.doubt.question}: save the list alone, as CSV in UTF-8")
        return parse_students(opened.text)


def parse_students(text: str) -> ClassList:
    table = read_table(text, STUDENTS)
    headers = [line for line, cells in table.head[:TITLE_ROWS] if SHAPE.names_roles(cells)]
    if headers and not table.header:  # Above one column of names, a title looks like one more.
        table = read_table(text, STUDENTS, Layout(header=headers[0]))
    elif not table.header and len(table.columns) == 1 and (heading := _unknown_heading(table)):
        table = read_table(text, STUDENTS, Layout(header=heading))
    students, repeats = list[Student](), 0
    for line, cells in table.cells("id", *NAME_PARTS):
        student = Student(_tidied(" ".join(cells[1:])), _tidied(cells[0]).removesuffix(".0"))
        if student == Student(NO_STUDENT):
            continue
        if not student.name:
            raise InputError("this row has no name: fill it in, or remove the row", line=line)
        if len(student.name + student.id) > LONGEST_NAME:
            raise InputError(f"{quoted(student.name)} is over {LONGEST_NAME} characters long", line=line)
        if len(students) + repeats == MAX_STUDENTS:
            raise InputError(f"the list has more students than the limit of {MAX_STUDENTS:,}")
        if student.id and student in students:
            repeats += 1
        elif not (table.header and table.header[1] == [student.name]):  # Joined lists repeat their heading.
            students.append(student)
    if not students:
        raise InputError(f"the list has no students: {SHAPE.form}")
    left_out = counted(repeats, "repeated row") if repeats else ""
    return ClassList(students, table.reading(counted(len(students), "student"), left_out).summary)


def _unknown_heading(table: Table) -> int:
    """The line, or 0. Where a student might be taken for one, the lecturer must say."""
    lines = [(line, " ".join(cells).strip()) for line, cells in table.head]
    if len(lines) < 2:
        return 0
    (line, first), others = lines[0], [text for _, text in lines[1:]]
    if _LIST_WORD.search(first) and not any(map(_LIST_WORD.search, others)):
        return line
    for is_odd in (re.compile(r"^\w+$").search, re.compile(r"\b\d+\b").search):  # Kohorte; CS 101
        if len(others) >= TELLING_ROWS and is_odd(first) and not any(map(is_odd, others)):
            advice = "write name in its place if it is a heading, and above it if it is a student"
            raise InputError(f"{quoted(first)} is unlike the other names: {advice}", line=line)
    return 0


def _tidied(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())
