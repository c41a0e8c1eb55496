"""Settings such as "UP=GP2 A=GP12". It is needed only at the start, and then unloaded."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def words(text: str) -> "list[str]":
    """Split at spaces, but not at those around an equals sign."""
    return "=".join(map(str.strip, text.split("="))).split()


def pairs(name: str, keys: "Any") -> "list[Any]":
    """The setting, or else the board's fact, as (key, value) pairs in capitals."""
    value = (picogame_settings.text(name, True) or "").upper().replace(",", " ").replace(";", " ")
    found = [pair.split("=") for pair in words(value)]
    for pair in found:
        if len(pair) != 2 or pair[0] not in keys or not pair[1]:
            raise ValueError(
                "setting %s has %s: write NAME=PIN, with a name among %s"
                % (name, "=".join(pair), " ".join(keys))
            )
    return found
