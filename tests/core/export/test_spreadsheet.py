import csv

from core.em.position import Position
from core.explain.formula import Address, Quantity
from core.explain.numbers import numbers_at
from core.export.spreadsheet import spreadsheet
from core.export.step_tables import StepTables
from tests.core.runs import coins


def test_all_rows_are_as_long_where_the_widest_table_is_of_loose_numbers():
    shown = [Quantity(Address(Position(), kind, (n,)), kind, n, None) for kind in "abcdefg" for n in range(4)]
    step = StepTables("Two\r\nlines", "", numbers_at(coins(iterations=1), Position()), shown, None, [])
    rows = list(csv.reader(spreadsheet(step, lambda *_: None).splitlines(keepends=True)))
    assert rows[0][0] == "Two\r\nlines"
    assert ["Symbol", "Value"] * 7 in rows
    assert {len(row) for row in rows} == {14}
