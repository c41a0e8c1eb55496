"""The music of a PICO-8 cartridge, as a bank for picogame_music."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from picogame.art.errors import ArtError, reading
from picogame.art.job import Job
from picogame.art.model import Asset, counted
from picogame.art.options import option, whole
from picogame.art.python_module import Module

_CHANNELS, _ROWS, _SQUARE, _SILENT = 4, 32, 3, 255


def _span(value: object) -> range:
    found = re.fullmatch(r"(\d{1,3})(?: *- *(\d{1,3}))?", str(value))
    if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise ValueError("a first and a last pattern, such as 0-7")
    return span


@dataclass(frozen=True)
class Pico8Options:
    patterns: range | None = option(None, _span, "A PICO-8 song's first and last pattern.", "A-B")
    channels: int = option(_CHANNELS, whole(1, _CHANNELS), "Keep its first N channels.", "N")


SUBJECT = "a PICO-8 cartridge"
OPTIONS = (Pico8Options,)


class Sfx(NamedTuple):
    speed: int
    loop_start: int
    loop_end: int
    rows: bytes  # for each: pitch, 16 * wave + volume, effect


class Pattern(NamedTuple):
    ids: list[int]
    flags: int

    @property
    def is_silent(self) -> bool:
        return set(self.ids) == {_SILENT}


class Bank(Asset):
    def __init__(self, sfx: dict[int, Sfx], patterns: list[Pattern]) -> None:
        self._sfx, self._patterns = sfx, patterns
        self.summary = f"{counted(len(patterns), 'pattern')} of {len(sfx)} sfx"

    def write_python(self, module: Module) -> None:
        module.constants(
            SFX={number: tuple(sfx) for number, sfx in self._sfx.items()},
            PATTERNS=tuple((*ids, flags) for ids, flags in self._patterns),
        )


def read(job: Job) -> Asset:
    options = job.options(Pico8Options)
    with reading(job.source, "PICO-8 cartridge"):
        data = job.source.read_bytes()
        is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")  # as Notepad may save it
        text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
        patterns = _chosen([*map(_pattern, _section(text, "music"))], options.patterns, job)
        for ids, _ in patterns:
            ids[options.channels :] = [_SILENT] * (_CHANNELS - options.channels)
        used = {number for ids, _ in patterns for number in ids}
        lines = enumerate(_section(text, "sfx"))
        sfx = {number: _sfx(number, line, job) for number, line in lines if number in used}
    if not sfx:
        raise ArtError(f"{job.source} has no notes in these patterns and channels")
    return Bank(sfx, patterns)


def _section(text: str, name: str) -> list[str]:
    lines = filter(None, map(str.strip, text.splitlines()))
    if f"__{name}__" not in lines:  # which uses up those before it
        return []
    return [*takewhile(lambda line: not line.startswith("__"), lines)]


def _pattern(line: str) -> Pattern:
    if not re.fullmatch(r"[0-9a-fA-F]{2}\s+[0-9a-fA-F]{8}", line):
        raise ValueError(f"__music__ has {line[:20]!r}, and not a line such as '01 00014243'")
    flags, *channels = bytes.fromhex(line)
    return Pattern([_SILENT if each & 0x40 else each & 0x3F for each in channels], flags & 7)


def _chosen(patterns: list[Pattern], span: range | None, job: Job) -> list[Pattern]:
    heard = [number for number, pattern in enumerate(patterns) if not pattern.is_silent]
    if not heard:
        raise ArtError(f"{job.source} has no music: put its sfx into a pattern")
    if span is None:
        span = range(len([*takewhile(lambda pattern: not pattern.is_silent, patterns)]))
        if later := [number for number in heard if number not in span]:
            job.left_out(f"patterns {later[0]}-{later[-1]}, after a silent one (option patterns)")
    if all(pattern.is_silent for pattern in patterns[span.start : span.stop]):
        raise ArtError(f"{job.source} has its music in --patterns {heard[0]}-{heard[-1]}")
    return patterns[span.start : span.stop]


def _sfx(number: int, line: str, job: Job) -> Sfx:
    if not re.fullmatch(r"[0-9a-fA-F]+", line):
        raise ValueError(f"sfx {number} is not all hex digits")
    line = line.ljust(8 + 5 * _ROWS, "0")
    _, speed, loop_start, loop_end = bytes.fromhex(line[:8])
    if loop_end > loop_start:
        job.left_out("loops within an sfx")
    rows = bytearray()
    for at in range(8, 8 + 5 * _ROWS, 5):
        wave, volume, effect = (int(digit, 16) for digit in line[at + 2 : at + 5])
        if wave > 7 and volume:
            job.left_out("custom instruments, which play as squares")
        sound = 16 * (_SQUARE if wave > 7 else wave) + (volume & 7)
        rows += bytes((int(line[at : at + 2], 16) & 0x3F, sound, effect & 7))
    return Sfx(speed, loop_start, loop_end, bytes(rows))
