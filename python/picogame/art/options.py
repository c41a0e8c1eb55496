"""What the user can ask of a conversion, and which requests go together."""

from dataclasses import dataclass, fields

from picogame.art.errors import ArtError

_CONFLICTS = (
    ("keep_palette", "colors"),
    ("keep_palette", "dither"),
    ("rle", "split"),
    ("rle", "dedup"),
)


@dataclass(frozen=True)
class Options:
    """Each field is the flag of `picogame convert` that has its name."""

    format: str = "auto"
    frames: int | None = None
    tile: tuple[int, int] | None = None
    margin: int = 0
    spacing: int = 0
    dedup: bool = False
    empty_tile: bool = False
    backdrop: bool = False
    map: bool = False
    transparent_index: int | None = None
    transparent_color: tuple[int, int, int] | None = None
    keep_palette: bool = False
    colors: int | None = None
    dither: bool = False
    rle: bool = False
    split: bool = False

    def __post_init__(self) -> None:
        for first, second in _CONFLICTS:
            if getattr(self, first):
                self.refuse({second}, _flag(first))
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
        return {field.name for field in fields(self) if getattr(self, field.name) != field.default}

    def refuse(self, names: set[str], subject: str) -> None:
        """Fail if one of these options was given, as it would be ignored."""
        if clashes := names & self.given():
            raise ArtError(f"{_flag(min(clashes))} does not go with {subject}")

    def allow_only(self, names: set[str], subject: str) -> None:
        self.refuse(self.given() - names, subject)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
