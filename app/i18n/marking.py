"""Marking texts, so that gettext can find them.

Mark whole sentences. Put them together with `join` or `listed`, since an f-string or `+` gives a plain string that
cannot be translated.
"""

from collections.abc import Iterable

from app.i18n.languages import ENGLISH, ListStyle
from app.i18n.text import JOIN, LIST, Text, new_text


def _(message: str, /, **params: object) -> Text:
    """A message with `{name}` placeholders. A parameter is a string, a number or another `Text`."""
    return new_text(message.format_map(params), message, params)


def pgettext(context: str, message: str, /, **params: object) -> Text:
    """A message that means something else elsewhere, as "Light" does for armour and for a map."""
    return new_text(message.format_map(params), message, params, context=context)


def ngettext(singular: str, plural: str, count: float, /, **params: object) -> Text:
    """A message whose wording depends on a number, which it can show as `{count}`."""
    params["count"] = count
    return new_text((singular if count == 1 else plural).format_map(params), singular, params, plural)


def number(value: float, spec: str = ",") -> Text:
    """A number on its own, with each language's separators. `spec` is as for `format`."""
    return new_text(format(value, spec), f"{{number:{spec}}}", {"number": value})


def join(separator: str, parts: Iterable[str]) -> Text:
    """Like `str.join`, but each part can still be translated."""
    each = list(parts)
    return new_text(separator.join(each), JOIN, {"separator": separator, "parts": each})


def listed(parts: Iterable[str], style: ListStyle = "standard") -> Text:
    """Gives "Ann, Bo and Cy", or with the style `or`, "Ann, Bo or Cy"."""
    each = list(parts)
    return new_text(ENGLISH.format_list(each, style), LIST, {"parts": each, "style": style})
