"""Turns modules into bytecode, with an mpy-cross that suits the firmware."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module
from picogame.workspace.target import Firmware
from picogame.workspace.tools import installed

_HEAP = 2 << 20  # mpy-cross's own default
_MACHINE_CODE = re.compile(r"@micropython\.(native|viper|asm_)")


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]

    def suits(self, firmware: Firmware) -> bool:
        """Each interpreter marks its bytecode with its initial, and a version."""
        header = self.compile(Module("empty.py", ""))[:2]
        return header == bytes([ord(firmware.interpreter[0]), firmware.bytecode_version])

    def compile(self, module: Module) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
            size = source.write_bytes(module.text.encode())
            options = ["-o", str(output), "-s", module.name, "-X", f"heapsize={_HEAP + 32 * size}"]
            try:
                done = subprocess.run([*self.command, *options, source], capture_output=True)
            except OSError as error:
                raise ProjectError(f"cannot run {self.command[0]}: {error.strerror}") from error
            if done.returncode or not output.exists():
                said = done.stderr.decode(errors="replace").replace(str(source), module.name)
                cause = " ".join(said.rpartition("last):")[2].split())
                raise ProjectError(f"mpy-cross failed on {module.name}: {cause}")
            return output.read_bytes()


def is_portable(module: Module) -> bool:
    """Machine code is best made by the board itself, which knows its processor."""
    return not _MACHINE_CODE.search(module.source)


def given_compiler(program: str, firmware: Firmware) -> Compiler:
    compiler = Compiler((program,))
    if not compiler.suits(firmware):
        raise ProjectError(
            f"{program} writes bytecode that {firmware.interpreter} cannot load: "
            f"use the mpy-cross of your {firmware.interpreter} release"
        )
    return compiler


def find_compiler(firmware: Firmware) -> Compiler | None:
    """Both interpreters call theirs mpy-cross, so each one on PATH is tried, then our own."""
    programs = (shutil.which("mpy-cross", path=folder) for folder in os.get_exec_path())
    commands = [(program,) for program in programs if program]
    for compiler in map(Compiler, [*commands, installed("mpy_cross")]):
        try:
            if compiler.suits(firmware):
                return compiler
        except ProjectError:
            continue
    return None


def check_syntax(modules: Iterable[Module]) -> None:
    """Source that MicroPython's compiler refuses, such as `match`, runs on neither interpreter."""
    if compiler := find_compiler(Firmware("MicroPython")):
        for module in filter(is_portable, modules):
            compiler.compile(module)
