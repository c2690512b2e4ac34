"""Fill the gaps of one scan from another. What differs is a conflict, and stays as it is."""

import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from litledger import ids
from litledger.analysis.titles import naming_key, plain_words, title_key
from litledger.corpus.answers import ANSWER_ROOTS, read_answers
from litledger.corpus.documents import Document
from litledger.corpus.syntax import KeyPath
from litledger.model.answer import Answer, State
from litledger.model.checklist import Checklist

Data = dict[str, Any]

_OWN_HISTORY = frozenset({"added", "aliases"})
_READ_AS = {"arxiv_id": ids.parse_arxiv, "doi": ids.parse_doi}


class Difference(NamedTuple):
    what: str
    kept: object
    offered: object


@dataclass
class Filler:
    checklist: Checklist
    filled: int = 0
    differences: list[Difference] = field(default_factory=list)

    def paper(self, kept: Data, offered: Data) -> None:
        offered = dict(offered)
        if not naming_key(str(offered["title"])):
            del offered["title"]
        elif not naming_key(str(kept["title"])):
            # Where the id stood only in the title, it must not go with it.
            for key, parse in _READ_AS.items():
                if found := parse(str(kept["title"])):
                    offered[key] = offered.get(key) or found
                    break
            kept["title"] = ""
        if authors := _completed_authors(kept, offered):
            kept["authors"] = authors
            del kept["et_al"]
            self.filled += 1
        if kept.get("authors"):
            offered.pop("et_al", None)  # It describes the other list.
        self.values(kept, offered)

    def values(self, kept: Data, offered: Data, prefix: str = "") -> None:
        for key, value in offered.items():
            old = kept.get(key)
            if _is_blank(value) or (not prefix and key in _OWN_HISTORY):
                continue
            if _is_blank(old):
                kept[key] = copy.deepcopy(value)
                self.filled += 1
            elif isinstance(old, dict) and isinstance(value, dict):
                self.values(old, value, f"{prefix}{key}.")
            elif not _agree(key, old, value):
                self.differences.append(Difference(f"{prefix}{key}", old, value))

    def answers(self, kept: Data, offered: Data) -> None:
        if all(kept.get(root) == offered.get(root) for root in ANSWER_ROOTS):
            return
        old_answers = answers_of(kept, self.checklist)
        for key, answer in answers_of(offered, self.checklist).items():
            old = old_answers.get(key, Answer(State.UNANSWERED, path=answer.path))
            name = key.partition(".")[2]
            if old.state is not State.UNANSWERED and answer.state is not old.state:
                if answer.state is not State.UNANSWERED:
                    self.differences.append(Difference(f"answer to {name}", old.state.word, answer.state.word))
                continue
            written = _node(offered, answer.path)
            gaps = {
                part: written[part]
                for part in ("justification", "quote", "source")
                if getattr(answer, part) and not getattr(old, part)
            }
            if answer.state is not old.state:
                gaps = {"applies": answer.state is not State.NA, "answer": written.get("answer"), **gaps}
            if gaps:
                _put(kept, old.path, (_node(kept, old.path) if key in old_answers else written) | gaps)
                self.filled += 1
            for part, label in ("justification", "reason"), ("quote", "quote"):
                texts = getattr(old, part), getattr(answer, part)
                if all(texts) and not _agree(part, *texts):
                    self.differences.append(Difference(f"{label} for {name}", *texts))


def answers_of(scan: Data, checklist: Checklist) -> dict[str, Answer]:
    return read_answers(Document("", "", scan, dict, []), checklist)


def _node(scan: Data, path: KeyPath) -> Data:
    """The answer at this path, which a scan may write bare, as `"code": true`."""
    node: Any = scan
    for key in path:
        node = node[key]
    return node if isinstance(node, dict) else {"answer": node}


def _put(scan: Data, path: KeyPath, answer: Data) -> None:
    node = scan
    for key in map(str, path[:-1]):
        if not isinstance(node.get(key), dict):
            node[key] = {}
        node = node[key]
    node[str(path[-1])] = answer


def _is_blank(value: object) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def _agree(key: str, kept: object, offered: object) -> bool:
    """Whether the offered value says nothing new: another spelling, or a part of the kept one."""
    if kept == offered:
        return True
    if parse := _READ_AS.get(key):
        return parse(str(kept)) == parse(str(offered))
    if key in {"title", "short_title", "venue"}:
        return title_key(str(kept)) == title_key(str(offered))
    if key == "assessor" and isinstance(offered, dict):
        return kept == offered.get("name")
    if isinstance(kept, list) and isinstance(offered, list):
        return _lists_agree(key, kept, offered)
    return ids.caseless(str(kept)).split() == ids.caseless(str(offered)).split()


def _lists_agree(key: str, kept: list[object], offered: list[object]) -> bool:
    if key == "authors":
        return len(offered) <= len(kept) and all(map(_same_person, kept, offered))
    return {ids.tag_id(str(item)) for item in offered} <= {ids.tag_id(str(item)) for item in kept}


def _completed_authors(kept: Data, offered: Data) -> list[object] | None:
    """What "et al." stands for is a gap, which a whole list that starts with the same people fills."""
    cut, whole = kept.get("authors"), offered.get("authors")
    if (
        kept.get("et_al") is not True
        or offered.get("et_al")
        or not isinstance(cut, list)
        or not isinstance(whole, list)
    ):
        return None
    # Only a lone name may turn out to be the whole list, since a sheet's "First author" doesn't say.
    if not _lists_agree("authors", whole, cut) or len(whole) == len(cut) != 1:
        return None
    return [max(names, key=lambda name: len(str(name))) for names in zip(cut, whole, strict=False)] + whole[len(cut) :]


def _same_person(one: object, other: object) -> bool:
    """Tools shorten given names in many ways, so a shared name of some length is enough."""
    names = [{word for word in plain_words(str(name)) if len(word) > 1} for name in (one, other)]
    return one == other or bool(names[0] & names[1])
