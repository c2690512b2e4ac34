"""Read built pages as a browser would, without one."""

import html.parser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from tests.support.surveys import SITE_URL


class Parsed(html.parser.HTMLParser):
    """A page's visible text, its ids, and each of its tags with their attributes."""

    def __init__(self, source):
        super().__init__()
        self.tags = []
        self._text = []
        self._hidden = False
        self.feed(source)
        self.text = " ".join("".join(self._text).split())
        self.ids = [attributes["id"] for _, attributes in self.tags if "id" in attributes]
        self.links = [
            value for _, attributes in self.tags for key, value in attributes.items() if key in ("href", "src")
        ]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._hidden = tag in ("script", "style")

    def handle_endtag(self, _):
        self._hidden = False

    def handle_data(self, data):
        if not self._hidden:
            self._text.append(data)


def broken_links(site):
    """Every link, anchor and repeated id that would fail with the site served at SITE_URL."""
    pages = {path: Parsed(path.read_text("utf-8")) for path in site.rglob("*.html")}
    broken = []
    for path, page in pages.items():
        name = path.relative_to(site).as_posix()
        broken += [f"{name}: id {id_} twice" for id_ in set(page.ids) if page.ids.count(id_) > 1]
        for link in page.links:
            url = urlsplit(urljoin(SITE_URL + name.replace("%", "%25").replace("#", "%23"), link))
            is_ours = link.startswith(SITE_URL) or not urlsplit(link).scheme
            if is_ours and not _leads_somewhere(site, url, pages):
                broken.append(f"{name}: {link}")
    return broken


def _leads_somewhere(site, url, pages):
    root = urlsplit(SITE_URL).path
    if not f"{url.path}/".startswith(root):
        return False
    target = Path(site, unquote(url.path[len(root) :]))
    target = target / "index.html" if target.is_dir() else target
    return target.is_file() and (not url.fragment or unquote(url.fragment) in pages[target].ids)


def files_of(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }
