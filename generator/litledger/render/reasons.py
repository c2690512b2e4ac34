"""The papers of one batch by their answer to a question, each with its reason."""

from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from litledger.model.answer import State
from litledger.model.checklist import Question
from litledger.render import addresses, wording
from litledger.render.html_text import inline_html, trusted
from litledger.render.site import Batch
from litledger.render.templates import href

_ANSWERS = (State.YES, State.PARTIAL, State.NO, State.NA)
_TITLE_CHARACTERS = 100


class Group(NamedTuple):
    state: State
    size: int
    rows: Markup


class Reasons:
    """There is a row for every paper and question, so rows are plain strings without classes or end tags."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._papers = [
            (
                paper.states,
                batch.folder(paper).answers,
                f'<dt><a href="../../{href(addresses.paper(paper.slug))}#',
                f'">{inline_html(wording.shorten(paper.short_title, _TITLE_CHARACTERS))}</a> {paper.paper.year or ""} ',
            )
            for paper in batch.papers
            if paper.assessed and batch.survey.counts(paper)
        ]

    @cached_property
    def coverage(self) -> str:
        """Which papers the batch has, such as "papers 101 to 200 of 950 (2023 to 2024)"."""
        papers = self._batch.papers
        before = (self._batch.number - 1) * addresses.PAPERS_PER_PAGE
        places = " to ".join(f"{place:,}" for place in sorted({before + 1, before + len(papers)}))
        years = sorted(paper.paper.year for paper in papers if paper.paper.year)
        span = f" ({' to '.join(map(str, sorted({years[0], years[-1]})))})" if years else ""
        return f"{'paper' if len(papers) == 1 else 'papers'} {places} of {len(self._batch.survey.papers):,}{span}"

    def groups(self, question: Question) -> list[Group]:
        rows: dict[str, list[str]] = {state: [] for state in _ANSWERS}
        index, key, anchor = question.index, question.key, href(question.name)
        for states, answers, opening, closing in self._papers:
            if (group := rows.get(states[index])) is not None:
                answer = answers[key]
                reason = answer.justification or (answer.quote and f"“{answer.quote}”")
                group.append(f"{opening}{anchor}{closing}<dd>{inline_html(reason)}")
        return [Group(state, len(rows[state]), trusted("".join(rows[state]))) for state in _ANSWERS]
