"""Errors of one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click


class OneLineCommand(click.Command):
    """Reports a mistake without the usage text, even if a name in it holds a line break."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_line():
            return super().invoke(ctx)


@contextmanager
def _one_line() -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        brief = click.ClickException(" ".join(error.format_message().splitlines()))
        raise brief from error
