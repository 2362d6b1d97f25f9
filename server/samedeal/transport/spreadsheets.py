"""Writes rows as a workbook for people, or as CSV for programs. In neither can users' text become a formula.

A spreadsheet guesses what a CSV's cells are by its own language, and so turns 1.263 into 1263 and rounds a
long deal number. A workbook says what each cell is.
"""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import AsyncIterable, Iterable, Sequence
from datetime import datetime
from typing import Any, Final, TypeAlias

from samedeal.protocol.base import Document
from samedeal.storage.pacing import off_the_loop

Cell: TypeAlias = str | float | datetime | None
Row: TypeAlias = Sequence[Cell]

_WORKBOOK: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ROWS_PER_SHEET: Final = 1_048_575
"""Excel's limit, less the headings."""
# Where the separator is a semicolon or a tab, a cell can also begin in the middle of our text.
_BEFORE_A_FORMULA: Final = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def spreadsheet(filename: str, rows: Iterable[Row]) -> Document:
    # Without the mark, Excel reads the file in the system's own code page.
    return Document(codecs.BOM_UTF8 + csv_lines(rows), "text/csv; charset=utf-8", filename)


def csv_lines(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%dT%H:%M:%SZ}" if cell.tzinfo else f"{cell:%Y-%m-%d %H:%M}"
    return _BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell


async def workbook(
    filename: str, rows: Iterable[Row], more: AsyncIterable[Iterable[Row]] | None = None
) -> Document:
    """The first row has the headings. It is written on a thread, so that years of results stall no race."""
    headings, *first = rows
    with tempfile.TemporaryDirectory() as folder:
        writer = await off_the_loop(_WorkbookWriter, headings, folder)
        await off_the_loop(writer.add, first)
        if more is not None:
            async for batch in more:
                await off_the_loop(writer.add, batch)
        return Document(await off_the_loop(writer.finish), _WORKBOOK, filename)


class _WorkbookWriter:
    def __init__(self, headings: Row, folder: str) -> None:
        from xlsxwriter import Workbook  # It is slow to import, and seldom needed.

        self._file = io.BytesIO()
        options = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True}
        self._book = Workbook(self._file, options | {"default_date_format": "yyyy-mm-dd hh:mm"})
        self._headings = headings
        self._sheet, self._rows = self._new_sheet(), 0

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if self._rows == _ROWS_PER_SHEET:
                self._sheet, self._rows = self._new_sheet(), 0
            self._rows += 1
            for column, cell in enumerate(row):
                # `write` would take some text for a formula or a link.
                write = self._sheet.write_string if isinstance(cell, str) else self._sheet.write
                write(self._rows, column, cell)

    def finish(self) -> bytes:
        self._book.close()
        return self._file.getvalue()

    def _new_sheet(self) -> Any:
        sheet = self._book.add_worksheet()
        sheet.set_column(0, len(self._headings) - 1, 18)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, self._headings, self._book.add_format({"bold": True}))
        return sheet
