"""Given an installed `storytable` command, checks that it serves a page and its static files."""

import re
import subprocess
import sys
import tempfile

import httpx


def check(link: str) -> None:
    with httpx.Client(follow_redirects=True) as client:
        home = client.get(link).raise_for_status()
        assert "Create table" in home.text, home.text
        form = {"name": "Installed", "system": "fast", "gm_name": "Robin"}
        table = client.post(home.url.join("tables"), data=form).raise_for_status()
        files = set(re.findall(r'"(/static/[^"]+)"', table.text))
        assert files, table.text
        for file in files:
            client.get(home.url.join(file)).raise_for_status()
    print(f"Served the home page, a table and {len(files)} static files.")


def main(storytable: str) -> None:
    with tempfile.TemporaryDirectory() as elsewhere:
        command = [storytable, "serve", "--port", "0", "--data-dir", elsewhere]
        with subprocess.Popen(command, cwd=elsewhere, stdout=subprocess.PIPE, text=True) as server:
            try:
                link = next((line.strip() for line in server.stdout if "/host/" in line), None)
                check(link or sys.exit("The server printed no link."))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
