import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from picogame.sim import Game, bundled


@pytest.fixture(scope="session")
def pilots():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "bench/pilots.py")))


@pytest.fixture
def example():
    """Opens an example, given by its path in the examples folder, as a Game."""
    return lambda name, **options: Game(bundled("examples") / name, **options)
