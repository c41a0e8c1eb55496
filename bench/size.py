"""The flash that the Python module takes when it is built into firmware, whole and lean.

No interpreter's headers are needed: the module is compiled as it is for loading, but at a fixed
address. That leaves out bindings/micropython/builtin, for which there is an allowance.

CircuitPython keeps the texts of errors compressed in a table with its own, so they are not in the
module's sections there, and are not counted.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
LOADABLE = "bindings/micropython/loadable"
BUILDS = {
    "CircuitPython": "circuitpython-whole",
    "lean": "circuitpython-lean",
    "MicroPython": "micropython-whole",
}

# The module's sections in the link map of real firmware, less what is counted here, rounded up.
ALLOWANCE = {"CircuitPython": 1_280, "lean": 920, "MicroPython": 290}

_SECTION = re.compile(r"^ \.(?:text|rodata|data)\S*\s+0x\w+\s+0x(\w+) (\S+)\.o$", re.M)


def linked(image: str) -> Counter[str]:
    """Bytes by object file."""
    make = ["make", "-s", "-j2", "-f", f"{LOADABLE}/images.mk", f"IMAGE={image}"]
    subprocess.run([*make, f"PYTHON={sys.executable}"], cwd=ROOT, check=True)
    link_map = (ROOT / "build/loadable" / image / "engine.map").read_text()
    found = Counter[str]()
    for size, path in _SECTION.findall(link_map.partition("memory map")[2]):
        source = path.removeprefix(f"build/loadable/{image}/")
        if not source.startswith((LOADABLE, "rp2350")):
            found[source] += int(size, 16)
    return found


def total(build: str) -> int:
    return linked(f"{BUILDS[build]}-fixed").total() + ALLOWANCE[build]


def main() -> None:
    builds = sys.argv[1:] or list(BUILDS)
    columns = [linked(f"{BUILDS[build]}-fixed-apart") for build in builds]
    print(*(f"{build:>13}" for build in builds))
    for source in sorted(sum(columns, Counter[str]())):
        print(*(f"{column[source]:13,}" for column in columns), "", source)
    print(*(f"{total(build):13,}" for build in builds), " in all, optimised at the link")


if __name__ == "__main__":
    main()
