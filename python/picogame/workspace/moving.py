"""Takes a player's files along when a game moves into its folder behind the launcher, or out."""

import glob
from collections.abc import Callable, Collection, Iterator

from picogame.workspace.folder import MODULE_SUFFIXES, Reach
from picogame.workspace.manifest import Manifest
from picogame.workspace.programs import Arrangement
from picogame.workspace.references import any_of
from picogame.workspace.target import ASSET_FILES, BACKUPS, BOOT_LOG, GAMES, SAVES, SETTINGS

_OF_THE_BOARD = any_of(
    [*SAVES, SETTINGS, BOOT_LOG, ".*", "*/.*", "picogame*", "lib/picogame*", f"{BACKUPS}/*"]
)


def folders(arrangement: Arrangement) -> set[str]:
    """The folders of the root that may hold such files."""
    records = arrangement.manifest.games.values()
    paths = [path for record in records for path in record.written]
    for references in (game.bundle.references for game in arrangement.games if game.name):
        paths += *references.paths, *references.texts
    return {path.partition("/")[0] for path in paths if "/" in path} | (
        {GAMES} if records else set()
    )


def moves(
    arrangement: Arrangement, old: Manifest, users: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each file's old and new path. `users` are the files that are not as they were deployed."""
    homes = tuple(f"{GAMES}/{name}/" for name in arrangement.manifest.games)
    loose = {path for path in users if not (_OF_THE_BOARD.match(path) or path.startswith(homes))}

    def take(written: Collection[str], reads: Reach | None = None) -> list[str]:
        is_written = any_of(written).match
        data = (path for path in loose if not path.endswith(MODULE_SUFFIXES))
        found = {*filter(is_written, loose), *(filter(reads, data) if reads else ())}
        loose.difference_update(found)
        return sorted(found)

    present = {game.name for game in arrangement.games}
    for name, record in old.games.items():
        if record.marks == old.game and name not in present:  # it leaves the board
            yield from ((path, f"{GAMES}/{name}/{path}") for path in take(record.written))
    for game in sorted(arrangement.games, key=lambda each: not each.was_alone):
        references, home = game.bundle.references, f"{GAMES}/{game.name}/"
        if game.folder and (game.was_alone or game.name not in old.games):
            reads = Reach(references) if game.was_alone else None
            written = arrangement.manifest.games[str(game.name)].written
            yield from ((path, home + path) for path in take(written, reads))
        elif game.name and not game.folder:
            for path in sorted(users):
                place = path.removeprefix(home)
                is_data = not path.endswith(MODULE_SUFFIXES) or place in references.written
                if place != path and is_data and not _OF_THE_BOARD.match(place):
                    yield path, place


def outdated(arrangement: Arrangement, old: Manifest) -> Callable[[str], object]:
    """Tells of a deployed file whether it has no further use, unless it is deployed again."""
    patterns = [f"{GAMES}/{name}/*" for name in old.games] + ["lib/picogame-*/*"]
    patterns += [f"picogame-{name}-*.dat" for name in old.games]
    moved = [game for game in arrangement.games if game.folder and game.name not in old.games]
    moved += [game for game in arrangement.games if game.folder and game.was_alone]
    places = {place for game in moved for place in (*game.files, *game.bundle.modules)}
    patterns += [glob.escape(place) for place in places if not place.startswith("lib/")]
    if any(game.was_alone for game in moved):
        patterns.append(ASSET_FILES)
    return any_of(patterns).match
