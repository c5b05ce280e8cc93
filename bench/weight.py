"""What a first visit to a page downloads."""

import re
from urllib.parse import urljoin

import httpx

from bench.campaigns import Api

# Every icon that a style sheet names is counted, though a browser fetches only those that it shows.
_REFERENCES = {
    "html": re.compile(r'<(?:link|script|img)\b[^>]*?\b(?:href|src)="([^"]+)"'),
    "css": re.compile(r'url\("?(?!data:)([^")]+)'),
    "javascript": re.compile(r'^import (?:[^;"]*from )?"([^"]+)"', re.MULTILINE),
}


def weigh(api: Api, page: str, token: str) -> tuple[int, int]:
    """Bytes of JavaScript, and bytes in all: the bodies as the server sent them, gzipped where it does so."""
    fetched: dict[str, httpx.Response] = {}
    wanted = [page]
    while wanted:
        if (path := wanted.pop()) not in fetched:
            response = fetched[path] = api.get(path, token)
            if pattern := _REFERENCES.get(_kind(response)):
                wanted += [urljoin(path, reference) for reference in pattern.findall(response.text)]
    scripts = [response for response in fetched.values() if _kind(response) == "javascript"]
    return sum(r.num_bytes_downloaded for r in scripts), sum(r.num_bytes_downloaded for r in fetched.values())


def _kind(response: httpx.Response) -> str:
    return response.headers["content-type"].partition(";")[0].partition("/")[2]
