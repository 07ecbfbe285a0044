"""One way in which a shop delivers."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class DeliveryTerms:
    """What the shop does not state is None."""

    fee: Decimal | None = None
    free_over: Decimal | None = None
    """The order value from which delivery is free."""
    currency: str | None = None
    area: str | None = None
    """The ISO code of the country that the terms hold in."""

    def __str__(self) -> str:
        fee = self.fee is not None and f"{self.fee:f} {self.currency or ''}".rstrip()
        free = self.free_over is not None and f"free over {self.free_over:f} {self.currency or ''}".rstrip()
        return ", ".join(part for part in (fee, free, self.area and f"in {self.area}") if part)
