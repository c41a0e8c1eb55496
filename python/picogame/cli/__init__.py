"""The `picogame` command. Each subcommand is the `command` of the module with its name."""

import gc
import importlib
import os
import sys

import click

SUBCOMMANDS = (
    *("run", "examples", "new", "assets", "convert", "profile", "check"),
    *("deploy", "export", "build"),
)
_PLAY_GAMES = ("run", "examples", "profile", "check")


class _LazyGroup(click.Group):
    """Imports only the subcommand in use, so that a game starts without the art libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in SUBCOMMANDS and (args[0] == "play" or os.path.exists(args[0])):
            ctx.fail(f"No such command {args[0]!r}. To play a game: picogame run GAME")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args == sys.argv[1:]:
            gc.set_threshold(100_000)  # syntax trees are many objects, and have no cycles to find
            if args[0] in _PLAY_GAMES:
                _fix_string_hashes()
        return super().parse_args(ctx, args)


def _fix_string_hashes() -> None:
    """Start afresh with PYTHONHASHSEED set, or a set of strings has a new order in each run."""
    if os.name == "posix" and "PYTHONHASHSEED" not in os.environ:
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONHASHSEED": "0"})


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="picogame")
def main() -> None:
    """Make 2D games for microcontroller handhelds, and play them on the desktop."""
