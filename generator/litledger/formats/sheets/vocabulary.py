"""The words by which headers and cells are recognised."""

import functools
import re
import unicodedata

from litledger import ids
from litledger.model.answer import State

FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")
"""The apostrophe that a site's CSV puts before text which a spreadsheet would take for a formula."""


def header_key(header: str) -> str:
    """The form in which headers are compared: `arXiv-ID`, `arxiv_id` and `Arxiv id?` are one."""
    return "".join(re.findall(r"[^\W_]+", ids.caseless(header)))


def _keys(names: str) -> tuple[str, ...]:
    return tuple(header_key(name) for name in names.split(","))


# Where several columns give one field, the earlier name wins.
_FIELD_HEADERS = {
    "title": "title, paper title, article title, document title, publication name, title of paper, title of the paper,"
    "study title, full title, paper name, primary title, titles, titel, titre, título, titolo",
    "authors": "authors, author, author(s), author names, author list, author full names, first author,"
    "autoren, auteurs, autores, autori",
    "year": "year, publication year, pub year, year of publication, year published, published, publication date, date,"
    "jahr, année, año, anno",
    "venue": "venue, conference, journal, booktitle, source title, publication title, journal/book, publication venue,"
    "journal name, conference name, journal/conference, conference/journal, published in, publication",
    "arxiv_id": "arxiv id, arxiv, arxiv number, arxiv no, arxiv identifier, arxiv link, arxiv url, eprint",
    "doi": "doi, doi link, doi url, paper doi",
    "url": "url, link, paper url, paper link, pdf url, pdf link, pdf, hyperlink",
    "code_url": "code url, code link, repository, repo, repository url, repo url, github, github url, github link",
    "short_title": "short title",
    "abstract": "abstract, full abstract, abstract note",
    "tags": "tags, tag, methodology tags, keywords, topics",
    "key_findings": "key findings, main findings",
    "slug": "slug",
    "assessor": "assessor, assessor name, assessed by, rater, rated by, reviewer, reviewed by, coder, coded by,"
    "annotator, evaluator",
    "assessor_kind": "assessor kind",
    "assessor_date": "assessor date, assessed on, date assessed, assessment date, review date",
}
FIELD_BY_HEADER = {key: field for field, names in _FIELD_HEADERS.items() for key in _keys(names)}
FIELD_RANK = {key: rank for rank, key in enumerate(FIELD_BY_HEADER)}
FIELDS = (*_FIELD_HEADERS, "id")
"""`id` is a column in which each cell is an arXiv id or a DOI."""
NAMING_FIELDS = frozenset({"title", "arxiv_id", "doi", "id"})

PAPER_HEADERS = _keys("paper, papers, article, study, name, publication, reference, work")
"""Headers above titles in one sheet, and above ids in another."""
NUMBERING_HEADERS = frozenset(
    _keys(
        "index, id, no, nr, num, number, row, key, paper id, study id, identifier, citation key, bibtex key, cite key,"
        "volume, issue, pages, publisher, isbn, issn, pmid, pmcid, timestamp, counted,"
        "times cited, cited by, citation count"
    )
)
NOTE_WORDS = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "description", "details"})
REASON_WORDS = NOTE_WORDS | {
    *("reason", "reasons", "reasoning", "justification", "why", "evidence", "explanation", "rationale"),
    *("phrase", "desc", "quote"),
}

_EXPORTS = {
    "Zotero": (
        "Key, Item Type, Publication Year, Author, Title",
        """
        Abstract Note, Date Added, Date Modified, Access Date, Num Pages, Number Of Volumes, Journal Abbreviation,
        Series, Series Number, Series Text, Series Title, Place, Language, Rights, Type, Archive,
        Archive Location, Library Catalog, Call Number, Extra, Notes, File Attachments, Link Attachments,
        Manual Tags, Automatic Tags, Editor, Series Editor, Translator, Contributor, Attorney Agent, Book Author,
        Cast Member, Commenter, Composer, Cosponsor, Counsel, Interviewer, Producer, Recipient, Reviewed Author,
        Scriptwriter, Words By, Guest, Edition, Running Time, Scale, Medium, Artwork Size, Filing Date,
        Application Number, Assignee, Issuing Authority, Country, Meeting Name, Court, References, Reporter,
        Legal Status, Priority Numbers, Programming Language, Version, System, Code, Code Number, Section,
        Session, Committee, History, Legislative Body
        """,
    ),
    "PubMed": ("PMID, Title, Authors, Journal/Book", "Citation, Create Date, NIHMS ID"),
    "Scopus": (
        "Title, Source title, EID",
        """
        Author(s) ID, Art. No., Page start, Page end, Page count, Cited by, Affiliations,
        Authors with affiliations, Author Keywords, Index Keywords, Molecular Sequence Numbers, Chemicals/CAS,
        Tradenames, Manufacturers, Funding Details, Funding Texts, Funding Text 1, Funding Text 2, Funding Text 3,
        References, Correspondence Address, Editors, Sponsors, Conference date, Conference location,
        Conference code, CODEN, PubMed ID, Language of Original Document, Abbreviated Source Title, Document Type,
        Publication Stage, Open Access, Access Type, Source
        """,
    ),
    "Google Scholar": ("Authors, Title, Publication, Volume, Number, Pages, Year", "Publisher"),
}
"""By tool: the headers that give it away, and its other columns."""


