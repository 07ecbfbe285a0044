"""A made-up web of any size, served on loopback as an HTTP proxy.

`s7.example` is site 7. Every tenth site misbehaves, each in one named way; `good7.example` never does.

    with LoopbackWeb() as web:
        subprocess.run(["minerador", "mine", "s1.example", "--proxy", web.proxy, "--delay", "0"])
        print(web.counts())

Run as a script, it prints its port and serves until its standard input closes.
"""

import asyncio
import gzip
import json
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from http.client import HTTPConnection

PAGES = ("/", "/about", "/contact", "/products", "/products?page=2", "/services", "/news", "/team")
MISBEHAVIOURS = {
    "unknown name": "unreachable",
    "robots forbid": "refused by robots",
    "robots fail": "refused by robots",
    "forbidden": "blocked",
    "bot wall": "blocked",
    "parked": "parked",
    "script shell": "needs JavaScript",
    "false not-found": "unreachable",
    "server error": "unreachable",
    "hangs up": "unreachable",
    "redirect loop": "unreachable",
    "redirect to loopback": "unreachable",
    "redirect to a platform": "not a site of its own",
    "moved": "moved",
    "binary": "no readable page",
    "compression bomb": "no readable page",
    "calendar": "ok",
    "growing path": "ok",
    "busy at first": "ok",
    "slow": "ok",
}
_HOST = re.compile(r"(?:www\.)?(s|good)(\d+)\.example")
_STAND_INS = {
    "bot wall": "<title>Just a moment...</title><p>Checking your browser.</p>",
    "parked": "<h1>This domain is for sale</h1>",
    "script shell": '<div id="root"></div><script src="/app.js"></script>',
    "false not-found": "<title>Page not found</title>",
    "binary": "\0\1\2\3" * 500,
}
_ERRORS = {"unknown name": 502, "forbidden": 403, "server error": 500}
_PROSE = (
    "We stock and fit tires, brakes and batteries for cars and light trucks, and our workshop opens six days a week."
)


def misbehaviour(number):
    return list(MISBEHAVIOURS)[number // 10 % len(MISBEHAVIOURS)] if number % 10 == 9 else None


def expected_status(number):
    return MISBEHAVIOURS.get(misbehaviour(number), "ok")


def page(number, path, more=""):
    """About 9 kB, with a menu at the top and the bottom, as small firms' pages have."""
    menu = "".join(f'<li class="menu-item"><a href="{to}">{to[1:].title() or "Home"}</a></li>' for to in PAGES)
    body = f'<section class="block"><div class="row"><h2>Our work</h2><p>{_PROSE} {_PROSE}</p></div></section>' * 20
    if path.startswith("/products"):
        body += "".join(
            f'<div class="card"><h3>Touring {155 + 10 * n}/{len(path) * 5}R15</h3><p>All season</p>'
            f"<b>${49 + n}.00</b></div>"
            for n in range(8)
        )
    return (
        f'<!doctype html><html lang="en"><title>{path[1:] or "Home"} | Harbor {number} Tire</title><nav><ul>{menu}</ul>'
        f"</nav><main><h1>Harbor {number} Tire</h1>{body}{more}</main><footer><ul>{menu}</ul>"
        '<a href="/private">Staff</a>'
        f'<a href="https://social.example/harbor{number}">Follow us</a><p>{number + 1} Dock Ave, Dayton, OH 45402</p>'
        f"<p>Call (937) 555-{100 + number % 100:04}</p><p>© 2026 Harbor {number} Tire, Inc.</p></footer></html>"
    )


@cache
def _bomb():
    return gzip.compress(b"<p>" + b"a" * 50_000_000)


def reply(number, way, path, visit, port):
    """The status, the body and one more header."""
    if way == "unknown name":
        return 502, "", ""
    if path == "/robots.txt":
        rules = f"User-agent: *\nDisallow: {'/' if way == 'robots forbid' else '/private'}\n"
        return (503, "", "") if way == "robots fail" else (200, rules, "")
    if path == "/sitemap.xml":
        return 404, "", ""
    redirects = {
        "redirect loop": f"/{visit}",
        "redirect to loopback": f"http://127.0.0.1:{port}/private",
        "redirect to a platform": f"http://facebook.com/harbor{number}",
        "moved": f"http://good{number}.example/",
    }
    if way in redirects:
        return 301, "", f"Location: {redirects[way]}"
    if way in _ERRORS or way in _STAND_INS:
        return _ERRORS.get(way, 200), _STAND_INS.get(way, ""), ""
    if way == "compression bomb":
        return 200, _bomb(), "Content-Encoding: gzip"
    if way == "busy at first" and visit == 1:
        return 429, "", "Retry-After: 1"
    traps = {"calendar": f"/agenda?month={2000 + visit}-01", "growing path": "more/"}
    return 200, page(number, path, f'<a href="{traps[way]}">Go on</a>' if way in traps else ""), ""


class _Connection(asyncio.Protocol):
    def __init__(self, pages, totals):
        self.pages, self.totals, self.buffer = pages, totals, b""

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.buffer += data
        while b"\r\n\r\n" in self.buffer:
            head, _, self.buffer = self.buffer.partition(b"\r\n\r\n")
            method, target, _ = head.partition(b"\r\n")[0].decode().split(" ", 2)
            self.answer(method, target)

    def answer(self, method, target):
        if target == "/counts":
            counts = {"pages": self.pages.total(), "most of one host": max(self.pages.values(), default=0)}
            self.send(200, json.dumps({"forbidden": 0, **self.totals, **counts}), "")
            self.pages.clear()
            self.totals.clear()
            return
        self.totals["requests"] += 1
        host, _, path = target.removeprefix("http://").partition("/")
        path, known = f"/{path}", _HOST.fullmatch(host)
        self.totals["forbidden"] += path == "/private"
        if method != "GET" or not known:
            self.send(502, "", "")
            return
        way = misbehaviour(int(known[2])) if known[1] == "s" else None
        if path not in ("/robots.txt", "/sitemap.xml"):
            self.pages[host] += 1
            self.totals["forbidden"] += way in ("robots forbid", "robots fail")
        answer = reply(int(known[2]), way, path, self.pages[host], self.transport.get_extra_info("sockname")[1])
        if way == "hangs up":
            self.transport.abort()
        elif way == "slow":
            asyncio.get_running_loop().call_later(0.3, self.send, *answer)
        else:
            self.send(*answer)

    def send(self, status, body, header):
        body = body.encode() if isinstance(body, str) else body
        lines = [
            f"HTTP/1.1 {status} -",
            "Content-Type: text/html; charset=utf-8",
            f"Content-Length: {len(body)}",
            header,
        ]
        self.transport.write("\r\n".join(filter(None, lines)).encode() + b"\r\n\r\n" + body)


class LoopbackWeb:
    """Runs the web in a process of its own, so that its time and memory are not the crawler's."""

    def __enter__(self):
        self._process = subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._port = int(self._process.stdout.readline())
        self.proxy = f"http://127.0.0.1:{self._port}"
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def counts(self):
        """What the server saw since this was last called."""
        connection = HTTPConnection("127.0.0.1", self._port)
        connection.request("GET", "/counts")
        return json.load(connection.getresponse())


async def _serve():
    loop = asyncio.get_running_loop()
    pages, totals = Counter(), Counter()
    server = await loop.create_server(lambda: _Connection(pages, totals), "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await loop.run_in_executor(None, sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(_serve())
