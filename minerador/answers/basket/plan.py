"""What `buy` gives back."""

from collections.abc import Iterator
from decimal import Decimal

from minerador.knowledge.answers import Answers

SOLVING_SECONDS = 7.0
COLUMNS = tuple("item site product packs cost currency price quantity page date note position".split())


class Plan(Answers):
    """A row for each product to order, one for each supplier's delivery, and one for each item that is not filled.

    `cut` is `time` if the search ended before the plan was proved the cheapest.
    """

    def __init__(self, currency: str | None) -> None:
        super().__init__(columns=COLUMNS)
        self.currency = currency
        self.gap = Decimal(0)
        """The most that any other plan could save."""
        self.single_supplier: str | None = None
        """The cheapest that has all the filled items, with known delivery."""
        self.saving: Decimal | None = None
        """Over that supplier."""
        self.unfilled: dict[str, str] = {}
        """Why, by item."""

    @property
    def total(self) -> Decimal:
        """Less any delivery that is not known."""
        return sum((row["cost"] for row in self if row["cost"] is not None), Decimal(0))

    def summary(self) -> Iterator[str]:
        sites = {row["site"] for row in self if row["site"]}
        unknown = [row["site"] for row in self if row["site"] and row["cost"] is None]
        if sites:
            rest = f", plus unknown delivery from {', '.join(unknown)}" if unknown else ", delivery included"
            yield f"Total: {self._money(self.total)} from {len(sites):,} supplier{'s' * (len(sites) > 1)}{rest}."
        if self.saving:
            yield f"That saves {self._money(self.saving)} over the best single supplier, {self.single_supplier}."
        elif len(sites) > 1 and not self.single_supplier:
            yield "No single supplier with known delivery has all of it."
        if self.cut:
            yield f"The time ran out; no plan saves more than {self._money(self.gap)} on this one. Raise --seconds."
        yield from (f"Not filled: {item} ({reason})." for item, reason in self.unfilled.items())

    def _money(self, amount: Decimal) -> str:
        return f"{amount:f} {self.currency or ''}".rstrip()
