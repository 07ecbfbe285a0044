import pytest

from minerador.errors import MineradorError
from minerador.page.site import Status
from minerador.sources.browser import find_chromium
from minerador.sources.crawler import rendering

SHELL = '<html><title>Acme</title><div id="root"></div><script src="/app.js"></script></html>'
APP = """fetch('/text' + location.pathname).then(answer => answer.text()).then(text => {
    root.innerHTML = `<p>${text} makes anvils for smiths and farriers in Ohio.</p><a href="/contact">Contact</a>`})"""


def script(code):
    return 200, code, {"Content-Type": "text/javascript"}


@pytest.fixture
def chromium():
    try:
        find_chromium()
    except MineradorError as error:
        pytest.skip(str(error))


def test_a_shell_needs_javascript(web):
    assert web.crawl({"/": SHELL}).status == Status.NEEDS_JAVASCRIPT
    assert web.asked() == ["/"]


def test_shells_are_rendered_and_their_links_followed(web, chromium):
    routes = {"/app.js": script(APP), "/text/": "Açme", "/text/contact": "Our forge", "*": SHELL}
    site = web.crawl(routes, render=True)
    assert [page.text.partition(" makes")[0] for page in site.pages] == ["Açme", "Our forge"]
    assert web.asked() == ["/", "/app.js", "/text/", "/contact", "/text/contact"]


def test_a_page_with_text_is_not_rendered(web, chromium):
    web.crawl({"/": web.page("Home") + '<script src="/app.js"></script>'}, render=True)
    assert web.asked() == ["/"]


def test_the_guard_and_robots_hold_for_the_browser(web, make_web, chromium):
    inside = make_web()
    reach = f"""
        const inside = 'http://{inside.address}/';
        for (const url of [inside, '/bounce', '/closed']) fetch(url, {{mode: 'no-cors'}}).catch(() => 0);
        new Image().src = inside; new WebSocket('ws://{inside.address}/'); navigator.sendBeacon(inside);
        new Worker(URL.createObjectURL(new Blob([`fetch('${{inside}}'); new WebSocket('ws://{inside.address}/')`])));
        const tags = `<iframe src=${{inside}}></iframe><link rel=prefetch href=${{inside}}>`;
        document.body.insertAdjacentHTML('beforeend', tags);
    """
    routes = {
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/": SHELL,
        "/app.js": script(reach + APP),
        "/bounce": web.redirect(f"http://{inside.address}/"),
        "/text/": "Acme",
    }
    assert web.crawl(routes, render=True).status == Status.OK
    assert "/bounce" in web.asked()
    assert "/closed" not in web.asked()
    assert (inside.log, web.asked(inside.address)) == ([], [])


def test_a_script_that_never_ends_costs_only_its_page(web, chromium, monkeypatch):
    monkeypatch.setattr(rendering, "MAX_RENDER_SECONDS", 2)
    site = web.crawl({"/": SHELL, "/app.js": script("for (;;);")}, render=True)
    assert (site.status, site.reason) == (Status.NEEDS_JAVASCRIPT, "the page is still empty after its scripts ran")


def test_a_missing_browser_is_named_before_any_request(web, monkeypatch):
    monkeypatch.setenv("MINERADOR_CHROMIUM", "no-such-browser")
    with pytest.raises(MineradorError, match=r"no-such-browser|Playwright"):
        web.crawl({"/": SHELL}, render=True)
    assert web.log == []


@pytest.mark.parametrize("verb", ["records", "products"])
def test_single_pages_are_rendered_on_request(web, chromium, command, verb):
    cards = "['Farrier Anvil', 'Bench Anvil', 'Stake Anvil'].map((name, n) => `<li><h3>${name}</h3><p>$${n}49</p>`)"
    web.sites[web.address] = {"/": SHELL, "/app.js": script(f"root.innerHTML = '<ul>' + {cards}.join('')")}
    assert "try its URL with --render" in command(verb, f"http://{web.address}/").stderr
    rows = command.rows(verb, f"http://{web.address}/", "--render")
    assert len(rows) == 3 and "Stake Anvil" in str(rows[2])
    web.sites[web.address]["/app.js"] = script("")
    assert "still empty after its scripts ran" in command(verb, f"http://{web.address}/", "--render").stderr


def test_a_page_with_only_its_menu_and_footer_is_rendered(web, chromium, command):
    menu = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Home", "Shop", "About", "Blog", "Contact", "Jobs"))
    footer = "<footer>Copyright Acme Ltd, 1 High Street, Leeds. We have been selling anvils to the trade since 1980."
    cards = "[1, 2, 3].map(n => `<li><h3>Anvil ${n}</h3><p>$${n}49</p>`).join('')"
    page = f"<ul>{menu}</ul><h1>Our catalogue</h1><div id=app>Loading...</div>{footer}</footer>"
    web.sites[web.address] = {"/": f"{page}<script>app.innerHTML = '<ul>' + {cards}</script>"}
    assert len(command.rows("products", f"http://{web.address}/", "--render")) == 3


def test_an_app_as_vite_builds_it_is_drawn(web, chromium):
    app = """
        const style = Object.assign(document.createElement('link'), {rel: 'stylesheet', href: '/a.css'});
        await new Promise((onload, onerror) => document.head.append(Object.assign(style, {onload, onerror})));
        document.cookie = 'earned=1';
        if (location.pathname == '/') location.replace('/en/');
        else if (navigator.onLine) (await import('/route.js')).draw()"""
    route = """export const draw = async () => {
        const answer = await fetch('http://api.example/text', {headers: {apikey: 'k'}, credentials: 'include'});
        root.innerText = await answer.text() + ' makes anvils for smiths and farriers in Ohio.'}"""
    shell = '<link rel="modulepreload" href="/route.js">' + SHELL.replace("<script", '<script type="module"')
    web.sites["api.example"] = {"/text": lambda request: "Acme" if request.headers.get("apikey") else (401, "")}
    site = web.crawl({"/app.js": script(app), "/route.js": script(route), "*": shell}, render=True)
    assert [(page.url, page.text[:10]) for page in site.pages] == [("http://acme.example/en/", "Acme makes")]
    assert "/a.css" not in web.asked()
    assert not any("cookie" in map(str.lower, request.headers) for request in web.log)


def test_a_walls_script_is_never_run(web, chromium):
    site = web.crawl({"/": (202, SHELL, {"x-amzn-waf-action": "challenge"})}, render=True)
    assert (site.status, web.asked()) == (Status.BLOCKED, ["/"])


def test_a_browser_without_a_sandbox_names_the_switch(web, chromium, tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text("#!/bin/sh\necho 'FATAL: No usable sandbox!' >&2\nexit 1\n")
    browser.chmod(0o755)
    monkeypatch.setenv("MINERADOR_CHROMIUM", str(browser))
    with pytest.raises(MineradorError, match="MINERADOR_NO_SANDBOX=1"):
        web.crawl({"/": SHELL}, render=True)
