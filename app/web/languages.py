"""Which language a request is answered in."""

from fastapi.requests import HTTPConnection

from app.i18n import LANGUAGES, Language, best_language
from app.realtime import offload


def language_of(request: HTTPConnection) -> Language:
    # A page names its language for its socket, so that the two agree whatever the handshake says.
    if request.scope["type"] == "websocket" and (named := LANGUAGES.get(request.query_params.get("language", ""))):
        return named
    return best_language(request.headers.get("accept-language", ""))


async def answer_in(language: Language) -> None:
    await offload(language.catalogue)
    language.use()
