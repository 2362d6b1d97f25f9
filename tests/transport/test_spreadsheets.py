import csv
import io
from datetime import UTC, datetime

import openpyxl

from samedeal.transport import spreadsheets
from samedeal.transport.spreadsheets import spreadsheet, workbook

NAMES = ["=1+1", "@north", "a;=1+1;", 'a; "=1+1', "a\t-1", "{=1+1}", "https://example.org", "<r>b</r>", "007"]


def test_in_a_csv_text_stays_text_and_numbers_stay_numbers():
    document = spreadsheet("a.csv", [["=1+1", "@north", "-x", 'Zoë, "Z"', "a-b;c", -3, None]])

    assert document.body.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader([document.body.decode("utf-8-sig")])) == [
        ["'=1+1", "'@north", "'-x", 'Zoë, "Z"', "a-b;c", "-3", ""]
    ]


def test_no_separator_makes_a_formula_of_a_name():
    text = spreadsheet("a.csv", [[1, name, 2] for name in NAMES]).body.decode("utf-8-sig")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))] == []


async def test_a_workbook_has_typed_cells_and_goes_on_to_another_sheet(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_ROWS_PER_SHEET", 5)
    ended, deal = datetime(2026, 12, 31, 18, 30, tzinfo=UTC), "23855268166710396801"

    async def batches():
        for name in NAMES:
            yield [(name, deal, 1.263, ended, None, 1)]

    book = openpyxl.load_workbook(io.BytesIO((await workbook("a.xlsx", ["abcdef"], batches())).body))
    assert [[cell.value for cell in sheet[1]] for sheet in book] == [list("abcdef")] * 2
    rows = [row for sheet in book for row in sheet.iter_rows(min_row=2)]
    assert [[cell.value for cell in row] for row in rows] == [
        [name, deal, 1.263, ended.replace(tzinfo=None), None, 1] for name in NAMES
    ]
    assert {row[0].data_type for row in rows} == {"s"}
