"""This board's facts. `picogame deploy` writes its own file here when it knows the board."""

import sys

import picogame_boards

try:
    from board import board_id
except ImportError:
    board_id = ""

FACTS = picogame_boards.KNOWN.get(board_id, {})
del picogame_boards, sys.modules["picogame_boards"]  # the other boards would only take up heap
