"""Writes CSV files in which users' text cannot become a formula."""

import codecs
import csv
import io
from collections.abc import Iterable
from typing import Final, TypeAlias

from samedeal.protocol.base import Document

Row: TypeAlias = Iterable[str | float | None]

_STARTS_A_FORMULA: Final = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def spreadsheet(filename: str, rows: Iterable[Row]) -> Document:
    # Without the mark, Excel reads the file in the system's own code page.
    return Document(codecs.BOM_UTF8 + csv_lines(rows), "text/csv; charset=utf-8", filename)


def csv_lines(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: str | float | None) -> str | float | None:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell
