"""Papers in the orders and groups that pages show them in."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from litledger import ids
from litledger.model.digest import Digest


class Tag(NamedTuple):
    id: str
    label: str
    papers: tuple[Digest, ...]


def newest_first(papers: Iterable[Digest]) -> list[Digest]:
    """By year and day of first posting. Papers without a year come last."""

    def age(digest: Digest) -> tuple[int, int, str]:
        paper = digest.paper
        return -(paper.year or 0), -(paper.submitted or datetime.date.min).toordinal(), digest.slug

    return sorted(papers, key=age)


def recently_joined(papers: Iterable[Digest]) -> list[Digest]:
    """The latest to join first. Among those of one day, assessed papers lead, and then the newest."""
    return sorted(
        newest_first(papers), key=lambda paper: (paper.joined or datetime.date.min, paper.assessed), reverse=True
    )


def group_by_tag(papers: Sequence[Digest]) -> dict[str, Tag]:
    """The tags by id, the most used first. Each is labelled by its commonest spelling."""
    spellings = Counter(tag for paper in papers for tag in paper.tags)
    tag_ids = {tag: ids.tag_id(tag) for tag in spellings}
    labels: dict[str, str] = {}
    for tag in sorted(spellings, key=lambda tag: (-spellings[tag], tag)):
        labels.setdefault(tag_ids[tag], unicodedata.normalize("NFC", tag))
    members: dict[str, list[Digest]] = {}
    for paper in papers:
        for tag in paper.tags:
            members.setdefault(tag_ids[tag], []).append(paper)
    by_use = sorted(members, key=lambda tag_id: (-len(members[tag_id]), tag_id))
    return {tag_id: Tag(tag_id, labels[tag_id], tuple(members[tag_id])) for tag_id in by_use}
