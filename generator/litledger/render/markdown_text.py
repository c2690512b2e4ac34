"""Users' text inside Markdown that we write."""

import re
from urllib.parse import quote

from litledger.model.values import one_line

_SIGNS = re.compile(
    r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]|#$"
)
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escape_markdown(text: str) -> str:
    """One line that shows as typed in a paragraph, a heading, a link's text or a table's cell."""
    return _SIGNS.sub(lambda sign: _ENTITIES.get(sign[0], "\\" + sign[0]), one_line(text))


def markdown_link(text: str, url: str) -> str:
    """`url` is already percent-encoded; only what would end the link or a table's cell is encoded here."""
    return f"[{escape_markdown(text)}]({quote(url, safe='%/:?#&=@+,;~$')})"
