import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import minerador
from minerador.demo import serve_sites
from minerador.resources import resource
from minerador.sources.browser import find_chromium
from minerador.sources.options import CrawlOptions
from minerador.web.app import create_app
from minerador.web.server import address_of, listen, server_for

PATIENCE_SECONDS = 90
QUIET_BROWSER = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update".split()


class Client(httpx.Client):
    @property
    def address(self):
        return str(self.base_url).rstrip("/")

    def finished_job(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (job := self.get("/api/job").json())["state"] in ("running", "stopping"):
            assert time.monotonic() < deadline, job
            time.sleep(0.05)
        return job


@contextmanager
def running(base, token, proxy):
    with listen("127.0.0.1", 0, token) as listener:
        address = address_of(listener)
        server = server_for(create_app(base, token=token, crawl=CrawlOptions(delay=0, proxy=proxy)))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def example_proxy():
    with serve_sites(resource("examples", "sites")) as proxy:
        yield proxy


@pytest.fixture
def serve(example_proxy):
    """Starts a workbench on loopback and gives a client. All that it fetches goes to a proxy, also on loopback."""
    with ExitStack() as stack:
        yield lambda base, token=None, proxy=example_proxy: stack.enter_context(running(base, token, proxy))


@pytest.fixture
def client(example_kb, serve):
    return serve(example_kb)


@pytest.fixture
def empty_kb(tmp_path):
    return minerador.KnowledgeBase(tmp_path / "empty", create=True)


@pytest.fixture
def other_server():
    """Answers every request with `html`, once `gate` is open, and keeps the paths that were `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.gate.wait(PATIENCE_SECONDS)
            self.send_response(404 if self.path.endswith((".txt", ".xml")) else server.status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(server.html.encode())

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.gate, server.status = [], threading.Event(), 200
        server.html = "<title>Quillon Kayaks</title><h1>Quillon Kayaks</h1><p>We build kayaks. Call (714) 892-0011."
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.gate.set()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


# Playwright keeps an event loop running in this thread, which must be gone before other folders' tests start theirs.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER)


@pytest.fixture
def visit(browser):
    """Opens a tab on a workbench. A script's error, or a breach of the content policy, fails the test."""
    faults = []

    def open_tab(client, path="/", **options):
        context = stack.enter_context(browser.new_context(base_url=client.address, **options))
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(path)
        return page

    with ExitStack() as stack:
        yield open_tab
    assert not faults
