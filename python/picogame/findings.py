"""What a check has to say about a game."""

from typing import NamedTuple


class Finding(NamedTuple):
    """An error is sure to harm the game on the board. Anything else is a warning."""

    text: str
    file: str = ""  # within the game's folder
    line: int = 0
    is_error: bool = True

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.text}" if place else self.text
