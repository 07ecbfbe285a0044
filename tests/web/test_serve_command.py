import re
import signal
import socket

import httpx
import pytest
from typer.testing import CliRunner

from minerador.cli import app, serve


def test_it_makes_a_knowledge_base_listens_on_loopback_and_stops_cleanly(command, tmp_path):
    with command.start("serve", "--port", "0", "--kb", "new") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            assert "/api/search" in httpx.get(address + "openapi.json", timeout=60, trust_env=False).json()["paths"]
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=60)[1]
    assert (tmp_path / "new" / "companies.sqlite").is_file()


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--host", "0.0.0.0"], "needs a token"), (["--host", ""], "needs a token"), (["--token", "a b"], "no spaces")],
)
def test_it_refuses_before_it_listens(options, message, tmp_path, monkeypatch):
    monkeypatch.delenv("MINERADOR_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    result = CliRunner().invoke(app, ["serve", "--kb", str(tmp_path / "kb"), *options])
    assert message in str(result.exception)
    assert not (tmp_path / "kb").exists()


def test_a_port_in_use(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in command("serve", "--port", taken.getsockname()[1], exit_code=1).stderr


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert "pip install '.[web]'" in str(CliRunner().invoke(app, ["serve"]).exception)
