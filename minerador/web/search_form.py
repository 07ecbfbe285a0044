"""A search as an address or a form states it."""

from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from minerador.answers.costs import Basis
from minerador.answers.filters import Filters
from minerador.search.query import Facet, Order, Query


class Prices(BaseModel):
    """What prices are brought to."""

    to: str = Field("", max_length=200, description="Where to deliver.")
    currency: str | None = Field(None, pattern="^[A-Za-z]{3}$", description="The one to compare prices in.")
    tax_rate: float | None = Field(None, ge=0, le=100, description="The percentage to add to prices before tax.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in ("", [""])}


class SearchForm(Prices):
    q: str = Field("", max_length=500, description="A product, as for `find`, or a company's own words.")
    in_pages: bool = Field(False, description="Look for `q` in the text of the stored pages.")
    like: list[str] = Field([], max_length=20, description="Sites whose look-alikes are wanted, in place of `q`.")
    industry: list[str] = Field([], max_length=100)
    trade: list[str] = Field([], max_length=100, description="A company's best NAICS code.")
    activity: list[str] = Field([], max_length=100)
    country: list[str] = Field([], max_length=100, description="Such as `US`.")
    region: list[str] = Field([], max_length=100, description="Such as `CA, US`.")
    town: list[str] = Field([], max_length=100, description="Such as `Pasadena, CA, US`.")
    near: str = Field("", max_length=200, description="A town or a postcode, to measure distances from.")
    within: float | None = Field(None, ge=0, allow_inf_nan=False, description="Kilometres from `near`.")
    max_price: float | None = Field(None, ge=0, allow_inf_nan=False)
    max_delivered: float | None = Field(None, ge=0, allow_inf_nan=False)
    per: str | None = Field(None, description="Rank by the price of one kg, l, m, m2 or piece.")
    naics: str | None = Field(None, max_length=20, description="The first digits of a code.")
    cnae: str | None = Field(None, max_length=20)
    founded_before: int | None = Field(None, ge=0, le=9999)
    founded_after: int | None = Field(None, ge=0, le=9999)
    open_at: str | None = Field(None, max_length=30, description="Such as `saturday`, or `saturday 14:30`.")
    sort: Order = Order.BEST
    all_of: Facet | None = Field(None, description="The facet to give all the values of, and not only the commonest.")
    map: bool = Field(False, description="For the page: plot the hits.")
    page: int = Field(1, ge=1)
    per_page: int = Field(20, ge=1, le=200)

    def query(self) -> Query:
        return Query(
            self.q,
            {facet: getattr(self, facet) for facet in Facet},
            basis=Basis(self.to.strip() or None, self.currency, self.tax_rate),
            filters=Filters(**self.model_dump(include={"naics", "cnae", "founded_before", "founded_after", "open_at"})),
            order=self.sort,
            **self.model_dump(include={"near", "within", "max_price", "max_delivered", "per", "in_pages", "like"}),
        )

    def parameters(self) -> dict[str, Any]:
        """What a link needs to repeat this search from its first page."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"page"})


class SearchRequest(SearchForm):
    format: Literal["json", "xlsx", "csv"] = Field("json", description="A sheet holds every hit, not one page.")
