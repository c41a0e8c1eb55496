"""What the user can ask of a conversion, and which requests go together."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, TypeVar

from PIL import ImageColor

from picogame.art.errors import ArtError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
D = TypeVar("D", bound="DataclassInstance")
Parse = Callable[[Any], Any]  # takes a flag's text or a value from TOML, or raises ValueError

_CONFLICTS = (
    ("keep_palette", "colors"),
    ("keep_palette", "dither"),
    ("rle", "split"),
    ("rle", "dedup"),
)


def option(default: T, parse: Parse, help: str, metavar: str = "") -> T:
    """A field that is a flag of `picogame convert`, and a key of assets.toml."""
    return field(default=default, metadata={"parse": parse, "help": help, "metavar": metavar})


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a text in quotes")
    return value


def names(value: object) -> tuple[str, ...]:
    """One text or a list of them. The flag may be repeated."""
    return tuple(map(text, value if isinstance(value, list | tuple) else [value]))


def whole(least: int, most: int = 1 << 30) -> Parse:
    def parse(value: object) -> int:
        if not re.fullmatch(r"-?[0-9]{1,10}", str(value)) or not least <= int(str(value)) <= most:
            raise ValueError(f"a whole number from {least}" + f" to {most}" * (most < 1 << 30))
        return int(str(value))

    return parse


def numbers(count: int, least: int, example: str) -> Parse:
    """From a list, or a text such as 16x16 or 0,0,8,8."""

    def parse(value: object) -> tuple[int, ...]:
        items = value if isinstance(value, list | tuple) else re.split(" *[xX,] *", str(value))
        try:
            found = tuple(map(whole(least), items))
        except ValueError:
            found = ()
        if len(found) != count:
            raise ValueError(f"{count} whole numbers from {least}, such as {example}")
        return found

    return parse


def one_of(*choices: str) -> Parse:
    def parse(value: object) -> str:
        if str(value).lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return str(value).lower()

    return parse


def color(value: object) -> tuple[int, ...]:
    if isinstance(value, list | tuple):
        value = "#" + bytes(numbers(3, 0, "255,0,255")(value)).hex()
    try:
        return ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", str(value)))[:3]
    except ValueError:
        raise ValueError("a colour such as ff00ff or magenta") from None


def parsed(kind: type[D], given: Mapping[str, object]) -> D:
    values = {}
    for each in fields(kind):
        if each.name in given:
            try:
                values[each.name] = each.metadata["parse"](given[each.name])
            except ValueError as error:
                value = given[each.name]
                raise ArtError(f"{flag(each.name)}: {value!r} is not {error}") from error
    return kind(**values)


@dataclass(frozen=True)
class Options:
    """Those of pictures."""

    format: str = option(
        "auto",
        one_of("auto", "pal8", "rgb565", "pal4", "mono"),
        "auto is pal8 if that loses nothing, else rgb565.",
        "[auto|pal8|rgb565|pal4|mono]",
    )
    frames: int | None = option(None, whole(1), "Cut a row of N frames.", "N")
    tile: tuple[int, int] | None = option(None, numbers(2, 1, "16x16"), "Cut a grid.", "WxH")
    margin: int = option(0, whole(0), "Pixels around the tiles.", "N")
    spacing: int = option(0, whole(0), "Pixels between the tiles.", "N")
    dedup: bool = option(False, switch, "Keep one of the tiles that are alike when turned.")
    empty_tile: bool = option(False, switch, "Put a clear tile first, for empty cells.")
    backdrop: bool = option(False, switch, "Store a large picture as the tiles that repeat.")
    map: bool = option(False, switch, "Read each pixel as a tile number.")
    transparent_index: int | None = option(None, whole(0), "Make this palette index clear.", "N")
    transparent_color: tuple[int, int, int] | None = option(
        None, color, "Make this colour clear.", "RRGGBB"
    )
    keep_palette: bool = option(False, switch, "Keep the file's palette and indices.")
    colors: int | None = option(None, whole(1, 256), "Reduce to N colours.", "N")
    dither: bool = option(False, switch, "Reduce to a palette with Floyd-Steinberg dither.")
    rle: bool = option(False, switch, "Store one PAL8 frame as runs.")
    split: bool = option(False, switch, "Put the pixels in a .bin file beside the module.")

    def __post_init__(self) -> None:
        for first, second in _CONFLICTS:
            if getattr(self, first):
                self.refuse({second}, flag(first))
        if self.backdrop:
            self.refuse({"frames", "tile", "dedup", "empty_tile", "rle"}, "--backdrop")
        if self.format == "rgb565":
            self.refuse({"colors", "dither", "keep_palette"}, "--format rgb565")
        if self.rle and self.format not in ("auto", "pal8"):
            raise ArtError("--rle needs --format pal8")
        if self.dedup and not self.tile:
            raise ArtError("--dedup needs --tile WxH")
        if (self.margin or self.spacing) and not (self.tile or self.frames):
            raise ArtError("--margin and --spacing need --tile WxH or --frames N")

    def given(self) -> set[str]:
        """The names of the options that are not at their defaults."""
        return {each.name for each in fields(self) if getattr(self, each.name) != each.default}

    def refuse(self, names: set[str], subject: str) -> None:
        """Fail if one of these options was given, as it would be ignored."""
        if clashes := names & self.given():
            raise ArtError(f"{flag(min(clashes))} does not go with {subject}")

    def allow_only(self, names: set[str], subject: str) -> None:
        self.refuse(self.given() - names, subject)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
