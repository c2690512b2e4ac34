"""Report a survey's figures to a person, a spreadsheet or a program."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from litledger.analysis.agreement import Agreement, agreements
from litledger.analysis.rates import MIN_PAPERS, Rate, rates
from litledger.analysis.selection import Condition, Field, group_by, select
from litledger.analysis.survey import Survey
from litledger.cli.reporters import terminal_json
from litledger.diagnostics import plural
from litledger.model.digest import Digest
from litledger.model.scan import SUPPORT_LEVELS
from litledger.render import wording
from litledger.render.csv_text import csv_rows
from litledger.render.tables import RATE_COLUMNS, rate_row

_RATE_HEADINGS = ("Met", "Rate", "95% interval", "Partly", "Left out", "By model")

_Row = Sequence[str]
"""A row of one cell is a heading, and may be wider than its column."""


class Figures(NamedTuple):
    """Of one set of papers."""

    papers: int
    assessed: Rate
    """Its n is the papers with any answer."""
    rates: Sequence[Rate]
    support: dict[str, int]
    """The claims at each level. Those with no level, or a word of their own, are `other`."""
    agreement: Sequence[Agreement]

    @classmethod
    def of(cls, survey: Survey, papers: Sequence[Digest]) -> "Figures":
        kinds = Counter(paper.assessor_kind for paper in papers if paper.assessed)
        levels = Counter(level if level in SUPPORT_LEVELS else "other" for paper in papers for level in paper.support)
        return cls(
            papers=len(papers),
            assessed=Rate(yes=kinds.total(), by_model=kinds["model"], by_human=kinds["human"]),
            rates=rates(papers, survey.checklist),
            support={level: levels[level] for level in (*SUPPORT_LEVELS, "other")},
            agreement=agreements(papers),
        )


class Stats(NamedTuple):
    survey: Survey
    conditions: Sequence[Condition]
    whole: Figures
    by: Field | None
    groups: dict[str, Figures]

    @classmethod
    def of(cls, survey: Survey, conditions: Sequence[Condition], by: Field | None) -> "Stats":
        papers = select(survey.counted, conditions)
        groups = {label: Figures.of(survey, members) for label, members in (group_by(papers, by) if by else ())}
        return cls(survey, conditions, Figures.of(survey, papers), by, groups)


def as_csv(stats: Stats) -> str:
    questions = stats.survey.checklist.questions
    if not stats.by:
        return csv_rows([RATE_COLUMNS, *map(rate_row, questions, stats.whole.rates)])
    rows = (
        [label, *rate_row(question, figures.rates[question.index])]
        for label, figures in stats.groups.items()
        for question in questions
    )
    return csv_rows([("group", *RATE_COLUMNS), *rows])


def as_json(stats: Stats) -> str:
    def plain(figures: Figures) -> dict[str, object]:
        return {
            "papers": figures.papers,
            "assessed": figures.assessed.n,
            "rates": [
                dict(zip(RATE_COLUMNS, rate_row(question, rate), strict=True), by_model=rate.by_model)
                for question, rate in zip(stats.survey.checklist.questions, figures.rates, strict=True)
            ],
            "claims": figures.support,
            "agreement": [{**row._asdict(), "kappa": row.kappa and round(row.kappa, 6)} for row in figures.agreement],
        }

    report = {"data_version": stats.survey.version, **plain(stats.whole)}
    if stats.by:
        report["groups"] = [{"group": label or None, **plain(figures)} for label, figures in stats.groups.items()]
    return terminal_json(report)


def as_text(stats: Stats) -> Iterator[str]:
    survey, assessed = stats.survey, stats.whole.assessed
    where = f" where {' and '.join(map(str, stats.conditions))}" if stats.conditions else ""
    yield f"{survey.settings.name}, data version {survey.dated_version}"
    answered = f"{assessed.n:,} with answers ({wording.assessed_by(assessed)})" if assessed.n else "none with answers"
    yield f"{plural(stats.whole.papers, 'paper')}{where}, {answered}."
    if uncounted := len(survey.papers) - len(survey.counted):
        yield f"Not counted: {plural(uncounted, 'duplicate, retracted or withdrawn paper')}."
    for rows in _rate_rows(stats), _support_rows(stats), _agreement_rows(stats):
        if len(rows) > 1:
            yield ""
            yield from _table(rows)
    if assessed.n:
        yield ""
        yield "Partly met counts in the total, but not as met. Left out is not applicable or"
        yield f"unanswered. Intervals are Wilson's. Under {MIN_PAPERS} papers there is no percentage."


def _rate_rows(stats: Stats) -> list[_Row]:
    if not stats.whole.assessed.n:
        return []
    rows: list[_Row] = [("Question", *_RATE_HEADINGS)]
    for category in stats.survey.checklist.categories:
        rows += [("",), (category.title,)]
        for question in category.questions:
            rows.append((f"  {question.name}", *_rate_cells(stats.whole.rates[question.index])))
            rows += [
                (f"    {_group_name(label)}", *_rate_cells(figures.rates[question.index]))
                for label, figures in stats.groups.items()
                if figures.assessed.n
            ]
    return rows


def _rate_cells(rate: Rate) -> _Row:
    counts = (f"{count:,}" for count in (rate.partial, rate.left_out, rate.by_model))
    return wording.k_of_n(rate), wording.percent(rate), wording.interval(rate), *counts


def _support_rows(stats: Stats) -> list[_Row]:
    levels = [level for level, count in stats.whole.support.items() if count or level in SUPPORT_LEVELS]
    named = [("All claims", stats.whole), *((f"  {_group_name(label)}", it) for label, it in stats.groups.items())]
    return [
        ("Claim support", "Claims", *map(str.capitalize, levels)),
        *(
            (name, f"{total:,}", *(f"{figures.support[level]:,}" for level in levels))
            for name, figures in named
            if (total := sum(figures.support.values()))
        ),
    ]


def _agreement_rows(stats: Stats) -> list[_Row]:
    named = [
        *((row.label, row) for row in stats.whole.agreement),
        *(
            (f"All assessors, {_group_name(label)}", it.agreement[0])
            for label, it in stats.groups.items()
            if it.agreement
        ),
    ]
    return [
        ("Agreement", "Papers", "Same answer", "Cohen's kappa"),
        *((name, f"{row.papers:,}", f"{row.agreeing:,} of {row.compared:,}", _kappa(row.kappa)) for name, row in named),
    ]


def _kappa(kappa: float | None) -> str:
    return "undefined" if kappa is None else f"{kappa:z.2f}"


def _group_name(label: str) -> str:
    return wording.shorten(label, 40) or "(not given)"


def _table(rows: Sequence[_Row]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*(row for row in rows if len(row) > 1), strict=True)]
    for name, *numbers in rows:
        cells = [number.rjust(width) for number, width in zip(numbers, widths[1:], strict=False)]
        yield "  ".join([name + " " * (widths[0] - cell_len(name)), *cells]).rstrip()
