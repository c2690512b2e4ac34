"""The Jinja environment of our own templates. Unlike MkDocs' environment, it escapes."""

from collections.abc import MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from litledger.diagnostics import plural
from litledger.model.answer import State
from litledger.render import addresses, wording
from litledger.render.html_text import inline, paragraphs, trusted

THEME = Path(__file__).parents[1] / "theme"


def render(template: str, /, **context: object) -> Markup:
    return trusted(_environment().get_template(template).render(context))


@lru_cache(maxsize=1 << 14)
def href(address: str) -> str:
    """An address as it stands in a link."""
    return quote(address)


class _Loader(jinja2.FileSystemLoader):
    """Drops the templates' indentation, which would otherwise be a tenth of the site."""

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        source, name, _ = super().get_source(environment, template)
        return "\n".join(line.lstrip() for line in source.splitlines()), name, None


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary: Jinja's chained one is walked anew at every include and import."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=_Loader(THEME / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(inline=inline, paragraphs=paragraphs, href=href, plural=plural, day=wording.day)
    environment.globals.update(addresses=addresses, wording=wording, State=State)
    return environment
