"""A message as safe HTML: the inline part of the journal's Markdown, made stricter for the way that people chat."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from app.engine.views.log import CardView, EntryView
from app.features.journal.markdown import BRACKETED, Markdown
from app.i18n import translated
from app.rules import Refusal, _

MAX_STEPS = 400
"""Messages are rendered on the event loop. One that takes the parser more steps is shown as it was typed."""

_START_OF_ADDRESS = r"[hH]ttps?://|www\."
_MARKUP = re.compile(rf"[*_~`\[]|{_START_OF_ADDRESS}")
_STOP = re.compile(rf"[*_~`\[\]\\]|(?<![a-zA-Z0-9.])(?:{_START_OF_ADDRESS})")
_IN_ADDRESS = r"[^\s<>\"`()\[\]\u3000-\u303f\uff00-\uff20]"
_ADDRESS = re.compile(
    rf"(?:{_START_OF_ADDRESS})\w(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\)|\[{_IN_ADDRESS}*+\])*(?<![.,;:!?'’”»…*~])"
)
_LINK = re.compile(r"\[([^\[\]`]++)\]\((?i:https?://|mailto:)((?:[^\s()\\]|\([^\s()\\]*+\))++)\)")
_SITE = re.compile(r"(?<![\w-])(?:[\w-]++\.)++[^\W\d]{2,}")
_ESCAPED = re.compile(r"\\([*~`\[])")
_RUN = re.compile(r"\*+|_+|~+")
# Chinese and Japanese have no spaces, so there emphasis can start and end anywhere.
_UNSPACED = r"\u2e80-\ud7ff\uff00-\uffef"
_BEFORE_OPENING = re.compile(rf"[\s*_~(\[{{\"'“‘„«¿¡—–…{_UNSPACED}]|(?<=\w)[-/'’]|(?<=\.)\.")
_AFTER_CLOSING = re.compile(rf"[\s*_~)\]}}\"'”’“».,;:!?—–…{_UNSPACED}]|[-/][^\W\d]")
_LONGEST_RUN = 3


class _TooIntricate(Exception):
    pass


def _text(state: StateInline, silent: bool) -> bool:
    """Takes all up to the next character that may be markup. It is tried first at every step, and so counts them."""
    state.env["steps"] += 1
    if state.env["steps"] > MAX_STEPS:
        raise _TooIntricate
    stop = _STOP.search(state.src, state.pos, state.posMax)
    end = stop.start() if stop else state.posMax
    return end > state.pos and _take(state, silent, end)


def _take(state: StateInline, silent: bool, end: int) -> bool:
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def _escaped(state: StateInline, silent: bool) -> bool:
    """A backslash escapes less than in a page, so that a shrug keeps its arm and a Windows path its folders."""
    if not _ESCAPED.match(state.src, state.pos, state.posMax):
        return False
    state.pos += 1
    return _take(state, silent, state.pos + 1)


def _mid_word(state: StateInline, silent: bool) -> bool:
    """Emphasis starts and ends at the edge of a word. Anywhere else, as in `2*3*4` and `^_^`, the marks are text."""
    if not (run := _RUN.match(state.src, state.pos, state.posMax)):
        return False
    opens = state.pos == 0 or _BEFORE_OPENING.match(state.src, state.pos - 1)
    closes = run.end() == len(state.src) or _AFTER_CLOSING.match(state.src, run.end())
    is_mark = (opens or closes) and len(run[0]) <= _LONGEST_RUN and run[0] != "~"
    return not is_mark and _take(state, silent, run.end())


def _address(state: StateInline, silent: bool) -> bool:
    if not (found := _ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    address = found[0]
    if any(delimiter.marker == ord("_") for delimiter in state.delimiters):
        address = address.rstrip("_")
    if silent or state.linkLevel:
        return _take(state, silent, state.pos + len(address))
    state.push("address", "", 0).content = address
    state.pos += len(address)
    return True


def _bracketed(state: StateInline, silent: bool) -> bool:
    found = BRACKETED.match(state.src, state.pos, state.posMax)
    if found is None or not found[1].strip():
        return False
    if silent or state.linkLevel:
        return _take(state, silent, found.end())
    token = state.push("bracketed", "", 0)
    token.content, token.meta["place"] = found[1].strip(), state.pos
    state.pos = found.end()
    return True


def _not_a_link(state: StateInline, silent: bool) -> bool:
    """Only a whole link reaches Markdown's own rule, which would read a broken one again from every bracket."""
    if state.src[state.pos] != "[":
        return False
    link = _LINK.match(state.src, state.pos, state.posMax)
    return (link is None or _names_another_site(link[1], link[2])) and _take(state, silent, state.pos + 1)


