"""What is asked of the converter, and what it gives."""

from typing import Literal, NamedTuple

from picogame.assets.settings import Table
from picogame.assets.target import Target

Form = Literal["module", "header", "file"]


class Request(NamedTuple):
    place: str  # of the source
    name: str
    options: Table
    form: Form
    target: Target


class Made(NamedTuple):
    files: dict[str, bytes]  # by their places on the board
    summary: str
    ram: int
    warnings: list[str]
    inputs: dict[str, str]  # the digest of each file that was read, by its place
    characters: str | None  # the game's, if they were asked for
