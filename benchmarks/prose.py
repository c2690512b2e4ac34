"""Made-up text whose words are as varied and as unevenly used as those of real papers."""

import itertools
import random
import re
from collections import Counter
from pathlib import Path

_STARTER = Path(__file__).parents[1] / "content" / "papers"
_VOCABULARY = 30_000
_SYLLABLES = [onset + vowel + coda for onset in "bcdfghklmnprstvz" for vowel in "aeiou" for coda in ("", "n", "r", "l")]


class Prose:
    """English words from the repository's own survey, then a long tail of invented ones, drawn by Zipf's law."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        counts: Counter[str] = Counter()
        for path in sorted(_STARTER.glob("*/summary-*.md")):
            counts.update(re.findall(r"\b[a-z]+\b", path.read_text(encoding="utf-8").rpartition("---")[2]))
        words = dict.fromkeys(word for word, _ in counts.most_common())
        while len(words) < _VOCABULARY:
            words[self._invented()] = None
        self._words = list(words)
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
        self._given = [self._invented().title() for _ in range(2_000)]
        self._family = [self._invented().title() for _ in range(8_000)] + ["Müller", "Peña", "Öz", "de la Cruz"] * 40

    def words(self, count: int) -> str:
        return " ".join(self._chance.choices(self._words, cum_weights=self._weights, k=count))

    def sentence(self) -> str:
        chance = self._chance
        aside = chance.choice(
            [
                *("", "", "", f", {self.words(5)}", f" (Section {chance.randint(1, 9)}.{chance.randint(1, 5)})"),
                *(f" from {chance.randint(10, 60)}% to {chance.randint(61, 99)}%", f": '{self.words(6)}'"),
            ]
        )
        return f"{self.words(chance.randint(9, 20)).capitalize()}{aside}."

    def text(self, characters: int) -> str:
        """Sentences of about this length in all."""
        wanted, sentences = characters * self._chance.uniform(0.6, 1.4) - 50, [self.sentence()]
        while sum(map(len, sentences)) < wanted:
            sentences.append(self.sentence())
        return " ".join(sentences)

    def title(self) -> str:
        chance = self._chance
        name = f"{self._invented().upper()}: " if chance.random() < 0.4 else ""
        topic = " ".join(chance.choices(self._words[60:3_000], k=2))
        maths = f" in $O(n^{chance.randint(2, 4)})$" if chance.random() < 0.01 else ""
        return f"{name}{f'{topic} {self.words(chance.randint(4, 8))}'.title()}{maths}"

    def name(self) -> str:
        return f"{self._chance.choice(self._given)} {self._chance.choice(self._family)}"

    def _invented(self) -> str:
        return "".join(self._chance.choices(_SYLLABLES, k=self._chance.randint(2, 3)))
