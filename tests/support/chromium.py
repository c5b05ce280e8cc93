"""Finding and starting a browser."""

import shutil

from tests.support.databases import missing

# The shell comes first: the full browser loads its own toolbars for each person, which costs more than our page does.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright, *arguments):
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        missing("Browser tests: there is no Chromium on PATH")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *arguments, "--no-proxy-server"])
