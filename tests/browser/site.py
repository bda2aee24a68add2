"""A web site on loopback that hands out PDFs in the ways that real ones do."""

import itertools
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COOKIE = "session=signed-in"
SIGN_IN_PAGE = b"<!doctype html><html><title>Sign in</title><p>Please sign in."


@dataclass
class Resource:
    body: bytes
    content_type: str
    needs_cookie: bool = False
    only_once: bool = False
    later: bytes | None = None  # what a second request gets
    requests: int = 0


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.resources = {}
        self._numbers = itertools.count(100)

    def pdf(self, body, host="127.0.0.1", name="d", ending=".pdf", **rules):
        """The new PDF's address."""
        return self._add(f"{name}{next(self._numbers)}{ending}", Resource(body, "application/pdf", **rules), host)

    def page(self, html):
        """The address of a new page, which also signs its visitor in."""
        name = f"p{next(self._numbers)}"
        return self._add(name, Resource(f"<!doctype html><title>{name}</title>{html}".encode(), "text/html"))

    def _add(self, name, resource, host="127.0.0.1"):
        self.resources[f"/{name}"] = resource
        return f"http://{host}:{self.server_port}/{name}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        resource = self.server.resources.get(self.path)
        if resource is None:
            return self._send(404, "text/html", b"")
        resource.requests += 1
        if resource.needs_cookie and COOKIE not in self.headers.get("Cookie", ""):
            return self._send(403, "text/html", SIGN_IN_PAGE)
        if resource.only_once and resource.requests > 1:
            return self._send(200, "text/html", SIGN_IN_PAGE)
        return self._send(200, resource.content_type, (resource.requests > 1 and resource.later) or resource.body)

    do_POST = do_GET

    def _send(self, status, content_type, body):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if status == 200 and content_type == "text/html":
            self.send_header("Set-Cookie", f"{COOKIE}; HttpOnly; SameSite=Strict")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Site() as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()
