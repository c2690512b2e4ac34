"""YAML parsed with what its usual loaders lose: repeated keys, lines, and text as typed."""

import re
from typing import Any

import yaml

from litledger import limits
from litledger.corpus.syntax import KeyPath, Parsed, SyntaxFault, check_size, too_deep, too_long
from litledger.diagnostics import Code, quoted

_YAML_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_NUMBER_SIGN = re.compile(r" +#[0-9]")
_YAML_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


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
    check_size(data)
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
            raise too_deep(self.lines[path])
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
                raise too_long(self.lines[path])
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
