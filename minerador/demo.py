"""The bundled example sites, served on loopback so that they can be crawled for real."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from minerador.knowledge_base import KnowledgeBase
from minerador.pipeline.run import Summary
from minerador.resources import resource

FREIGHT_QUESTION = "ondeComFrete(E, C, '155/80R13', P, 60)"
BASKET_DESTINATION = "Leeds, GB"


def mine_examples(base: KnowledgeBase) -> Summary:
    """Crawl the example sites, and give the knowledge base the example's freight as background knowledge."""
    summary = _crawl(base, resource("examples", "sites"))
    freight = base.path / "background" / "freight.pl"
    if not freight.exists():
        freight.parent.mkdir(exist_ok=True)
        freight.write_bytes(resource("examples", "freight.pl").read_bytes())
    return summary


def mine_shops(base: KnowledgeBase) -> Summary:
    """Crawl the example's grocers, which state their pack sizes and delivery terms."""
    return _crawl(base, resource("examples", "shops"))


def _crawl(base: KnowledgeBase, sites: Path) -> Summary:
    with serve_sites(sites) as proxy:
        urls = [f"http://{folder.name}/" for folder in sorted(sites.iterdir())]
        return base.mine(urls, proxy=proxy, delay=0.05, refresh=True)


@contextmanager
def serve_sites(folder: Path) -> Iterator[str]:
    """Serve each subfolder as the host of that name. Gives the URL of a proxy, since the names are in no DNS."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            url = urlsplit(path)
            return super().translate_path(f"/{url.hostname}{url.path}")

        def log_message(self, format: str, *args: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), lambda *request: Handler(*request, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
