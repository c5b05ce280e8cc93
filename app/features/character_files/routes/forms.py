"""The fields of the forms that upload a character or a roster."""

import webencodings
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from app.features.character_files.cells import quoted
from app.i18n import _
from app.rules import Id, Refusal
from app.web.site import Site

_ID = TypeAdapter[str](Id)


def stated_encoding(form: FormData) -> str:
    label = str(form.get("encoding") or "utf-8")
    if not label.isascii() or (encoding := webencodings.lookup(label)) is None:
        raise Refusal(
            _("{label} is not an encoding, such as windows-1252 or shift_jis.", label=quoted(label)), field="encoding"
        )
    return encoding.name


def command_id(site: Site, form: FormData) -> str:
    """With an `id` of the sender's, a file that is sent again is imported once."""
    try:
        return _ID.validate_python(form.get("id") or site.hub.world.new_id())
    except ValidationError as error:
        raise Refusal(_("`id` must be text of at most 100 characters."), field="id") from error
