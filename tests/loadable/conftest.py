import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="package")
def images():
    """The folder with a fresh build of each image."""
    subprocess.run(["make", "loadable-images"], cwd=ROOT, check=True)
    return ROOT / "build/loadable"
