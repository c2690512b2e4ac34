"""Turn one row, whose columns have their roles, into a record."""

import re
from typing import Any

from litledger import ids, limits
from litledger.corpus.plain_text import decode_markup
from litledger.corpus.writing import written_answer
from litledger.diagnostics import quoted
from litledger.formats.authors import parse_authors
from litledger.formats.fields import Fields, build_record, find_arxiv, parse_day
from litledger.formats.records import Record, Skipped
from litledger.formats.sheets import vocabulary
from litledger.formats.sheets.columns import Column, Role
from litledger.formats.sheets.roles import is_site_export
from litledger.formats.sheets.venues import year_in_venue
from litledger.model.answer import State
from litledger.model.values import one_line

_NO_VALUE = frozenset({"n/a", "na", "none", "null", "-", "–", "—", "?", "#n/a"})
_SURNAME = r"[^\W\d_a-z][^\W\d_]+(?:[-'’][^\W\d_]+)?"
_ET_AL = re.compile(r"\S+(?: \S+){0,2} et\.? al\.?")
_SURNAMES = re.compile(rf"{_SURNAME}(?: (?:and|&) {_SURNAME})?")
_KINDS = {"human": "human", "person": "human", "model": "model", "llm": "model"}


class RowReader:
    def __init__(self, columns: list[Column], blank: State = State.UNANSWERED) -> None:
        self._columns = columns
        self._blank = blank
        self._exported = is_site_export(columns)
        self._fields: dict[str, list[Column]] = {}
        for column in sorted(self._with(Role.FIELD), key=lambda column: vocabulary.FIELD_RANK.get(column.key, -1)):
            self._fields.setdefault(column.target, []).append(column)
        self._questions = self._with(Role.QUESTION)
        # Each facet's value is spelt as it is most often, so that `Survey` and `survey` are one group.
        self._facets = [(column, column.spellings()) for column in self._with(Role.FACET)]
        self._explanations: dict[str, list[Column]] = {}
        for column in self._with(Role.REASON) + self._with(Role.QUOTE):
            self._explanations.setdefault(column.target, []).append(column)
        self.venue_years: dict[str, int] = {}
        """The venues from which a missing year was taken."""

    def paper(self, place: str, cells: list[str]) -> Record | Skipped:
        """The record that the field columns give."""
        notes: list[str] = []
        fields = Fields(
            title=self._text("title", cells),
            short_title=self._text("short_title", cells),
            year=self._cell("year", cells),
            venue=self._text("venue", cells),
            arxiv_id=self._cell("arxiv_id", cells),
            doi=self._cell("doi", cells),
            url=self._cell("url", cells),
            code_url=self._cell("code_url", cells),
            abstract=self._text("abstract", cells),
        )
        fields.authors, fields.et_al = parse_authors(self._cell("authors", cells))
        if len(fields.authors) == 1 and self._only_first_author(cells):
            fields.et_al = True
        if self._names_authors(fields.title) and re.fullmatch(r"\d{4}[a-z]?", fields.year):
            fields.title += f" {fields.year}"
        self._read_ids(fields, cells, notes)
        if not fields.year and fields.venue and not self._exported:
            conference = self._fields["venue"][0].key.startswith("conference")
            if year := year_in_venue(fields.venue, conference=conference):
                fields.year, self.venue_years[fields.venue] = str(year), year
        record = build_record(place, fields)
        if isinstance(record, Skipped):
            return Skipped(place, " ".join([record.reason, *notes]))
        record.notes += notes
        record.slug = self._cell("slug", cells)
        return record

    def assess(self, record: Record, cells: list[str]) -> None:
        """Add what the survey says of the paper."""
        facets = {column.target: self._facet(column, spelt, cells) for column, spelt in self._facets}
        checklist = self._answers(cells)
        answered = any(
            answer["answer"] is not None or not answer["applies"]
            for group in checklist.values()
            for answer in group.values()
        )
        parts = {
            # A name beside no answer is whoever the paper is assigned to, and another may come to assess it.
            "assessor": self._assessor(cells, record.notes) if answered or self._exported else None,
            "facets": {name: value for name, value in facets.items() if value},
            "methodology_tags": self._tags(cells, record.notes),
            "key_findings": self._cell("key_findings", cells),
            "checklist": checklist,
        }
        record.scan |= {key: value for key, value in parts.items() if value}

    def _names_authors(self, title: str) -> bool:
        """`Ode et al.` tells one study from another only together with its year."""
        if self._exported or not title:
            return False
        return bool(_ET_AL.fullmatch(title) or (self._fields["title"][0].key == "study" and _SURNAMES.fullmatch(title)))

    def _only_first_author(self, cells: list[str]) -> bool:
        return all(column.key == "firstauthor" for column in self._fields["authors"] if self._value(column, cells))

    def _read_ids(self, fields: Fields, cells: list[str], notes: list[str]) -> None:
        found = [cells[column.index] for column in self._fields.get("id", ())]
        if not fields.url and ids.parse_url(fields.doi) and not re.search(r"doi\.org/|/10\.\d", fields.doi):
            fields.url, fields.doi = fields.doi, ""  # As under the header `DOI / URL`.
        if vocabulary.is_paper_id(fields.title) and not self._exported:
            found.insert(0, fields.title)
            fields.title = ""
        if vocabulary.spoilt_arxiv_id(fields.arxiv_id):
            found.insert(0, fields.arxiv_id)
            fields.arxiv_id = ""
        for cell in found:
            meant = vocabulary.spoilt_arxiv_id(cell)
            if meant and meant == cell.replace(",", "."):
                fields.arxiv_id = fields.arxiv_id or meant  # A decimal comma, and every digit.
            elif meant:
                notes.append(
                    f"The arXiv id {quoted(cell)} is left out: a spreadsheet seems to have made it a number, which "
                    f"changes its zeros. If it is {meant}, format the column as text and type it again."
                )
            elif arxiv_id := ids.parse_arxiv(cell) or find_arxiv(cell):
                fields.arxiv_id = fields.arxiv_id or arxiv_id
            elif ids.parse_doi(cell):
                fields.doi = fields.doi or cell
            elif ids.parse_url(cell):
                fields.url = fields.url or cell
        fields.elsewhere = found

    def _answers(self, cells: list[str]) -> dict[str, dict[str, Any]]:
        checklist: dict[str, dict[str, Any]] = {}
        for column in self._questions:
            cell = cells[column.index]
            state = column.state(vocabulary.value_key(cell)) if cell else self._blank
            if state is None or column.scale:
                continue
            answer = written_answer(state)
            for other in self._explanations.get(column.target, ()):
                if text := cells[other.index]:
                    key = "quote" if other.role is Role.QUOTE else "justification"
                    answer[key] = f"{answer.get(key, '')}\n\n{text}".strip()
            if state is not State.UNANSWERED or answer != written_answer(state):
                category, _, question_id = column.target.partition(".")
                checklist.setdefault(category, {})[question_id] = answer
        return checklist

    def _facet(self, column: Column, spelt: dict[str, str], cells: list[str]) -> str:
        cell = cells[column.index]
        plain = self._unguarded(cell) if self._exported else spelt.get(ids.caseless(one_line(cell)), "")
        return column.meanings.get(vocabulary.value_key(cell), plain)

    def _assessor(self, cells: list[str], notes: list[str]) -> dict[str, str]:
        kind, date = self._cell("assessor_kind", cells), self._cell("assessor_date", cells)
        name = one_line(self._cell("assessor", cells))
        assessor = {"name": name, "kind": _KINDS.get(kind.lower()), "date": parse_day(date)}
        if kind and not assessor["kind"]:
            notes.append(f"The assessor's kind {quoted(kind)} is left out: it is neither human nor model.")
        if date and not assessor["date"]:
            notes.append(f"The assessor's date {quoted(date)} is left out: write it as in 2024-12-13.")
        return {key: value for key, value in assessor.items() if value}

    def _tags(self, cells: list[str], notes: list[str]) -> list[str]:
        tags: dict[str, str] = {}
        for column in self._fields.get("tags", ()):
            cell = self._value(column, cells)
            for tag in re.split("; " if self._exported else r"[;\n|]" if ";" in cell else r"[,\n|]", cell):
                if tag.strip():
                    tags.setdefault(ids.tag_id(tag), one_line(tag))
        if len(tags) > limits.TAGS_PER_PAPER:
            notes.append(f"The tags after the first {limits.TAGS_PER_PAPER} are left out.")
        return list(tags.values())[: limits.TAGS_PER_PAPER]

    def _text(self, field: str, cells: list[str]) -> str:
        """Our own export holds plain text, which must not be decoded a second time."""
        cell = self._cell(field, cells)
        return cell if self._exported else decode_markup(cell)

    def _cell(self, field: str, cells: list[str]) -> str:
        return next(filter(None, (self._value(column, cells) for column in self._fields.get(field, ()))), "")

    def _value(self, column: Column, cells: list[str]) -> str:
        cell = cells[column.index]
        if column.meanings:
            cell = column.meanings.get(vocabulary.value_key(cell), cell)
        if self._exported:
            return self._unguarded(cell)
        # An apostrophe keeps a spreadsheet from making an id a number, and can end up in the file.
        return "" if cell.lower() in _NO_VALUE else re.sub(r"^'(?=\d{4}\.\d+(?:v\d+)?$)", "", cell)

    @staticmethod
    def _unguarded(cell: str) -> str:
        return vocabulary.FORMULA_GUARD.sub("", cell)

    def _with(self, role: Role) -> list[Column]:
        return [column for column in self._columns if column.role is role]
