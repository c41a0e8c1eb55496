"""A MicroPython board, reached through mpremote."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path

from picogame.workspace.errors import ProjectError
from picogame.workspace.target import BACKUPS, MANIFEST, Stored, Survey

_DRAFT = ".picogame-part"

# Runs on the board, followed by one call.
_BOARD_FUNCTIONS = """\
import binascii, hashlib, json, os

def exists(path):
    try:
        return os.stat(path)
    except OSError:
        return None

def stored(path):
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(512):
            digest.update(block)
    return binascii.hexlify(digest.digest()).decode(), os.stat(path)[6]

def survey(paths, manifest, backups):
    record = b""
    if exists(manifest):
        with open(manifest, "rb") as file:
            record = file.read()
    space = os.statvfs(os.getcwd())
    print(json.dumps([
        {str(i): stored(path) for i, path in enumerate(paths) if exists(path)},
        binascii.hexlify(record).decode(),
        os.listdir(backups) if exists(backups) else [],
        space[1] * space[4],
        space[1],
    ]))

def move(path, new_path):
    parts = new_path.split("/")
    for depth in range(1, len(parts)):
        if not exists("/".join(parts[:depth])):
            os.mkdir("/".join(parts[:depth]))
    os.rename(path, new_path)
"""


class Remote:
    interpreter = "MicroPython"
    entry = "main.py"

    def __init__(self, port: str | None) -> None:
        mpremote = shutil.which("mpremote")
        if not mpremote:
            raise ProjectError("MicroPython boards need mpremote: pip install mpremote")
        self._port = port
        self._command = [mpremote, "connect", f"port:{port}" if port else "auto"]

    def __str__(self) -> str:
        return self._port or "the MicroPython board"

    def survey(self, paths: Collection[str]) -> Survey:
        asked = list(paths)
        answer = self._call("survey", asked, MANIFEST, BACKUPS)
        try:
            found, manifest, backups, free, block_size = json.loads(answer.splitlines()[-1])
        except (IndexError, ValueError) as error:
            raise ProjectError(f"{self} did not list its files") from error
        files = {asked[int(number)]: Stored(*stored) for number, stored in found.items()}
        return Survey(files, bytes.fromhex(manifest), backups, free, block_size)

    def write(self, path: str, data: bytes) -> None:
        self._call("move", _DRAFT, path, draft=data)

    def move(self, path: str, new_path: str) -> None:
        self._call("move", path, new_path)

    def remove(self, path: str) -> None:
        self._call("os.remove", path)

    def _call(self, function: str, *arguments: object, draft: bytes | None = None) -> str:
        """Upload `draft`, then call a function on the board. Names travel as literals only."""
        with tempfile.TemporaryDirectory() as folder:
            script, upload = Path(folder, "call.py"), Path(folder, "upload")
            script.write_text(f"{_BOARD_FUNCTIONS}\n{function}(*{arguments!a})\n")
            steps = ["run", str(script)]
            if draft is not None:
                upload.write_bytes(draft)
                steps = ["cp", str(upload), f":{_DRAFT}", "+", *steps]
            done = subprocess.run(
                self._command + steps, capture_output=True, text=True, errors="replace"
            )
        if done.returncode:
            said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
            raise ProjectError(f"mpremote failed: {said.removeprefix('mpremote: ')}")
        return done.stdout
