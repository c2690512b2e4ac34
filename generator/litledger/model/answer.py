"""An answer to one question, and the five states that it can have."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    """Each value is one letter, so that all of a paper's answers fit in a short string."""

    YES = "y"
    PARTIAL = "p"
    NO = "n"
    NA = "x"
    UNANSWERED = "u"

    @property
    def word(self) -> str:
        """The name in exports, addresses and style sheets: yes, partial, no, na or unanswered."""
        return _WORDS[self]

    @property
    def label(self) -> str:
        """The name that readers see."""
        return _LABELS[self]


_WORDS = {state: state.name.lower() for state in State}
_LABELS = {
    State.YES: "Met",
    State.PARTIAL: "Partly met",
    State.NO: "Not found",
    State.NA: "Not applicable",
    State.UNANSWERED: "Unanswered",
}


class Answer(NamedTuple):
    state: State
    justification: str = ""
    quote: str = ""
    source: str = ""  # The model that answered, in upstream scans.
    path: tuple[str | int, ...] = ()  # The keys that lead to it in its file.

    @property
    def is_blank(self) -> bool:
        """True for the empty place that `add` writes, which says nothing of the paper or the checklist."""
        return self.state is State.UNANSWERED and not self.justification and not self.quote


UNANSWERED = Answer(State.UNANSWERED)


def any_answered(states: Iterable[str]) -> bool:
    return any(state != State.UNANSWERED for state in states)
