"""The files that firmware links side by side fit the RP2040's flash cache."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE_BYTES = 16 * 1024
# The loadable engine puts its helpers in front of these files, and its movable code is longer.
LOADABLE_EXTRA_BYTES = 1024


def object_of(source, images):
    """The one object file that the bare-metal build made of it."""
    folder_and_name = "/".join(Path(source).parts[-2:])
    (found,) = images.rglob(f"{folder_and_name}.obj")
    return found


def test_the_frame_path_fits_the_cache(images):
    lines = (ROOT / "src/frame_path.txt").read_text().splitlines()
    sources = [line for line in lines if line and not line.startswith("#")]
    assert [source for source in sources if not (ROOT / source).is_file()] == []
    objects = [object_of(source, images) for source in sources]
    sizes = subprocess.check_output(["arm-none-eabi-size", "--totals", *objects], text=True)
    total = int(sizes.splitlines()[-1].split()[0])
    assert total + LOADABLE_EXTRA_BYTES <= CACHE_BYTES, sizes
