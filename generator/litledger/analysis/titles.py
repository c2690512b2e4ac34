"""Titles in a form that can be compared, and how closely two of them agree."""

import html
import re
import string
import unicodedata
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from litledger import ids


class Likeness(IntEnum):
    """How two titles differ, from worst to best."""

    UNLIKE = 0
    REWORDED = 1
    """A long title gained or lost one word."""
    TRIMMED = 2
    """One has a subtitle, a system's name or the rest of a citation that the other lacks."""
    MISTYPED = 3
    RESPELT = 4
    """Only small words, plurals or British and American spelling differ."""
    SAME = 5


def _vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = _vocabulary("a an and for in of on s the to")
# Words that make another paper of a title: negations, sequels and responses.
_TURNING = _vocabulary(
    "anti arent cannot cant doesnt dont isnt neither never no non nor not un without wont "
    "part volume vol chapter edition ii iii iv vi vii viii ix two three four five second third fourth fifth "
    "addendum appendix comment commentary comments correction corrigendum errata erratum rebuttal rejoinder "
    "replication reply response retraction revisited revisiting supplement supplementary"
)
# What the recurring parts of journals, books and proceedings are called.
_GENERIC = _vocabulary(
    "abstract abstracts acknowledgements acknowledgments address announcements appendix author authors back "
    "background book books chair chairs chapter chief closing column comment commentary committee concluding "
    "conclusion conclusions contents corner correction corrigendum cover discussion editor editorial editors "
    "epilogue errata erratum foreword from front general guest index introduction invited issue keynote letter "
    "letters matter message methods news note notes obituary opening overview page panel preface president "
    "presidents program prologue references remarks reply report results review reviews section special summary "
    "table talk this title tutorial untitled welcome"
)
_MARKUP = re.compile(
    r"</?(?:i|b|em|strong|su[bp]|scp|tt)>|\\(?:text[a-z]*|math[a-z]+|emph)\b|\\[`'\"^~]", re.IGNORECASE
)
_DECIMAL_POINT = re.compile(r"\.(?<=\d\.)(?=\d)")
_BREAK = re.compile(r"[:;,?!()\[\]\"“”—：，]|\.(?!\d)|\s[-–]+\s")
_YEAR_OR_ORDINAL = re.compile(r"(?:19|20)\d\d|\d\d(?:st|nd|rd|th)")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=e|ing|ation)|(?<=\w{3})our")
_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#")


