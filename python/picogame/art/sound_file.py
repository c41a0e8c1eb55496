"""Decodes sound files, and brings them to one channel at any rate."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from picogame.art.errors import ArtError, Warn

Levels = NDArray[np.float32]  # from -1 to 1

LONGEST_SECONDS = 600
_BLOCK_FRAMES = 1 << 14
_WILDEST = 1e6  # floats have no limit of their own
_CANCELLED = 0.01  # the share of its energy that a sound may keep in mono
_SHORT_DATA = re.compile(r"(?:data|SSND) : (\d+) \(should be (\d+)\)")
_OGG_STREAM_START = b"OggS\0\2"
_MP3_SIZE = re.compile(rb"(?:Xing|Info)\0\0\0[\3\7\x0b\x0f].{4}(.{4})", re.DOTALL)
_UNKNOWN_SIZE = 0x7F000000  # from here on, as recorders give it that write to a pipe


class SoundFile:
    def __init__(self, path: Path, warn: Warn) -> None:
        self._path = path
        with self._opened() as file:
            self.rate: int = file.samplerate
            self.is_8_bit = file.subtype in ("PCM_U8", "PCM_S8")
            self._channels, self._is_mp3 = file.channels, file.format == "MP3"
            is_ogg = file.format == "OGG"
            sizes = _SHORT_DATA.search(file.extra_info)
        data = path.read_bytes() if is_ogg or self._is_mp3 else b""
        stated, there = map(int, sizes.groups()) if sizes else (0, 0)
        if self._is_mp3 and (size := _MP3_SIZE.search(data)):
            stated, there = int.from_bytes(size[1], "big"), len(data)
        if there * 1.01 < stated < _UNKNOWN_SIZE:
            warn(f"{path.name} is cut short: {there / stated:.0%} of it is there")
        if is_ogg and not _ends_whole(data):
            warn(f"{path.name} is cut short: its end is missing")
        if is_ogg and data.count(_OGG_STREAM_START) > 1:
            warn(f"{path.name} holds several streams, and only the first is kept")

    def mono(self, rate: int) -> Levels:
        levels, kept = self._resampled(rate, slice(None))
        if kept < _CANCELLED:  # the channels are in opposite phase
            levels, _ = self._resampled(rate, slice(1))
        if not len(levels):
            raise ArtError(f"{self._path} has no sound in it")
        levels /= max(1, levels.max(), -levels.min())  # filters and lossy formats overshoot
        return levels

    def _resampled(self, rate: int, channels: slice) -> tuple[Levels, float]:
        """The mean of these channels, and how much of their energy is left in it."""
        import soxr

        parts, count, apart, together = [], 0, 0.0, 0.0
        stream = soxr.ResampleStream(self.rate, rate, 1)
        for whole in self._mp3_blocks() if self._is_mp3 else self._blocks():
            self._check_length(count := count + len(whole))
            block = np.nan_to_num(whole[:, channels]).clip(-_WILDEST, _WILDEST)
            mixed = block.mean(axis=1)
            apart += float(np.square(block).sum()) / block.shape[1]
            together += float(np.square(mixed).sum())
            parts.append(mixed if rate == self.rate else stream.resample_chunk(mixed))
        parts.append(stream.resample_chunk(np.zeros(0, np.float32), last=True))
        return np.concatenate(parts), together / apart if apart else 1

    def _blocks(self) -> Iterator[Levels]:
        with self._opened() as file:
            if file.frames < _UNKNOWN_SIZE:
                self._check_length(file.frames)
            while len(block := file.read(_BLOCK_FRAMES, "float32", always_2d=True)):
                yield block

    def _mp3_blocks(self) -> Iterator[Levels]:
        """libsndfile guesses the length of an MP3 that does not state it, and stops there."""
        import miniaudio

        form = miniaudio.SampleFormat.FLOAT32, self._channels, self.rate, _BLOCK_FRAMES
        try:
            for block in miniaudio.stream_memory(self._path.read_bytes(), *form):
                yield np.reshape(block, (-1, self._channels))
        except miniaudio.MiniaudioError as error:
            raise ArtError(f"{self._path} is not a valid MP3 file") from error

    def _check_length(self, samples: int) -> None:
        if samples > LONGEST_SECONDS * self.rate:
            limit = f"{LONGEST_SECONDS // 60} minutes"
            raise ArtError(f"{self._path} is too long: the limit is {limit}")

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        import soundfile

        self._path.open("rb").close()  # libsndfile does not say why it cannot
        try:
            with soundfile.SoundFile(self._path) as file:
                yield file
        except soundfile.LibsndfileError as error:
            raise ArtError(
                f"{self._path} is not a valid WAV, OGG, FLAC, MP3 or AIFF file: "
                + error.error_string.rstrip(".")
            ) from error


def _ends_whole(ogg: bytes) -> bool:
    """Its last page says that it is the last, and has all the bytes that it lists."""
    page = ogg[ogg.rfind(b"OggS\0") :]
    if len(page) < 27:
        return False
    return bool(page[5] & 4) and len(page) >= 27 + page[26] + sum(page[27 : 27 + page[26]])
