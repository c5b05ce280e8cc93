"""A workbook's sheets as CSV text."""

import json
import subprocess
import sys
from pathlib import Path

from app.features.character_files.csv_file import MAX_COLUMNS, MAX_LINES
from app.rules import Refusal

PATIENCE_SECONDS = 15
_SCRIPT = Path(__file__).with_name("workbook_process.py")


def is_workbook(data: bytes) -> bool:
    """A zip, as .xlsx and .ods are, or the container of .xls and of any workbook with a password."""
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def sheets_of(data: bytes, max_bytes: int) -> dict[str, str]:
    """By name, in the workbook's order. It blocks until the script ends."""
    # -P keeps the script's folder off the path, where our modules could hide a library's.
    program = [sys.executable, "-P", str(_SCRIPT), *map(str, (max_bytes, MAX_LINES, MAX_COLUMNS))]
    try:
        finished = subprocess.run(program, input=data, capture_output=True, timeout=PATIENCE_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise Refusal(
            "That file cannot be opened as a workbook: it has a password, or is damaged, too large or of another kind. "
            f"Copy the roster, of at most {MAX_LINES:,} lines and {MAX_COLUMNS} columns, to a new workbook or CSV file."
        ) from error
    answer = json.loads(finished.stdout)
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return dict(answer["sheets"])
