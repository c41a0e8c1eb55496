"""USB gamepads as button sources, for picogame_input.find_pads on boards with a USB host."""

import picogame_input as buttons
import usb.core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The common SNES-style pad. Its report has x and y in bytes 0 and 1, and these bits in 5 and 6.
_VENDOR, _PRODUCT = 0x081F, 0xE401
_BITS = (
    (5, 0x10, buttons.X),
    (5, 0x20, buttons.A),
    (5, 0x40, buttons.B),
    (5, 0x80, buttons.Y),
    (6, 0x01, buttons.L1),
    (6, 0x02, buttons.R1),
    (6, 0x10, buttons.SELECT),
    (6, 0x20, buttons.START),
)


class Pad:
    mapped = buttons.ALL & ~(buttons.L2 | buttons.R2)

    def __init__(self, device: "Any") -> None:
        if device.is_kernel_driver_active(0):
            device.detach_kernel_driver(0)
        device.set_configuration()
        self._device = device
        self._report = bytearray(8)
        self._mask = 0

    def read(self) -> int:
        report = self._report
        try:
            self._device.read(0x81, report, timeout=2)
        except usb.core.USBTimeoutError:  # no news
            return self._mask
        except usb.core.USBError:  # unplugged
            return 0
        x, y = report[0], report[1]
        mask = buttons.LEFT if x < 64 else buttons.RIGHT if x > 191 else 0
        mask |= buttons.UP if y < 64 else buttons.DOWN if y > 191 else 0
        for index, bit, button in _BITS:
            if report[index] & bit:
                mask |= button
        self._mask = mask
        return mask


def find(vid: "int | None", pid: "int | None") -> "list[Pad]":
    """The pads with these USB ids; by default, the SNES-style ones."""
    if vid is None and pid is None:
        vid, pid = _VENDOR, _PRODUCT
    return [
        Pad(device)
        for device in usb.core.find(find_all=True)
        if vid in (None, device.idVendor) and pid in (None, device.idProduct)
    ]
