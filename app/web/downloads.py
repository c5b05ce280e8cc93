"""Offering a file under a name that someone typed."""

import re
from urllib.parse import quote


def saved_as(name: str, suffix: str) -> dict[str, str]:
    """The header. Only letters, digits and dashes are kept, so the name can be neither a path nor another header."""
    stem = re.sub(r"\W+", "-", name).strip("-")[:60] or "storytable"
    plain = stem.encode("ascii", "ignore").decode().strip("-") or "storytable"
    return {"content-disposition": f"attachment; filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}"}
