"""`python -m picogame` is the `picogame` command."""

import os
import sys

# `-m` puts the current folder first, where a game's random.py would hide Python's.
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != os.getcwd()]

from picogame.cli import main  # noqa: E402

main(prog_name="picogame")
