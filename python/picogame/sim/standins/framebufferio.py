"""`framebufferio`."""

from typing import Any

from picogame.sim import monitor
from picogame.sim.device import current

_device = current()


class FramebufferDisplay(monitor.FramebufferDisplay):
    def __init__(self, framebuffer: Any, **options: Any) -> None:
        super().__init__(framebuffer, **options)
        assert isinstance(_device.display, monitor.Monitor)
        _device.board_display = _device.display.output = self
