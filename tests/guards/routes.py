"""Who may use each route, and a request that is in order. `{secret}` is the token or key of whoever is asking."""

import json
import re
from urllib.parse import quote, urlencode

from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from tests.guards.people import DISPLAY, EVERYONE, GM, HOST, OWNER, OWNER_OR_GM, PLAYERS, SEATED
from tests.support.clients import bearer

USUAL = {
    "campaign_id": "{campaign_id}",
    "invite": "{invite}",
    "token": "{secret}",
    "key": "{secret}",
    "character_id": "{hero}",
    "picture_id": "{portrait}",
    "page_id": "{diary}",
    "beat_id": "{beat}",
    "scene_id": "{map}",
    "level": "0",
    "x": "0",
    "y": "0",
}
FOUNDING = {"name": "Camelot", "system": "fast", "gm_name": "Art"}
ONE_TILE = {"tiles": [{"level": 0, "x": 0, "y": 0, "grades": [[4096, 0]]}]}
FORECAST = {"characters": ["{hero}", "{foe}"], "wait": 0}
HANDOUT = {"page_id": "{handout}", "name": "{sketch}"}
IN_LIBRARY = {"picture_id": "{library_picture}"}
CARRIED = {"place_id": "{hero}", "thing_id": "{thing}"}
SPOT = {"id": "drop", "scene": "{map}", "x": 50, "y": 50}
PROP_PART = {"prop_id": "{edge_prop}", "stamp": "{part_stamp}"}
# A personal link leads to its own seat, wherever that is.
ANY_SEAT = ("outsider", "other_gm", *SEATED)


class Row:
    game = "percentile"

    def __init__(self, allowed, /, given=None, changes=None, file=None, query=None, form=None, body=None, **path):
        self.allowed, self.given, self.changes, self.file = allowed, given, changes, file
        self.parts = {"path": path, "query": query or {}, "form": form or {}, "body": body or {}}

    def unfilled(self, route):
        return self.parts | {"path": {name: (USUAL | self.parts["path"])[name] for name in _names(route)}}

    def request(self, route, story, secret):
        """As plain values, which a test may change before it sends them."""
        if self.given:
            story[self.given]
        story.secret = secret or "nothing"
        request = story.filled(self.unfilled(route))
        request["file"] = {"name": "upload", "data": story[self.file]} if self.file else None
        # Programs send a header, and browsers cookies.
        cookies = f"storytable_host={secret}; storytable_seat_{story.campaign_id}={secret}"
        shown = bearer(secret) if route.split()[1].startswith("/api/") else {"Cookie": cookies, "Accept": "text/html"}
        return request | {"route": route.replace("/static", story.static), "headers": shown if secret else {}}


class AnyGameRow(Row):
    """For a route that refuses a campaign with fixed rules."""

    game = "custom"


def _names(route):
    return re.findall(r"{(\w+)", route)


def raw(text):
    return text if isinstance(text, bytes) else str(text).encode(errors="surrogatepass")


def address(request):
    path = request["route"].split()[1].format_map({k: quote(raw(v), safe="") for k, v in request["path"].items()})
    return path + "?" * bool(request["query"]) + urlencode({k: raw(v) for k, v in request["query"].items()})


def send(site, request):
    """Encoded here, since httpx would refuse or mend what some tests mean to send."""
    form, kind, content = {name: raw(value) for name, value in request["form"].items()}, None, None
    if file := request["file"]:
        name = raw(file["name"]).replace(b'"', b"%22")
        parts = [b'name="%s"\r\n\r\n%s' % (key.encode(), value) for key, value in form.items()]
        parts.append(b'name="file"; filename="%s"\r\n\r\n%s' % (name, file["data"]))
        content = b"".join(b"--cut-here\r\nContent-Disposition: form-data; %s\r\n" % part for part in parts)
        kind, content = "multipart/form-data; boundary=cut-here", content + b"--cut-here--\r\n"
    elif form:
        kind, content = "application/x-www-form-urlencoded", urlencode(form)
    elif request["body"]:
        kind, content = "application/json", json.dumps(request["body"])
    headers = {name: raw(value) for name, value in request["headers"].items()} | (
        {"Content-Type": kind} if kind else {}
    )
    return site.http.request(request["route"].split()[0], address(request), content=content, headers=headers)


def routes_of(app):
    found = {}
    for route in iter_route_contexts(app.routes):
        path = re.sub(r"^/static/\w+", "/static", route.path).replace(":path}", "}")
        if isinstance(route.original_route, Mount):
            found[f"GET {path}/{{file_name}}"] = route
        else:
            found |= {f"{method} {path}": route for method in route.methods or ["SOCKET"]}
    return found


