"""The programs that are installed with picogame. pipx and uv put none of them on PATH."""

import sys


def installed(package: str) -> tuple[str, ...]:
    """As `python -m`, but a game in the current folder cannot hide a module that it needs."""
    start = f"import runpy; runpy.run_module({package!r}, run_name='__main__')"
    return sys.executable, "-c", f"import sys; sys.path = list(filter(None, sys.path)); {start}"
