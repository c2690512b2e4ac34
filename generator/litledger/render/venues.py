"""What kind of publication a venue's free text names, for the entry types of citations."""

import re
from typing import Literal

VenueKind = Literal["journal", "conference", "other"]

_PREPRINT = re.compile(r"rxiv|preprint|\b(?:corr|ssrn|report|thesis|blog|unpublished|under review)\b")
_JOURNAL = re.compile(
    r"\b(?:journal|transactions|letters|reviews?|annals|magazine|nature|plos|peerj|jmlr|tmlr|tacl|jair|tosem|tse)\b"
    r"|^science\b|national academy|royal society"
)
_CONFERENCE = re.compile(
    r"\b(?:proc|proceedings|conference|workshop|symposium|meeting|congress|findings|advances in neural|aaai|acl|aistats"
    r"|ase|chi|coling|colm|cvpr|eacl|eccv|emnlp|facct|fse|iccv|iclr|icml|icse|ijcai|issta|kdd|lrec|msr|naacl|neurips"
    r"|nips|sigir|uai|usenix)(?![a-z])"
)


def venue_kind(venue: str, *, has_doi: bool) -> VenueKind:
    """A venue that says nothing of its kind is taken for a journal only if the paper has a DOI."""
    venue = venue.lower()
    if not venue or _PREPRINT.search(venue):
        return "other"
    if _JOURNAL.search(venue):
        return "journal"
    if _CONFERENCE.search(venue):
        return "conference"
    return "journal" if has_doi else "other"
