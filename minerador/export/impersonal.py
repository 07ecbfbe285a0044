"""A view of the store without named people's e-mail addresses and phones."""

from collections.abc import Iterable, Iterator
from typing import Any

from minerador.record.company import Company
from minerador.record.corrections import Correction
from minerador.store.store import Store

_MAY_QUOTE_A_CONTACT = ("emails", "phones", "faxes", "whatsapp", "personal_contacts", "addresses", "description")


class ImpersonalStore(Store):
    def records(self, ids: Iterable[int], **options: Any) -> Iterator[tuple[int, Company]]:
        return ((site_id, company.without_personal()) for site_id, company in super().records(ids, **options))

    def own_record(self, name: str) -> Company | None:
        company = super().own_record(name)
        return company and company.without_personal()

    def corrections(self, site: str | None = None) -> list[Correction]:
        """Nothing marks a contact that a correction took out as personal, so none of them is shown."""
        return [fix for fix in super().corrections(site) if fix.field not in _MAY_QUOTE_A_CONTACT]