def _names_another_site(label: str, address: str) -> bool:
    """Such a link is shown as it was typed, so that its reader sees where it leads."""
    letters = (each for each in unicodedata.normalize("NFKC", label) if unicodedata.category(each) != "Cf")
    sites = _SITE.findall("".join(each for each in letters if each not in "*_~").lower())
    host = re.split("[/?#]", address)[0].rpartition("@")[2].lower()
    return bool(sites) and sites[0].removeprefix("www.") != host.removeprefix("www.")


def _link(address: str, title: str = "") -> str:
    shown = f' title="{escape(title)}"' if title else ""
    return f'<a href="{escape(address)}"{shown} target="_blank" rel="noopener noreferrer">'


def _page_link(title: str) -> str:
    return f'<button type="button" data-title="{escape(title)}" data-on-use="journal/rendered">{escape(title)}</button>'


def _outcome(card: CardView) -> str:
    parts = (card["total"], translated(card["verdict"]))
    return " ".join(str(part) for part in parts if part not in (None, "")) or "?"


def _result(card: CardView, expression: str) -> str:
    """It shows the dice as they were typed, or `[[20]]` could pass for a lucky d20. A secret roll has none."""
    typed = f" <small>{escape(expression)}</small>" if card["pieces"] else ""
    return (
        f'<button type="button" class="inline-roll {escape(card["tone"])}" aria-expanded="false" '
        f'data-on-use="chat/messages"><b>{escape(_outcome(card))}</b>{typed}</button>'
    )


class _Renderer(RendererHTML):
    def bracketed(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A result comes only from a card that the server made for this place."""
        inside, place = tokens[idx].content, tokens[idx].meta["place"]
        results = [_result(card, inside) for card in env["cards"] if card.get("place") == place]
        return " ".join(results) or _page_link(inside)

    def address(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        address = tokens[idx].content
        return f"{_link(f'https://{address}' if address.startswith('www.') else address)}{escape(address)}</a>"

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """Its title says where it really leads."""
        address = str(tokens[idx].attrs["href"])
        return _link(address, address)


_MARKDOWN = Markdown("zero", {"maxNesting": 10}, renderer_cls=_Renderer)
_MARKDOWN.enable(["backticks", "strikethrough", "emphasis", "link"]).disable("normalize")
_MARKDOWN.inline.ruler.at("text", _text)
for _rule in (_escaped, _mid_word, _address, _bracketed, _not_a_link):
    _MARKDOWN.inline.ruler.before("backticks", _rule.__name__, _rule)


@lru_cache(maxsize=512)
def _parsed(text: str) -> list[Token] | None:
    """None if the text has too much formatting. The tokens are shared, and must not be changed."""
    try:
        return _MARKDOWN.parseInline(text, {"steps": 0})[0].children or []
    except _TooIntricate:
        return None


def bracketed_in(text: str) -> dict[int, str]:
    """What stands between each `[[` and `]]`, by the index of the `[[`. Those in code or in a link do not count."""
    if (tokens := _parsed(text)) is None:
        raise Refusal(_("This message has too much formatting for its [[brackets]] to be read. Send it in parts."))
    return {token.meta["place"]: token.content for token in tokens if token.type == "bracketed"}


def formatted(text: str, cards: Sequence[CardView] = ()) -> str:
    """A Jinja filter. Text with no markup is handed back for the template to escape."""
    if not _MARKUP.search(text) or (tokens := _parsed(text)) is None:
        return text
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {"cards": cards}))


def plain_words(view: EntryView) -> str:
    """An entry's text in the reader's language. A message's has no marks, and each roll's result in its place."""
    text = translated(view["text"])
    if view["kind"] not in ("chat", "whisper") or not _MARKUP.search(text) or (tokens := _parsed(text)) is None:
        return text
    return "".join(_words_of(token, view["cards"]) for token in tokens)


def _words_of(token: Token, cards: Sequence[CardView]) -> str:
    rolled = (card for card in cards if token.type == "bracketed" and card.get("place") == token.meta["place"])
    return ", ".join(map(_outcome, rolled)) or token.content


def after_a_name(action: str) -> str:
    """What stands between a name and its `/me`: a space, except in "Robin's hand shakes"."""
    return "" if action.startswith(("'s ", "’s ", "'S ", "’S ")) else " "
