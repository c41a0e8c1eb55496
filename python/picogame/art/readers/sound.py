"""WAV, OGG, FLAC, MP3 and AIFF files."""

import wave
from dataclasses import dataclass
from io import BytesIO

import numpy as np

from picogame.art.c_header import Header
from picogame.art.job import Job
from picogame.art.model import Asset, File
from picogame.art.options import one_of, option, whole
from picogame.art.python_module import Module
from picogame.art.sound_file import Levels, SoundFile

_MOST_IN_RAM = 4096  # of what CircuitPython could stream instead
_MOST_ON_A_DRIVE = 1 << 20


@dataclass(frozen=True)
class SoundOptions:
    rate: int | None = option(None, whole(1000, 96000), "A sound's samples a second.", "HZ")
    bits: str | None = option(None, one_of("8", "16"), "A sound's bits a sample.", "[8|16]")


SUBJECT = "a sound"
OPTIONS = (SoundOptions,)


class Sample(Asset):
    def __init__(self, levels: Levels, rate: int, bits: int, can_stream: bool) -> None:
        top = 1 << bits - 1
        steps = np.rint(levels * top).clip(-top, top - 1)
        self.data = (steps.astype("<i2") if bits == 16 else (steps + top).astype("u1")).tobytes()
        self.rate, self.bits = rate, bits
        self.streams = can_stream and len(self.data) > _MOST_IN_RAM
        self.summary = f"{len(levels) / rate:.2f} s, {rate} Hz, {bits} bits, mono"

    def write_python(self, module: Module) -> None:
        module.constants(RATE=self.rate, BITS=self.bits)
        if self.streams:
            module.constants(FILE=File(".wav", self.as_file()))
        else:
            module.constants(SAMPLES=self.data)

    def write_c(self, header: Header) -> None:
        header.include("picogame/sound.h")
        data = header.block("data", self.data)
        header.struct(
            "pg_sample", "sample", data=data, size=len(self.data), rate=self.rate, bits=self.bits
        )

    def as_file(self) -> bytes:
        file = BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, self.bits // 8, self.rate, 0, "NONE", ""))
            writer.writeframesraw(self.data)
        return file.getvalue()


def read(job: Job) -> Asset:
    options, file = job.options(SoundOptions), SoundFile(job.source, job.warn)
    rate, bits = job.target.sample_rate, 16
    is_circuitpython = job.target.language == "circuitpython"
    if not is_circuitpython:  # the engine's mixer takes any format, so nothing need grow
        rate, bits = min(rate, file.rate), 8 if file.is_8_bit else 16
    rate, bits = options.rate or rate, int(options.bits or bits)
    sample = Sample(file.mono(rate), rate, bits, is_circuitpython)
    if len(sample.data) > _MOST_ON_A_DRIVE:
        job.warn(
            f"{job.source.name} takes {len(sample.data):,} bytes, more than most boards have free: "
            "shorten it, or use a MIDI file for music"
        )
    return sample
