"""The real mpremote, talking to the real MicroPython over a pseudo-terminal."""

import os
import pty
import subprocess
import tty

import pytest


@pytest.fixture
def port(drive, tmp_path):
    (tmp_path / "bin/mpremote").unlink()  # the fake
    (tmp_path / "repl.py").write_text(RAW_REPL)
    board_end, host_end = pty.openpty()
    tty.setraw(host_end)
    command = ["micropython", tmp_path / "repl.py"]
    with subprocess.Popen(command, cwd=drive, stdin=board_end, stdout=board_end) as board:
        yield os.ttyname(host_end)
        board.kill()
    os.close(board_end)
    os.close(host_end)


# The unix port ends at a soft reset, so this is a board's raw REPL, without raw paste.
RAW_REPL = r"""
import sys
read, write = sys.stdin.buffer.read, sys.stdout.write
PROMPT = "raw REPL; CTRL-B to exit\r\n>"
scope, code = {}, b""
while byte := read(1):
    if byte == b"\x01":
        write("R\x00" if code == b"\x05A" else PROMPT)
    elif byte == b"\x04" and not code:
        scope = {}
        write("OK\r\nsoft reboot\r\n" + PROMPT)
    elif byte == b"\x04":
        write("OK")
        try:
            exec(code, scope)
            write("\x04")
        except Exception as error:
            write("\x04")
            sys.print_exception(error, sys.stdout)
        write("\x04>")
    code = b"" if byte in b"\x01\x02\x03\x04" else code + byte
"""


def test_deploying_through_the_real_mpremote(port, deploy, drive, write, boot):
    write(drive, {"main.py": "mine", "levels/__init__.py": "NAME = 'old'"})
    source = "import levels; print(levels.NAME, open('a/ž\\'.bin').read())"
    game = {"main.py": source, "levels.py": "NAME = 'new'", "a/ž'.bin": "data"}
    assert "MicroPython 1." in deploy(game, "--port", port)
    assert boot("main.py") == "new data"
    assert (drive / "picogame-backup/1/main.py").read_text() == "mine"
    assert "up to date" in deploy(game, "--port", port)
