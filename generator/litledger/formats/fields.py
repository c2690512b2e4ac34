"""The fields of a bibliography's entry or a sheet's row, made into a paper that loads without a warning."""

import contextlib
import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from litledger import ids, limits
from litledger.corpus.documents import without_unseen
from litledger.corpus.plain_text import as_markdown
from litledger.corpus.writing import summary_text
from litledger.diagnostics import quoted
from litledger.formats.records import Record, Skipped
from litledger.model.folder import Writer
from litledger.model.values import one_line

AUTHORS = Writer(written_by="The authors", kind="human")

_NAMED_ARXIV = re.compile(
    r"(?:arxiv\.org/(?:abs|pdf|html)/|(?:arxiv|corr|eprint)[\s:.,]*(?:id|e-?prints?|preprint)?[\s:,]*(?:abs/)?)"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?!\d)",
    re.IGNORECASE,
)
# An id later in a sentence may be another paper's, as in "text overlap with arXiv:2403.01230".
_NOTED_ID = re.compile(
    r"^(?:(?:standard_id|preprint|available|online|also|at|on|url)[ ,:.]+){0,5}((?:arxiv|corr\b|_?eprint|doi\b|https?://).*)",
    re.IGNORECASE | re.MULTILINE,
)
_ARXIV_VENUE = re.compile(
    r"(?:(?:arxiv|corr)(?: preprint| e-prints?)?[\s,:]*)+\S*\d{4}[./]?\d{3}\S*(?: \[[^]]*\])?", re.IGNORECASE
)
_YEAR = re.compile(r"(?<![\d.])(?:1[5-9]|20)\d\d(?!\d)")
_NO_VALUE = re.compile(r"n/?a|none|null|n\.d\.|[-–—?]*|\[no (?:abstract|title) available\]", re.IGNORECASE)


@dataclass
class Fields:
    """What a source says of a paper. Text is plain already (`decode_markup`); ids, links and dates are as written."""

    title: str = ""
    short_title: str = ""
    authors: Sequence[str] = ()
    et_al: bool = False
    year: str = ""
    """A year, or any date that holds one."""
    venue: str = ""
    arxiv_id: str = ""
    doi: str = ""
    url: str = ""
    code_url: str = ""
    submitted: str = ""
    categories: Sequence[str] = ()
    status: str = ""
    abstract: str = ""
    elsewhere: Sequence[str] = ()
    """Other fields, such as notes and further links, where a line may start with the paper's own arXiv id or DOI."""


def build_record(place: str, fields: Fields) -> Record | Skipped:
    """A paper that is not yet assessed, with its abstract as the high summary."""
    paper, notes = build_paper(fields)
    if "title" not in paper:
        return Skipped(place, " ".join(["It has no title, arXiv id or DOI.", *notes]))
    abstract = "" if _NO_VALUE.fullmatch(fields.abstract.strip()) else fields.abstract
    files = summary_file("high", abstract, AUTHORS, notes)
    return Record(place, {"paper": paper}, files, notes=notes)


def summary_file(tier: str, text: str, writer: Writer, notes: list[str]) -> dict[str, str]:
    """The file that holds plain text as a summary, by its name; nothing if there is no text or too much."""
    if not text.strip():
        return {}
    if len(text) < limits.SUMMARY_BYTES:
        content = summary_text(as_markdown(without_unseen(text)), writer)
        if len(content.encode()) <= limits.SUMMARY_BYTES:
            return {f"summary-{tier}.md": content}
    notes.append(
        f"The {'abstract' if tier == 'high' else 'summary'} is left out: it has over {limits.SUMMARY_BYTES:,} bytes."
    )
    return {}


