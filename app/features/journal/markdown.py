"""A page's Markdown as safe HTML, with its own pictures, rolls to click and links to other pages."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import count
from typing import Any, NamedTuple

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from app.dice import NAMED_SUM_IN_PROSE, STARTS_A_ROLL, SUM_IN_PROSE, as_notation
from app.engine.search import folded
from app.features.journal.model import PICTURE
from app.features.journal.notices import CLASH, notice

# The longest page of prose needs a fraction of each limit. Past any of them, a page is shown as it was typed.
MAX_TOKENS = 60_000
MAX_ADDRESSES = 2_000_000
MAX_BLOCK_STEPS = 200_000

_ADDRESS = r"https?://\w[^\s<>\"]{0,2000}(?<![.,;:!?)'’”])"
_BARE = re.compile(f"({_ADDRESS}|{NAMED_SUM_IN_PROSE}|{SUM_IN_PROSE})")
BRACKETED = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{1,100}\]){1,500}+)\]\]")
_SAFE_LINK = re.compile(r"https?://|mailto:|picture:", re.IGNORECASE)
_CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "ul", "ol", "li", "em", "strong", "s"),
        *("table", "thead", "tbody", "tr", "th", "td", "a", "img", "button"),
    },
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt"},
        "ol": {"start"},
        "hr": {"data-slot"},
        "em": {"data-notice"},
        "button": {"type", "data-roll", "data-title"},
        "th": {"align"},
        "td": {"align"},
    },
    url_schemes={"http", "https", "mailto"},
    set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"loading": "lazy"}, "pre": {"tabindex": "0"}},
)


SLOT = re.compile(r'<hr data-slot="(\d+)">')
"""Where a `Slot` is in a page's HTML, with its line. What people type cannot make one."""


class Slot(NamedTuple):
    """A place for controls, before the block that starts on a line. Lines count from 0."""

    line: int
    end: int
    markdown: str | None = None
    """If given, it is laid out in place of the outermost blocks that start from `line` and before `end`."""


class _TooIntricate(Exception):
    pass


def _check_limits(state: StateBlock | StateInline, *rest: Any) -> bool:
    """A rule that matches nothing. It is tried first at every step, and so can end a parse that runs away."""
    if len(state.tokens) > MAX_TOKENS or state.env["out_of_time"]():
        raise _TooIntricate
    return False


