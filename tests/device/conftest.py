import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="package")
def images():
    """The folder of the bare-metal build."""
    if not (shutil.which("arm-none-eabi-gcc") and shutil.which("npm")):
        pytest.skip("`make test-device` says what to install")
    subprocess.run(["make", "device"], cwd=ROOT, check=True)
    return ROOT / "build/device"
