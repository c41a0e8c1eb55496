"""`microcontroller`."""

from types import SimpleNamespace
from typing import Any

from picogame.sim.device import current
from picogame.sim.pins import Pin

__all__ = ["Pin", "cpu", "delay_us", "nvm", "pin", "reset"]

_device = current()


class _Memory:
    """The save memory, which unlike a bytearray cannot change its length."""

    def __len__(self) -> int:
        return len(_device.nvm)

    def __getitem__(self, index: Any) -> Any:
        return _device.nvm[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice) and len(value) != len(_device.nvm[index]):
            raise ValueError("Slice and value different lengths.")
        _device.nvm[index] = value


nvm = _Memory()
pin = SimpleNamespace(**{f"GPIO{gpio}": Pin(gpio) for gpio in range(49)})
cpu = SimpleNamespace(frequency=_device.board.cpu_hz or 0, temperature=25.0, uid=bytearray(8))


def delay_us(delay: int) -> None:
    _device.clock.sleep(delay * 1000)


def reset() -> None:
    """Ends the program."""
    raise SystemExit
