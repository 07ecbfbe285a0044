import pytest

import minerador
from minerador import Company
from minerador.page.site import Status
from minerador.record.company import Evidence
from minerador.store.outcome import Outcome


@pytest.fixture
def base(tmp_path):
    with minerador.KnowledgeBase(tmp_path / "minerador-kb", create=True) as opened:
        yield opened


@pytest.fixture
def mined(base):
    """Stores a record as a run would, with evidence for each value, and gives it as the user sees it."""

    def save(site="shop.example", *, day=1, reread=False, country="US", **values):
        evidence = tuple(
            Evidence(field, str(value), f"http://{site}/{n}", f"said {n}", "text", 0.9, f"2026-01-{day:02}T00:00:00Z")
            for field, held in values.items()
            for n, value in enumerate(held if isinstance(held, tuple) else [held])
        )
        company = Company(site, country=country, evidence=evidence, **values)
        base.store.save(Outcome(site, Status.OK, company=company, reread=reread), run=day)
        return base.company(site)

    return save
