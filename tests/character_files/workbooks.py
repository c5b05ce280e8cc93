"""Workbooks for tests, from rows of cells by the name of their sheet."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook


def xlsx(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(file := BytesIO())
    return file.getvalue()


def ods(**sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for cells in rows:
            table.addElement(row := TableRow())
            for value in cells or [None]:
                row.addElement(_ods_cell(value))
    book.write(file := BytesIO())
    return file.getvalue()


def _ods_cell(value):
    if value is None:
        return TableCell()
    if isinstance(value, bool):
        return TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def altered(book, old, new):
    """With some of its XML replaced, as no spreadsheet would write it."""
    with ZipFile(BytesIO(book)) as source, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as target:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new, 1))
    return file.getvalue()
