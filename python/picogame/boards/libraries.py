"""Writes the libraries that hold the table for boards that know their own id.

After changing a board's file, run `python -m picogame.boards.libraries lib`.
"""

import json
import sys
from pathlib import Path

from picogame import boards
from picogame.boards.board import BUTTONS, Board
from picogame.boards.device_files import facts

_HEADER = (
    '"""{}\n\nWritten by picogame.boards.libraries from the boards\' files: edit those.\n"""\n'
)
_PROFILE_NAMES = {"PICOPAD": "picopad", "UGAME": "ugame22", "THUMBY_COLOR": "thumby-color"}

_OF_THIS_BOARD = """

def of_this_board(profiles: "dict[str, Any]") -> "Any":
    try:
        from board import board_id
    except ImportError:
        return None
    return profiles.get(board_id)
"""


def sources() -> dict[str, str]:
    """The text of each, by its file's name."""
    known: dict[str, Board] = {}
    for board in map(boards.find, sorted(boards.NAMES, key=len)):
        is_real = board.pins and board.chip != "desktop"
        if board.circuitpython and is_real and facts(board).keys() & {"BUTTONS", "SHIFTPAD"}:
            known.setdefault(board.circuitpython.id, board)
    known = dict(sorted(known.items()))
    return {"picogame_boards.py": _facts(known), "picogame_profiles.py": _profiles(known)}


def _facts(known: dict[str, Board]) -> str:
    lines = [_HEADER.format("The facts of each board that CircuitPython knows by an id.")]
    lines.append('KNOWN: "dict[str, dict[str, str | int]]" = {')
    for board_id, board in known.items():
        found = facts(board, board.pin_name)
        lines.append(f'    "{board_id}": {{')
        for key, value in found.items():
            line = f'        "{key}": {json.dumps(value)},'
            lines.append(line + "  # noqa: E501" * (len(line) > 100))
        lines.append("    },")
    return "\n".join([*lines, "}\n"])


def _profiles(known: dict[str, Board]) -> str:
    known = {key: board for key, board in known.items() if "UP" in board.buttons.pins}
    lines = [_HEADER.format("picogame_input.PROFILES: each board's buttons, as (pin, mask).")]
    lines += ["TYPE_CHECKING = False", "if TYPE_CHECKING:", "    from typing import Any\n"]
    profiles = {
        board.name: "(\n"
        + "".join(
            f'    ("{board.pin_name(gpio)}", {1 << BUTTONS.index(name)}),\n'
            for name, gpio in board.buttons.pins.items()
        )
        + ")"
        for board in known.values()
    }
    names = {profiles[board]: name for name, board in _PROFILE_NAMES.items()}
    for board_name, profile in profiles.items():
        names.setdefault(profile, board_name.upper().replace("-", "_"))
    lines += [f"{name} = {profile}" for profile, name in names.items()]
    lines.append("PROFILES = {")
    lines += [f'    "{key}": {names[profiles[board.name]]},' for key, board in known.items()]
    return "\n".join([*lines, "}\n"]) + _OF_THIS_BOARD


if __name__ == "__main__":
    for file_name, source in sources().items():
        Path(sys.argv[1], file_name).write_text(source, encoding="utf-8")
