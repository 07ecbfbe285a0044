"""The two ways to find records. The command line imports this alone, so it stays light."""

from enum import StrEnum


class Method(StrEnum):
    DEFAULT = "default"
    MAIT = "mait"
