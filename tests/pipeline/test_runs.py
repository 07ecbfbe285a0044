import csv
import io
import os
import random
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

import psutil
import pytest

import minerador
from minerador.demo import serve_sites
from minerador.store.store import Store


def shop(number, price="19.00"):
    return (
        f"<title>Quarry {number} Tires</title><p>We sell tires. Write to shop{number}@quarry{number}.example</p>"
        f"<table><tr><td>Touring 155/80R13</td><td>${price}</td></tr><tr><td>Sport 205/55R16</td><td>$58.00</td></tr>"
        '</table><a href="contact.html">Contact</a>'
    )


@pytest.fixture
def web(make_site, tmp_path):
    """Makes `count` sites and a list of them, and gives the arguments that mine it."""
    with ExitStack() as stack:

        def start(count, delay=0):
            for number in range(count):
                make_site(
                    f"quarry{number}.example",
                    index=shop(number),
                    contact="<p>Call (714) 555-0142, Midway City, CA 92655",
                )
            (tmp_path / "list.txt").write_text("".join(f"http://quarry{n}.example\n" for n in range(count)))
            return "mine", "list.txt", "--proxy", stack.enter_context(serve_sites(tmp_path / "sites")), "--delay", delay

        yield start


def values(path):
    """The records, less the time of fetching."""
    return [
        replace(company, evidence=tuple(replace(entry, fetched_at=None) for entry in company.evidence))
        for company in minerador.KnowledgeBase(path).companies()
    ]


