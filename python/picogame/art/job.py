"""What a reader works with: the source, the user's options, the board, and a way to report."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from picogame.art.errors import ArtError
from picogame.art.image_file import read_image
from picogame.art.options import Options, flag, parsed
from picogame.art.picture import Picture
from picogame.assets.target import Target

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


class Job:
    """A file that is read within `errors.reading` counts as an input, for the cache and --watch."""

    def __init__(
        self,
        source: Path,
        given: Mapping[str, object],
        target: Target,
        characters: Callable[[], str] = str,
    ) -> None:
        self.source = source
        self.target = target
        self.characters = characters  # gives those in the game's texts; none without a game
        self.given = given
        self._asked: set[str] = set()
        self._defaults: dict[str, str] = {}
        self._warnings: dict[str, None] = {}
        self._left_out: dict[str, None] = {}

    def options(self, kind: type[T], only: Collection[str] | None = None) -> T:
        """The user's values for a dataclass of `option` fields, or `only` for some of them."""
        names = {field.name for field in fields(kind) if only is None or field.name in only}
        self._asked |= names
        self._defaults |= {field.name: str(field.default) for field in fields(kind)}
        return parsed(kind, {name: self.given[name] for name in names & self.given.keys()})

    def refuse_unasked(self, subject: str) -> None:
        """Fail if an option was given that the reader had no use for."""
        unasked = self.given.keys() - self._asked
        if unused := [
            n for n in unasked if str(self.given[n]).lower() != self._defaults.get(n, "").lower()
        ]:
            raise ArtError(f"{flag(min(unused))} does not go with {subject}")

    def warn(self, message: str) -> None:
        self._warnings[message] = None

    def left_out(self, what: str) -> None:
        """Names something that the game does not get. All of them make one warning."""
        self._left_out[what] = None

    @property
    def warnings(self) -> list[str]:
        lost = [f"left out: {', '.join(self._left_out)}"] if self._left_out else []
        return [*self._warnings, *lost]

    def image(self, path: Path, options: Options) -> Picture:
        """A picture file, with the colour or index that the user named made clear."""
        return self.keyed(read_image(path), options, path.name)

    def keyed(self, picture: Picture, options: Options, name: str) -> Picture:
        if options.transparent_index is not None:
            picture = picture.without_index(options.transparent_index)
        if color := options.transparent_color:
            if not (picture.rgba[..., :3] == color).all(axis=-1).any():
                self.warn(f"--transparent-color: no pixel of {name} is #{bytes(color).hex()}")
            picture = picture.without_color(color)
        return picture
