"""Prints the path of the newest installed Python, if it is a later minor version than the one that runs this."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path


def search_path() -> str:
    """pyenv keeps the versions that are not selected off PATH, where uv looks."""
    folders = []
    if shutil.which("pyenv"):
        folders = Path(subprocess.check_output(["pyenv", "root"], text=True).strip()).glob("versions/*/bin")
    return os.pathsep.join([*map(str, folders), os.environ["PATH"]])


def main() -> None:
    command = [os.environ.get("UV", "uv"), "python", "list", "--only-installed", "--output-format=json", "cpython"]
    listing = subprocess.run(command, env=os.environ | {"PATH": search_path()}, capture_output=True, check=True)
    found = [
        (tuple(map(int, each["version"].split("."))), each["path"])
        for each in json.loads(listing.stdout)
        # The dependencies may have no wheels for a pre-release or a free-threaded build.
        if each["version"].replace(".", "").isdigit() and each["variant"] == "default"
    ]
    version, path = max(found, default=((0,), ""))
    if version[:2] > sys.version_info[:2]:
        print(path)


if __name__ == "__main__":
    main()
