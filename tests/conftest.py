import os
import sys
from pathlib import Path

import pytest

# `make` puts micropython, mpremote and mpy-cross beside the interpreter.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ.setdefault("PICOGAME_CACHE", str(Path(__file__).parents[1] / "build/assets"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except FileNotFoundError as error:
        if error.filename == "micropython":
            pytest.skip("`make test` says how to get MicroPython")
        raise


pytest_runtest_setup = pytest_runtest_call
