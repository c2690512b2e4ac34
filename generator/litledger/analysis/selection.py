"""Choose and group papers by a field: the year, a tag, a facet or the answer to a question."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from litledger import ids
from litledger.analysis.survey import Survey
from litledger.diagnostics import LitledgerError, quoted
from litledger.model.answer import State
from litledger.model.checklist import Question
from litledger.model.digest import Digest

_MOST_CHOICES = 80
_FACET_PREFIX = "facet:"


class UnknownNameError(LitledgerError):
    """A person named something that the survey doesn't have."""

    def __init__(self, kind: str, name: str, choices: Iterable[str]) -> None:
        self.choices = list(choices)
        self.message = f"There is no {kind} {quoted(name)}."
        self.meant = _meant(name, self.choices)
        super().__init__(" ".join(filter(None, [self.message, self.suggestion, self.listing])))

    @property
    def suggestion(self) -> str:
        return f"Did you mean {quoted(self.meant)}?" if self.meant else ""

    @property
    def listing(self) -> str:
        more = len(self.choices) - _MOST_CHOICES
        listed = ", ".join(self.choices[:_MOST_CHOICES]) + (f" and {more:,} more" if more > 0 else "")
        return f"The choices are: {listed}." if listed else "The survey has none."


class Field(NamedTuple):
    kind: Literal["year", "tag", "facet", "question"]
    name: str
    labels: Mapping[str, str]
    """How each value is written, in the order of groups."""
    values_of: Callable[[Digest], Iterable[str]]
    """A paper without the field has the empty value."""


class Condition(NamedTuple):
    """A paper meets it by having any of the values."""

    field: Field
    values: tuple[str, ...]

    def __str__(self) -> str:
        labels = (self.field.labels.get(value, value) or "not given" for value in self.values)
        return f"{self.field.name} is {' or '.join(labels)}"


def find_field(survey: Survey, name: str) -> Field:
    """As in answers.csv, a facet that shares its name with another field is `facet:<name>`."""
    plain = ids.caseless(name.strip())
    if plain == "year":
        years = sorted({paper.paper.year for paper in survey.papers if paper.paper.year})
        return Field("year", "year", {str(year): str(year) for year in years}, lambda it: [str(it.paper.year or "")])
    if plain == "tag":
        labels = {tag.id: tag.label for tag in survey.tags.values()}
        return Field("tag", "tag", labels, lambda it: [*map(ids.tag_id, it.tags)] or [""])
    if question := survey.checklist.find(name):
        return _question_field(question)
    bare = name.strip().removeprefix(_FACET_PREFIX)
    if facet := _spelt_as(bare, survey.facets):
        values = sorted({paper.facets[facet] for paper in survey.papers if facet in paper.facets})
        return Field("facet", facet, {value: value for value in values}, lambda it: [it.facets.get(facet, "")])
    questions = [question.name for question in survey.checklist.questions]
    raise UnknownNameError("field", name, ["year", "tag", *survey.facets, *questions])


def parse_conditions(survey: Survey, texts: Iterable[str]) -> list[Condition]:
    """From texts such as `year=2024`. A repeated field means "or", and different fields mean "and"."""
    conditions: dict[tuple[str, str], Condition] = {}
    for text in texts:
        name, equals, written = text.partition("=")
        if not equals:
            raise LitledgerError(f"{quoted(text)} is no filter. Write FIELD=VALUE, such as year=2024.")
        field = find_field(survey, name)
        earlier = conditions.get((field.kind, field.name), Condition(field, ())).values
        values = dict.fromkeys([*earlier, _value(field, written.strip())])
        conditions[field.kind, field.name] = Condition(field, tuple(values))
    return list(conditions.values())


def select(papers: Iterable[Digest], conditions: Sequence[Condition]) -> list[Digest]:
    return [
        paper
        for paper in papers
        if all(any(value in values for value in field.values_of(paper)) for field, values in conditions)
    ]


def group_by(papers: Iterable[Digest], field: Field) -> list[tuple[str, list[Digest]]]:
    """The groups that have papers, by label. Papers without the field come last, under the empty label."""
    groups: dict[str, list[Digest]] = {value: [] for value in (*field.labels, "")}
    for paper in papers:
        for value in field.values_of(paper):
            groups[value].append(paper)
    return [(field.labels.get(value, ""), members) for value, members in groups.items() if members]


def _question_field(question: Question) -> Field:
    return Field("question", question.name, {it.word: it.word for it in State}, lambda it: [it.state(question).word])


def _value(field: Field, written: str) -> str:
    """A value that no paper has is most likely a slip, and would pass for a finding. Any year is fair to ask about."""
    if field.kind == "question":
        written = written or State.UNANSWERED.word
    if not written or (field.kind == "year" and re.fullmatch(r"[12][0-9]{3}", written)):
        return written
    if value := _spelt_as(ids.tag_id(written) if field.kind == "tag" else written, list(field.labels)):
        return value
    raise UnknownNameError("answer" if field.kind == "question" else field.name, written, field.labels.values())


def _spelt_as(written: str, known: Sequence[str]) -> str | None:
    if written in known:
        return written
    return next((name for name in known if ids.caseless(name) == ids.caseless(written)), None)


def _meant(name: str, choices: Sequence[str]) -> str | None:
    """The choice that the name is a slip for, or else the start of."""
    near = process.extractOne(name, choices, scorer=OSA.normalized_similarity, processor=ids.caseless, score_cutoff=0.6)
    started = (choice for choice in choices if name and ids.caseless(choice).startswith(ids.caseless(name)))
    return near[0] if near else next(started, None)