def _under(prefix, rows):
    return {route.replace(" ", f" {prefix}", 1): row for route, row in rows.items()}


ROUTES = {
    # Open to all.
    "GET /": Row(EVERYONE),
    "POST /language": Row(EVERYONE, query={"back": "/"}, form={"language": "es", "name": "Dee"}),
    "GET /healthz": Row(EVERYONE),
    "GET /api/time": Row(EVERYONE),
    "GET /docs": Row(EVERYONE),
    "GET /openapi.json": Row(EVERYONE),
    "HEAD /openapi.json": Row(EVERYONE),
    "GET /static/{file_name}": Row(EVERYONE, file_name="icon-192.png"),
    "GET /static/js/table.js": Row(EVERYONE),
    "HEAD /static/js/table.js": Row(EVERYONE),
    "GET /static/js/display.js": Row(EVERYONE),
    "HEAD /static/js/display.js": Row(EVERYONE),
    "GET /static/css/table-page.css": Row(EVERYONE),
    "HEAD /static/css/table-page.css": Row(EVERYONE),
    "GET /api/systems/fast/odds": Row(EVERYONE, query={"modifier": 1}),
    "GET /api/systems/fast/examples": Row(EVERYONE),
    "GET /api/systems/fast/opponents": Row(EVERYONE),
    "GET /api/systems/percentile/odds": Row(EVERYONE, query={"stat": 50}),
    "GET /api/systems/percentile/examples": Row(EVERYONE),
    "GET /api/systems/percentile/opponents": Row(EVERYONE),
    "GET /api/systems/custom/odds": Row(EVERYONE, query={"test": "2d6>=7"}),
    "GET /api/systems/custom/examples": Row(EVERYONE),
    "GET /api/systems/custom/opponents": Row(EVERYONE),
    # For whoever has the link.
    "GET /join/{invite}": Row(EVERYONE),
    "POST /join/{invite}": Row(EVERYONE, form={"name": "Dee"}),
    "POST /join/{invite}/return": Row(EVERYONE, given="player", form={"name": "Ann", "passphrase": ""}),
    "GET /join/{invite}/waiting": Row(PLAYERS + DISPLAY),
    "POST /api/join": Row(EVERYONE, changes=True, body={"invite": "{invite}", "name": "Dee"}),
    "GET /seat/{token}": Row(ANY_SEAT),
    "POST /seat/{token}": Row(ANY_SEAT),
    # The host's.
    "GET /host/{key}": Row(HOST),
    "GET /metrics": Row(HOST),
    "GET /campaigns": Row(HOST),
    "GET /api/campaigns": Row(HOST),
    "POST /tables": Row(HOST, changes=True, form=FOUNDING),
    "POST /api/campaigns": Row(HOST, changes=True, body=FOUNDING),
    "POST /api/campaigns/import": Row(HOST, changes=True, file="campaign_file"),
    "GET /api/imports/{ticket}": Row(HOST, ticket="a" * 16),
    "GET /sharing": Row(HOST),
    "POST /sharing/start": Row(HOST),
    "POST /sharing/stop": Row(HOST),
    "POST /tables/{campaign_id}/seats/{seat_id}/open": Row(HOST, changes=True, seat_id="{gm_seat}"),
    "POST /tables/{campaign_id}/seats/{seat_id}/recover": Row(HOST, changes=True, seat_id="{gm_seat}"),
    **_under(
        "/api/campaigns/{campaign_id}",
        {
            "GET ": Row(SEATED),
            "DELETE ": Row(("host", "gm"), changes=True, query={"name": "{name}"}),
            "SOCKET /events": Row(SEATED),
            "POST /commands": Row(PLAYERS, changes=True, body={"id": "{secret}", "type": "say", "text": "Hi"}),
            "POST /preview": Row(SEATED, body={"id": "1", "type": "check", "character": "{hero}", "stat": "{stat}"}),
            "POST /passphrase": Row(PLAYERS, changes=True, body={"passphrase": "correct horse"}),
            "GET /desk": Row(SEATED),
            "POST /forecast": Row(GM, body=FORECAST),
            "GET /game": AnyGameRow(GM),
            "POST /game": AnyGameRow(GM, changes=True, file="game_file"),
            "GET /log/{entry_id}/again": Row(OWNER_OR_GM, entry_id="{roll}"),
            "GET /export": Row(GM),
            "GET /log": Row(SEATED, query={"before": "{message}"}),
            "GET /log/portraits/{portrait_id}": Row(SEATED, portrait_id="{speaker_portrait}"),
            "GET /speakers": Row(SEATED, query={"q": "a"}),
            "GET /listeners": Row(SEATED, query={"q": "a"}),
            "GET /nights": Row(SEATED),
            "GET /search": Row(SEATED, given="message", query={"q": "hello"}),
            "GET /recap": Row(SEATED, given="message"),
            "GET /dice": Row(SEATED, given="roll"),
            "GET /story.md": Row(SEATED, given="message"),
            "GET /characters/{character_id}": Row(SEATED),
            "GET /characters/{character_id}/export": Row(SEATED),
            "GET /characters/{character_id}/portrait/{picture_id}": Row(SEATED),
            "POST /characters/{character_id}/portrait": Row(OWNER_OR_GM, changes=True, file="picture_file"),
            "GET /characters/{character_id}/portrait/{picture_id}/whole": Row(OWNER_OR_GM),
            "POST /characters/{character_id}/portrait/{picture_id}/crop": Row(
                OWNER_OR_GM, changes=True, body={"id": "crop", "x": 0, "y": 1, "size": 0.5}
            ),
            "GET /pictures": Row(GM, given="library_picture"),
            "POST /pictures": Row(GM, changes=True, file="picture_file", form={"name": ""}),
            "GET /pictures/{picture_id}": Row(GM, **IN_LIBRARY),
            "POST /pictures/{picture_id}/scene": Row(GM, changes=True, body={"id": "scene"}, **IN_LIBRARY),
            "GET /scenes/{scene_id}/props/{prop_id}": Row(SEATED, prop_id="{map_prop}"),
            "GET /scenes/{scene_id}/props/{prop_id}/parts/{stamp}": Row(SEATED, **PROP_PART),
            "POST /characters/import": Row(
                PLAYERS, changes=True, file="character_file", form={"id": "", "rested": "", "encoding": ""}
            ),
            "GET /roster/template.csv": Row(SEATED),
            "POST /roster/preview": Row(
                GM, file="roster_file", query={"html": "true"}, form={"encoding": "", "sheet": ""}
            ),
            "POST /roster": Row(GM, changes=True, file="roster_file", form={"id": "", "encoding": "", "sheet": ""}),
            "POST /scenes": Row(GM, changes=True, file="picture_file", form={"name": "", "kind": "map"}),
            "POST /scenes/{scene_id}/picture": Row(GM, changes=True, file="picture_file", scene_id="{draft}"),
            "POST /scenes/{scene_id}/blocks": Row(SEATED, changes=False, body=ONE_TILE),
            "GET /scenes/{scene_id}/tiles": Row(SEATED),
            "GET /scenes/{scene_id}/tiles/{level}/{x}/{y}": Row(SEATED),
            "POST /sounds": Row(GM, changes=True, file="sound_file", form={"name": "", "kind": ""}),
            "GET /sounds/{sound_id}": Row(SEATED, sound_id="{playing_sound}"),
            "GET /folders": Row(GM, given="folder"),
            "GET /thumbnails/{kind}/{row_id}": Row(GM, kind="sound", row_id="{pictured_sound}"),
            "GET /loot": Row(SEATED, given="thing"),
            "GET /loot/{place_id}": Row(GM, place_id="{container}"),
            "POST /loot/{place_id}/{thing_id}/map": Row(GM, changes=True, body=SPOT, **CARRIED),
            "GET /find": Row(SEATED, given="diary", query={"q": "Diary"}),
            "GET /pages": Row(SEATED, given="diary"),
            "GET /pages/{page_id}": Row(OWNER),
            "GET /pages/{page_id}/history": Row(OWNER, given="edited_diary"),
            "GET /pages/{page_id}/history/{entry_id}": Row(OWNER, entry_id="{diary_entry}"),
            "POST /pages/{page_id}/history/{entry_id}/restore": Row(
                OWNER, changes=True, body={"passage": None}, entry_id="{diary_entry}"
            ),
            "GET /pages/{page_id}/tables": Row(OWNER, given="deck", page_id="{tables}"),
            "GET /pages/{page_id}/decks": Row(OWNER, given="deck", page_id="{tables}"),
            "GET /links": Row(SEATED, given="diary", query={"name": "Diary"}),
            "POST /pages/{page_id}/pictures": Row(OWNER, changes=True, file="picture_file"),
            "GET /pages/{page_id}/pictures/{name}": Row(SEATED, **HANDOUT),
        },
    ),
    **_under(
        "/tables/{campaign_id}",
        {
            "GET ": Row(SEATED, given="hero"),
            "SOCKET /socket": Row(SEATED),
            "POST ": Row(PLAYERS, changes=True, form={"language": "es"}),
            "GET /safety": Row(SEATED),
            "POST /x-card": Row(PLAYERS, changes=True),
            "GET /manifest": Row(SEATED),
            "GET /passphrase": Row(SEATED),
            "GET /link": Row(SEATED),
            "GET /invite.svg": Row(GM),
            "GET /log": Row(SEATED, query={"before": "{message}"}),
            "GET /forms/{name}": Row(SEATED, name="ask"),
            "GET /saved-rolls": Row(SEATED, given="saved_roll"),
            "GET /amend/{entry_id}": Row(GM, entry_id="{roll}"),
            "GET /roster": Row(SEATED, given="foe"),
            "GET /reference": Row(SEATED),
            "POST /forecast": Row(GM, body=FORECAST),
            "GET /journey": Row(SEATED, query={"pace": "{pace}", "distance": 3}),
            "GET /manage": Row(GM),
            "GET /export": Row(GM),
            "GET /game/editor": AnyGameRow(GM),
            "GET /game/outline": AnyGameRow(GM),
            "GET /game/start": AnyGameRow(GM),
            "GET /game/form": AnyGameRow(GM, query={"part": "act"}),
            "POST /game/preview": AnyGameRow(GM, body={"part": "act", "values": {"formula": "3d6"}}),
            "GET /character-import": Row(SEATED),
            "GET /character-export/{character_id}": Row(SEATED),
            "GET /print": Row(SEATED, query={"character": "{hero}"}),
            "GET /scenes": Row(GM),
            "GET /scenes/{scene_id}": Row(GM),
            "GET /scenes/{scene_id}/thumbnail": Row(GM),
            "GET /pictures": Row(GM, given="library_picture"),
            "GET /characters/{character_id}/icons": Row(OWNER_OR_GM),
            "GET /characters/{character_id}/crop": Row(OWNER_OR_GM, given="portrait"),
            "GET /sounds": Row(GM, given="sound"),
            "GET /sounds/{sound_id}": Row(GM, sound_id="{sound}"),
            "GET /loot": Row(SEATED, given="thing"),
            "GET /folders/{folder_id}": Row(GM, folder_id="{folder}"),
            "GET /roster/folders/{folder_id}": Row(GM, folder_id="{folder}"),
            "GET /pictures/for/{kind}/{row_id}": Row(GM, given="library_picture", kind="sound", row_id="{sound}"),
            "GET /loot/items": Row(GM, given="thing"),
            "GET /loot/frame": Row(SEATED),
            "GET /loot/props/{prop_id}": Row(GM, prop_id="{map_prop}"),
            "GET /loot/places/{place_id}": Row(GM, place_id="{container}"),
            "GET /loot/places/{place_id}/{thing_id}": Row(OWNER_OR_GM, place_id="{hero}", thing_id="{thing}"),
            "POST /find": Row(SEATED, given="diary", changes=False, body={"words": "Diary"}),
            "GET /journal": Row(SEATED),
            "GET /journal/pages": Row(SEATED, given="diary"),
            "GET /journal/pages/{page_id}": Row(OWNER),
            "GET /journal/pages/{page_id}/sharing": Row(OWNER),
            "GET /journal/pages/{page_id}/history": Row(OWNER, given="edited_diary"),
            "GET /journal/pages/{page_id}/history/{entry_id}": Row(OWNER, entry_id="{diary_entry}"),
            "GET /links": Row(SEATED, given="diary", query={"name": "Diary"}),
            "GET /outline/{beat_id}": Row(GM),
            "GET /handout": Row(SEATED, given="handout"),
            "GET /story": Row(SEATED),
            "GET /story/around/{entry_id}": Row(SEATED, entry_id="{message}"),
            "GET /story/{shown}": Row(SEATED, given="message", shown="search", query={"q": "hello"}),
        },
    ),
    **_under(
        "/display/{token}",
        {
            "GET ": Row(DISPLAY),
            "SOCKET /socket": Row(DISPLAY),
            "GET /handout": Row(DISPLAY, given="handout"),
            "GET /log/portraits/{portrait_id}": Row(DISPLAY, portrait_id="{speaker_portrait}"),
            "GET /pages/{page_id}/pictures/{name}": Row(DISPLAY, **HANDOUT),
            "GET /characters/{character_id}/portrait/{picture_id}": Row(DISPLAY),
            "GET /scenes/{scene_id}/props/{prop_id}": Row(DISPLAY, prop_id="{map_prop}"),
            "GET /scenes/{scene_id}/props/{prop_id}/parts/{stamp}": Row(DISPLAY, **PROP_PART),
            "POST /scenes/{scene_id}/blocks": Row(DISPLAY, changes=False, body=ONE_TILE),
            "GET /sounds/{sound_id}": Row(DISPLAY, sound_id="{playing_sound}"),
            "GET /scenes/{scene_id}/tiles": Row(DISPLAY),
            "GET /scenes/{scene_id}/tiles/{level}/{x}/{y}": Row(DISPLAY),
        },
    ),
}
