"""The pieces that an address is made of."""

from enum import IntEnum, auto
from typing import NamedTuple


class Kind(IntEnum):
    STREET = auto()
    """A street with its house number."""
    ROAD = auto()
    """A street without one."""
    NUMBERED = auto()
    """A number with a name that no word marks as a street, such as `1776 Broadway`."""
    BUILDING = auto()
    BOX = auto()
    UNIT = auto()
    NUMBER = auto()
    NAME = auto()
    """Perhaps a district or a town."""
    REGION = auto()
    POSTCODE = auto()
    COUNTRY = auto()
    LABEL = auto()
    """A word such as `Address`."""
    CONTACT = auto()
    """What often stands beside an address: a phone number, opening hours, the end of a company's name."""
    OTHER = auto()


STREETS = (Kind.STREET, Kind.BOX, Kind.ROAD)
PREMISES = (*STREETS, Kind.NUMBERED, Kind.BUILDING, Kind.UNIT, Kind.NUMBER)
AREAS = (Kind.NAME, Kind.REGION, Kind.COUNTRY)
ENDINGS = (Kind.POSTCODE, Kind.REGION, Kind.COUNTRY)


class Piece(NamedTuple):
    kind: Kind
    text: str
    glued: bool = False
    """Whether only a space stands between it and the piece before."""


class Placed(NamedTuple):
    line: int
    number: int
    """Its place among the pieces of the line."""
    kind: Kind
    text: str
    glued: bool

    @property
    def position(self) -> tuple[int, int]:
        return self.line, self.number
