import json
import os
import pty
import subprocess
import sys

import pytest

from minerador.errors import MineradorError
from minerador.knowledge.prolog.swipl import find_swipl


def test_query_writes_rows_and_says_when_it_cuts(ask):
    ran = ask(
        "query",
        "ramo(E, 'Automóvel'), cidade(E, 'sao paulo') ; true",
        "--format",
        "jsonl",
        "--limit",
        1,
        env=os.environ | {"LC_ALL": "C"},
    )
    assert (ran.returncode, json.loads(ran.stdout)) == (0, {"E": "Pneu Sol Ltda"})
    assert ran.stderr.startswith("Cut by the row limit of 1.") and ran.stderr.count("\n") == 1


def test_find_prints_a_table_and_its_goal(ask):
    ran = ask("find", "155/80R13", "--near", "Los Angeles, CA", "--within", 80, "--max-price", 60, "--show-goal")
    assert "19.00" in ran.stdout.splitlines()[1]
    assert ran.stderr.startswith("?- matches(Site, '155/80R13', Product)")


def test_goals_from_a_pipe_go_on_after_an_error(ask):
    ran = ask("query", input="assertz(seen(7)).\noops(\n1).\nseen(X),\n X > 1\nhelp fetch\nhalt.\nX = never\n")
    assert (
        ran.stdout.split()[:3] == ["true", "X", "7"] and "deliver_or_fetch(" in ran.stdout and "never" not in ran.stdout
    )
    assert ran.returncode == 1 and "unknown predicate oops/1" in ran.stderr


def test_the_prompt_completes_names_keeps_history_and_drops_half_a_goal_on_ctrl_c(shop, tmp_path):
    ours, theirs = pty.openpty()
    line = [sys.executable, "-m", "minerador", "query", "--kb", str(shop.store.folder)]
    environment = os.environ | {"MINERADOR_CACHE": str(tmp_path), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen(line, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        steps = [
            (b"?-", b"dropped(1,\r\x03correioE\t"),
            (b"letronico", b"(_, M)\r"),
            (b"sales@valley.example", b""),
            (b"?-", b"halt\r"),
        ]
        seen = b""
        for awaited, keys in steps:
            while awaited not in seen:
                assert b"error" not in seen
                seen += os.read(ours, 4096)
            seen = seen.partition(awaited)[2]
            os.write(ours, keys)
        assert process.wait(60) == 0
    os.close(ours)
    assert "correioEletronico(_, M)" in (tmp_path / "query-history").read_text()


def test_without_swi_prolog_query_says_how_to_get_it_and_sparql_works(shop, monkeypatch, tmp_path):
    installed = find_swipl()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(MineradorError, match="apt install swi-prolog-nox"):
        shop.query("true")
    assert shop.sparql("ASK { ?s ?p ?o }") and shop.predicates()
    (tmp_path / "prolog/bin").mkdir(parents=True)
    (tmp_path / "prolog/bin/swipl").symlink_to(installed)
    shop.close()
    assert shop.query("true") == [{}]
