"""A scripted web on loopback. It answers as a proxy for made-up hosts and as a server, and logs every request."""

import asyncio
import pickle
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from minerador.sources.inputs import read_sources
from minerador.sources.loading import SiteLoader, load_saved
from minerador.sources.options import CrawlOptions


@dataclass
class Request:
    host: str
    path: str
    headers: dict
    arrived: float = field(default_factory=time.monotonic)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = "/" + self.path.split("/", 3)[3] if self.path.startswith("http") else self.path
        request = Request(self.headers["Host"], path, dict(self.headers))
        self.server.web.log.append(request)
        reply = self.server.web.reply_to(request)
        with suppress(OSError):
            self.answer(*reply) if isinstance(reply, tuple) else self.pour(reply)

    def do_CONNECT(self):
        if self.server.web.tunnel is None:
            return self.answer(403, "")
        self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        with self.server.web.tunnel.wrap_socket(self.connection, server_side=True) as secure:
            Handler(secure, self.client_address, self.server)
        self.close_connection = True
        return None

    def answer(self, status, body, headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def pour(self, pieces):
        self.close_connection = True
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """Clients hang up on purpose here."""


class Web:
    """A reply is HTML, `(status, body[, headers])`, raw pieces of bytes, or a function from request to reply."""

    def __init__(self, address="127.0.0.1"):
        self.log = []
        self.sites = {}
        self.tunnel = None
        """The TLS context of the site behind CONNECT."""
        self.server = Server((address, 0), Handler)
        self.server.web = self
        self.port = self.server.server_port
        self.address = f"{address}:{self.port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def reply_to(self, request):
        if request.host not in self.sites:
            return 502, "no such host"
        routes = self.sites[request.host]
        is_file = request.path in ("/robots.txt", "/sitemap.xml")
        reply = routes.get(request.path, (404, "") if is_file else routes.get("*", (404, "")))
        reply = reply(request) if callable(reply) else reply
        return (200, reply) if isinstance(reply, str) else reply

    def asked(self, host=None):
        """The paths of the pages asked for, in order."""
        paths = [request.path for request in self.log if host in (None, request.host)]
        return [path for path in paths if path != "/robots.txt" and "sitemap" not in path]

    def crawl_all(self, addresses, previous=(), **options):
        options = CrawlOptions(**{"delay": 0, "proxy": f"http://{self.address}", **options})

        async def load():
            async with SiteLoader(options) as loader:
                targets = read_sources(addresses, warn=print)
                return await asyncio.gather(*(loader.load(target, previous) for target in targets))

        return asyncio.run(load())

    def crawl(self, routes=None, address="acme.example", **options):
        if routes is not None:
            self.sites[urlsplit("//" + address.rpartition("//")[2]).netloc] = routes
        return self.crawl_all([address], **options)[0]

    @staticmethod
    def page(title, *links):
        """A link is an href, or an href and its text."""
        pairs = (link if isinstance(link, tuple) else (link, "here") for link in links)
        anchors = " ".join(f'<a href="{href}">{text}</a>' for href, text in pairs)
        return f"<html><title>{title}</title><body><h1>{title}</h1><p>Acme makes anvils.</p>{anchors}</body></html>"

    @staticmethod
    def redirect(location):
        return 301, "", {"Location": location}

    @staticmethod
    def in_turn(*replies):
        """Each reply once, and the last from then on."""
        waiting = list(replies)
        return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


@pytest.fixture
def make_web():
    webs = []

    def make(address="127.0.0.1"):
        webs.append(Web(address))
        return webs[-1]

    yield make
    for each in webs:
        each.close()


@pytest.fixture
def web(make_web):
    return make_web()


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for the name server, so that no test looks up a real name. Maps a name to an address or an error."""
    known = {}
    real = socket.getaddrinfo

    def getaddrinfo(host, port, *arguments, **keywords):
        found = host if host.startswith("127.") else known.get(host, known.get("*", socket.EAI_NONAME))
        found = found() if callable(found) else found
        if isinstance(found, int):
            raise socket.gaierror(found, "no address")
        return real(found, port, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return known


@pytest.fixture
def load():
    """Loads saved sources as a worker would, and gives the sites by name."""

    def load(*sources, warn=pytest.fail, **options):
        targets = read_sources([str(source) for source in sources], warn=warn, **options)
        return {target.name: load_saved(pickle.loads(pickle.dumps(target))) for target in targets}

    return load
