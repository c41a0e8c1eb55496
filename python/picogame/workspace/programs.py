"""Arranges one game, or several behind the launcher, into the programs of a board.

Each game is built as it would be alone, so it takes the same heap. Of each library, the form that
most of them have goes to lib/. A game whose form differs has its own, which it finds first.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from picogame import loadable
from picogame.files import Content, digest, read
from picogame.loadable import SIZES, Image
from picogame.workspace import menu, rehome, save_keys
from picogame.workspace.bundle import Bundle
from picogame.workspace.compiler import Compiler
from picogame.workspace.errors import ProjectError
from picogame.workspace.folder import module_name
from picogame.workspace.manifest import Manifest
from picogame.workspace.parts import engine_files, least_image
from picogame.workspace.payload import LIBRARY_3D, finish, prepare
from picogame.workspace.references import any_of, imports
from picogame.workspace.route import Route
from picogame.workspace.seats import last_alone, seat
from picogame.workspace.target import BOOT, CODE_FILES, ENGINE_MODULES, GAMES, SETTINGS, Engine
from picogame.workspace.trim import SUFFIX

_LAUNCHERS_OWN = "lib/picogame-launcher"
_RESUME = "import picogame_next; picogame_next.resume(); "
# CircuitPython keeps the next program's name outside the heap. Taken late, that place would lie in
# the middle of the game's memory and split it; taken now, it is at the bottom and is used again.
_RESERVE = '__import__("supervisor").set_next_code_file("/" * 128 + "code.py"); '
_SEARCH = '__import__("sys").path[1:1] = [__import__("os").getcwd() + p for p in {!a}]; '
_CODE_FILE = any_of([CODE_FILES])


@dataclass
class Program:
    bundle: Bundle
    files: dict[str, Content]  # within its folder, in the order of writing
    name: str | None = None  # of its record
    folder: str = ""  # with a slash at its end, unless it is the root
    image: Image | None = None  # of the loadable engine, if it has one of its own
    was_alone: bool = False  # on this board, until now


@dataclass
class Arrangement:
    programs: list[Program]  # the last is in the root
    manifest: Manifest
    warnings: list[str] = field(default_factory=list)

    @property
    def games(self) -> list[Program]:
        return self.programs[:-1] or self.programs


def arrange(
    bundles: Sequence[Bundle], old: Manifest, route: Route, compiler: Compiler | None
) -> Arrangement:
    libraries = {bundle: prepare(bundle, route) for bundle in bundles}
    (names, records), last = seat(bundles, old), last_alone(bundles, old)
    manifest = replace(old, game=bundles[0].marks() if len(bundles) == 1 else [], games=records)
    games = [Program(bundle, {}, names.get(bundle), was_alone=bundle is last) for bundle in bundles]
    for bundle, name in names.items():
        save_keys.keep_apart(bundle, name, records[name].apart)
    if len(games) == 1:
        games[0].files = finish(bundles[0], route, compiler, libraries[bundles[0]])
        return Arrangement(games, manifest)

    common: dict[str, Content] = {}
    for game in games:
        common |= _build(game, route, compiler, libraries[game.bundle])
    launcher = _launcher(bundles, route, compiler)
    warnings = [*_take_settings(games, common), *_shared_memory(bundles)]
    _take_boot(games, common)
    _share_libraries(games, launcher, common)
    launcher.files = common | launcher.files
    return Arrangement([*games, launcher], manifest, warnings)


def _build(
    game: Program, route: Route, compiler: Compiler | None, libraries: Mapping[str, Content]
) -> dict[str, Content]:
    """Give the game its files, and return those that it needs outside its folder."""
    bundle, firmware = game.bundle, route.firmware
    game.folder = f"{GAMES}/{game.name}/"
    rehome.move_paths(bundle, game.folder, firmware.interpreter)
    outside = rehome.take_mapped_files(bundle, str(game.name))
    is_circuitpython, smaller = firmware.interpreter == "CircuitPython", ""
    if route.engine is Engine.LOADABLE and not is_circuitpython:
        engine = engine_files(bundle, route, is_compiled=bool(compiler))
        [game.image] = loadable.images_among(engine, firmware.interpreter)
        smaller = f"lib/picogame-{game.image.size}" * (game.image.parts is not None)
    # CircuitPython looks in a lone game's root even after os.chdir().
    folders = *[""] * is_circuitpython, "/lib", *[f"/../../{smaller}"] * bool(smaller)
    search = _SEARCH.format(folders)
    files = finish(bundle, route, compiler, libraries, search, catches_exit=is_circuitpython)
    for place in [*filter(_is_engine, files)]:
        content = files.pop(place)
        if smaller:  # the loader takes the files beside it
            outside[f"{smaller}/{place.removeprefix('lib/')}"] = content
    board = route.board.name if route.board else "picopad"
    game.files = {**files, **menu.card(bundle.game, firmware.entry, board)}
    game.files[firmware.entry] = game.files.pop(firmware.entry)
    return outside


def _is_engine(place: str) -> bool:
    return bool(_CODE_FILE.match(place)) or module_name(place) in ENGINE_MODULES


def _launcher(games: Sequence[Bundle], route: Route, compiler: Compiler | None) -> Program:
    """Its engine is whole, for any game in its list. On CircuitPython the spare suits ours."""
    bundle, whole = Bundle(menu.LAUNCHER), Image(route.firmware.interpreter)
    libraries = prepare(bundle, route)
    start, spare = _SEARCH.format((f"/{_LAUNCHERS_OWN}",)), None
    if whole.interpreter == "MicroPython":
        start = _RESUME + start
    else:
        start = _RESERVE * bool(route.firmware.version) + start
        images = (least_image(each, route) for each in (bundle, *games))
        spare = max(images, key=lambda image: SIZES.index(image.size))
    engine = loadable.files(whole, None if spare == whole else spare)
    return Program(bundle, finish(bundle, route, compiler, libraries, start, engine))


def _share_libraries(games: list[Program], launcher: Program, common: dict[str, Content]) -> None:
    forms = [(program, _libraries(program)) for program in (launcher, *games)]
    popular = Counter(form for _, its in forms for form in its.items()).most_common()
    shared = dict(form for form, _ in reversed(popular))
    for program, its in forms:
        for library, form in its.items():
            for place, _ in form:
                if form == shared[library]:
                    common[place] = program.files.pop(place)
                elif program is launcher:
                    common[place.replace("lib", _LAUNCHERS_OWN, 1)] = program.files.pop(place)


def _libraries(program: Program) -> dict[str, tuple[tuple[str, str], ...]]:
    """The files of each, with their digests."""
    found = {}
    for place, module in program.bundle.modules.items():
        # A game imports LIBRARY_3D by way of its own lib/.
        if module.is_library and not _is_engine(place) and place != LIBRARY_3D:
            places = (place.removesuffix(".py") + end for end in (".py", ".mpy", SUFFIX))
            found[place] = tuple(
                (p, digest(program.files[p])) for p in places if p in program.files
            )
    return found


def _take_settings(games: list[Program], common: dict[str, Content]) -> Iterator[str]:
    """A board has one file of them. It gets each game's, as far as they agree."""
    lines: dict[str, str] = {}
    for game in (game for game in games if SETTINGS in game.files):
        text = read(game.files.pop(SETTINGS)).decode(errors="replace")
        above_tables = re.split(r"(?m)^\s*\[", text)[0]
        for key, value in re.findall(r"(?m)^\s*(\w+)\s*=\s*(.*?)\s*$", above_tables):
            if lines.setdefault(key, value) != value:
                yield f"{game.bundle.name} gets another game's {key}, as a board has one {SETTINGS}"
    if lines:
        common[SETTINGS] = "".join(f"{key} = {value}\n" for key, value in lines.items()).encode()


def _take_boot(games: list[Program], common: dict[str, Content]) -> None:
    for game in (game for game in games if BOOT in game.files):
        bundle, boot = game.bundle, game.files.pop(BOOT)
        if common.setdefault(BOOT, boot) != boot:
            raise ProjectError(
                f"a board has one {BOOT}, and {bundle.name}'s is not like the others"
            )
        if any(bundle.resolve(BOOT, each) for each in imports(bundle.modules[BOOT].tree)):
            raise ProjectError(f"{bundle.name}'s {BOOT} serves all games, so it can import no file")


def _shared_memory(bundles: Sequence[Bundle]) -> Iterator[str]:
    users = [bundle.name for bundle in bundles if "nvm" in bundle.references.words]
    if len(users) > 1:
        yield f"{' and '.join(users)} share microcontroller.nvm: picogame_save keeps games apart"
