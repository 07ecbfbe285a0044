import json
import shutil
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import minerador

settings.register_profile("quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("quick")
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class CommandLine:
    """Runs `minerador` as a user would, in a folder of the test's own."""

    program = (sys.executable, "-m", "minerador")

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, exit_code=0, **options):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=300, **options)
        assert done.returncode == exit_code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def rows(self, *arguments):
        return [json.loads(line) for line in self(*arguments, "--format", "jsonl").stdout.split("\n") if line]

    def start(self, *arguments):
        return subprocess.Popen(
            [*self.program, *map(str, arguments)], cwd=self.folder, stderr=subprocess.PIPE, text=True
        )


@pytest.fixture
def command(tmp_path):
    return CommandLine(tmp_path)


@pytest.fixture
def make_site(tmp_path):
    """Writes a folder of pages: `make_site("a.example", index="<p>...")`."""

    def make(name, **pages):
        folder = tmp_path / "sites" / name
        folder.mkdir(parents=True, exist_ok=True)
        for stem, content in pages.items():
            (folder / f"{stem}.html").write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return make


@pytest.fixture(scope="session")
def _mined_examples(tmp_path_factory):
    from minerador.demo import mine_examples

    path = tmp_path_factory.mktemp("examples") / "kb"
    with minerador.KnowledgeBase(path, create=True) as base:
        mine_examples(base)
    return path


@pytest.fixture
def example_kb(_mined_examples, tmp_path):
    """The demo's knowledge base, copied to where `command` finds it by default."""
    shutil.copytree(_mined_examples, tmp_path / "minerador-kb")
    with minerador.KnowledgeBase(tmp_path / "minerador-kb") as base:
        yield base
