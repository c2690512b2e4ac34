"""A summary's Markdown as HTML that can't run, load or restyle anything."""

from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from litledger import ids
from litledger.render.html_text import FORMULA, formula_html, trusted

_FIRST_HEADING = 4  # Below the page's title, "Summary" and the tier.


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name)
        """Any other link stays as it was typed."""
        return bool(ids.parse_url(url)) or url.startswith("mailto:")


def summary_html(markdown: str) -> Markup:
    return trusted(_parser().render(markdown))


@cache
def _parser() -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False, "xhtmlOut": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.core.ruler.push("demote_headings", _demote_headings)
    parser.add_render_rule("formula", lambda _, tokens, index, *__: tokens[index].meta["html"])
    parser.add_render_rule("image", _image_as_link)
    return parser


def _formula(state: StateInline, silent: bool) -> bool:  # noqa: FBT001 (the library's signature)
    formula = FORMULA.match(state.src, state.pos, state.posMax) if state.src[state.pos] in "$\\" else None
    if formula is None:
        return False
    if not silent:
        state.push("formula", "math", 0).meta = {"html": formula_html(formula)}
    state.pos = formula.end()
    return True


def _demote_headings(state: StateCore) -> None:
    headings = [token for token in state.tokens if token.type.startswith("heading_")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, _FIRST_HEADING + levels.index(token.tag))}"


def _image_as_link(_: RendererHTML, tokens: Sequence[Token], index: int, *__: object) -> str:
    image = tokens[index]
    address = str(image.attrs["src"])
    before = [token.type for token in tokens[max(0, index - 50) : index] if token.type.startswith("link_")]
    if before[-1:] == ["link_open"]:
        return escape(image.content or address)
    return Markup('<a href="{}">{}</a>').format(address, image.content or address)
