"""Choose the reader for a text by what it holds, since exports are often saved under the wrong ending."""

import re

from litledger.diagnostics import LitledgerError
from litledger.formats import csl, groovesquid, mlsanity, ris, upstream
from litledger.formats.records import Reading

_JSON = re.compile(r'\[\s*[{\]]|\{\s*["}]')
_RIS = re.compile(r"^[ \t\ufeff]*TY[^\S\n]{1,2}[-–—]", re.MULTILINE)
_BIBTEX = re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(]", re.MULTILINE)
_GROOVESQUID = re.compile(r"(?:Medium|Low)\s+Difficulty\s+Summary")
_MLSANITY = re.compile(r"^ *## +Key facts", re.MULTILINE | re.IGNORECASE)
_HEADER_ROW = re.compile(r'(?:^|[,;\t])"?(?:title|doi|arxiv\w*)"?(?:[,;\t]|$)', re.IGNORECASE)

_FROM_PUBMED = "In PubMed, choose Save and the format CSV."
_FROM_MANAGER = "Export it as RIS, BibTeX or CSV."
_UNREAD = (
    (r"\A<(?:!doctype html|html)", "a web page", "Save a GrooveSquid page as text, and an mlsanity page as Markdown."),
    (r"\A<(?:\?xml|xml|rdf:)", "XML", _FROM_MANAGER),
    (r"^PMID- *\d", "in PubMed's own format (MEDLINE), not RIS", _FROM_PUBMED),
    (r"\A1[:.] (?s:.*?)\bPMID:\s*\d", "a PubMed list of citations as text, not RIS", _FROM_PUBMED),
    (r"\A(?:\d{5,9}\s+)*\d{5,9}\s*\Z", "a list of numbers, such as PubMed ids, without titles", _FROM_PUBMED),
    (r"\A```\w*\s*[\[{]", "JSON in a Markdown code fence", "Delete the lines with ```."),
    (r"\A(?://|/\*).*\s*[\[{]", "JSON with a comment, which JSON doesn't allow", "Delete the comment."),
    (r"\A%0 ", "in EndNote's tagged format", _FROM_MANAGER),
    (r"\AFN .*\s+VR ", "in Web of Science's plain text format", _FROM_MANAGER),
)
_EXPECTED = {
    "ris": 'is not RIS: it has no line such as "TY  - JOUR"',
    "bib": 'is not BibTeX: it has no entry such as "@article{"',
    "json": "is not CSL-JSON or a scan: it starts with no object or list of objects",
}


def read_document(text: str, name: str) -> Reading | None:
    """The papers in a bibliography, a scan or a saved page. None means that the text may be a sheet."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    opening = text.lstrip()[:20_000]
    ending = name.rpartition(".")[2].lower()
    if _JSON.match(opening):
        return _read_json(text, name)
    for pattern, what, remedy in _UNREAD:
        if re.search(pattern, opening, re.MULTILINE | re.IGNORECASE) and not _RIS.search(opening):
            raise LitledgerError(f"{name} is {what}. {remedy}")
    if reading := _read_bibliography(text, name, named_as_sheet=ending in {"csv", "tsv"}):
        return reading
    if _HEADER_ROW.search(opening.partition("\n")[0]):
        return None
    if _MLSANITY.search(text):
        return mlsanity.read(text, name)
    if _GROOVESQUID.search(text) and ending not in {"csv", "tsv"}:
        return groovesquid.read(text, name)
    if ending in _EXPECTED:
        raise LitledgerError(f"{name} {_EXPECTED[ending] if opening else 'is empty'}. Export it again.")
    return None


def _read_json(text: str, name: str) -> Reading:
    if name.lower().endswith(".jsonl"):
        return upstream.read_registry(text, name)
    data = csl.load_json(text, name)
    if isinstance(data, dict) and ("paper" in data or "checklist" in data):
        return upstream.read_scan(text, name)
    return csl.read(text, name)


def _read_bibliography(text: str, name: str, *, named_as_sheet: bool) -> Reading | None:
    """Whichever format starts first. A sheet may hold either in a cell, so there it must open the file."""
    entry = min(filter(None, [_RIS.search(text), _BIBTEX.search(text)]), key=re.Match.start, default=None)
    if not entry or (named_as_sheet and text[: entry.start()].strip()):
        return None
    if entry.re is _RIS:
        return ris.read(text, name)
    from litledger.formats import bibtex

    return bibtex.read(text, name)
