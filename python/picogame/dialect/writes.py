"""CircuitPython's drive belongs to the computer: a game can only read it."""

import ast
from collections.abc import Collection, Iterator

from picogame.dialect.flow import Lack
from picogame.dialect.names import Names

_OPEN = ("builtins.open", "io.open")
_CHANGES = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.unlink", "os.utime")
_OPENERS = ("disable_usb_drive", "mount", "remount", "unsafe_disable_usb_drive")
_READ_ONLY = Lack(
    OSError,
    "CircuitPython's drive is read-only to a game: use picogame_save, "
    "catch the OSError, or call storage.remount() in boot.py",
)


def opens_the_drive(modules: Collection[Names]) -> bool:
    """Whether the game makes a drive writable."""
    return any(
        names.meaning(use).startswith("storage.") and not _keeps_read_only(names.parents[use])
        for names in modules
        for word in _OPENERS
        for use in names.uses.get(word, ())
    )


def _keeps_read_only(call: ast.AST) -> bool:
    match call:
        case (
            ast.Call(_, [_, ast.Constant(True)])
            | ast.Call(keywords=[ast.keyword("readonly", ast.Constant(True))])
        ):
            return True
    return False


def writes(call: ast.Call, names: Names) -> Iterator[Lack]:
    called = names.meaning(call.func)
    modes = [*call.args[1:2], *(word.value for word in call.keywords if word.arg == "mode")]
    is_writing = called in _OPEN and any(_letters(mode, names) & set("wax+") for mode in modes)
    if is_writing or called in _CHANGES:
        yield _READ_ONLY


def _letters(mode: ast.expr, names: Names) -> set[str]:
    values = names.values(mode) if isinstance(mode, ast.Name) else [mode]
    return {letter for v in values if isinstance(v, ast.Constant) for letter in str(v.value)}
