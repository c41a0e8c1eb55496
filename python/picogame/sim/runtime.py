"""Makes this interpreter look like the board's for a while: its built-ins, modules and drive."""

import ast
import builtins
import functools
import os
import site
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from picogame.files import bundled as bundled
from picogame.sim import repeatable
from picogame.sim.assets import BoardAssets
from picogame.sim.drive import Drive
from picogame.sim.guard import guarding
from picogame.sim.imports import Importer
from picogame.sim.memory import requests

_PACKAGE = Path(__file__).resolve().parents[1]
STANDINS = _PACKAGE / "sim" / "standins"
_STANDIN_NAMES = tuple(path.stem for path in STANDINS.glob("[!_]*"))
CIRCUITPYTHON = tuple(name for name in _STANDIN_NAMES if name not in ("machine", "micropython"))

# A board takes these from its firmware even if the game has a file of the same name. Its others,
# such as `json`, give way. A board's own `asyncio` is a library that cannot run here.
_FIRMWARE = ("__main__", "asyncio", "builtins", "gc", "math", "picogame", "sys", *_STANDIN_NAMES)
_CIRCUITPYTHON_FIRMWARE = ("os", "random", "struct", "time")
_MISSING = object()


def _prefix(folder: Path | str) -> str:
    return os.path.join(folder, "")


class Runtime:
    """`folder` is the game's, and the root of the board's file system."""

    def __init__(self, folder: Path | None) -> None:
        self.drive = Drive(folder.resolve()) if folder else None
        self.assets: BoardAssets | None = None
        self.builtins_module = ModuleType("builtins")  # that of the game and the libraries
        self.builtins = vars(self.builtins_module)
        self.note: Callable[[str], None] = lambda text: None
        self.on_module: Callable[[bytes, CodeType], None] = lambda source, code: None
        # Recordings of version 1 were made with CPython's sets and hashes, and a float time().
        self.as_version_1 = False
        self._libraries = bundled("lib")
        self.origin = functools.cache(self._origin)

    def _origin(self, filename: str) -> str:
        """Whose code this file holds: "game", "library", "standin" or "host"."""
        if filename.startswith(_prefix(STANDINS)):
            return "standin"
        if filename.startswith(_prefix(self._libraries)):
            return "library"
        if self.drive and filename.startswith(_prefix(self.drive.root)):
            # A virtual environment, or this very package, may lie inside the game's folder.
            users = site.getuserbase() or sys.prefix  # a browser has no users
            hosts = map(Path, (sys.prefix, sys.base_prefix, users, str(_PACKAGE)))
            inner = [_prefix(host) for host in hosts if self.drive.root in host.parents]
            return "host" if filename.startswith(tuple(inner)) else "game"
        return "host"

    def is_board_code(self, frame: FrameType) -> bool:
        return frame.f_builtins is self.builtins

    def compile(
        self, source: Any, filename: str, mode: str, *options: Any, **named: Any
    ) -> CodeType:
        """The board's `compile`."""
        code = compile(source, filename, mode, *options, **named)
        return self.adapted(code, source, mode) if isinstance(source, str | bytes) else code

    def adapted(self, code: CodeType, source: str | bytes, mode: str) -> CodeType:
        """The code as board code runs it."""
        if not isinstance(code, CodeType):  # a syntax tree was asked for
            return code
        file, origin = code.co_filename, self.origin(code.co_filename)
        text = source.encode(errors="replace") if isinstance(source, str) else source
        changes: list[ast.NodeTransformer] = []
        if not self.as_version_1 and repeatable.builds_sets(code):
            changes.append(repeatable.SetDisplays())
        if origin == "game" and requests.are_likely(text):
            changes.append(requests.Reported())
        if changes:  # several times slower than compile()
            tree: Any = ast.parse(source, file, mode)
            for change in changes:
                tree = change.visit(tree)
            code = compile(tree, file, mode, dont_inherit=True)
        if origin in ("game", "library"):
            self.on_module(text, code)
        return code

    @contextmanager
    def installed(
        self, system: Mapping[str, Callable[[], ModuleType]], hidden: Iterable[str]
    ) -> Iterator[None]:
        """`system` builds the modules that board code gets in place of CPython's."""
        hidden = set(hidden)
        firmware = {*_FIRMWARE, *(_CIRCUITPYTHON_FIRMWARE if "machine" in hidden else ())}
        self.importer = Importer(self, self._libraries, firmware - hidden, system)
        self._make_builtins()
        folders = [self._libraries]
        if self.drive:
            folders += self.drive.root, self.drive.root / "lib"
        # `python -m pytest` puts the current folder on the path, and that may be the game's.
        host_path = [each for each in sys.path if Path(os.path.realpath(each)) not in folders]
        with ExitStack() as stack:
            stack.enter_context(self._fresh_modules([STANDINS, *folders], hidden))
            for name, value in (
                ("path", [str(STANDINS), *host_path]),
                ("meta_path", [self.importer, *sys.meta_path]),
                ("dont_write_bytecode", True),
            ):
                stack.enter_context(replaced(vars(sys), name, value))
            if self.drive:
                stack.callback(self.drive.close)
                stack.callback(os.chdir, os.getcwd())
                os.chdir(self.drive.root)
                stack.enter_context(guarding(self.drive, self.is_board_code))
            yield

    def _make_builtins(self) -> None:
        self.builtins.update(
            vars(builtins),
            __import__=self.importer,
            open=self.drive.open if self.drive else lambda *args, **named: open(*args, **named),  # noqa: SIM115
            const=lambda value: value,
            compile=self.compile,
            exec=functools.partial(self._evaluate, "exec"),
            eval=functools.partial(self._evaluate, "eval"),
            **({} if self.as_version_1 else repeatable.builtins()),
        )

    def _evaluate(self, mode: str, source: Any, globals: Any = None, locals: Any = None) -> Any:
        """What board code runs with `exec` or `eval` is board code too."""
        if globals is None:
            caller = sys._getframe(1)
            globals, locals = caller.f_globals, caller.f_locals if locals is None else locals
        globals.setdefault("__builtins__", self.builtins)
        if not isinstance(source, CodeType):
            source = self.compile(source.lstrip() if mode == "eval" else source, "<string>", mode)
        return eval(source, globals, locals)

    @contextmanager
    def _fresh_modules(self, folders: list[Path], hidden: set[str]) -> Iterator[None]:
        """Board code is imported anew for each board, even if a test has imported it before."""
        names = {path.stem for folder in folders for path in folder.glob("*")}
        stale = {name for name in names & {*sys.modules} if self._is_board_file(name)}
        stale.update(_STANDIN_NAMES)
        with ExitStack() as stack:
            for name in [name for name in [*sys.modules] if name.partition(".")[0] in stale]:
                stack.enter_context(replaced(sys.modules, name, _MISSING))
            for name in hidden:
                stack.enter_context(replaced(sys.modules, name, None))
            before = set(sys.modules)
            try:
                yield
            finally:
                new = set(sys.modules) - before
                for name in [n for n in new if self.importer.owns(n) or self._is_board_file(n)]:
                    del sys.modules[name]

    def _is_board_file(self, name: str) -> bool:
        return self.origin(getattr(sys.modules.get(name), "__file__", None) or "") != "host"


@contextmanager
def replaced(table: dict[str, Any], key: str, value: object) -> Iterator[None]:
    def put(new: object) -> None:
        if new is _MISSING:
            table.pop(key, None)
        else:
            table[key] = new

    old = table.get(key, _MISSING)
    put(value)
    try:
        yield
    finally:
        put(old)
