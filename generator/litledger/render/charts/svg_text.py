"""Text in SVG, which neither wraps nor cuts it, and refuses a whole file for one control character."""

import html
import re
import unicodedata

INK = "#1b2430"
MUTED = "#566170"
RULE = "#dfe3e8"
MET = "#1a5c9c"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml(text: str) -> str:
    return html.escape(text if text.isprintable() else _NOT_XML.sub("\ufffd", text))


def fit(text: str, room: int) -> str:
    """Escaped, and cut to about `room` letters."""
    if _length(text) <= room:
        return xml(text)
    text = text[:room]
    while _length(text) >= room:
        text = text[:-1]
    return xml(text.rstrip()) + "…"


def wrap(text: str, room: int, most: int = 8) -> list[str]:
    """At most `most` escaped lines of about `room` letters."""
    if _length(text) <= room:
        return [xml(text)] if text else []
    lines: list[str] = []
    used = room
    for word in re.findall(rf"\S{{1,{room // 2}}}\s*", text):
        length = _length(word)
        if used + length > room:
            lines.append("")
            used = 0
        lines[-1] += word
        used += length
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1].rstrip() + "…"]
    return [xml(line.rstrip()) for line in lines]


def _length(text: str) -> int:
    """An estimate, in letters of ordinary width."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide + sum(map(str.isupper, text)) // 2
