"""The Jinja environment of our own templates. Unlike MkDocs' environment, it escapes."""

import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from litledger.diagnostics import plural
from litledger.model.answer import State
from litledger.render import addresses, wording
from litledger.render.html_text import escape_text, inline, paragraphs, trusted

_INCLUDE = re.compile(r'\{% include "([\w/.]+)" %\}')
THEME = Path(__file__).parents[1] / "theme"
_TEMPLATES = THEME / "templates"


def render(template: str, /, **context: object) -> Markup:
    return trusted(_environment().get_template(template).render(context))


def compile_templates(scratch: Path) -> None:
    """Compile for all the processes of a build, in one that has nothing else to do yet."""
    with sharing_templates(scratch):
        names = _environment().list_templates()
        included = {name for path in names for name in _INCLUDE.findall((_TEMPLATES / path).read_text("utf-8"))}
        for name in sorted(set(names) - included, key=lambda name: not name.startswith(("paper", "shared"))):
            _environment().get_template(name)


@contextmanager
def sharing_templates(scratch: Path) -> Iterator[None]:
    """Take what another process has compiled from this folder, which lasts for one build."""
    _environment().bytecode_cache = jinja2.FileSystemBytecodeCache(str(scratch))
    try:
        yield
    finally:
        _environment().bytecode_cache = None


@lru_cache(maxsize=1 << 14)
def href(address: str) -> str:
    """An address as it stands in a link."""
    return quote(address)


class _Loader(jinja2.FileSystemLoader):
    """Drops indentation, which is a tenth of the site, and writes includes out, which cost a fifth of a page."""

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        def written_out(include: re.Match[str]) -> str:
            return f"{{% with %}}{self.get_source(environment, include[1])[0]}{{% endwith %}}"

        source, name, _ = super().get_source(environment, template)
        source = _INCLUDE.sub(written_out, source)
        return "\n".join(line.lstrip() for line in source.splitlines()), name, None

    def load(self, environment: jinja2.Environment, name: str, globals: Any = None) -> jinja2.Template:  # noqa: A002, ANN401
        template = super().load(environment, name, globals)
        template.root_render_func.__globals__["escape"] = _written
        return template


def _written(value: object) -> str:
    """What `markupsafe.escape` gives, as a plain string: making `Markup` of every value is slow."""
    if type(value) is str:
        return escape_text(value).replace('"', "&#34;").replace("'", "&#39;")
    return value if type(value) is Markup else escape(value)


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary: Jinja's chained one is walked anew at every include and import."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=_Loader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        optimized=False,  # Folding constants takes longer than it saves.
    )
    environment.filters.update(inline=inline, paragraphs=paragraphs, href=href, plural=plural, day=wording.day)
    environment.globals.update(addresses=addresses, wording=wording, State=State)
    return environment
