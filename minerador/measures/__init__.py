"""How much a price buys: `2 x 500ml` is one litre. A tyre's size or a tank's capacity is no quantity."""

from minerador.measures.quantity import pieces_in, quantity_of
from minerador.measures.units import UNITS, Quantity, unit_named

__all__ = ["UNITS", "Quantity", "pieces_in", "quantity_of", "unit_named"]
