"""RIS files, read as papers that are not yet assessed."""

import re
from collections.abc import Iterator

from litledger import ids
from litledger.corpus.plain_text import decode_markup
from litledger.diagnostics import LitledgerError
from litledger.formats.authors import named_authors, parse_authors, reading_order
from litledger.formats.fields import Fields, build_record
from litledger.formats.records import Reading

_TAGGED = re.compile(r"[\s\ufeff]*([A-Z][A-Z0-9])(?:\s\s[-–—]\s?|\s[-–—](?:\s|$))(.*)")
_AUTHOR_TAGS = ("AU", "A1")

Entry = dict[str, list[str]]


def read(text: str, name: str) -> Reading:
    reading = Reading()
    for line, entry in _entries(text):
        reading.add(build_record(f"{name}:{line}", _fields(entry)))
    if not reading.records and not reading.skipped:
        raise LitledgerError(f'{name} is not RIS: it has no line such as "TY  - JOUR". Export it again as RIS.')
    return reading


def _entries(text: str) -> Iterator[tuple[int, Entry]]:
    """Each record with its line. It ends at ER, at the next TY or with the file, and may lack its TY."""
    entry: Entry = {}
    start, tag = 0, ""
    regular = "TY  -" in text
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        tagged = _TAGGED.match(line)
        # A wrapped line can look tagged, as "AI - a field" does, but it lacks the two spaces.
        if not tagged or (
            regular and tag in {"AB", "N2"} and not line[2:4].isspace() and tagged[1] not in {"TY", "ER"}
        ):
            if entry and tag in _AUTHOR_TAGS:
                entry[tag].append(line)
            elif entry:
                entry[tag][-1] += f"\n{line}"
            continue
        if tagged[1] == "EF":
            continue
        tag = tagged[1]
        if entry and tag in {"TY", "ER"}:
            yield start, entry
            entry = {}
        if tag != "ER":
            start = start if entry else number
            entry.setdefault(tag, []).append(tagged[2])
    if entry:
        yield start, entry


def _fields(entry: Entry) -> Fields:
    def every(*tags: str) -> list[str]:
        return [value.strip() for tag in tags for value in entry.get(tag, ()) if value.strip()]

    def first(*tags: str) -> str:
        return next(iter(every(*tags)), "")

    names = [decode_markup(name) for name in every("AU") or every("A1")]
    one_line_for_all = len(names) == 1 and ";" in names[0]
    authors, et_al = parse_authors(names[0]) if one_line_for_all else named_authors(map(reading_order, names))
    links = [link for value in every("UR", "L2", "L1", "L3", "LK") for link in re.split(r";?\s+", value)]
    title = first("TI", "T1", "CT")
    short_title = first("ST")
    return Fields(
        title=decode_markup(title or first("BT")),
        short_title=decode_markup(short_title) if short_title != title else "",
        authors=authors,
        et_al=et_al,
        year=" ".join(filter(lambda date: date.strip("/"), every("PY", "Y1", "DA"))),
        venue=decode_markup(first("JF", "T2", "JO", "C3", "JA", "J2", "J1") or (title and first("BT"))),
        doi=first("DO", "DI").partition("\n")[0],
        url=next(filter(ids.parse_url, links), first("UR")),
        abstract=decode_markup("\n\n".join(every("AB") or every("N2"))),
        elsewhere=[*links, *every("N1", "AN", "M1", "M3", "IS", "VL", "SP", "SN", "JO", "JA", "J2")],
    )