class _Letters(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        name = unicodedata.name(character, "")
        if character in "'’ʼ{}\N{SOFT HYPHEN}" or 0x300 <= code <= 0x36F:
            folded = ""
        elif unicodedata.category(character)[0] not in "LMN":
            folded = {"+": "+", "#": "#", "&": " and ", "·": "·"}.get(character, " ")
        elif name.startswith("GREEK SMALL LETTER"):
            folded = name.split()[-1].lower().replace("lamda", "lambda")  # As TeX spells it.
        elif name.startswith("LATIN") and not character.isascii():
            from anyascii import anyascii

            folded = anyascii(character).lower()
        else:
            folded = character
        self[code] = folded
        return folded


_LETTERS = _Letters()


def plain_words(text: str) -> list[str]:
    """The words without case, accents, markup or punctuation. `C++`, `C#` and the point of `3.5` survive."""
    text = _MARKUP.sub("", html.unescape(text)).replace("·", " ")
    text = unicodedata.normalize("NFKD", text).casefold()
    return _DECIMAL_POINT.sub("·", text).translate(_LETTERS).split()


def title_key(title: str) -> str:
    """What equal titles share. It has no spaces, since `pre-training`, `pre training` and `pretraining` are one."""
    simple = title.isascii() and "&" not in title and "<" not in title and "\\" not in title
    if simple and not ("." in title and _DECIMAL_POINT.search(title)):
        return title.encode().translate(_LOWER, _PUNCTUATION).decode()
    return "".join(plain_words(title))


def naming_key(title: str) -> str:
    """The title's key, or nothing where an id stands in for the title."""
    if title.count(" ") < 3 and (ids.parse_arxiv(title) or ids.parse_doi(title)):
        return ""
    return title_key(title)


def is_generic(title: str) -> bool:
    """Whether many unrelated works bear this title: `Preface`, `Guest editorial`, `Proceedings of ...`."""
    words = [word for word in plain_words(title) if word not in _FILLERS]
    return words[:1] == ["proceedings"] or all(word in _GENERIC or word.isdecimal() for word in words)


@lru_cache(maxsize=16384)
def is_distinctive(title: str) -> bool:
    """Whether the title alone can name a work, as `Deep learning` can't."""
    words = plain_words(title)
    # A character of Chinese, Japanese or Korean says about as much as three letters.
    length = sum(3 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in "".join(words)[:16])
    return (len(words) >= 3 or length >= 16) and not is_generic(title)


def likeness(one: str, other: str) -> Likeness:
    """A swapped word, a number, a negation or `Part II` always makes titles unlike."""
    if title_key(one) == title_key(other):
        return Likeness.SAME
    (short, _), (long, parts) = sorted((_stems(one), _stems(other)), key=lambda title: (len("".join(title[0])), title))
    if not short:
        return Likeness.UNLIKE
    if spelling := _spelling(short, long):
        return spelling
    if _is_trimmed(short, parts):
        return Likeness.TRIMMED
    return Likeness.REWORDED if _lacks_one_word(short, long) else Likeness.UNLIKE


Words = tuple[str, ...]


@lru_cache(maxsize=1024)
def _stems(title: str) -> tuple[Words, tuple[Words, ...]]:
    """The title's telling words, all together and as punctuation divides them."""
    parts = (
        tuple(_stem(word) for word in plain_words(part) if word not in _FILLERS)
        for part in _BREAK.split(html.unescape(title))
    )
    filled = tuple(part for part in parts if part)
    return tuple(word for part in filled for word in part), filled


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if len(word) < 4 or word in _TURNING:
        return word
    word = _BRITISH.sub(lambda found: "z" if found[0] == "s" else "or", word)
    return f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s")


def _spelling(one: Words, other: Words) -> Likeness:
    if "".join(one) == "".join(other):
        return Likeness.RESPELT
    if len(one) != len(other):
        return Likeness.UNLIKE
    changed = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    slips = len(changed) <= len(one) // 3 and all(_is_slip(*pair) for pair in changed)
    return Likeness.MISTYPED if slips else Likeness.UNLIKE


def _is_slip(one: str, other: str) -> bool:
    """One wrong letter in a long word. Not at its start, where `symmetric` and `micro` turn into their opposites."""
    return (
        one[:2] == other[:2]
        and max(len(one), len(other)) >= 6
        and (one + other).isalpha()
        and (one + other).isascii()
        and OSA.distance(one, other, score_cutoff=1) == 1
    )


def _turns(word: str) -> bool:
    return word in _TURNING or not word.isalpha()


def _is_trimmed(short: Words, parts: tuple[Words, ...]) -> bool:
    """Whether the short title is a run of the long one's parts, and the others don't make it another paper."""
    letters = len("".join(short))
    for start in range(len(parts)):
        run: Words = ()
        for end in range(start, len(parts)):
            run += parts[end]
            if len("".join(run)) > letters + 2:
                break
            if _spelling(short, run):
                rest = [word for part in parts[:start] + parts[end + 1 :] for word in part]
                numbered = rest[-1:] in (["i"], ["v"], ["x"])
                return not numbered and not any(_turns(word) and not _YEAR_OR_ORDINAL.fullmatch(word) for word in rest)
    return False


def _lacks_one_word(short: Words, long: Words) -> bool:
    if len(short) < 5 or len(long) != len(short) + 1:
        return False
    place = next((n for n, word in enumerate(short) if word != long[n]), len(short))
    extra = long[place]
    return len(extra) > 1 and not _turns(extra) and short[place:] == long[place + 1 :]
