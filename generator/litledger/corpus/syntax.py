"""What parsing a file gives, in JSON and YAML alike, and how much it may hold."""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from litledger import limits
from litledger.diagnostics import Code

KeyPath = tuple[str | int, ...]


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


def is_small(data: object) -> bool:
    """Whether JSON data is shallow and has no more values than one list may."""
    return few_values(data) is not None


def few_values(data: object) -> list[object] | None:
    """The data and every value in it, if it is small. It takes no loop over the values."""
    level, values = [data], [data]
    for _ in range(limits.NESTING):
        level = gc.get_referents(*level)  # What these lists and objects hold.
        values += level
        if not level or len(values) > limits.LIST_ITEMS + 1:
            break
    return None if level else values


def check_size(data: object) -> None:
    level: list[Any] = [data] if isinstance(data, dict | list) else []
    values = 0
    for _ in range(limits.NESTING):
        sizes = list(map(len, level))
        if not sizes:
            return
        values += sum(sizes)
        if max(sizes) > limits.LIST_ITEMS:
            raise too_long(1)
        if values > limits.VALUES_PER_FILE:
            raise too_many_values()
        level = [
            value
            for parent in level
            for value in (parent.values() if type(parent) is dict else parent)
            if type(value) is dict or type(value) is list
        ]
    if level:
        raise too_deep(1)


def too_deep(line: int) -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, line, f"Values are nested more than {limits.NESTING} deep.", "Flatten them.")


def too_long(line: int) -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, line, f"A list has more than {limits.LIST_ITEMS:,} items.", "Shorten it.")


def too_many_values() -> SyntaxFault:
    return SyntaxFault(Code.PAST_LIMIT, 1, f"The file has more than {limits.VALUES_PER_FILE:,} values.", "Shorten it.")
