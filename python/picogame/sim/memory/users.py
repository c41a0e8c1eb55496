"""Names for the things that take heap."""

import os
from typing import NamedTuple


class User(NamedTuple):
    what: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = os.path.basename(self.file) + (f":{self.line}" if self.line else "")
        return f"{self.what} ({place})" if place else self.what


ENGINE = User("the engine")
NAMES = User("names and short strings")
TABLES = User("the collector's tables")
UNFINISHED = User("lists and buffers that are being built")
CODE, CONSTANTS, COMPILING, IMPORTING = "code", "constants", "compiling", "importing"  # of a file
