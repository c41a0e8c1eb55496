import os
import sys
from pathlib import Path

# `make` puts micropython, mpremote and mpy-cross beside the interpreter.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
