"""Rates: how many of the papers that a question was judged on meet it. Every figure on the site comes from here."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from litledger.model.answer import State
from litledger.model.checklist import Checklist, Question
from litledger.model.digest import Digest

MIN_PAPERS = 10
"""Under this many papers a rate is shown as k of n only."""

_Z95 = 1.959963984540054


class Rate(NamedTuple):
    yes: int = 0
    partial: int = 0
    no: int = 0
    na: int = 0
    unanswered: int = 0
    by_model: int = 0
    """How many of the n were assessed by a model."""
    by_human: int = 0
    """How many by a person. For the rest of n the assessor's kind is not recorded."""

    @classmethod
    def of(cls, states: str, by_model: int = 0, by_human: int = 0) -> "Rate":
        yes, partial, no, na, unanswered = map(states.count, "ypnxu")
        return cls(yes, partial, no, na, unanswered, by_model, by_human)

    @property
    def n(self) -> int:
        return self.yes + self.partial + self.no

    @property
    def left_out(self) -> int:
        return self.na + self.unanswered

    @property
    def fraction(self) -> float | None:
        return self.yes / self.n if self.n else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.yes, self.n) if self.n else None

    @property
    def shows_percentage(self) -> bool:
        return self.n >= MIN_PAPERS

    def count_of(self, state: State) -> int:
        return int(getattr(self, state.word))


def wilson(k: int, n: int) -> tuple[float, float]:
    """The Wilson score interval at 95%."""
    centre = k + _Z95**2 / 2
    spread = _Z95 * math.sqrt(k * (n - k) / n + _Z95**2 / 4)
    scale = n + _Z95**2
    return (0.0 if k == 0 else (centre - spread) / scale), (1.0 if k == n else (centre + spread) / scale)


def rates(papers: Iterable[Digest], checklist: Checklist) -> tuple[Rate, ...]:
    """The rate of every question among these papers, at `Question.index`."""
    return _rates(papers, checklist.questions)


def rate(papers: Iterable[Digest], question: Question) -> Rate:
    return _rates(papers, [question])[0]


def assessors(papers: Sequence[Digest]) -> Rate:
    """Who assessed these papers, in the form of a rate that all of them meet."""
    kinds = [paper.assessor_kind for paper in papers]
    return Rate(yes=len(kinds), by_model=kinds.count("model"), by_human=kinds.count("human"))


def _rates(papers: Iterable[Digest], questions: Sequence[Question]) -> tuple[Rate, ...]:
    by_kind: dict[str, list[str]] = {"model": [], "human": [], "": []}
    width = 1
    for paper in papers:
        by_kind[paper.assessor_kind].append(paper.states)
        width = len(paper.states) or 1
    # With the papers' states end to end, a question's column is a slice.
    tables = ["".join(rows) for rows in by_kind.values()]
    found = []
    for question in questions:
        model, human, unrecorded = (table[question.index :: width] for table in tables)
        found.append(Rate.of(model + human + unrecorded, Rate.of(model).n, Rate.of(human).n))
    return tuple(found)
