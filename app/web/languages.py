"""Which language a request is answered in.

A seat's pages are in the language that it picked, and pages with no seat in the one that a cookie names. Failing that,
and always for a program or a display, `Accept-Language` decides.
"""

from fastapi.requests import HTTPConnection

from app.engine import Seat
from app.i18n import ENGLISH, LANGUAGES, Language, best_language, current_language
from app.realtime import offload

LANGUAGE_COOKIE = "storytable_language"


def picked_in_browser(request: HTTPConnection) -> Language | None:
    return LANGUAGES.get(request.cookies.get(LANGUAGE_COOKIE, ""))


def language_of(request: HTTPConnection, seat: Seat | None = None) -> Language:
    if _is_program(request):
        picked = None
    elif request.scope["type"] == "websocket" and "language" in request.query_params:
        # A page names its language for its socket, so that the two agree whatever the handshake says.
        picked = LANGUAGES.get(request.query_params["language"])
    else:
        picked = _picked_by(seat) if seat else picked_in_browser(request)
    return picked or best_language(request.headers.get("accept-language", ""))


def language_of_link(request: HTTPConnection, seats_choice: str | None) -> Language:
    """The page of a personal link has a picker for the browser, so that choice comes before the seat's."""
    return picked_in_browser(request) or LANGUAGES.get(seats_choice or "") or language_of(request)


async def answer_in(language: Language) -> None:
    await offload(language.catalogue)
    language.use()


def socket_query(seat: Seat) -> dict[str, str]:
    """What the page that is being served tells its socket."""
    return {"language": current_language().tag} | ({"picked": "yes"} if _picked_by(seat) else {})


def page_must_reload(socket: HTTPConnection, seat: Seat) -> bool:
    """Whether the seat has changed its language since the socket's page was served."""
    query, picked = socket.query_params, _picked_by(seat)
    if "language" not in query or _is_api(socket):
        return False
    return picked.tag != query["language"] if picked else "picked" in query


def language_for_names(request: HTTPConnection) -> Language:
    """For a name that is made up and then stored. A program gets the same one whatever language it asks for."""
    return ENGLISH if _is_program(request) else current_language()


def _is_program(request: HTTPConnection) -> bool:
    return _is_api(request) and request.headers.get("authorization", "").lower().startswith("bearer ")


def _is_api(request: HTTPConnection) -> bool:
    return bool(request.scope["path"].startswith(request.scope["root_path"] + "/api/"))


def _picked_by(seat: Seat) -> Language | None:
    """None too if its catalogue has since been removed."""
    return LANGUAGES.get(seat.language or "")
