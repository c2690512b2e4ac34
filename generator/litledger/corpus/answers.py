"""Find a scan's answers, however they are nested, and tell which question each belongs to."""

from collections.abc import Iterator, Mapping
from typing import Any

from litledger import ids, limits
from litledger.corpus.checklist import Stray
from litledger.corpus.documents import Document
from litledger.corpus.syntax import KeyPath
from litledger.corpus.validation import closest, dotted, report_misspelt_keys, shown
from litledger.diagnostics import Code
from litledger.model.answer import Answer, State
from litledger.model.checklist import Checklist
from litledger.model.values import parse_flag

ANSWER_ROOTS = ("checklist", "type_checklist")

_ANSWER_KEYS = frozenset({"applies", "answer", "justification", "quote", "source"})
_WORDS = {"yes": State.YES, "partial": State.PARTIAL, "no": State.NO, "na": State.NA}
_NO_CATEGORY = "other"


def read_answers(document: Document, checklist: Checklist, roots: tuple[str, ...] = ANSWER_ROOTS) -> dict[str, Answer]:
    """The answers by question key. An unknown question's key is made of its category and id."""
    answers: dict[str, Answer] = {}
    for root in roots:
        node = document.data.get(root)
        if isinstance(node, dict):
            for path, written in _questions(node, (root,), checklist, document):
                key = _key(path, checklist, answers)
                answer = _answer(written, path, document)
                if (earlier := answers.setdefault(key, answer)).state is not answer.state:
                    message = f"{dotted(path)} and {dotted(earlier.path)} answer one question in two ways."
                    document.report(Code.AMBIGUOUS_ANSWER, path, message, "Keep one of the two.")
        elif node:
            remedy = 'Write it as {"category": {"question": {"answer": true}}}.'
            document.report(Code.AMBIGUOUS_ANSWER, (root,), f"{root} can't be {shown(node)}.", remedy)
    if len(answers) > limits.QUESTIONS:
        document.report(Code.PAST_LIMIT, roots[:1], f"There are more than {limits.QUESTIONS:,} answers.", "Shorten it.")
        return {}
    return answers


def stray_at(path: KeyPath) -> Stray:
    return Stray(next(_groups(path), _NO_CATEGORY), str(path[-1]))


def _questions(
    node: dict[str, Any], path: KeyPath, checklist: Checklist, document: Document
) -> list[tuple[KeyPath, Any]]:
    """The questions beneath a node. A node is a question only if none lies beneath it."""
    found: list[tuple[KeyPath, Any]] = []
    for name, value in node.items():
        here = (*path, name)
        if type(value) is dict:
            if "answer" in value and _ANSWER_KEYS.issuperset(value):
                found.append((here, value))
            elif beneath := _questions(value, here, checklist, document):
                found += beneath
            elif not _ANSWER_KEYS.isdisjoint(value) or _known_key(here, checklist) or _misspells_answer(value):
                found.append((here, value))
        elif _known_key(here, checklist) or (_ANSWER_KEYS.isdisjoint(node) and _is_bare_answer(name, value)):
            found.append((here, {"answer": value}))
        elif type(value) is list and any(type(item) is dict and "answer" in item for item in value):
            message = f"{dotted(here)} holds its answers in a list, and is ignored."
            document.report(Code.IGNORED_VALUE, here, message, "Put each answer under its question's id.")
    return found


def _misspells_answer(node: Mapping[str, object]) -> bool:
    return any(key.strip().lower() in _ANSWER_KEYS for key in node)


def _is_bare_answer(name: str, value: object) -> bool:
    is_answer = isinstance(value, bool) or (isinstance(value, str) and value.strip().lower() in _WORDS)
    return is_answer and not closest(name, _ANSWER_KEYS)


def _groups(path: KeyPath) -> Iterator[str]:
    """The names that a question stands under, nearest first."""
    return (str(name) for name in path[-2:0:-1] if name != "sub_questions")


def _known_key(path: KeyPath, checklist: Checklist) -> str | None:
    if len(path) == 3 and (key := f"{path[1]}.{path[2]}") in checklist.by_key:
        return key
    questions = (checklist.find(f"{group}.{path[-1]}") for group in _groups(path))
    return next((question.key for question in questions if question and question.known), None)


def _key(path: KeyPath, checklist: Checklist, answered: Mapping[str, Answer]) -> str:
    if key := _known_key(path, checklist):
        return key
    stray = stray_at(path)
    # Where a scan names no category, or groups by the type of paper, an id that only one question has is enough.
    if len(path) == 2 or path[0] == "type_checklist":
        namesakes = [q.key for q in checklist.questions if q.known and q.id.lower() == stray.id.lower()]
        if len(namesakes) == 1 and namesakes[0] not in answered:
            return namesakes[0]
    known_category = (c.id for c in checklist.categories if ids.caseless(c.id) == ids.caseless(stray.category))
    return f"{next(known_category, ids.address_name(stray.category))}.{ids.address_name(stray.id)}"


def _answer(written: dict[str, Any], path: KeyPath, document: Document) -> Answer:
    if not _ANSWER_KEYS.issuperset(written):
        report_misspelt_keys([key for key in written if key not in _ANSWER_KEYS], _ANSWER_KEYS, path, document)
    return Answer(
        _state(written, path, document),
        _text(written, "justification", path, document),
        _text(written, "quote", path, document) if "quote" in written else "",
        _text(written, "source", path, document) if "source" in written else "",
        path,
    )


def _state(written: dict[str, Any], path: KeyPath, document: Document) -> State:
    applies, answer = written.get("applies"), written.get("answer")
    if applies is not True and applies is not None:
        flag = parse_flag(applies)
        if flag is False:
            return State.NA
        if flag is None:
            message = f"{dotted(path[1:])}.applies can't be {shown(applies)}."
            document.report(Code.AMBIGUOUS_ANSWER, (*path, "applies"), message, "Write true or false.")
    if answer is True:
        return State.YES
    if answer is False:
        return State.NO
    if isinstance(answer, str) and (state := _WORDS.get(answer.strip().lower())):
        return state
    if answer is not None:
        remedy = 'Write true, false, "partial", "na" where it does not apply, or null to leave it unanswered.'
        message = f"The answer to {dotted(path[1:])} can't be {shown(answer)}."
        document.report(Code.AMBIGUOUS_ANSWER, (*path, "answer"), message, remedy)
    return State.UNANSWERED


def _text(written: dict[str, Any], key: str, path: KeyPath, document: Document) -> str:
    value = written.get(key)
    if type(value) is str:
        return value.strip()
    if value is not None:
        message = f"{dotted(path[1:])}.{key} can't be {shown(value)}, and is ignored."
        document.report(Code.IGNORED_VALUE, (*path, key), message, "Write it as text, in quotes.")
    return ""
