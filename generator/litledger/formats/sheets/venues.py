"""The year within a venue's name, for sheets that give it nowhere else."""

import re

_FULL_YEAR = re.compile(r"(?<![\d.:/–-])(?:19[5-9]|20[0-3])\d(?![\d:–-]|\.\d)|(?<=[A-Za-z]-)(?:19[5-9]|20[0-3])\d\b")
_SHORT_YEAR = re.compile(r"(?P<name>[A-Z][A-Za-z&]*[A-Z])(?P<joint> ?['’]|[ -]?)(?P<year>[0-36-9]\d)")
_YEARLY = re.compile(
    r"AAAI|AAMAS|ACL|AISTATS|CHI|COLING|COLT|CVPR|EACL|ECAI|ECCV|ECML|EMNLP|FSE|ICCV|ICLR|ICML|ICRA|ICSE|IJCAI|IROS"
    r"|KDD|NAACL|SIGIR|UAI|WWW"
)
_NUMBERED_BY_VOLUME = re.compile(r"N(?:eur)?IPS|PMLR|JMLR|LNCS", re.IGNORECASE)


def year_in_venue(venue: str, *, conference: bool) -> int | None:
    """2016 for `ICML 2016`, `CHI '16` and `IJCAI 16`. None for `JMLR 16` and `NIPS 16`, which are volumes.

    `conference` says that the column holds conferences, so that two digits after any other acronym are a year too.
    """
    if years := set(_FULL_YEAR.findall(venue)):
        volume = re.search(r"\b(?:vol|volume|no|LNCS|LNAI|CEUR)\b", venue, re.IGNORECASE)
        return int(years.pop()) if len(years) == 1 and not volume else None
    short = _SHORT_YEAR.fullmatch(venue)
    if not short:
        return None
    marked = short["joint"].strip(" -")
    if marked or _YEARLY.fullmatch(short["name"]) or (conference and not _NUMBERED_BY_VOLUME.fullmatch(short["name"])):
        return int(short["year"]) + (2000 if short["year"] < "40" else 1900)
    return None
