"""Gives a game's files the form in which they go to a board."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from picogame import boards
from picogame.assets.target import python_target
from picogame.files import Content, bundled
from picogame.workspace import original
from picogame.workspace.bundle import Bundle
from picogame.workspace.compiler import Compiler, is_portable
from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module
from picogame.workspace.parts import engine_files
from picogame.workspace.references import any_of
from picogame.workspace.route import Route
from picogame.workspace.target import BOOT, ENGINE_MODULES, PROGRAM_MODULE, Engine
from picogame.workspace.trim import trim

# These go in front of the program's first line, so that no line changes its number.
_LOAD_ENGINE = "import picogame_engine; "
_BECOME_MAIN = (
    '__import__("sys").modules["__main__"] = __import__(__name__); __name__ = "__main__"; '
)
# CircuitPython 11 may have the original's built in, which would refuse our canvases.
LIBRARY_3D = "lib/picogame3d.py"
_LOAD_3D = '__import__("sys").modules["picogame3d"] = __import__("lib.picogame3d").picogame3d; '
# After sys.exit(), CircuitPython would go to its console and not back to the launcher.
_CATCHING_EXIT = "{}\ntry:\n    {}\nexcept SystemExit:\n    pass\n"


def payload(bundle: Bundle, route: Route, compiler: Compiler | None) -> dict[str, Content]:
    """Each file, in the order of writing: the engine's code first, the entry last."""
    return finish(bundle, route, compiler, prepare(bundle, route))


def prepare(bundle: Bundle, route: Route) -> dict[str, Content]:
    """Give it its assets and its trimmed libraries. Returns all the libraries that there are."""
    interpreter = route.firmware.interpreter
    libraries: dict[str, Content] = {f"lib/{p.name}": p for p in bundled("lib").glob("*.py")}
    if route.board:
        libraries |= boards.files(route.board, interpreter, bundle.references.words)
    kind = route.engine.value if route.engine else None
    bundle.convert(python_target(interpreter, kind, route.firmware.version))
    if route.engine is Engine.ORIGINAL:
        original.adapt(bundle, route.firmware.may_have_3d)
    bundle.link(libraries)
    trim(bundle, libraries)
    return libraries


def finish(
    bundle: Bundle,
    route: Route,
    compiler: Compiler | None,
    libraries: Mapping[str, Content],
    prelude: str = "",
    engine: Mapping[str, bytes] | None = None,
    catches_exit: bool = False,
) -> dict[str, Content]:
    """`prelude` runs first of all. `engine` has the loadable one's files, if not the usual."""
    entry = route.firmware.entry
    files: dict[str, Content] = {}
    if route.engine is Engine.LOADABLE:
        engine = engine or engine_files(bundle, route, is_compiled=bool(compiler))
        files |= {place: data for place, data in engine.items() if place.endswith(".bin")}
        bundle.link({**libraries, **engine}, *ENGINE_MODULES)
    if entry in bundle.modules and entry != bundle.program:
        raise ProjectError(f"{bundle.program} imports {entry}, the name it gets on a board")

    files |= sorted(bundle.data.items())
    is_imported = bundle.program.removesuffix(".py") in bundle.imported
    opened = any_of(path for path in bundle.references.paths if path.endswith(".py"))
    for place, module in sorted(bundle.modules.items()):
        if place == entry or (place == bundle.program and not is_imported):
            continue
        is_opened = not module.is_library and (
            place in bundle.references.texts or opened.match(place)
        )
        if compiler and is_portable(module) and place != BOOT and not is_opened:
            files[place.removesuffix(".py") + ".mpy"] = compiler.compile(module)
        else:
            files[place] = module.text.encode()
    stays_source = route.is_folder or (is_imported and bundle.program == entry)
    if route.engine is Engine.LOADABLE:
        has_3d = LIBRARY_3D in bundle.modules and route.firmware.may_have_3d
        prelude += _LOAD_ENGINE + _LOAD_3D * has_3d
    program = bundle.modules[bundle.program]
    compiler = None if stays_source else compiler
    if catches_exit and not (is_imported and bundle.program == entry):
        main, start = _as_module(program, compiler)
        return files | main | {entry: _CATCHING_EXIT.format(prelude, start).encode()}
    return files | _program(program, entry, prelude, compiler)


def _program(
    program: Module, entry: str, prelude: str, compiler: Compiler | None
) -> dict[str, bytes]:
    """A board starts only source, so bytecode needs an entry that imports it."""
    if _opens_with_a_block(program):
        is_entry = not prelude
    else:
        is_entry = not (compiler and is_portable(program))
    if is_entry:
        return {entry: (prelude + program.source).encode()}
    main, start = _as_module(program, compiler)
    return main | {entry: f"{prelude}{start}\n".encode()}


def _as_module(program: Module, compiler: Compiler | None) -> tuple[dict[str, bytes], str]:
    """Its file, and the statement that runs it."""
    place = f"{PROGRAM_MODULE}.py"
    if _opens_with_a_block(program):
        start = f"exec(compile(open({place!r}).read(), {program.name!a}, 'exec'))"
        return {place: program.source.encode()}, start
    main, start = replace(program, source=_BECOME_MAIN + program.source), f"import {PROGRAM_MODULE}"
    if compiler and is_portable(program):
        return {f"{PROGRAM_MODULE}.mpy": compiler.compile(main)}, f"{start}  # the game, compiled"
    return {place: main.source.encode()}, start


def _opens_with_a_block(program: Module) -> bool:
    """Nothing can share a line with the start of a `def`, a `try` or their like."""
    try:
        ast.parse(f"pass; {program.source}")
    except SyntaxError:
        return True
    return False
