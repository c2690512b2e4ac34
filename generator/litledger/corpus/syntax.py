"""JSON and YAML parsed with what their usual loaders lose: repeated keys, lines, and YAML's text as typed."""

import gc
import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

import yaml

from litledger import limits
from litledger.diagnostics import Code, quoted

KeyPath = tuple[str | int, ...]

_JSON_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[{}\[\],]|\n\s*|[^\s{}\[\],:"]+')
_JSON_REMEDIES = {
    "escape": r"Double the backslash, as in \\alpha.",
    "control character": r"Close the quotes, or write a line break inside them as \n.",
    "','": r"Add the missing comma before this place, or write a quotation mark inside text as \".",
    "no JSON value": "Write null where a value is unknown.",
    "Expecting value": "Put text in double quotes, and write true, false and null in lower case.",
}
_YAML_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_NUMBER_SIGN = re.compile(r" +#[0-9]")
_YAML_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


class Parsed(NamedTuple):
    data: Any
    repeats: list[tuple[str, int]]
    """Each repeated key, quoted, with its line."""
    locate: Callable[[], Mapping[KeyPath, int]]
    """Finds the line of every value. Slow, and needed only for files with faults."""


@dataclass
class SyntaxFault(Exception):  # noqa: N818 (it becomes a diagnostic, and never leaves the corpus)
    code: Code
    line: int
    message: str
    remedy: str


def parse_json(text: str) -> Parsed:
    repeated = 0

    def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeated
        made = dict(pairs)
        if len(made) < len(pairs):
            repeated += len(pairs) - len(made)
            if repeated > limits.LIST_ITEMS:
                message = f"More than {limits.LIST_ITEMS:,} keys are repeated."
                raise SyntaxFault(Code.PAST_LIMIT, 1, message, "Keep one of each.")
        return made

    def refuse_constant(name: str) -> NoReturn:
        position = next(token.start() for token in _JSON_TOKEN.finditer(text) if token[0].startswith(name))
        raise json.JSONDecodeError(f"{name} is no JSON value", text, position)

    # Every value but the first of its list follows a comma, so this refuses a flood before it is built.
    if len(text) > limits.VALUES_PER_FILE and sum(map(text.count, ",[{")) > 2 * limits.VALUES_PER_FILE:
        raise _too_many_values()
    try:
        data = json.loads(text, object_pairs_hook=make_object, parse_constant=refuse_constant, parse_float=_finite)
    except json.JSONDecodeError as error:
        raise _explain_json(error) from None
    except RecursionError:
        raise _too_deep(1) from None
    except ValueError:
        raise SyntaxFault(Code.PAST_LIMIT, 1, "A number is too large.", "Put it in quotes.") from None
    if not is_small(data):
        _check_size(data)
    return Parsed(data, _walk_json(text)[1] if repeated else [], lambda: _walk_json(text)[0])


def _finite(number: str) -> float:
    if math.isinf(value := float(number)):
        raise ValueError(number)
    return value


def _explain_json(error: json.JSONDecodeError) -> SyntaxFault:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    line = error.lineno
    message = f"The JSON is broken at column {error.colno}: {error.msg.removesuffix(' at')}."
    remedy = next((remedy for sign, remedy in _JSON_REMEDIES.items() if sign in error.msg), "Mend it there.")
    if not error.doc.strip():
        message, remedy = "The file is empty.", "Fill it in, or delete it."
    elif (before.endswith(",") and rest[:1] in ("}", "]")) or "trailing comma" in error.msg:
        line = line if rest.startswith(",") else before.count("\n") + 1
        message, remedy = "A trailing comma stands before a closing bracket.", "Delete the comma."
    elif not rest.strip():
        message, remedy = "The file ends before its brackets are closed.", "Add what is missing."
    elif rest.startswith(("//", "/*", "#")):
        message, remedy = "JSON has no comments.", "Delete the comment."
    elif rest.startswith("```"):
        message, remedy = "The JSON stands in a Markdown code fence.", "Delete the lines with ```."
    elif error.msg == "Extra data":
        message, remedy = "Text follows the bracket that ends the JSON.", "Delete it, or a closing bracket too many."
    elif rest[0].isspace() and "control character" not in error.msg:
        message, remedy = f"JSON doesn't take U+{ord(rest[0]):04X} as a space.", "Use plain spaces."
    elif rest[0] in "'‘’“”":
        message, remedy = f"JSON doesn't take {rest[0]} as a quotation mark.", 'Use straight double quotes: ".'
    return SyntaxFault(Code.BAD_SYNTAX, line, message, remedy)


def _walk_json(text: str) -> tuple[dict[KeyPath, int], list[tuple[str, int]]]:
    """The line of every value in valid JSON, and the repeated keys."""
    lines: dict[KeyPath, int] = {}
    repeats: list[tuple[str, int]] = []
    path: list[str | int] = []
    keys: list[set[str] | None] = []  # For each open bracket: an object's keys, or None for a list.
    line, at_start = 1, False
    for piece in _JSON_TOKEN.findall(text):
        if piece[0] == "\n":
            line += piece.count("\n")
        elif piece in "}]":
            path.pop()
            keys.pop()
            at_start = False
        elif piece == ",":
            at_start = True
        else:
            if at_start:
                seen = keys[-1]
                path[-1] = int(path[-1]) + 1 if seen is None else json.loads(piece) if "\\" in piece else piece[1:-1]
                lines[tuple(path)] = line
                if seen is not None:
                    if path[-1] in seen:
                        repeats.append((quoted(path[-1]), line))
                    seen.add(str(path[-1]))
            at_start = piece in "{["
            if at_start:
                path.append(-1)
                keys.append(set() if piece == "{" else None)
    return lines, repeats


def parse_yaml(text: str) -> Parsed:
    """Scalars stay text, so that `No` is a name and `2206.04610` keeps its zero. The models convert them."""
    try:
        builder = _YamlBuilder(text)
        data = builder.document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = min(mark.line + 1, text.rstrip("\n").count("\n") + 1) if mark else 1
        raise SyntaxFault(Code.BAD_SYNTAX, line, *_explain_yaml(error, text, line)) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise SyntaxFault(Code.BAD_SYNTAX, line, "The YAML holds a control character.", "Delete it.") from None
    _check_size(data)
    return Parsed(data, builder.repeats, lambda: builder.lines)


def _explain_yaml(error: yaml.MarkedYAMLError, text: str, line: int) -> tuple[str, str]:
    # The parser often notices a fault only on the line after it.
    nearby = "\n".join(text.split("\n", line)[max(0, line - 2) : line])
    if text.lstrip().startswith("```"):
        return "The YAML stands in a Markdown code fence.", "Delete the lines with ```."
    if re.search(r"^ *\t", nearby, re.MULTILINE):
        return "YAML doesn't take a tab as indentation.", "Indent with spaces."
    if re.search(r"(?:^[ -]*|:)\xa0", nearby, re.MULTILINE):
        return "YAML doesn't take U+00A0, the no-break space, as a space.", "Use plain spaces on this line and above."
    remedy = "Line up the keys of one entry, and put text that holds a colon or starts with a sign in quotes."
    return f"The YAML is broken: {error.problem}.", remedy


class _YamlBuilder:
    """Builds data from the parser's events, since PyYAML's composer overflows the stack on deep nesting."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.repeats: list[tuple[str, int]] = []
        self._events = yaml.parse(text, Loader=_YAML_LOADER)
        self._text = text
        self._anchors: dict[str, tuple[object, int]] = {}
        self._size = 0  # In characters, with every alias written out.

    def document(self) -> object:
        data, read = None, False
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if read and self._value(event, ()) is not None:
                    raise self._fault(event, "A second YAML document starts here.", "Delete the line with ---.")
                data, read = data if read else self._value(event, ()), True
        return data

    def _value(self, event: Any, path: KeyPath) -> object:  # noqa: ANN401 (the stubs' events have no marks)
        self.lines.setdefault(path, event.start_mark.line + 1)
        if len(path) > limits.NESTING:
            raise _too_deep(self.lines[path])
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        value: object
        size_before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(path)
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _alias(self, event: yaml.AliasEvent) -> object:
        if event.anchor not in self._anchors:
            raise self._fault(event, "Text that starts with * is read as an alias.", "Put it in quotes.")
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > limits.YAML_BYTES:
            message = f"With its aliases written out, the file has more than {limits.YAML_BYTES:,} characters."
            raise SyntaxFault(Code.PAST_LIMIT, _line(event), message, "Use fewer aliases.")
        return value

    def _scalar(self, event: yaml.ScalarEvent) -> str | None:
        self._size += len(event.value)
        if event.style:
            return event.value
        if event.tag and event.tag.startswith("!"):
            raise self._fault(event, "A word that starts with ! is read as a tag, and lost.", "Put the text in quotes.")
        if event.end_mark and _NUMBER_SIGN.match(self._text, event.end_mark.index):
            remedy = "Put the text in quotes. If it is a comment, put a space after the #."
            raise self._fault(event, "The text from # on is read as a comment, and lost.", remedy)
        return None if event.value in _YAML_NULLS else event.value

    def _list(self, path: KeyPath) -> list[object]:
        items: list[object] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, (*path, len(items))))
            if len(items) > limits.LIST_ITEMS:
                raise _too_long(self.lines[path])
        return items

    def _mapping(self, path: KeyPath) -> dict[str, object]:
        mapping: dict[str, object] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent) or key.value == "<<":
                raise self._fault(
                    key, "A key must be plain text.", "Put text that starts with { or [ in quotes, and write << out."
                )
            line = self.lines[(*path, key.value)] = _line(key)
            self._size += len(key.value)
            if key.value in mapping:
                self.repeats.append((quoted(key.value), line))
            mapping[key.value] = self._value(next(self._events), (*path, key.value))
        return mapping

    @staticmethod
    def _fault(event: yaml.Event, message: str, remedy: str) -> SyntaxFault:
        return SyntaxFault(Code.BAD_SYNTAX, _line(event), message, remedy)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def is_small(data: object) -> bool:
    """Whether JSON data is shallow and has no more values than one list may. It takes no loop over the values."""
    level, values = [data], 0
    for _ in range(limits.NESTING):
        level = gc.get_referents(*level)  # What these lists and objects hold.
        values += len(level)
        if not level or values > limits.LIST_ITEMS:
            break
    return not level


def _check_size(data: object) -> None:
    level: list[Any] = [data] if isinstance(data, dict | list) else []
    values = 0
    for _ in range(limits.NESTING):
        sizes = list(map(len, level))
        if not sizes:
            return
        values += sum(sizes)
        if max(sizes) > limits.LIST_ITEMS:
            raise _too_long(1)
        if values > limits.VALUES_PER_FILE:
            raise _too_many_values()
        level = [
            value
            for parent in level
            for value in (parent.values() if type(parent) is dict else parent)
            if type(value) is dict or type(value) is list
        ]
    if level:
        raise _too_deep(1)


def _too_deep(line: int) -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, line, f"Values are nested more than {limits.NESTING} deep.", "Flatten them.")


def _too_long(line: int) -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, line, f"A list has more than {limits.LIST_ITEMS:,} items.", "Shorten it.")


def _too_many_values() -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, 1, f"The file has more than {limits.VALUES_PER_FILE:,} values.", "Shorten it.")
