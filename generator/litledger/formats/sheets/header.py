"""Find a table's header, below any title or note, and with any second row of labels."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from litledger import limits
from litledger.diagnostics import LitledgerError
from litledger.formats.sheets.tables import HEADER_SEARCH_ROWS, Row, Table
from litledger.formats.sheets.vocabulary import (
    REASON_WORDS,
    header_key,
    is_paper_id,
    read_number,
    read_state,
    value_key,
)

_FILLER_LABEL = re.compile(r"column ?\d+|binary|yes/no|y/n|0/1|1/0|unnamed: \d+", re.IGNORECASE)


class Heading(NamedTuple):
    header: str
    """Its text, or `column C` where it has none, or `Notes (2)` where the text repeats. The map file's name for it."""
    text: str
    label: str = ""
    """From a second header row."""
    group: str = ""
    """The cell above the header. It may name a category that starts at this column."""


@dataclass
class Sheet:
    name: str
    headings: list[Heading]
    rows: list[Row]
    """Each has a cell for every heading, and more only if its cells have slipped."""
    header_rows: list[int]


def find_sheet(table: Table, names_papers: Callable[[str], bool]) -> Sheet | None:
    """The table below its header, or None if no column holds titles, arXiv ids or DOIs."""
    top = table.rows[:HEADER_SEARCH_ROWS]
    first_id = next((index for index, row in enumerate(top) if _holds_id(row)), len(top))
    named = [index for index, row in enumerate(top[:first_id]) if any(map(names_papers, row.cells))]
    if named:
        # A title or a line such as `Title, My survey` is narrower than the header below it.
        widest = max(_filled(top[index]) for index in named)
        at = next(index for index in named if _filled(top[index]) * 3 > widest * 2)
    elif first_id < len(top):
        at = first_id - 1
    else:
        return None
    header = table.rows[at] if at >= 0 else Row(0, [])
    rows = table.rows[at + 1 :]
    labels = rows.pop(0) if named and rows and _holds_labels(rows[0], header, names_papers) else Row(0, [])
    width = max(len(row.cells) for row in [header, labels, *([] if table.delimited and at >= 0 else rows)])
    if width > limits.QUESTIONS * 4:
        raise LitledgerError(f"{table.name} has {width:,} columns, and the limit is {limits.QUESTIONS * 4:,}.")
    above = table.rows[at - 1] if at > 0 and table.rows[at - 1].number == header.number - 1 else Row(0, [])
    return Sheet(
        table.name,
        _headings(*(_padded(row, width).cells[:width] for row in (header, labels, above))),
        [_padded(row, width) for row in rows],
        [row.number for row in (header, labels) if row.number],
    )


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _holds_id(row: Row) -> bool:
    """Whether this is surely a paper's row, and not a note above the header such as `DOI, 10.5281/zenodo.1`."""
    cells = row.cells
    return any(map(is_paper_id, cells)) and not any(header_key(cell) in {"doi", "source", "data"} for cell in cells[:1])


def _holds_labels(row: Row, header: Row, names_papers: Callable[[str], bool]) -> bool:
    """Whether the row below the header is a second one: it heads the papers again, or is all words but names none."""
    below = [cell for name, cell in zip(header.cells, row.cells, strict=False) if names_papers(name)]
    if _holds_id(row) or _filled(row) < 2:
        return False
    answers = {value_key(cell) for cell in row.cells if read_state(value_key(cell))}
    if any(map(names_papers, below)):
        return answers <= {"no", "n"}  # As labels, these mean a number.
    figures = any(read_number(cell) is not None for cell in row.cells)
    return not any(below) and not answers and not figures and _filled(row) * 2 >= _filled(header)


def _padded(row: Row, width: int) -> Row:
    cells = row.cells if any(row.cells[width:]) else row.cells[:width]
    return Row(row.number, cells + [""] * (width - len(cells)))


def _headings(texts: list[str], labels: list[str], above: list[str]) -> list[Heading]:
    # One cell is a title, and a digit is the sign of a date or a version.
    spanning = sum(map(bool, above)) > 1 and not re.search(r"\d\d", "".join(above))
    groups = above if spanning else [""] * len(above)
    headings: list[Heading] = []
    used: set[str] = set()
    for index, (typed, second, group) in enumerate(zip(texts, labels, groups, strict=True)):
        label = "" if _FILLER_LABEL.fullmatch(second) else " ".join(second.split())
        text = " ".join(typed.split()) or label
        name = header = text or f"column {_letters(index)}"
        number = 1
        while header.casefold() in used:
            number += 1
            header = f"{name} ({number})"
        used.add(header.casefold())
        headings.append(Heading(header, text, "" if label.lower() in REASON_WORDS else label, " ".join(group.split())))
    return headings


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
