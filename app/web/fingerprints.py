"""Hashes that tell whether what a browser already has is still current."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pydantic_core import to_json

from app.folders import STATIC, TEMPLATES


@cache
def static_path() -> str:
    """Where static files are served. It changes with any of them, so that browsers can keep them for good."""
    return "/static/" + _hash_files(STATIC.rglob("*"))


@cache
def code_version() -> str:
    """A hash of the Python and the templates."""
    return _hash_files([*Path(__file__).parents[1].rglob("*.py"), *TEMPLATES.rglob("*")])


def fingerprint(view: object) -> str:
    """Views with equal fingerprints render to equal HTML, also across a restart or an upgrade."""
    return hashlib.blake2s(to_json((code_version(), view)), digest_size=12).hexdigest()


def _hash_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths) if path.is_file())).hexdigest()[:10]