def _bracketed(state: StateInline, silent: bool) -> bool:
    """`[[2d6+1]]` is a roll, and `[[The Ferry]]` a link to the page of that title."""
    found = BRACKETED.match(state.src, state.pos, state.posMax)
    if found is None or not found[1].strip():
        return False
    if not silent:
        state.push("bracketed", "", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def _button(kind: str, text: str, value: str = "") -> str:
    return f'<button type="button" data-{kind}="{escape(value or text)}">{escape(text)}</button>'


def _roll(text: str, env: EnvType) -> str:
    return _button("roll", text) if env["rolls"] else escape(text)


def _clickable(bare: str, env: EnvType) -> str:
    if bare.startswith("http"):
        return f'<a href="{escape(bare)}">{escape(bare)}</a>'
    has_names = "@" in bare or "＠" in bare
    return _button("roll", bare, as_notation(bare)) if env["rolls"] and not has_names else escape(bare)


def titles_like_rolls(titles: Iterable[str]) -> frozenset[str]:
    """The titles that `[[...]]` could mistake for a roll. Only these affect the HTML, so readers mostly share it."""
    # In capitals, since the F of Fate dice is one.
    return frozenset(title for title in map(folded, titles) if STARTS_A_ROLL.match(title.upper()))


class _Renderer(RendererHTML):
    def bracketed(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        text = tokens[idx].content
        if env["in_link"]:
            return escape(text)
        is_roll = STARTS_A_ROLL.match(text) and folded(text) not in env["titles"]
        return _roll(text, env) if is_roll else _button("title", text)

    def slot(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return f'<hr data-slot="{tokens[idx].content}">'

    def text(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        if tokens[idx].content.startswith(CLASH):
            return notice("clash", escape(tokens[idx].content.removeprefix(CLASH)))
        parts = [tokens[idx].content] if env["in_link"] else _BARE.split(tokens[idx].content)
        return "".join([_clickable(part, env) if number % 2 else escape(part) for number, part in enumerate(parts)])

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        env["in_link"] = True
        return self.renderToken(tokens, idx, options, env)

    def link_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        env["in_link"] = False
        return "</a>"

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A picture on another site becomes a link, since fetching it would tell that site who is reading."""
        source = str(tokens[idx].attrs["src"])
        words = escape(self.renderInlineAsText(tokens[idx].children, options, env))
        if (own := PICTURE.fullmatch(source)) is None:
            return f'<a href="{escape(source)}">{words or escape(source)}</a>'
        if own[1] in env["pictures"]:
            return f'<img src="{escape(env["folder"])}/{own[1]}" alt="{words}">'
        return notice("picture", words)


class Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Relative links are left as text, so that none can lead into this server with the reader's cookie."""
        return _SAFE_LINK.match(url) is not None


def _parser() -> MarkdownIt:
    # People who write notes mean a new line when they start one.
    parser = Markdown("js-default", {"breaks": True, "maxNesting": 20}, renderer_cls=_Renderer)
    parser.block.ruler.before(
        "table", "limits", _check_limits, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    parser.inline.ruler.before("text", "limits", _check_limits)
    parser.inline.ruler.before("link", "bracketed", _bracketed)
    return parser


_MARKDOWN = _parser()
_BLOCKS_ONLY = _parser().disable("inline")


def block_tokens(text: str) -> list[Token]:
    """A page's blocks, with their inline text unparsed. A page that is too intricate has none."""
    steps = count()
    try:
        return _BLOCKS_ONLY.parse(text, {"out_of_time": lambda: next(steps) > MAX_BLOCK_STEPS})
    except _TooIntricate:
        return []


def inline_tokens(text: str) -> list[Token]:
    """The pieces of a short text. What stands between `[[` and `]]` has the type `bracketed`."""
    return _MARKDOWN.parseInline(text, {"out_of_time": lambda: False})[0].children or []


def page_html(
    text: str,
    pictures: Sequence[str],
    folder: str,
    titles: frozenset[str],
    rolls: bool,
    out_of_time: Callable[[], bool],
    slots: Sequence[Slot] = (),
) -> str:
    """`pictures` are the names that are served under `folder`. `titles` are from `titles_like_rolls`."""
    env = {"pictures": pictures, "folder": folder, "titles": titles, "rolls": rolls, "in_link": False}
    env["out_of_time"] = out_of_time
    try:
        tokens = _with_slots(_MARKDOWN.parse(text, env), slots, env)
        _check_size(tokens)
    except _TooIntricate:
        return f'<p>{notice("intricate")}</p><pre class="typed">{escape(text)}</pre>'
    for token in tokens:
        _adapt(token)
    return _CLEANER.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))


def _with_slots(tokens: list[Token], slots: Sequence[Slot], env: EnvType) -> list[Token]:
    waiting = {slot.line: slot for slot in slots}
    kept: list[Token] = []
    replaced_until, skipping = 0, False
    for token in tokens:
        if token.map and (slot := waiting.pop(token.map[0], None)):
            kept.append(Token("slot", "", 0, content=str(slot.line)))
            if slot.markdown is not None:
                kept += _MARKDOWN.parse(slot.markdown, env)
                replaced_until = slot.end
        if token.map and token.level == 0:
            skipping = token.map[0] < replaced_until
        if not skipping:
            kept.append(token)
    return kept


def _check_size(tokens: list[Token]) -> None:
    """Refuse too many tokens, or too much in addresses: a reference can repeat a long one thousands of times."""
    inline = [child for token in tokens for child in token.children or ()]
    addresses = sum(len(str(value)) for child in inline for value in child.attrs.values())
    if len(inline) > MAX_TOKENS or addresses > MAX_ADDRESSES:
        raise _TooIntricate


def _adapt(token: Token) -> None:
    """Rank headings below the table page's own, and replace the style attribute, which the CSP forbids."""
    if token.type.startswith("heading_"):
        token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    if style := token.attrs.pop("style", None):
        token.attrs["align"] = str(style).removeprefix("text-align:")
