"""Who cites whom within the survey."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from litledger.analysis.distinct import distinct_works
from litledger.analysis.matching import MatchedBy, Matcher
from litledger.analysis.related import Related, RelatedPapers
from litledger.model.digest import Digest, Mentions
from litledger.model.scan import Work

_STRONGEST_FIRST: tuple[MatchedBy, ...] = ("arxiv", "doi", "title")


class Edge(NamedTuple):
    citing: str
    cited: str
    matched_by: MatchedBy


@dataclass(frozen=True, slots=True)
class Graph:
    """Every mapping has every slug. Only folders that count are linked to; a duplicate has its original's links."""

    edges: tuple[Edge, ...]
    cites: Mapping[str, tuple[str, ...]]
    """The most cited first, as in `cited_by`."""
    cited_by: Mapping[str, tuple[str, ...]]
    reference_targets: Mapping[str, tuple[str | None, ...]]
    """For each of `Mentions.references`, the other paper of the survey that it means."""
    cited_by_targets: Mapping[str, tuple[str | None, ...]]
    related: Mapping[str, tuple[Related, ...]]


class _Target(NamedTuple):
    slug: str
    by: MatchedBy


def build_graph(papers: Sequence[Digest], mentions: Mapping[str, Mentions], duplicate_of: Mapping[str, str]) -> Graph:
    ordered = sorted(papers, key=lambda digest: digest.slug)
    original = {digest.slug: duplicate_of.get(digest.slug, digest.slug) for digest in ordered}
    counted = [digest for digest in ordered if digest.slug not in duplicate_of]
    lists = {slug: mentions.get(slug, Mentions()) for slug in original}
    targets = _find_targets(counted, [digest for digest in ordered if digest.slug in duplicate_of], original, lists)

    def aligned(slug: str, works: Iterable[Work]) -> tuple[str | None, ...]:
        own = original[slug]
        return tuple([target.slug if target and target.slug != own else None for target in map(targets.get, works)])

    edges = _edges(lists, targets, original)
    cites, cited_by = _neighbours(counted, edges)
    references, titles = _number_references(counted, lists, targets, original, cites)
    linked = {slug: cites[slug] + cited_by[slug] for slug in cites}
    return Graph(
        edges,
        cites={slug: cites[own] for slug, own in original.items()},
        cited_by={slug: cited_by[own] for slug, own in original.items()},
        reference_targets={slug: aligned(slug, named.references) for slug, named in lists.items()},
        cited_by_targets={slug: aligned(slug, named.cited_by) for slug, named in lists.items()},
        related=RelatedPapers(references, titles, linked, original),
    )


def _find_targets(
    counted: list[Digest], duplicates: list[Digest], original: Mapping[str, str], lists: Mapping[str, Mentions]
) -> dict[Work, _Target]:
    """The paper of the survey that each named work is, for those that are one."""
    matcher = Matcher()
    positions = {digest.slug: matcher.add(digest.paper.work) for digest in counted}
    for digest in duplicates:
        matcher.add(digest.paper.work, copy_of=positions[original[digest.slug]])
    works = dict.fromkeys(chain.from_iterable(chain.from_iterable(lists.values())))
    return {work: _Target(counted[found.index].slug, found.by) for work in works if (found := matcher.match(work))}


def _edges(
    lists: Mapping[str, Mentions], targets: Mapping[Work, _Target], original: Mapping[str, str]
) -> tuple[Edge, ...]:
    found: set[Edge] = set()
    for slug, named in lists.items():
        own = original[slug]
        found.update(Edge(own, cited, by) for cited, by in filter(None, map(targets.get, named.references)))
        found.update(Edge(citing, own, by) for citing, by in filter(None, map(targets.get, named.cited_by)))
    strongest: dict[tuple[str, str], Edge] = {}
    for edge in sorted(found, key=lambda edge: _STRONGEST_FIRST.index(edge.matched_by)):
        if edge.citing != edge.cited:
            strongest.setdefault((edge.citing, edge.cited), edge)
    return tuple(sorted(strongest.values()))


def _neighbours(
    counted: list[Digest], edges: Iterable[Edge]
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """What each paper cites and what cites it, the most cited first."""
    cites: dict[str, list[str]] = {digest.slug: [] for digest in counted}
    cited_by: dict[str, list[str]] = {digest.slug: [] for digest in counted}
    for citing, cited, _ in edges:
        cites[citing].append(cited)
        cited_by[cited].append(citing)

    def standing(digest: Digest) -> tuple[int, int, str]:
        return -len(cited_by[digest.slug]), -digest.outside_count.citations if digest.outside_count else 0, digest.slug

    places = {digest.slug: place for place, digest in enumerate(sorted(counted, key=standing))}

    def ranked(links: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
        return {slug: tuple(sorted(others, key=places.__getitem__)) for slug, others in links.items()}

    return ranked(cites), ranked(cited_by)


def _number_references(
    counted: list[Digest],
    lists: Mapping[str, Mentions],
    targets: Mapping[Work, _Target],
    original: Mapping[str, str],
    cites: Mapping[str, tuple[str, ...]],
) -> tuple[dict[str, tuple[int, ...]], list[str]]:
    """Each paper's references as numbers, one for each work inside or outside the survey, and the works' titles."""
    numbers: dict[Work, int] = {}
    outside: dict[str, list[int]] = {digest.slug: [] for digest in counted}
    for slug, named in lists.items():
        works = [work for work in named.references if work not in targets]
        outside[original[slug]] += [numbers.setdefault(work, len(numbers)) for work in works]
    works = list(numbers)
    firsts = distinct_works(works)
    titles = [work.title for work in works]
    for work, first in zip(works, firsts, strict=True):
        titles[first] = titles[first] or work.title
    inside = {digest.slug: number for number, digest in enumerate(counted, len(titles))}
    titles += [digest.paper.title for digest in counted]
    return {
        slug: (*set(map(firsts.__getitem__, own)), *map(inside.__getitem__, cites[slug]))
        for slug, own in outside.items()
    }, titles
