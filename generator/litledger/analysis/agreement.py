"""How far assessments of the same paper agree."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from litledger.model.answer import State
from litledger.model.digest import Digest

_LABELS = {
    "all": "All assessors",
    "model-model": "Model and model",
    "human-model": "Person and model",
    "human-human": "Person and person",
    "unrecorded": "Kind not recorded",
}


class Agreement(NamedTuple):
    between: str
    """`all`, `model-model`, `human-model`, `human-human` or `unrecorded`."""
    papers: int
    compared: int
    """The answers that both of a pair of assessments give. Not applicable is an answer."""
    agreeing: int
    kappa: float | None
    """Cohen's, unweighted. It is undefined where both only ever give one and the same answer."""

    @property
    def label(self) -> str:
        return _LABELS[self.between]


class _Pair(NamedTuple):
    slug: str
    between: str
    answers: list[tuple[str, str]]


def agreements(papers: Iterable[Digest]) -> list[Agreement]:
    """The agreement over all pairs of assessments, then for each pair of kinds. Empty where nothing can be compared."""
    pairs = [pair for paper in papers if paper.opinions for pair in _pairs(paper) if pair.answers]
    groups = {between: [pair for pair in pairs if between in {"all", pair.between}] for between in _LABELS}
    return [_agreement(between, group) for between, group in groups.items() if group]


def _pairs(paper: Digest) -> Iterator[_Pair]:
    further = [((other.assessor and other.assessor.kind) or "", other.states) for other in paper.opinions]
    # Kappa compares two raters, so a person is always on the same side of a pair with a model.
    assessments = sorted([(paper.assessor_kind, paper.states), *further], key=lambda assessment: assessment[0])
    for (kind, states), (other_kind, other_states) in combinations(assessments, 2):
        answers = [both for both in zip(states, other_states, strict=True) if State.UNANSWERED not in both]
        yield _Pair(paper.slug, f"{kind}-{other_kind}" if kind and other_kind else "unrecorded", answers)


def _agreement(between: str, pairs: Sequence[_Pair]) -> Agreement:
    answers = [both for pair in pairs for both in pair.answers]
    compared, agreeing = len(answers), sum(one == other for one, other in answers)
    first, second = map(Counter, zip(*answers, strict=True))
    by_chance = sum(first[state] * second[state] for state in first)
    kappa = (agreeing * compared - by_chance) / (compared**2 - by_chance) if by_chance < compared**2 else None
    return Agreement(between, len({pair.slug for pair in pairs}), compared, agreeing, kappa)
