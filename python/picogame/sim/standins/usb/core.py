"""`usb.core`."""

from typing import Any

from picogame.sim.device import current
from picogame.sim.usb_devices import Device, USBError, USBTimeoutError

__all__ = ["Device", "USBError", "USBTimeoutError", "find"]

_device = current()


def find(
    find_all: bool = False,
    *,
    idVendor: int | None = None,
    idProduct: int | None = None,
) -> Any:
    found = (
        each
        for each in _device.usb
        if each.is_plugged and idVendor in (None, each.idVendor)
        if idProduct in (None, each.idProduct)
    )
    return found if find_all else next(found, None)
