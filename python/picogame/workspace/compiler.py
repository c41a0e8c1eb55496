"""Turns modules into bytecode, with an mpy-cross that suits the firmware."""

import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module
from picogame.workspace.target import Firmware

_HEAP = 2 << 20  # mpy-cross's own default
_MACHINE_CODE = re.compile(r"@micropython\.(native|viper|asm_)")


class CompileError(ProjectError):
    def __init__(self, name: str, traceback: str) -> None:
        self.cause = " ".join(traceback.rpartition("last):")[2].split())
        super().__init__(f"mpy-cross failed on {name}: {self.cause}")


@dataclass(frozen=True)
class Compiler:
    program: str

    def suits(self, firmware: Firmware) -> bool:
        """Each interpreter marks its bytecode with its initial, and a version."""
        header = self.compile(Module("empty.py", ""))[:2]
        return header == bytes([ord(firmware.interpreter[0]), firmware.bytecode_version])

    def compile(self, module: Module, *flags: str) -> bytes:
        return self.run(module.text.encode(), module.name, *flags)

    def run(self, text: bytes, name: str, *flags: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
            size = source.write_bytes(text)
            options = ["-o", str(output), "-s", name, *heap_options(size)]
            try:
                done = subprocess.run([self.program, *flags, *options, source], capture_output=True)
            except OSError as error:
                raise ProjectError(f"cannot run {self.program}: {error.strerror}") from error
            if done.returncode or not output.exists():
                said = done.stderr.decode(errors="replace").replace(str(source), name)
                raise CompileError(name, said)
            return output.read_bytes()


in_browser: Compiler | None = None  # which can run no program, and may bring one of its own


def heap_options(size: int) -> list[str]:
    """Give mpy-cross room for a source of this many bytes."""
    return ["-X", f"heapsize={_HEAP + 32 * size}"]


def is_portable(module: Module) -> bool:
    """Machine code is best made by the board itself, which knows its processor."""
    return not _MACHINE_CODE.search(module.source)


def own_compiler() -> Compiler:
    """MicroPython's, which is installed with picogame."""
    if in_browser:
        return in_browser
    try:
        import mpy_cross  # type: ignore[import-untyped]
    except ImportError as error:
        raise ProjectError("mpy-cross is not installed") from error
    mpy_cross.fix_perms()
    return Compiler(mpy_cross.mpy_cross)


def given_compiler(program: str, firmware: Firmware) -> Compiler:
    compiler = Compiler(program)
    if not compiler.suits(firmware):
        raise ProjectError(
            f"{program} writes bytecode that {firmware.interpreter} cannot load: "
            f"use the mpy-cross of your {firmware.interpreter} release"
        )
    return compiler


def find_compiler(firmware: Firmware) -> Compiler | None:
    """Both interpreters call theirs mpy-cross, so each one on PATH is tried, then our own."""
    programs = (shutil.which("mpy-cross", path=folder) for folder in os.get_exec_path())
    for compiler in *map(Compiler, filter(None, programs)), own_compiler():
        try:
            if compiler.suits(firmware):
                return compiler
        except ProjectError:
            continue
    return None
