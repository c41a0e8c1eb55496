"""`python -m picogame` is the `picogame` command."""

from picogame.cli import main

main(prog_name="picogame")
