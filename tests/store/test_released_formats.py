"""The knowledge bases in `saved` were written by released versions. They are never made again, and must always open."""

import json
import shutil
from pathlib import Path

import pytest

SAVED = Path(__file__).parent / "saved"


def holds(now, then):
    """Later versions may add keys, but lose or change nothing."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("version", [int(path.stem.removeprefix("kb-v")) for path in SAVED.glob("kb-v*.jsonl")])
def test_a_released_knowledge_base_opens_whole(version, command, tmp_path):
    shutil.copytree(SAVED / f"kb-v{version}", tmp_path / "minerador-kb")
    exported = [json.loads(line) for line in (SAVED / f"kb-v{version}.jsonl").read_text(encoding="utf-8").splitlines()]
    assert holds(command.rows("export"), exported)
    assert [row["status"] for row in command.rows("status")] == ["ok", "ok", "ok", "not a web address"]
    assert command.rows("query", "ondeComFrete(E, _, '155/80R13', P, 60)") == [{"E": "Harbor Tyres", "P": 49}]
    assert "Records: 3" in command("reextract").stderr
    harbor, kestrel, _ = command.rows("export")
    assert (harbor["name"], harbor["faxes"], harbor["columns"]) == (
        "Harbor Tyres",
        [],
        [{"name": "Code", "value": "007"}],
    )
    assert kestrel["certifications"] == ["ISO 9001", "ISO 14001"]
