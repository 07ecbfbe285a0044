"""What a worker hands to the store for one site, and what the store says of a site."""

from dataclasses import dataclass

from minerador.page.site import Status
from minerador.record.company import Company


@dataclass(frozen=True)
class Outcome:
    site: str
    status: Status
    reason: str | None = None
    """What there is to say of getting the pages."""
    temporary: bool = False
    company: Company | None = None
    pages: int = 0
    archive: bytes | None = None
    """The packed pages; None leaves the stored ones as they are."""
    notes: tuple[str, ...] = ()
    """What there is to say of mining them."""
    retry_after: float | None = None
    reread: bool = False
    """Whether the pages were the stored ones."""
    only: tuple[str, ...] = ()
    """The fields that were looked for, unless all were."""
    carried_over: int = 0
    """The pages that failed this time, and stand as they were stored."""
    crawl_seconds: float = 0
    cpu_seconds: float | None = None
    """None for a worker's first site, which pays for its start."""


@dataclass(frozen=True)
class SiteStatus:
    site: str
    status: str
    pages: int
    reason: str | None
    last_try: str | None = None
    """What went wrong the last time, where the earlier record was kept."""
