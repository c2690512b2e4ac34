"""Sheets that are read by the rules, yet probably not as their maker meant: what to tell them."""

import itertools
import re
from collections.abc import Iterator, Sequence

from litledger.diagnostics import plural, quoted
from litledger.formats.sheets.columns import Column, Role
from litledger.formats.sheets.header import Sheet
from litledger.formats.sheets.tables import Row
from litledger.model.answer import State

_RATER = re.compile(
    r"(?<![a-z])(?:r|rater|reviewer|coder|assessor|annotator)[ _]?\d(?![a-z\d])"
    r"|(?<![a-z])(?:rater|reviewer|coder|assessor|annotator)[ _][a-d](?![a-z\d])"
)
_EXCLUDED_WORKSHEET = re.compile(r"\[[^][]*(?:exclu|reject|discard|ineligible)[^][]*\]$", re.IGNORECASE)
_SCREENING = {
    **dict.fromkeys(("include", "included", "includedinreview", "eligible"), State.NO),
    **dict.fromkeys(("exclude", "excluded"), State.YES),
}
"""By header, the answer with which a paper is screened out."""
_CITATION = re.compile(r"\S.{0,200}? \((?:19|20)\d\d[a-z]?\)[.:]? \S")


def cautions(sheet: Sheet, columns: Sequence[Column], papers: Sequence[Row], blank: State) -> Iterator[str]:
    """`papers` are those of the sheet's rows that gave a paper."""
    fields = {column.target: column for column in reversed(columns) if column.role is Role.FIELD}
    questions = [column for column in columns if column.role is Role.QUESTION and not column.scale]
    if _EXCLUDED_WORKSHEET.search(sheet.name):
        yield (
            "The worksheet's name says that its papers were excluded, but they join the survey like any others. "
            "To keep them out, import a copy of the workbook without it."
        )
    yield from _screened_out(questions)
    yield from _columns_by_rater(questions)
    if blank is State.UNANSWERED and (ticked := [column.header for column in questions if _only_ticks(column, papers)]):
        yield (
            f"Only yes and empty cells are in {', '.join(ticked)}, so every paper in the rate is a yes. "
            "If an empty cell means no, give --blank no."
        )
    if "title" in fields:
        yield from _doubtful_titles(fields["title"], papers)
    if "assessor" in fields and _has_raters_without_paper(sheet, fields["assessor"], papers):
        yield (
            "A skipped row names an assessor. If it rates the paper above, repeat the title in it: "
            "a merged cell is read only in its first row."
        )


def _doubtful_titles(titles: Column, papers: Sequence[Row]) -> Iterator[str]:
    if sum(bool(_CITATION.match(title)) for title in titles.cells) * 2 > len(papers):
        yield "The titles look like whole citations, and are kept as they are. Give each title a cell to itself."
    lone = [row.cells[titles.index] for row in papers if row.cells[titles.index] and sum(map(bool, row.cells)) == 1]
    if lone and len(lone) * 2 <= len(papers):
        yield (
            f"A title is all there is in {plural(len(lone), 'row')}, such as {quoted(lone[0])}. "
            "If that is a heading and no paper, import a copy of the sheet without it."
        )


def _has_raters_without_paper(sheet: Sheet, assessors: Column, papers: Sequence[Row]) -> bool:
    read = {row.number for row in papers}
    return any(
        above.number in read and row.number not in read and row.cells[assessors.index] not in {"", assessors.header}
        for above, row in itertools.pairwise(sheet.rows)
    )


def _screened_out(questions: Sequence[Column]) -> Iterator[str]:
    for column in questions:
        if column.key in _SCREENING and (count := _count(column, _SCREENING[column.key])):
            yield (
                f"{column.header} screens out {plural(count, 'paper')}, but is read as a question, and every row "
                "counts in the rates. To keep such rows out, import a copy of the sheet without them."
            )


def _columns_by_rater(questions: Sequence[Column]) -> Iterator[str]:
    by_subject: dict[str, list[str]] = {}
    for column in questions:
        subject, raters = _RATER.subn("", column.heading.text.lower())
        if raters and re.search(r"[^\W_]", subject):
            by_subject.setdefault(subject, []).append(column.header)
    if same := next((headers for headers in by_subject.values() if len(headers) > 1), None):
        yield (
            f"Columns such as {' and '.join(same[:2])} look like one question by several raters, but each is read as "
            'a question. To compare the raters, give each a row, with their name in a column "Assessor".'
        )


def _only_ticks(column: Column, papers: Sequence[Row]) -> bool:
    return 0 < _count(column, State.YES) == len(column.cells) < len(papers)


def _count(column: Column, state: State) -> int:
    return sum(count for value, count in column.values.items() if column.state(value) is state)
