"""Material's page around each generated section, captured once with slots where the pages differ."""

import copy
import re

from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils.templates import TemplateContext

from litledger.render.stencil import Stencil, slot

# A shell is rendered as if it lay this deep, so that the way back to the root can be told from all other text.
_DEPTH = 12
_WAY_BACK = "/".join([".."] * _DEPTH)
_KEPT_AS_IS = re.compile(r"(<(pre|script|textarea)\b.*?</\2>)|\s*\n\s*", re.DOTALL | re.IGNORECASE)


def put_slots_in(context: TemplateContext, page: Page) -> None:
    """The navigation keeps the real page, and so its title and its active tab."""
    stand_in = copy.copy(page)
    stand_in.file = copy.copy(page.file)
    stand_in.file.url = "ll/" * _DEPTH
    stand_in.meta = {
        **page.meta,
        "title": slot("title"),
        "description": slot("description"),
        "litledger_head": slot("head"),
    }
    stand_in.content = slot("body")
    stand_in.toc = TableOfContents([])
    stand_in.canonical_url = page.canonical_url and slot("canonical")
    stand_in.previous_page = stand_in.next_page = None
    context["page"] = stand_in
    context["base_url"] = _WAY_BACK


def capture(html: str) -> Stencil:
    """Material's indentation is a third of the shell, and would be repeated on every page."""
    compact = _KEPT_AS_IS.sub(lambda match: match[1] or "\n", html).lstrip()
    return Stencil(compact.replace(_WAY_BACK, slot("root")))
