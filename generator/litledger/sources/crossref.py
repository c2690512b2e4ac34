"""Headers and abstracts from Crossref."""

from urllib.parse import quote

from pydantic import Field

from litledger.sources.client import Client, Service, ServiceError
from litledger.sources.replies import Listing, ReplyPart, as_paper, plain_abstract

CROSSREF = Service("Crossref", "https://api.crossref.org", "LITLEDGER_CROSSREF_URL", interval=0.2)

_BY_HAND = "add the paper with --title, and write the DOI in its scan."
_STATUSES = {"retraction": "retracted", "withdrawal": "withdrawn"}


class _Contributor(ReplyPart):
    """A person, or an organisation, which has only a `name`."""

    given: str = ""
    family: str = ""
    suffix: str = ""
    name: str = ""

    @property
    def printed(self) -> str:
        person = f"{self.given} {self.family}".strip()
        return self.name or (f"{person}, {self.suffix}" if self.suffix else person)


class _Date(ReplyPart):
    parts: list[list[int]] = Field([], alias="date-parts")

    @property
    def year(self) -> int | None:
        return self.parts[0][0] if self.parts and self.parts[0] else None


class _Update(ReplyPart):
    type: str = ""


class _Work(ReplyPart):
    doi: str = Field(alias="DOI")
    title: list[str] = Field([])
    subtitle: list[str] = Field([])
    author: list[_Contributor] = Field([])
    container: list[str] = Field([], alias="container-title")
    issued: _Date = Field(default_factory=_Date)
    published: _Date = Field(default_factory=_Date)
    abstract: str = ""
    updates: list[_Update] = Field([], alias="updated-by")

    @property
    def whole_title(self) -> str:
        """Some publishers file what follows a title's colon apart."""
        title, subtitle = next(iter(self.title), ""), next(iter(self.subtitle), "")
        if not title or subtitle.lower() in title.lower():
            return title
        return f"{title} {subtitle}" if title[-1] in ":?!." else f"{title}: {subtitle}"


class _Reply(ReplyPart):
    message: _Work


def fetch_listing(client: Client, doi: str) -> Listing:
    reply = client.get(f"/works/{quote(doi, safe=':')}", {}, _Reply.read)
    client.note_success()
    if reply is None:
        raise ServiceError(f"Crossref doesn't know this DOI (HTTP 404). Check it. If it is right, {_BY_HAND}")
    work = reply.message
    status = next((_STATUSES[update.type] for update in work.updates if update.type in _STATUSES), None)
    paper = as_paper(
        work.whole_title,
        [author.printed for author in work.author],
        year=work.issued.year or work.published.year,
        venue=work.container[-1] if work.container else "",  # A chapter names its series first, and then its book.
        doi=work.doi,
        status=status,
    )
    if paper is None:
        raise ServiceError(f"Crossref has no title for this DOI. So {_BY_HAND}")
    abstract = plain_abstract(work.abstract)
    notes = []
    if status:
        notes.append(f"Crossref lists it as {status}, so paper.status says so and it is left out of the rates.")
    if abstract:
        notes.append("The abstract may be the publisher's copyright. Delete summary-high.md unless you may publish it.")
    return Listing(paper, CROSSREF.name, abstract, tuple(notes))
