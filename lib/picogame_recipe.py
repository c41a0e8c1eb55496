"""For the button sources: reads recipes such as "addr=0x20 inv=1 UP=0 A=4"."""

import picogame_settings
from picogame_pairs import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Recipe = dict[str, Any]

_ORDER = "UP DOWN LEFT RIGHT A B X Y L1 L2 R1 R2 START SELECT"  # as in picogame_input
NAMES = {name: 1 << bit for bit, name in enumerate(_ORDER.split())}
ANY_BUTTON = dict.fromkeys(NAMES)  # among the defaults of a recipe that gives buttons their bits


def parse(recipe: "str | Recipe", presets: "dict[str, Recipe]", defaults: "Recipe") -> "Recipe":
    """The values by key. A key whose default is text takes text, and any other a number."""
    found = {key: defaults[key] for key in defaults if defaults[key] is not None}
    if not isinstance(recipe, str):
        found.update(recipe)
        return found
    for word in words(recipe):
        key, *values = word.split("=")
        key = key.upper() if key.upper() in defaults else key.lower()
        if not values and key in presets:
            found.update(presets[key])
        elif not values:
            raise ValueError("%r is not KEY=VALUE, nor one of %s" % (word, " ".join(presets)))
        elif key not in defaults or len(values) > 1:
            raise ValueError("%r is not KEY=VALUE with a key among %s" % (word, " ".join(defaults)))
        else:
            found[key] = values[0] if isinstance(defaults[key], str) else number(values[0])
    return found


def number(text: str) -> int:
    try:
        return int(text, 16 if text.lower().startswith("0x") else 10)
    except ValueError:
        raise ValueError("%r is not a whole number" % text)


def wires(recipe: "Recipe", count: int) -> "list[tuple[int, int]]":
    """Each button's bit, of `count`, and its mask."""
    named = [name for name in NAMES if name in recipe]
    if not named:
        raise ValueError("the recipe needs a button, such as A=0")
    for name in named:
        if not 0 <= recipe[name] < count:
            raise ValueError("%s=%d is not among the %d bits read" % (name, recipe[name], count))
    return [(recipe[name], NAMES[name]) for name in named]


def assignments(setting: str, read: "Any", example: str) -> "list[tuple[int, Any]]":
    """The mask and read(value) of each BUTTON=value in a setting. A bad one is told and skipped."""
    found = []
    for word in words((picogame_settings.text(setting) or "").replace(";", " ")):
        try:
            name, value = word.strip(",").split("=")
            found.append((NAMES[name.upper()], read(value)))
        except (KeyError, ValueError):
            tell("%s: skipping %r, which is not like %s" % (setting, word, example))
    return found


def tell(message: str) -> None:
    print("[picogame]", message)
