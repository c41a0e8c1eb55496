"""Reads one level of a world from the file beside its module."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build(world: "dict[str, Any]", number: int, builder: "Any") -> None:
    with open(world["file"], "rb") as file:

        def read(block: "Any") -> bytes:
            file.seek(block[0])
            data = file.read(block[1])
            if len(data) != block[1]:
                raise ValueError("%s is cut short: convert the map again" % world["file"])
            return data

        builder(json.loads(read(world["levels"][number][1:])), read)
