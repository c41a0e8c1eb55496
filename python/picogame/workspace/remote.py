"""A MicroPython board, reached through mpremote."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from picogame.files import Content, replace_files
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import BACKUPS, MANIFEST, Engine, Firmware, Survey
from picogame.workspace.tools import installed

_DRAFT = ".picogame-part"
_THUMB = range(4, 9)  # the architectures in sys.implementation._mpy that run ARMv6-M code
_NATIVE_ABI = 0x306  # .mpy 6.3, in the low bits there

# Runs on the board, followed by one call. Names come back in hexadecimal, which no console spoils.
_BOARD_FUNCTIONS = """\
import binascii, hashlib, json, os, sys

def to_hex(data):
    return binascii.hexlify(data).decode()

def exists(path):
    try:
        return os.stat(path)
    except OSError:
        return None

def has_engine():
    folders, sys.path[:] = sys.path[:], []
    try:
        import picogame
        return True
    except ImportError:
        return False
    finally:
        sys.path[:] = folders

def describe(manifest):
    record = b""
    if exists(manifest):
        with open(manifest, "rb") as file:
            record = file.read()
    it = sys.implementation
    machine, mpy = getattr(it, "_machine", ""), getattr(it, "_mpy", 0)
    return it.name, it.version[:3], machine, mpy, has_engine(), to_hex(record)

def survey(folders, backups):
    sizes, unseen = {}, os.listdir()
    while unseen:
        path = unseen.pop()
        stat = os.stat(path)
        if stat[0] & 0x4000:
            if "/" in path or path in folders or path.lower() in folders:
                unseen += [path + "/" + name for name in os.listdir(path)]
            path += "/"
        sizes[to_hex(path.encode())] = stat[6]
    space = os.statvfs(os.getcwd())
    return sizes, os.listdir(backups) if exists(backups) else [], space[1] * space[4], space[1]

def digest(path):
    state = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(512):
            state.update(block)
    return to_hex(state.digest())

def digests(paths):
    return [digest(path) for path in paths]

def move(path, new_path):
    parts = new_path.split("/")
    for depth in range(1, len(parts)):
        if not exists("/".join(parts[:depth])):
            os.mkdir("/".join(parts[:depth]))
    os.rename(path, new_path)
"""


def find_port() -> str | None:
    """The one serial port that USB says is MicroPython's. No other device is disturbed."""
    ports = re.findall(r"(?m)^(\S+) \S+ (?:2e8a:0005|\w+:\w+ .*MicroPython)", _mpremote("list"))
    if len(ports) > 1:
        raise ProjectError(f"several boards are plugged in: give --port one of {', '.join(ports)}")
    return ports[0] if ports else None


class Remote:
    def __init__(self, port: str | None) -> None:
        self._port = port
        self._device = f"port:{port}" if port else "auto"
        name, version, machine, mpy, has_engine, manifest = self._call("describe", MANIFEST)
        if name == "circuitpython":
            raise ProjectError(f"{self} runs CircuitPython: mount its drive, and deploy to that")
        can_load = version >= [1, 24] and mpy & 0x3FF == _NATIVE_ABI and (mpy >> 10) & 63 in _THUMB
        engine = Engine.LOADABLE if can_load and " with RP2" in machine else None
        self.firmware = Firmware(
            "MicroPython",
            ".".join(map(str, version)),
            machine,
            engine=Engine.BUILT_IN if has_engine else engine,
            bytecode_version=mpy & 0xFF,
        )
        self.manifest = bytes.fromhex(manifest)

    def __str__(self) -> str:
        return self._port or "the MicroPython board"

    def check_names(self, paths: Collection[str]) -> None:
        """littlefs takes any name, and tells all apart."""

    def survey(self, folders: Collection[str]) -> Survey:
        wanted = sorted({*folders, *map(str.lower, folders)})
        sizes, backups, free, block_size = self._call("survey", wanted, BACKUPS)
        sizes = {bytes.fromhex(path).decode(): size for path, size in sizes.items()}
        return Survey(sizes, backups, free, block_size)

    def digests(self, paths: Collection[str]) -> dict[str, str]:
        return dict(zip(paths, self._call("digests", list(paths)), strict=True))

    def write(self, path: str, content: Content) -> None:
        self._call("move", _DRAFT, path, draft=content)

    def move(self, path: str, new_path: str) -> None:
        self._call("move", path, new_path)

    def remove(self, path: str) -> None:
        self._call("os.rmdir" if path.endswith("/") else "os.remove", path.rstrip("/"))

    def start(self) -> str:
        try:
            _mpremote(self._device, "reset")
        except ProjectError:
            return "Reset it to start the game."
        return "The game is starting."

    def _call(self, function: str, *arguments: object, draft: Content | None = None) -> Any:
        """Upload `draft`, then call a function on the board. Names travel as literals only."""
        with tempfile.TemporaryDirectory() as folder:
            script, upload = Path(folder, "call.py"), Path(folder, "upload")
            script.write_text(
                f"{_BOARD_FUNCTIONS}\nprint(json.dumps({function}(*{arguments!a})))\n"
            )
            steps = ["run", str(script)]
            if draft is not None:
                replace_files({upload: draft})
                steps = ["cp", str(upload), f":{_DRAFT}", "+", *steps]
            answer = _mpremote(self._device, *steps)
        try:
            return json.loads(answer.splitlines()[-1])
        except (IndexError, ValueError) as error:
            raise ProjectError(f"{self} did not answer") from error


def _mpremote(device: str, *steps: str) -> str:
    program = shutil.which("mpremote")
    command = [program] if program else installed("mpremote")
    done = subprocess.run(
        [*command, "connect", device, *steps], capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise ProjectError(f"mpremote failed: {said.removeprefix('mpremote: ')}")
    return done.stdout
