"""Pictures, animations and sound as files."""

import io
import wave
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import Device
from picogame.sim.screen import to_image
from picogame.sim.speaker import RATE

if TYPE_CHECKING:
    from PIL.Image import Image

_GIF_TICK_MS = 10
_SHORTEST_DELAY = 2  # ticks; viewers slow down anything shorter


def image_format(path: Path) -> str:
    """Pillow's name for the format that this file name asks for."""
    from PIL import Image

    if path.suffix.lower() in ("", ".png"):  # listing the others loads them all
        return "PNG"
    name = Image.registered_extensions().get(path.suffix.lower())
    if name not in Image.SAVE:
        raise ValueError(f"cannot write a picture as {path.suffix}: try .png")
    return name


def encode_image(image: "Image", path: Path) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format(path))
    return file.getvalue()


def encode_wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()


class Film:
    """What the panel shows over game time, at up to 50 pictures a second."""

    def __init__(self, device: Device) -> None:
        self._shots: list[tuple[int, bytes]] = []
        self.follow(device, 0)

    def follow(self, device: Device, start: int) -> None:
        """Go on with this board, whose clock began at that time of the film."""
        self._device, self._start = device, start
        device.frame_listeners.append(lambda drawing: self._shoot() if drawing.sent else None)

    def _tick(self) -> int:
        return (self._start + self._device.clock.now) // (_GIF_TICK_MS * MILLISECOND)

    def _shoot(self) -> None:
        tick = self._tick()
        if self._shots and tick - self._shots[-1][0] < _SHORTEST_DELAY:
            tick = self._shots.pop()[0]
        self._shots.append((tick, zlib.compress(self._device.display.picture(), 1)))

    def stop(self) -> None:
        self._shoot()
        self._device.frame_listeners.clear()

    def encode_gif(self) -> bytes:
        """Frame by frame, since Image.save() would unpack them all at once."""
        from PIL import GifImagePlugin, Image, ImageChops

        size = self._device.board.size
        header, _ = GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})
        parts = list(header)
        starts = [tick for tick, _ in self._shots]
        ends = [*starts[1:], starts[-1] + _SHORTEST_DELAY]
        shown = None
        for (start, packed), end in zip(self._shots, ends, strict=True):
            picture = to_image(size, zlib.decompress(packed))
            changed = ImageChops.difference(picture, shown).getbbox() if shown else (0, 0, *size)
            box = changed or (0, 0, 1, 1)
            parts += GifImagePlugin.getdata(
                picture.crop(box).quantize(),
                box[:2],
                duration=min(end - start, 0xFFFF) * _GIF_TICK_MS,
                disposal=1,
                include_color_table=True,
            )
            shown = picture
        return b"".join(parts) + b";"
