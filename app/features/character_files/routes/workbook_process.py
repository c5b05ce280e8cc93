"""A script that reads a workbook from standard input, and writes JSON: its `sheets` as CSV, or the `limit` passed.

It fails if the file is no workbook, or takes too much memory.

It is a process of its own because calamine allocates a sheet's whole rectangle before anything can be checked, and
aborts if that fails. A file of 5 kB can ask for 3 GB. It imports nothing of ours, so that it starts quickly.
"""

import csv
import json
import sys
from collections.abc import Iterator
from io import BytesIO, StringIO
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 600_000_000


class PastLimit(Exception):
    """Its arguments are the limit's name and, for the size of a sheet, the sheet's name."""


def read(data: bytes, max_unpacked: int, max_bytes: int, max_lines: int, max_columns: int) -> dict[str, str]:
    """Each visible sheet as CSV. Together they have the limits of one CSV file."""
    if data.startswith(b"PK") and sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > max_unpacked:
        raise PastLimit("unpacked")
    book, sheets, size = CalamineWorkbook.from_filelike(BytesIO(data)), {}, 0
    for about in book.sheets_metadata:
        if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        writer = csv.writer(text := StringIO())
        for row in _rows(book.get_sheet_by_name(about.name, load_merged_cells=False), max_lines, max_columns):
            if (size := size + writer.writerow(row)) > max_bytes:
                raise PastLimit("cells")
        sheets[about.name] = text.getvalue()
    return sheets


def _rows(sheet: CalamineSheet, max_lines: int, max_columns: int) -> Iterator[list[str]]:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= max_lines or last_column >= max_columns:
        raise PastLimit("sheet", sheet.name[:40])
    # From A1, so that errors have the spreadsheet's own row numbers.
    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
        yield [] if row.count("") == len(row) else [_text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # 15 digits, as spreadsheets show. A fourth decimal keeps 1.234 from being read as a thousand and more.
        text = f"{cell:.15g}"
        return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
    return cell.value if isinstance(cell, CellError) else str(cell)


def main() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_AS, MAX_MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            resource.setrlimit(kind, (most, most))
    answer: dict[str, object]
    try:
        answer = {"sheets": read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))}
    except PastLimit as error:
        answer = {"limit": error.args}
    sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