def find_export(headers: set[str]) -> tuple[str, frozenset[str]]:
    """The tool that wrote these header keys, and all of its columns. People add their own beside them."""
    for tool, (telling, others) in _EXPORTS.items():
        if headers.issuperset(_keys(telling)):
            return tool, frozenset(_keys(f"{telling},{others}"))
    return "", frozenset()


def names_papers(header: str) -> bool:
    key = header_key(header)
    return FIELD_BY_HEADER.get(key) in NAMING_FIELDS or key in PAPER_HEADERS


# A spreadsheet program saves TRUE and FALSE in its own language.
_SPELLINGS = {
    State.YES: "yes y true 1 ✓ ✔ ✅ ☑ met wahr vrai verdadero verdadeiro vero waar",
    State.NO: "no n false 0 ✗ ✘ ✕ ✖ ❌ not_found not_met falsch faux falso onwaar",
    State.PARTIAL: "partial partially partly partly_met partially_met",
    State.NA: "na n/a n.a n/app not_applicable does_not_apply",
    State.UNANSWERED: "unanswered",
}
_STATES = {word.replace("_", " "): state for state, words in _SPELLINGS.items() for word in words.split()}
_DOUBTS = re.compile(
    r"[x×?~+–—-]+|maybe|unclear|unknown|unsure|tbd|#n/a|(?:available )?(?:up)?on request|(?:yes|no)[ ,;:(?*/].{0,40}"
    r"|ja|nein|nee|oui|non|s[iíì]|não"
)
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+) ?%?")


@functools.lru_cache(maxsize=4096)
def value_key(cell: str) -> str:
    """The form in which cells are compared: `YES.` is `yes`, and `0,50` is `0.5`."""
    text = " ".join(ids.caseless(unicodedata.normalize("NFKC", cell)).replace("\ufe0f", "").split())
    if number := re.fullmatch(r"(\d+)[.,](?!(?<=,)\d{3}$)(\d*?)0*", text):
        return f"{number[1]}.{number[2]}".rstrip(".")
    return text.rstrip(".") or text


def read_state(value: str) -> State | None:
    """What a `value_key` means beyond doubt."""
    return _STATES.get(value)


def is_doubtful_answer(value: str) -> bool:
    """Whether a `value_key` is the kind of thing that people type for an answer, without being one."""
    return bool(_DOUBTS.fullmatch(value))


def read_number(value: str) -> float | None:
    return float(value.rstrip(" %").replace(",", ".")) if _NUMBER.fullmatch(value) else None


def is_paper_id(cell: str) -> bool:
    return bool(ids.parse_arxiv(cell) or ids.parse_doi(cell) or spoilt_arxiv_id(cell))


def spoilt_arxiv_id(cell: str) -> str | None:
    """The id that this probably was before a spreadsheet made it a number: `2102.01670` for `2102.0167`."""
    if exponent := re.fullmatch(r"(\d)[.,](\d{4,})E\+0?3", cell, re.IGNORECASE):
        cell = f"{exponent[1]}{exponent[2][:3]},{exponent[2][3:]}"
    number = re.fullmatch(r"(\d{3,4})[.,](\d{1,12})", re.sub(r"^(\d)[,.\s'](?=\d{3}[.,])", r"\1", cell))
    if not number or ids.parse_arxiv(cell):
        return None
    month = number[1].zfill(4)
    return ids.parse_arxiv(f"{month}.{number[2].rstrip('0').ljust(5 if month >= '1501' else 4, '0')}")