def build_paper(fields: Fields) -> tuple[dict[str, Any], list[str]]:
    """The `paper` of a scan, and a note on each value that is left out.

    Without a title it takes its arXiv id or DOI as one. Without those too, it has no `title`.
    """
    notes: list[str] = []

    def usable(label: str, given: str, value: object, reason: str) -> Any:  # noqa: ANN401 (it hands the value back)
        if not value and not _NO_VALUE.fullmatch(given.strip()):
            notes.append(f"The {label} {quoted(_line(given))} is left out: {reason}.")
        return value

    def title(label: str, given: str) -> str:
        text = _line(given)
        fitting = text if len(text) <= limits.TITLE_CHARACTERS else ""
        return str(usable(label, text, fitting, f"it has over {limits.TITLE_CHARACTERS:,} characters"))

    noted = [line for text in fields.elsewhere for line in _NOTED_ID.findall(text)]
    arxiv_id = ids.parse_arxiv(fields.arxiv_id) or find_arxiv(fields.arxiv_id)
    arxiv_id = usable("arXiv id", fields.arxiv_id, arxiv_id, _arxiv_fault(fields.arxiv_id))
    arxiv_id = arxiv_id or next(filter(None, map(find_arxiv, [fields.doi, fields.url, fields.venue, *noted])), None)
    doi = _doi(fields.doi)
    if not find_arxiv(fields.doi):
        usable(
            "DOI",
            fields.doi,
            doi,
            "it is a template's placeholder" if ids.is_template_doi(fields.doi) else "it is no DOI",
        )
    doi = doi or next(filter(None, map(_doi, [fields.url, *noted])), None)
    url = _url(fields.url)
    if (arxiv_id and ids.parse_arxiv(fields.url) == arxiv_id) or (doi and _doi(fields.url) == doi):
        url = None  # The id leads there already.
    else:
        usable("link", fields.url, url, "it doesn't start with https:// or http://")
    year = _YEAR.search(fields.year)
    status = fields.status.strip().lower()
    venue = _line(fields.venue)
    paper = {
        "title": title("title", fields.title) or arxiv_id or doi,
        "short_title": title("short title", fields.short_title),
        "authors": list(filter(None, map(_line, fields.authors[: limits.LIST_ITEMS]))),
        "et_al": fields.et_al or len(fields.authors) > limits.LIST_ITEMS,
        "year": usable("year", fields.year, year and int(year[0]), "it holds no year of four digits"),
        "venue": "arXiv" if len(venue) < 100 and _ARXIV_VENUE.fullmatch(venue) else venue,
        "arxiv_id": arxiv_id,
        "doi": doi,
        "url": url,
        "code_url": usable(
            "code link", fields.code_url, _url(fields.code_url), "it doesn't start with https:// or http://"
        ),
        "submitted": usable("date", fields.submitted, parse_day(fields.submitted), "it is no day such as 2024-12-13"),
        "categories": list(dict.fromkeys(filter(None, map(_line, fields.categories)))),
        "status": status if status in {"retracted", "withdrawn"} else None,
    }
    return {key: value for key, value in paper.items() if value}, notes


def find_arxiv(text: str) -> str | None:
    """The id that text names as arXiv's, as in `arXiv preprint arXiv:2403.01230`. A bare number could be anything."""
    named = _NAMED_ARXIV.search(unquote(text[:2000]))
    return ids.parse_arxiv(named[1]) if named else None


def parse_day(text: str) -> str | None:
    """`2024-12-13` for that, `13 Dec 2024` or `December 13, 2024`. Nothing for a form such as 01/02/2024."""
    text = one_line(text.replace(",", " ")).lower()
    numbers: tuple[str | int, ...] = ()
    if match := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[t /].*)?", text):
        numbers = match.groups()
    elif match := re.fullmatch(r"(?:(\d\d?) )?([a-z]{3})[a-z]*\.? (?:(\d\d?) )?(\d{4})", text):
        # strptime would read the month in the language of the machine.
        months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
        numbers = (match[4], months.index(match[2]) + 1 if match[2] in months else 0, match[1] or match[3] or 0)
    with contextlib.suppress(ValueError):
        return dt.date(*map(int, numbers)).isoformat() if numbers else None
    return None


def _line(text: str) -> str:
    return one_line(without_unseen(text))


def _doi(text: str) -> str | None:
    return ids.parse_doi(text.strip().removesuffix(" [doi]"))


def _url(text: str) -> str | None:
    """The first, where a field lists several."""
    return ids.parse_url(re.split(r"[\s;,](?=https?://)", text.strip(), maxsplit=1)[0].rstrip("; \n"))


def _arxiv_fault(text: str) -> str:
    if re.fullmatch(r"\d{3,4}[.,]\d{1,4}", text.strip()):
        return "digits are missing, as when a spreadsheet stores it as a number and drops its zeros"
    return "it is no id such as 2403.01230"
