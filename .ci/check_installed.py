"""Given an installed `storytable` command with the example game beside it, checks that it serves both."""

import re
import subprocess
import sys
import tempfile

import httpx


def check(link: str) -> None:
    with httpx.Client(follow_redirects=True) as client:
        home = client.get(link).raise_for_status()
        assert "Create table" in home.text, home.text
        games = re.findall(r'name="system" value="([^"]+)"', home.text)
        assert (games[:2], games[-1]) == (["fast", "percentile"], "tea"), home.text
        files = set()
        for game in games:
            form = {"name": "Installed", "system": game, "gm_name": "Robin"}
            table = client.post(home.url.join("tables"), data=form).raise_for_status()
            files.update(re.findall(r'"(/static/[^"]+)"', table.text))
        assert any("/games/tea-" in file for file in files), files
        add = {"id": "1", "type": "add_character", "name": "Hatter"}
        commands = home.url.join(f"api/campaigns/{table.url.path.rpartition('/')[2]}/commands")
        hatter = client.post(commands, json=add).raise_for_status().json()["character_id"]
        assert "Hosts the party" in client.get(table.url, params={"sheet": hatter}).text
        for file in files:
            client.get(home.url.join(file)).raise_for_status()
    print(f"Served the home page, a table of each of {len(games)} games and {len(files)} static files.")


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
