"""Headers and abstracts from arXiv."""

import io
import re
from collections.abc import Sequence
from typing import Any

from litledger import ids
from litledger.corpus.plain_text import decode_markup
from litledger.sources.client import Client, RefusedError, Service, ServiceError
from litledger.sources.replies import Listing, as_paper

ARXIV = Service("arXiv", "https://export.arxiv.org", "LITLEDGER_ARXIV_URL", interval=3)
IDS_A_REQUEST = 100

_WITHDRAWN = re.compile(r"\b(?:paper|article|submission|manuscript|been|is)\s+withdrawn|^withdrawn", re.IGNORECASE)


def fetch_listings(client: Client, arxiv_ids: Sequence[str]) -> dict[str, Listing]:
    """The papers by id, for up to `IDS_A_REQUEST` ids. Those that arXiv doesn't know are left out, as it does."""
    query: dict[str, str | int] = {"id_list": ",".join(arxiv_ids), "max_results": len(arxiv_ids)}
    try:
        listings = client.get("/api/query", query, _read_feed)
    except RefusedError as refusal:
        # One id of an archive that never existed spoils the whole request, and is named in the reply.
        named = set(re.findall(r"incorrect id format for ([\w./-]+)", refusal.body.decode("utf-8", "replace")))
        if named.isdisjoint(arxiv_ids):
            raise
        rest = [arxiv_id for arxiv_id in arxiv_ids if arxiv_id not in named]
        return fetch_listings(client, rest) if rest else {}
    if listings is None:
        raise ServiceError(f"arXiv's search was not found (HTTP 404). Try again later, or check {ARXIV.url_variable}.")
    return listings


def _read_feed(body: bytes) -> dict[str, Listing]:
    import feedparser

    # A stream, since feedparser would take bytes for the name of a file.
    feed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    if feed.get("bozo") or feed.get("version") != "atom10":
        raise ValueError("not a whole Atom feed")
    if not feed.entries and feed.feed.get("opensearch_totalresults", "0") != "0":
        raise ValueError("one of arXiv's spurious empty pages")
    listings = filter(None, map(_listing, feed.entries))
    return {listing.paper.arxiv_id: listing for listing in listings if listing.paper.arxiv_id}


def _listing(entry: dict[str, Any]) -> Listing | None:
    terms = [tag.get("term") or "" for tag in [entry.get("arxiv_primary_category", {}), *entry.get("tags", [])]]
    paper = as_paper(
        entry.get("title", ""),
        [author.get("name", "") for author in entry.get("authors", [])],
        year=entry.get("published", "")[:4],
        submitted=entry.get("published", "")[:10],
        venue=entry.get("arxiv_journal_ref", ""),
        arxiv_id=entry.get("id"),
        doi=next(filter(None, (ids.parse_doi(doi.rstrip(",;")) for doi in entry.get("arxiv_doi", "").split())), None),
        # Older entries mix in MSC and ACM classes, such as 68T50 and I.2.7.
        categories=[term for term in dict.fromkeys(terms) if re.fullmatch(r"[a-z-]+(?:\.[A-Za-z-]+)?", term)],
    )
    if paper is None:
        return None
    # arXiv wraps lines, and marks a new paragraph by indenting it.
    abstract = decode_markup(re.sub(r"\n[ \t]+(?=\S)", "\n\n", entry.get("summary", "")))
    notes = []
    if _WITHDRAWN.search(entry.get("arxiv_comment", "")):
        notes.append('Its comment on arXiv speaks of withdrawal. If it is withdrawn, set paper.status to "withdrawn".')
    return Listing(paper, ARXIV.name, abstract, tuple(notes))
