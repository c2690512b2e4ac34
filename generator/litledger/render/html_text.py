"""Users' text as HTML. Everything is shown as typed, apart from maths."""

import re

from markupsafe import Markup

from litledger.corpus.plain_text import MATHS
from litledger.render.maths import mathml

_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")


def inline(text: str) -> Markup:
    """Text that stands within a line."""
    return trusted(inline_html(text))


def paragraphs(text: str) -> Markup:
    """Text as paragraphs, or nothing if there is none."""
    return trusted(paragraphs_html(text))


def inline_html(text: str) -> str:
    """As `inline`, but a plain string, which is quicker where HTML is put together by the thousand."""
    if "$" not in text and "\\" not in text:
        return escape_text(text)
    parts: list[str] = []
    end = 0
    for formula in MATHS.finditer(text):
        parts += escape_text(text[end : formula.start()]), formula_html(formula[0]) or escape_text(formula[0])
        end = formula.end()
    return "".join([*parts, escape_text(text[end:])])


def paragraphs_html(text: str) -> str:
    if "\n" in text:
        return "".join([f"<p>{inline_html(part)}</p>" for part in _BLANK_LINE.split(text)])
    return text and f"<p>{inline_html(text)}</p>"


def escape_text(text: str) -> str:
    """For text between tags. Attributes need their quotes escaped too, which the templates do."""
    if "&" in text or "<" in text or ">" in text:  # Looking is several times as quick as replacing nothing.
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def formula_html(source: str) -> str | None:
    """A match of `MATHS` as MathML, or None if it should be shown as its source."""
    display = source.startswith(("$$", "\\["))
    tex = source[2:-2] if display or source.startswith("\\(") else source[1:-1]
    # In Markdown, \[ and \] are also how brackets are escaped.
    if source.startswith("\\[") and not re.search(r"[\\^_=]", tex):
        return None
    return mathml(tex, display=display)


def trusted(html: str) -> Markup:
    """HTML that we put together ourselves, from parts that are already escaped."""
    return str.__new__(Markup, html)  # Markup's own constructor only adds checks, which are slow by the million.
