"""A paper as a CSL-JSON item, which Zotero and Pandoc read."""

from typing import Any

from litledger.model.names import split_name
from litledger.model.scan import Paper
from litledger.render.bibtex import bibtex_key
from litledger.render.venues import venue_kind

_TYPES = {"journal": "article-journal", "conference": "paper-conference", "other": "article"}


def csl_item(slug: str, paper: Paper) -> dict[str, Any]:
    """The item has the key of the BibTeX entry as its id, so that a manuscript can use either file."""
    authors = [_author(name) for name in paper.authors]
    item = {
        "id": bibtex_key(slug),
        "type": _TYPES[venue_kind(paper.venue, has_doi=bool(paper.doi))],
        "title": paper.title,
        "title-short": paper.short_title,
        # CSL has no mark for a list that is cut short.
        "author": [*authors, {"literal": "et al."}] if paper.et_al else authors,
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "container-title": paper.venue,
        "number": paper.arxiv_id and f"arXiv:{paper.arxiv_id}",
        "DOI": paper.doi,
        "URL": paper.url or paper.link,
        "status": paper.status,
    }
    return {key: value for key, value in item.items() if value}


def _author(text: str) -> dict[str, Any]:
    name = split_name(text)
    if not name.given:
        return {"literal": text}
    parts = {"family": name.family, "given": name.given}
    return {**parts, "suffix": name.suffix, "comma-suffix": True} if name.suffix else parts
