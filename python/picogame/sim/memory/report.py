"""What `profile` and `check` say of a game's memory, once it has run."""

import os
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from picogame.findings import Finding
from picogame.sim.memory import users
from picogame.sim.memory.users import User

if TYPE_CHECKING:
    from picogame.sim.device import Device
    from picogame.sim.game import Game

MARGIN = 8_000  # by which the count may be too low

_MOST_ROWS = 8
_MOST_ADVICE = 4
_WORTH_SAVING = 2_000
_LIBRARIES = "picogame's libraries"
_SMALLER_ART = 0.5, "art takes less with `convert --format pal4`, or `--backdrop` if it repeats."
_REMEDIES = {  # the share that each may save
    "Canvas": (1, "it keeps every pixel, which a StripDraw or a Tilemap does not."),
    "Scene": (0.4, "it holds the strips, which setup(strip_h=...) can make lower."),
    "Bitmap": _SMALLER_ART,
    users.CONSTANTS: _SMALLER_ART,
    "variable": (0.5, "keep numbers in a bytearray or an array, and make fewer small objects."),
}


@dataclass
class MemoryReport:
    """`files` and `places` are of the moment at which the game held most."""

    route: str
    limit: int | None
    used: int
    peak: int  # more than `used` while a module is compiled
    largest_block: int | None
    files: dict[str, int]  # all of `used`
    places: dict[str, int]  # the largest single users, with their lines
    advice: list[str]

    def lines(self) -> Iterator[str]:
        limit = f" of {self.limit:,}" if self.limit else ""
        yield f"RAM: {self.used:,}{limit} bytes ({self.route})"
        if self.peak > self.used + _WORTH_SAVING:
            yield f"  {self.peak:9,}   for a moment"
        if self.largest_block is not None:
            yield f"  {self.largest_block:9,}   free in one piece, at best"
        for title, rows in ("By file", self.files), ("By line", self.places):
            yield f"  {title}"
            yield from (f"  {size:9,}   {name}" for name, size in rows.items())
        if self.advice:
            yield "  What would save most"
        for advice in self.advice:
            yield textwrap.fill(advice, 88, initial_indent="  - ", subsequent_indent="    ")


def memory_report(device: "Device") -> MemoryReport:
    heap = device.heap
    heap.count()
    found = +heap.fullest
    files: Counter[str] = Counter()
    places: Counter[str] = Counter()
    for user, size in found.items():
        is_library = device.runtime.origin(user.file) == "library"
        files[_LIBRARIES if is_library else _within(device, user.file) or user.what] += size
        if user.file:
            places[str(user)] += size
    shown = dict(files.most_common(_MOST_ROWS))
    if rest := files.total() - sum(shown.values()):
        shown["the rest"] = rest
    savings = sorted(_savings(device, found), reverse=True)[:_MOST_ADVICE]
    return MemoryReport(
        route=str(heap.install),
        limit=heap.limit,
        used=found.total(),
        peak=heap.peak,
        largest_block=max(heap.largest_block, 0) if heap.limit else None,
        files=shown,
        places=dict(places.most_common(_MOST_ROWS)),
        advice=[
            f"About {size / 1000:.0f} KB: {how}" for size, how in savings if size >= _WORTH_SAVING
        ],
    )


def summary(device: "Device") -> str:
    heap = device.heap
    heap.count()
    return f"{heap.peak:,}" + (f" of {heap.limit:,}" if heap.limit else "") + " bytes at most"


def findings(game: "Game") -> list[Finding]:
    """That the game ran out of memory, or may do so on the board."""
    heap = game.heap
    heap.count()
    if isinstance(game.error, MemoryError) and heap.failure:
        culprit, cause = heap.failure
        return [Finding(f"out of memory: {cause}", _within(game, culprit.file), culprit.line)]
    if not heap.limit:
        return []
    found = []
    if (spare := heap.limit - heap.peak) < MARGIN:
        text = (
            f"only {max(spare, 0):,} of {heap.limit:,} bytes of memory are to spare "
            f"({heap.install}), so it may run out: `picogame profile` shows what to save"
        )
        found.append(Finding(text, is_error=False))
    if (step := heap.space.doubtful) and (user := step.user):
        text = (
            f"{user.what} needs {step.block:,} bytes in one piece, which may be gone by then: "
            "make it sooner, and keep it"
        )
        found.append(Finding(text, _within(game, user.file), user.line, is_error=False))
    return found


def _within(device: "Device", file: str) -> str:
    drive = device.runtime.drive
    if drive and device.runtime.origin(file) == "game":
        return os.path.relpath(file, drive.root).replace(os.sep, "/")
    return os.path.basename(file)


def _savings(device: "Device", found: Counter[User]) -> Iterator[tuple[int, str]]:
    heap = device.heap
    install, compiling = heap.install, heap.space.peak_user
    if install.engine == "loadable":
        saved = install.engine_bytes - replace(install, engine="built-in").engine_bytes
        yield saved, "use firmware with the engine built in."
    if compiling and compiling.what == users.COMPILING:
        name = os.path.basename(compiling.file)
        yield heap.peak - found.total(), f"deploy with mpy-cross, as compiling {name} is the peak."
    for user, size in found.items():
        module = heap.modules.by_file.get(user.file)
        if module and not module.is_library:
            kind = "variable" if user.what in module.lines else user.what.partition(" ")[0]
            if kind in _REMEDIES:
                share, remedy = _REMEDIES[kind]
                yield round(share * size), f"{user}: {remedy}"
