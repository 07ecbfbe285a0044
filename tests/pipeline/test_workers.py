import os
import signal
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from urllib.parse import urlsplit

import psutil
import pytest

import minerador

LINKS = '<a href="/contact">Contact</a> <a href="/about">About</a>'


@contextmanager
def proxy(redirect_of):
    """Every host has the same three pages, unless `redirect_of(host, path)` gives a URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            location = redirect_of(url.hostname, url.path)
            self.send_response(301 if location else 404 if "." in url.path else 200)
            self.send_header(*("Location", location) if location else ("Content-Type", "text/html"))
            self.end_headers()
            self.wfile.write(f"<title>Quarry Tires</title><p>We sell tires at {url.path}.</p>{LINKS}".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def mine(tmp_path, hosts, redirect_of, **options):
    with proxy(redirect_of) as address, closing(minerador.KnowledgeBase(tmp_path / "kb", create=True)) as base:
        base.mine([f"http://{host}.example" for host in hosts], proxy=address, **options)
        return {status.site.removesuffix(".example"): status.status for status in base.statuses()}


def test_a_host_that_several_inputs_lead_to_is_paced_across_workers_and_read_once(tmp_path):
    arrivals = []

    def redirect_of(host, path):
        if host.startswith("old"):
            return f"http://www.new.example{path}"
        arrivals.append((time.monotonic(), path))
        return None

    statuses = mine(tmp_path, ["new", "old1", "old2"], redirect_of, workers=3, delay=0.1)
    assert statuses == {"new": "ok", "old1": "moved", "old2": "moved"}
    assert min(later[0] - earlier[0] for earlier, later in pairwise(arrivals)) >= 0.1
    assert [path for _, path in arrivals].count("/contact") == 1


def test_redirects_that_cross_or_never_end_do_not_hold_up_the_run(tmp_path):
    def redirect_of(host, path):
        onward = {"a.example": "b.example", "b.example": "a.example"}.get(host, f"x{host}")
        return f"http://{onward}/" if path == "/" else None

    assert mine(tmp_path, "abc", redirect_of, workers=1, delay=0) == dict.fromkeys("abc", "unreachable")


def test_a_site_that_kills_its_worker_while_crawled_fails_alone(tmp_path):
    earlier = set(psutil.Process().children())

    def redirect_of(host, path):
        if host == "fatal.example":
            for worker in set(psutil.Process().children()) - earlier:
                os.kill(worker.pid, signal.SIGKILL)

    statuses = mine(tmp_path, ["a", "fatal", "b"], redirect_of, workers=1, delay=0.1)
    assert statuses == {"a": "ok", "b": "ok", "fatal": "failed in our code"}


FAULTY_EXTRACTOR = """
import os, time
from minerador.fields.email import find as emails

def propose(reading, sound=emails.find):
    if reading.site == "fatal.example":
        with open("tries", "a") as tries:
            tries.write("x")
        {fault}
    return sound(reading)

emails.find = propose
"""


@pytest.mark.parametrize(
    ("fault", "reason", "most_tries"),
    [("1 / 0", "ZeroDivisionError", 1), ("os._exit(1)", "its worker died", 3), ("time.sleep(600)", "mining took", 1)],
)
def test_a_fault_in_mining_costs_only_the_site_that_has_it(command, make_site, tmp_path, fault, reason, most_tries):
    (tmp_path / "sitecustomize.py").write_text(FAULTY_EXTRACTOR.format(fault=fault))
    for name in [*"abcde", "fatal", *"ghijk"]:
        make_site(f"{name}.example", index=f"<title>Quarry Tires</title><p>Write to sales@{name}.example</p>")
    faulty = os.environ | {"PYTHONPATH": str(tmp_path)}
    command("mine", "--sites-in", "sites", "--workers", 1, "--site-seconds", 3, env=faulty)
    rows = command.rows("status")
    assert len(rows) == 11 and len((tmp_path / "tries").read_text()) <= most_tries
    assert [(row["site"], reason in row["reason"]) for row in rows if row["status"] != "ok"] == [
        ("fatal.example", True)
    ]
