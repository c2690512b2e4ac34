"""Answer a browser on this machine, as a static host would."""

import mimetypes
import os
import socketserver
import sys
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol
from urllib.parse import quote, unquote

from litledger.diagnostics import LitledgerError, printable
from litledger.render import addresses
from litledger.render.templates import THEME, render

HOST = "127.0.0.1"

_RELOAD_SCRIPT = "/.litledger/reload.js"
_NEXT_VERSION = "/.litledger/next"
_LONGEST_WAIT_SECONDS = 50
_HTML = "text/html; charset=utf-8"
_TEXT = "text/plain; charset=utf-8"
# Python's own table, not the system's: the registry of Windows often calls a script plain text.
_TYPES = {
    **mimetypes.MimeTypes().types_map[True],
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".md": "text/markdown",
    ".bib": "text/x-bibtex",
    ".xml": "application/xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


class Source(Protocol):
    """The site that is served."""

    @property
    def base(self) -> str:
        """The path of its root, with a slash at each end."""

    def read(self, path: str) -> bytes | None:
        """A file, if there is one. Raises LitledgerError while the site can't be made."""


class _Response(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    content_type: str = _TEXT
    location: str = ""


def error_page(message: str) -> bytes:
    """It stands alone, since the site's own look may be what is broken."""
    return render("preview_error.html", lines=[printable(line) for line in message.split("\n")]).encode()


class PreviewServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def __init__(self, source: Source, port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            other = f"litledger serve --port {port % 65_535 + 1 if port >= 1024 else 8000}"
            raise LitledgerError(f"Port {port} can't be used: {error.strerror}. Choose another: {other}") from error
        self._source = source
        self._version = str(time.time_ns())
        self._changed = threading.Condition()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}{quote(self._source.base)}"

    def reload_browsers(self) -> None:
        with self._changed:
            self._version = str(time.time_ns())
            self._changed.notify_all()

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A page that is closed drops its connections.
            super().handle_error(request, client_address)  # type: ignore[arg-type]

    def answer(self, target: str) -> _Response:
        path, mark, query = target.partition("?")
        if path == _RELOAD_SCRIPT:
            return _file_response(HTTPStatus.OK, path, (THEME / "preview" / "reload.js").read_bytes())
        if path == _NEXT_VERSION:
            with self._changed:
                self._changed.wait_for(lambda: self._version != query, _LONGEST_WAIT_SECONDS)
                return _Response(HTTPStatus.OK, self._version.encode())
        # Taken first, so that a page which an edit overtakes is loaded again.
        script = f'<script type="module" src="{_RELOAD_SCRIPT}?{self._version}"></script>'
        try:
            response = self._from_site(unquote(path), mark + query)
        except LitledgerError as error:
            response = _Response(HTTPStatus.INTERNAL_SERVER_ERROR, error_page(str(error)), _HTML)
        return response._replace(body=response.body + script.encode()) if response.content_type == _HTML else response

    def _from_site(self, path: str, query: str) -> _Response:
        source, base = self._source, self._source.base
        if path.startswith(base):
            file = addresses.file_of(path.removeprefix(base))
            if (content := source.read(file)) is not None:
                return _file_response(HTTPStatus.OK, file, content)
            if source.read(f"{file}/index.html") is not None:
                return _Response(HTTPStatus.FOUND, location=f"{quote(path)}/{query}")
        elif path in {"/", base.rstrip("/")}:
            return _Response(HTTPStatus.FOUND, location=quote(base) + query)
        return _file_response(HTTPStatus.NOT_FOUND, "404.html", source.read("404.html") or b"Not found")


def _file_response(status: HTTPStatus, file: str, content: bytes) -> _Response:
    kind = _TYPES.get(PurePosixPath(file).suffix.lower(), "application/octet-stream")
    return _Response(status, content, f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        response = self.server.answer(self.path)
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        self.send_header("Cache-Control", "no-store")
        if response.location:
            self.send_header("Location", response.location)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(response.body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: object, **__: object) -> None:
        """The terminal is for diagnostics."""
