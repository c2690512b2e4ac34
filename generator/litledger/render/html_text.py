"""Users' text as HTML. Everything is shown as typed, apart from maths."""

import re

from markupsafe import Markup, escape

from litledger.render.maths import mathml

# As in Pandoc, a lone dollar sign touches its formula and the closing one comes before no digit, so money is no maths.
FORMULA = re.compile(
    r"""(?<!\\)\$\$(?P<display>[^$]{1,1000})\$\$
      | \\\((?P<bracketed>(?:(?!\\[()]).){1,1000})\\\)
      | (?<![\\$])\$(?![\s$]|\d[\d.,]*\w?[ /][A-Za-z]{2})(?P<inline>[^$]{1,1000})(?<![\s\\])\$(?!\d)""",
    re.VERBOSE | re.DOTALL,
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")


def formula_html(formula: re.Match[str]) -> str:
    tex = formula["display"] or formula["bracketed"] or formula["inline"]
    return mathml(tex, display=bool(formula["display"])) or escape(formula[0])


def inline(text: str) -> Markup:
    """Text that stands within a line."""
    if "$" not in text and "\\(" not in text:
        return escape(text)
    parts: list[str] = []
    end = 0
    for formula in FORMULA.finditer(text):
        parts += escape(text[end : formula.start()]), formula_html(formula)
        end = formula.end()
    return trusted("".join([*parts, escape(text[end:])]))


def paragraphs(text: str) -> Markup:
    """Text as paragraphs, or nothing if there is none."""
    parts = _BLANK_LINE.split(text) if "\n" in text else [text] if text else []
    return trusted("".join([f"<p>{inline(part)}</p>" for part in parts]))


def trusted(html: str) -> Markup:
    """HTML that we put together ourselves, from parts that are already escaped."""
    return Markup(html)  # noqa: S704
