"""The survey: a corpus with its links, rates and groups worked out."""

import datetime
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from litledger.analysis.duplicates import Duplicates, index_papers
from litledger.analysis.graph import Graph, build_graph
from litledger.analysis.groups import Tag, group_by_tag, newest_first
from litledger.analysis.rates import Rate, rates
from litledger.corpus.load import Corpus
from litledger.diagnostics import Diagnostic
from litledger.model.answer import State
from litledger.model.checklist import Checklist
from litledger.model.digest import Digest
from litledger.model.settings import Settings


@dataclass(frozen=True)
class Survey:
    settings: Settings
    checklist: Checklist
    papers: tuple[Digest, ...]
    """All that have a page, by slug."""
    duplicates: Duplicates
    make_graph: Callable[[], Graph] = field(compare=False)
    """Matching references is slow, and a check doesn't need it, so it waits until it is asked for."""
    diagnostics: tuple[Diagnostic, ...]

    @cached_property
    def graph(self) -> Graph:
        return self.make_graph()

    @property
    def duplicate_of(self) -> Mapping[str, str]:
        return self.duplicates.duplicate_of

    @cached_property
    def by_slug(self) -> dict[str, Digest]:
        return {paper.slug: paper for paper in self.papers}

    @cached_property
    def listed(self) -> list[Digest]:
        """All papers in the order of lists: the newest first."""
        return newest_first(self.papers)

    @cached_property
    def counted(self) -> tuple[Digest, ...]:
        """The papers behind the rates, assessed or not."""
        return tuple(filter(self.counts, self.papers))

    @cached_property
    def assessed(self) -> tuple[Digest, ...]:
        """Those that count and have an answer."""
        return tuple(paper for paper in self.counted if paper.assessed)

    @cached_property
    def rates(self) -> tuple[Rate, ...]:
        """At `Question.index`."""
        return rates(self.counted, self.checklist)

    @cached_property
    def tags(self) -> dict[str, Tag]:
        return group_by_tag(self.listed)

    @cached_property
    def facets(self) -> list[str]:
        return sorted({name for paper in self.papers for name in paper.facets})

    @cached_property
    def updated(self) -> datetime.date | None:
        return max(filter(None, (paper.updated for paper in self.papers)), default=None)

    @cached_property
    def version(self) -> str:
        """A short hash of the answers that count. Adding a question or an unassessed paper leaves it as it is."""
        return _data_version(self.assessed, self.checklist)

    @property
    def dated_version(self) -> str:
        return f"{self.updated} ({self.version})" if self.updated else self.version

    def counts(self, paper: Digest) -> bool:
        return not paper.paper.status and paper.slug not in self.duplicate_of


def analyse(corpus: Corpus, same_works: Survey | None = None) -> Survey:
    """`same_works` is a survey whose papers and references are these. Its duplicates and graph are taken over."""
    if same_works:
        duplicates, make_graph = same_works.duplicates, same_works.make_graph
    else:
        index = index_papers(corpus.papers)
        duplicates, make_graph = index.duplicates, _Once(partial(build_graph, index, corpus.mentions))
    return Survey(corpus.settings, corpus.checklist, corpus.papers, duplicates, make_graph, corpus.diagnostics)


class _Once:
    """Keeps the graph, and lets go of the references that it was made from: they are a third of a build's memory."""

    def __init__(self, make: Callable[[], Graph]) -> None:
        self._make = make

    def __call__(self) -> Graph:
        graph = self._make()
        self._make = lambda: graph
        return graph


def _data_version(assessed: Sequence[Digest], checklist: Checklist) -> str:
    table = "".join(paper.states for paper in assessed)
    columns = {key: table[question.index :: len(checklist.by_key)] for key, question in checklist.by_key.items()}
    lines = [f"{key} {column}" for key, column in sorted(columns.items()) if column.strip(State.UNANSWERED)]
    return hashlib.sha256(
        "\n".join([*(paper.slug for paper in assessed), *lines]).encode(errors="replace")
    ).hexdigest()[:7]
