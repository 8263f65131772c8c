"""The HTTP server: the page's own files, and its questions, for the page alone."""

import hashlib
import json
import os
import secrets
import sys
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any

from fstlib import MorphError
from fstlib.errors import InputError

from .folder import ChangedOnDisk, Folder, examples
from .worker import MAX_SECONDS, Data, Question, Worker

PORT = 8642
"""Tried first, since the browser keeps unsaved texts for one port."""

MAX_REQUEST_BYTES = 32 << 20

_LOOPBACK = "127.0.0.1"
_STATIC = Path(__file__).resolve().parent / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_DETAILS = {
    "grammars": (),
    "versions": (),
    "load": ("name",),
    "save": ("name", "text", "version"),
    "check": (),
    "tests": (),
    "explain": ("item",),
    "paradigm": ("item",),
    "draw": ("subject", "name"),
}


class Playground(ThreadingHTTPServer):
    """Call `serve_forever`, and open `url`. With no sources it has the teaching examples.

    `seconds` limits one answer, and the keywords are those of `morphc.build`.
    """

    def __init__(
        self,
        sources: Sequence[str | os.PathLike[str]] = (),
        port: int | None = None,
        seconds: float = MAX_SECONDS,
        **settings: Any,
    ) -> None:
        self.folders = [Folder.of(sources, **settings)] if sources else examples()
        self.token, self.worker = secrets.token_urlsafe(24), Worker(seconds)
        try:
            super().__init__((_LOOPBACK, PORT if port is None else port), _Handler)
        except OSError as error:
            if port is not None:
                raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
            self.worker = Worker(seconds)
            super().__init__((_LOOPBACK, 0), _Handler)
        self.port = self.server_address[1]
        self.url = f"http://{_LOOPBACK}:{self.port}/#{self.token}"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would ask DNS for its own name

    def server_close(self) -> None:
        super().server_close()
        self.worker.close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def answer(self, kind: str, request: Data) -> Data:
        """A request of the wrong shape raises `LookupError`, `TypeError` or `ValueError`."""
        if kind == "grammars":
            return {"grammars": [_described(folder) for folder in self.folders]}
        folder = self.folders[request["grammar"]]
        details = {name: request[name] for name in _DETAILS[kind]}
        texts = dict(request.get("texts", {}))
        for text in *details.values(), *texts.values():
            str.encode(text)
        if kind == "versions":
            return {"versions": [*map(folder.version, request["names"])]}
        if kind == "load":
            return folder.load(details["name"])
        if kind == "save":
            return {"version": folder.save(details["name"], details["text"], details["version"])}
        texts = {str(folder.path(name, editing=True)): text for name, text in texts.items()}
        reply = self.worker.ask(Question(kind, folder, texts, details), str(request.get("page")))
        for each in reply.get("files", ()):
            each["version"] = folder.version(each["file"])
        return reply


def _described(folder: Folder) -> Data:
    """`id` tells the browser's unsaved texts of one folder from another's."""
    identity = hashlib.sha256(os.fsencode(folder.root)).hexdigest()[:16]
    return {"title": folder.title, "id": identity, "files": [*map(folder.name, folder.sources)]}


class _Handler(BaseHTTPRequestHandler):
    server: Playground
    timeout = 30

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if not self._is_own():
            self._refuse(HTTPStatus.FORBIDDEN, "the playground answers only its own page")
        elif name in os.listdir(_STATIC) and (kind := _TYPES.get(Path(name).suffix)):
            self._send(HTTPStatus.OK, kind, (_STATIC / name).read_bytes())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def do_POST(self) -> None:
        kind, length = self.path.removeprefix("/api/"), self.headers.get("Content-Length", "")
        token = self.headers.get("X-Token", "").encode(errors="replace")
        if not self._is_own():
            self._refuse(HTTPStatus.FORBIDDEN, "the playground answers only its own page")
        elif not secrets.compare_digest(token, self.server.token.encode()):
            message = "open the whole address that `morphc play` printed; it is new on each run"
            self._refuse(HTTPStatus.FORBIDDEN, message)
        elif kind not in _DETAILS:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such question")
        elif not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "a request needs its Content-Length")
        elif len(length) > 12 or int(length) > MAX_REQUEST_BYTES:
            limit = f"MAX_REQUEST_BYTES, {MAX_REQUEST_BYTES:,} bytes"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"this is larger than {limit}")
        else:
            self._answer(kind, self.rfile.read(int(length)))

    def _is_own(self) -> bool:
        """A foreign Host is a name rebound to this computer, and a foreign Origin another page."""
        port, host = self.server.port, self.headers.get("Host")
        hosts = [name + f":{port}" * (port != 80) for name in (_LOOPBACK, "localhost")]
        return host in hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _answer(self, kind: str, body: bytes) -> None:
        try:
            reply = self.server.answer(kind, json.loads(body))
        except ChangedOnDisk as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except (MorphError, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            self._refuse(HTTPStatus.UNPROCESSABLE_ENTITY, cause)
        except (LookupError, TypeError, ValueError, RecursionError):
            self._refuse(HTTPStatus.BAD_REQUEST, "this request is not understood")
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(reply).encode())

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each keystroke would bury the address."""