def stored(path):
    with suppress(minerador.MineradorError):
        return Store(path).count()
    return 0


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def miners(parent):
    """The mining workers of a process. Libraries start other children, as Dask does with `uname` while it loads."""
    found = []
    for child in psutil.Process(parent.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "minerador.pipeline.worker" in " ".join(child.cmdline()):
                found.append(child)
    return found


def test_every_row_is_accounted_for_and_the_users_columns_come_back(command, web, tmp_path):
    mine = web(2)
    rows = (
        "Website,Code\nquarry0.example,007\nwww.quarry0.example,008\nquarry1.example,9\nno idea,10\ngone.example,11\n"
    )
    (tmp_path / "list.txt").write_text(rows)
    summary = command(*mine).stderr
    assert "5 inputs: 2 ok" in summary and "1 repeated" in summary and "emails 100%" in summary
    exported = csv.DictReader(io.StringIO(command("export", "--format", "csv", "--failed").stdout))
    assert [(row["Code"], row["status"] == "ok") for row in exported] == [
        ("11", False),
        ("10", False),
        ("007; 008", True),
        ("9", True),
    ]


def test_refresh_lists_a_new_price_and_keeps_the_record_of_a_site_that_fails(command, web, make_site, tmp_path):
    mine = web(3)
    command(*mine)
    index = make_site("quarry0.example", index=shop(0, "21.00")) / "index.html"
    os.utime(index, (time.time() + 60, time.time() + 60))
    shutil.rmtree(tmp_path / "sites" / "quarry1.example")
    assert "3 had been done before" in command(*mine).stderr
    assert "1 failed this time" in command("mine", "--refresh", *mine[2:]).stderr
    price, status = command.rows("changes")
    assert (price["before"], price["after"]) == ("Touring 155/80R13, 19.00 USD", "Touring 155/80R13, 21.00 USD")
    assert (status["site"], status["field"]) == ("quarry1.example", "status")
    assert "the earlier record is kept" in command.rows("status")[1]["reason"]
    assert command.rows("export")[1]["emails"] == ["shop1@quarry1.example"]
    assert len(list(tmp_path.glob("minerador-kb/pages/*/*"))) == 3


def test_a_crawl_a_folder_a_warc_and_the_stored_pages_give_the_same_values(command, web, tmp_path):
    command(*web(3), "--kb", "crawl", "--workers", 1)
    crawled = values(tmp_path / "crawl")
    command("mine", "--sites-in", "sites", "--kb", "folder", "--workers", 2)
    command("mine", *tmp_path.glob("crawl/pages/*/*.warc.gz"), "--kb", "warc")
    assert "Records: 3" in command("reextract", "--kb", "crawl").stderr
    assert crawled[0].phones == ("+17145550142",)
    assert crawled == values(tmp_path / "folder") == values(tmp_path / "warc") == values(tmp_path / "crawl")


def test_twenty_kills_lose_and_double_nothing(command, web, tmp_path):
    mine, kb, chance = web(400), tmp_path / "minerador-kb", random.Random(1)
    for _ in range(20):
        goal = stored(kb) + chance.randrange(6)
        with command.start(*mine, "--workers", 1) as run:
            wait_until(lambda: stored(kb) >= goal or run.poll() is not None)  # noqa: B023
            time.sleep(chance.random() / 50)
            run.kill()
        assert run.returncode == -signal.SIGKILL
    assert 0 < stored(kb) < 400
    command(*mine)
    command("mine", "--sites-in", "sites", "--kb", "calm")
    assert values(kb) == values(tmp_path / "calm")
    assert len(list(kb.glob("pages/*/*"))) == 400


def test_during_a_run_queries_work_a_writer_is_refused_and_ctrl_c_is_clean(command, web, make_site, tmp_path):
    mine = web(2, delay=60)
    command("mine", make_site("early.example", index=shop(9)))
    with command.start(*mine) as run:
        wait_until(lambda: miners(run))
        workers = miners(run)
        assert command.rows("query", "company(S)") == [{"S": "early.example"}]
        assert "another run is writing" in command("reextract", exit_code=1).stderr
        run.send_signal(signal.SIGINT)
        assert "the same command goes on" in run.stderr.read()
    assert run.returncode == 130 and not any(worker.is_running() for worker in workers)
    assert "2 ok" in command(*mine[:-1], 0).stderr


def test_a_dead_worker_is_replaced(command, web, tmp_path):
    with command.start(*web(200), "--workers", 1) as run:
        wait_until(lambda: stored(tmp_path / "minerador-kb"))
        miners(run)[0].kill()
        assert "200 inputs: 200 ok" in run.stderr.read()


def test_a_site_that_hangs_its_worker_costs_only_itself(command, make_site, tmp_path):
    fields = "".join(f':f{n} a m:Field ; m:pattern "(a|aa)+(a|aa)+\\\\1\\\\2[^a\\\\n]" .\n' for n in range(30))
    (tmp_path / "slow.ttl").write_text(
        f"@prefix m: <https://minerador.example/ontology#> . @prefix : <urn:x#> .{fields}"
    )
    folders = [make_site(f"{name}.example", index=shop(1) + "<p>" + "a" * 5000 * (name == "b")) for name in "abc"]
    command("mine", *folders, "--ontology", "slow.ttl", "--site-seconds", 3, "--workers", 1)
    assert [(row["status"], row["reason"]) for row in command.rows("status")] == [
        ("ok", None),
        ("failed in our code", "mining took more than 3 s"),
        ("ok", None),
    ]


def test_a_full_disk_stops_the_run_and_the_same_command_goes_on(command, web, tmp_path):
    mine = web(60)
    command("mine", "sites/quarry0.example", "--kb", "warm")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    assert "error: cannot" in command(*mine, exit_code=1, preexec_fn=fill_disk).stderr
    assert 0 < stored(tmp_path / "minerador-kb") < 60
    assert "60 inputs: 60 ok" in command(*mine).stderr


@pytest.fixture
def cluster(tmp_path):
    """Starts a Dask scheduler and `count` workers, and gives its address and their processes."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def dask(*arguments):
            loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            program = [sys.executable, "-m", "dask", *arguments, *loopback]
            process = stack.enter_context(subprocess.Popen(program, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        def start(count):
            scheduler = dask("scheduler", "--port", str(port))
            return address, scheduler, [dask("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(count)]

        yield start


def test_a_scheduler_that_dies_ends_the_run_with_one_line(command, web, cluster):
    address, scheduler, (worker,) = cluster(1)
    with command.start(*web(2, delay=60), "--scheduler", address) as run:
        wait_until(lambda: miners(worker) or run.poll() is not None)
        scheduler.kill()
        said = run.stderr.read()
    assert re.fullmatch("error: lost the Dask scheduler.*\n", said) and run.returncode == 1


def test_dask_gives_the_same_records_though_a_worker_is_killed(command, web, cluster, tmp_path):
    mine = web(300, delay=0.2)
    address, _, workers = cluster(2)
    with command.start(*mine, "--scheduler", address) as run:
        wait_until(lambda: stored(tmp_path / "minerador-kb") and miners(workers[0]))
        workers[0].kill()
        assert re.search("300 inputs: 300 ok", run.stderr.read())
    command(*mine, "--kb", "local")
    assert values(tmp_path / "minerador-kb") == values(tmp_path / "local")


def test_damaged_or_missing_pages_cost_no_record_and_a_refresh_mends_them(command, web, tmp_path):
    mine, kb = web(2), tmp_path / "minerador-kb"
    command(*mine)
    before = values(kb)
    cut, gone = kb.glob("pages/*/*")
    cut.write_bytes(cut.read_bytes()[:-40])
    gone.unlink()
    command("reextract")
    assert values(kb) == before
    assert ["missing or damaged" in row["reason"] for row in command.rows("status")] == [True, True]
    command(*mine, "--refresh")
    assert [(row["pages"], row["reason"]) for row in command.rows("status")] == [(2, None)] * 2


def test_a_mirror_with_and_without_www_is_one_site_with_all_its_pages(command, make_site):
    make_site("quarry1.example", index=shop(1))
    make_site("www.quarry1.example", contact="<p>Call (714) 555-0142, Midway City, CA 92655")
    command("mine", "--sites-in", "sites")
    assert [(row["site"], row["pages"]) for row in command.rows("status")] == [("quarry1.example", 2)]
