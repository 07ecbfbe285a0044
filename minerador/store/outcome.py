"""What a worker hands to the store for one site, and what the store says of a site."""

from dataclasses import dataclass

from minerador.page.site import Status
from minerador.record.company import Company


@dataclass(frozen=True)
class Outcome:
    site: str
    status: Status
    reason: str | None = None
    temporary: bool = False
    company: Company | None = None
    pages: int = 0
    archive: bytes | None = None
    """The packed pages; None leaves the stored ones as they are."""


@dataclass(frozen=True)
class SiteStatus:
    site: str
    status: str
    pages: int
    reason: str | None
