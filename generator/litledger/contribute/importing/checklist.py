"""Choose the checklist that sheets are read against, and write a checklist.yml for the questions that they bring."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from litledger import limits
from litledger.corpus.checklist import BUILT_IN
from litledger.corpus.load import Corpus
from litledger.corpus.yaml_syntax import parse_yaml
from litledger.diagnostics import LitledgerError
from litledger.formats.sheets.columns import Role
from litledger.formats.sheets.header import Sheet
from litledger.formats.sheets.map_file import ColumnMap
from litledger.formats.sheets.questions import NewQuestion, Questions
from litledger.formats.sheets.reading import read_sheet
from litledger.formats.sheets.roles import Context, is_site_export

_OPENING = """\
# The survey's questions, first made from the columns of a sheet. Beside its label, each can have:
#   question: the question in full      guidance: what counts as yes
#   finding: completes "12 of 20 papers ..."      headline: true puts it on the home page
"""


@dataclass
class ChecklistChange:
    text: str = ""
    """The new checklist.yml, if there is one."""
    is_new: bool = False
    questions: list[str] = field(default_factory=list)
    """The keys of the questions that it gains or, where there is no text, that it lacks."""
    lacking_lines: list[str] = field(default_factory=list)
    """What to add by hand to a checklist that isn't ours to rewrite."""


def choose_questions(
    corpus: Corpus, sheets: Sequence[Sheet], column_map: ColumnMap, *, other_answers: bool
) -> Questions:
    """The built-in checklist gives way while no answer depends on it, unless the sheets are meant for it."""
    trial = Questions(corpus.checklist)
    in_use = not _is_open(corpus) or other_answers or any(trial.cover_checklist(sheet.headings) for sheet in sheets)
    if corpus.papers and not in_use:
        columns = [column for sheet in sheets for column in read_sheet(sheet, Context(trial, column_map)).columns]
        asked = {column.target for column in columns if column.role is Role.QUESTION}
        in_use = len(trial.new) * 2 <= len(asked) and not (trial.new and is_site_export(columns))
    return Questions(corpus.checklist, in_use=in_use)


def change_checklist(corpus: Corpus, questions: Questions, used: list[str]) -> ChecklistChange:
    """What follows for checklist.yml, given the keys of the sheets' questions in the order of their columns."""
    new = [questions.new[key] for key in used if key in questions.new]
    if len(new) + (len(corpus.checklist.questions) if questions.in_use else len(used) - len(new)) > limits.QUESTIONS:
        raise LitledgerError(f"The survey would have more than {limits.QUESTIONS:,} questions. Skip some with --map.")
    if not questions.in_use and used:
        return ChecklistChange(_text(_from_columns(questions, used)), is_new=True, questions=used)
    if not new:
        return ChecklistChange()
    keys = [f"{question.category}.{question.id}" for question in new]
    if _is_open(corpus):
        return ChecklistChange(
            _text(_extended(_built_in(), new)), is_new=True, questions=[*corpus.checklist.by_key, *keys]
        )
    if (written := _rewritable(corpus)) is not None:
        return ChecklistChange(_text(_extended(written, new)), questions=keys)
    return ChecklistChange(questions=keys, lacking_lines=_dump(_extended({"categories": {}}, new)).splitlines())


def _is_open(corpus: Corpus) -> bool:
    assessed = any(paper.assessed or paper.opinions for paper in corpus.papers)
    return not assessed and not os.path.lexists(corpus.settings.checklist_file)


def _from_columns(questions: Questions, used: list[str]) -> dict[str, Any]:
    """A column that is headed by a built-in id keeps that question's category and wording."""
    built_in = _built_in()["categories"]
    checklist: dict[str, Any] = {"categories": {}}
    for key in used:
        category, _, question_id = key.partition(".")
        if key in questions.new or question_id not in built_in.get(category, {}).get("questions", {}):
            stray = questions.checklist.by_key.get(key)
            wording = stray.label if stray else ""
            _extended(checklist, [questions.new.get(key) or NewQuestion(category, "", question_id, wording, "")])
        else:
            section = checklist["categories"].setdefault(category, {**built_in[category], "questions": {}})
            section["questions"][question_id] = built_in[category]["questions"][question_id]
    return checklist


def _extended(checklist: dict[str, Any], new: Iterable[NewQuestion]) -> dict[str, Any]:
    for question in new:
        empty = {"title": question.category_title, "questions": {}}
        wording = {"label": question.label} | ({"question": question.question} if question.question else {})
        checklist["categories"].setdefault(question.category, empty)["questions"][question.id] = wording
    return checklist


def _built_in() -> dict[str, Any]:
    checklist: dict[str, Any] = yaml.safe_load(BUILT_IN.read_text("utf-8"))
    return checklist


def _rewritable(corpus: Corpus) -> dict[str, Any] | None:
    """The data of a checklist that an import wrote, unless writing it again would lose a comment or a layout."""
    path = corpus.settings.checklist_file
    text = path.read_text("utf-8-sig") if path.exists() else ""
    if not text.startswith(_OPENING):
        return None
    data: dict[str, Any] = parse_yaml(text).data
    sections = data["categories"].values()
    for wording in (
        w for section in sections if isinstance(section["questions"], dict) for w in section["questions"].values()
    ):
        if isinstance(wording, dict) and wording.get("headline") == "true":
            wording["headline"] = True
    return data if all(isinstance(section["questions"], dict) for section in sections) and _text(data) == text else None


def _text(checklist: dict[str, Any]) -> str:
    return _OPENING + _dump(checklist)


def _dump(data: dict[str, Any]) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=1_000_000)
