"""The OpenAPI document, and the manual's page for those who write bots."""

import re
import subprocess
import sys
from pathlib import Path

from lxml import html

from tests.support.clients import answer
from tests.support.sitting import COMMAND_TYPES

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [page.read_text(encoding="utf-8") for page in (DOCS / "api.md", *sorted(DOCS.glob("api/*.md")))]
MANUAL = "\n".join(PAGES)


def documented_commands(site):
    document = answer(site.http.get("/openapi.json"))
    body = document["paths"]["/api/campaigns/{campaign_id}/commands"]["post"]["requestBody"]
    mapping = body["content"]["application/json"]["schema"]["discriminator"]["mapping"]
    return {kind: document["components"]["schemas"][ref.split("/")[-1]] for kind, ref in mapping.items()}


def test_openapi_describes_every_command(site):
    assert {kind for kind, schema in documented_commands(site).items() if schema["description"]} == COMMAND_TYPES


def test_the_docs_page_needs_nothing_off_the_server(site):
    page = html.fromstring(site.http.get("/docs").text)
    references = page.xpath("//@src | //@href | //@data-url")
    assert len(references) >= 3
    for reference in references:
        assert re.match(r"/\w", reference)
        response = site.http.get(reference)
        assert response.status_code == 200
        if reference.endswith(".css"):
            assert not re.search(r"""@import|url\(["']?(https?:|//)""", response.text)


def test_the_manual_has_a_row_for_every_command_with_all_its_fields(site):
    sections = "\n".join(page.partition("## Commands")[2].split("\n## ")[0] for page in PAGES)
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)$", sections, re.M))
    assert rows.keys() == COMMAND_TYPES, "Each command needs a row in docs/api.md or docs/api/."
    for kind, schema in documented_commands(site).items():
        fields = schema["properties"].keys() - {"id", "type", "overrule", "confirm"}
        assert [field for field in fields if f"`{field}`" not in rows[kind]] == [], (
            f"Add it to the row of {kind} in docs/api*."
        )


def test_the_manual_has_every_route(site):
    paths = answer(site.http.get("/openapi.json"))["paths"]
    manual = re.sub(r"\{\w+\}", "{}", MANUAL)
    assert [path for path in paths if re.sub(r"\{\w+\}", "{}", path) not in manual] == []


def test_the_manuals_bot_works(site, gm, ann, tmp_path):
    script = tmp_path / "oracle.py"
    script.write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], encoding="utf-8")
    with gm.socket() as socket:
        bot = subprocess.Popen([sys.executable, script, f"{site.url}/join/{gm.invite}"])
        try:

            def next_from_the_bot():
                while (entry := socket.until("entries")[-1]["entries"][0])["author"] != "Oracle":
                    pass
                return entry

            assert next_from_the_bot()["kind"] == "chat"
            ann.do("say", text="!oracle Is the bridge guarded?")
            reply = next_from_the_bot()
            assert reply["kind"] == "roll"
            assert "Is the bridge guarded?" in reply["text"]
        finally:
            bot.kill()
            bot.wait()
