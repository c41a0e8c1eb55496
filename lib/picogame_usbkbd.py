"""A USB keyboard as a source for picogame_input, on a board with a USB host."""

import picogame_recipe
import picogame_settings
import picogame_usb
from picogame_recipe import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_KEYS = {  # by their HID codes
    "UP": (0x52, 0x1A),  # the arrows, and W S A D
    "DOWN": (0x51, 0x16),
    "LEFT": (0x50, 0x04),
    "RIGHT": (0x4F, 0x07),
    "A": (0x1D, 0x2C),  # Z, space
    "B": (0x1B,),  # X
    "X": (0x06,),  # C
    "Y": (0x19,),  # V
    "L1": (0x14,),  # Q
    "R1": (0x08,),  # E
    "START": (0x28,),  # Enter
    "SELECT": (0x29,),  # Esc
}
_ROLLOVER, _FIRST_MODIFIER = 1, 0xE0
_INTERFACE, _ENDPOINT = 4, 5  # kinds of descriptor
_BOOT_KEYBOARD = b"\x03\x01\x01"  # class, subclass and protocol


class UsbKbd(picogame_usb.Source):
    def __init__(
        self,
        dev: "Any" = None,
        iface: "int | None" = None,
        ep: "int | None" = None,
        keys: "Iterable[tuple[int, int]] | None" = None,
        timeout_ms: "int | None" = None,
    ) -> None:
        super().__init__(8, timeout_ms, "PICOGAME_USBKBD_TIMEOUT")
        self._masks: "dict[int, int]" = {}
        self.mapped = 0
        for code, mask in _from_settings() if keys is None else keys:
            self._masks[code] = self._masks.get(code, 0) | mask
            self.mapped |= mask
        if iface is None and ep is None and picogame_settings.text("PICOGAME_USBKBD_EP"):
            iface, ep = picogame_usb.numbers("PICOGAME_USBKBD_EP", "0:0x81", 10)
        self._chosen = iface, ep
        if dev is None:
            self._reconnect()
        elif iface is None or ep is None:
            self._take_first([dev])
        else:
            self._take(dev, iface, ep)

    def _reconnect(self) -> None:
        self._take_first(picogame_usb.devices())

    def _take_first(self, devices: "list[Any]") -> None:
        """One that calls itself a keyboard; failing that, one that has the chosen endpoint."""
        iface, ep = self._chosen
        inlets = [(device, inlet) for device in devices for inlet in _inlets(device)]
        for device, (is_keyboard, number, address) in inlets:
            if is_keyboard and (iface in (None, number) or ep is not None):
                return self._take(device, number if iface is None else iface, ep or address)
        for device, (_, number, address) in inlets:
            if (number, address) == (iface, ep):
                return self._take(device, number, address)
        raise ValueError("no USB keyboard is plugged in")

    def _take(self, device: "Any", iface: int, ep: int) -> None:
        self._claim(device, iface)
        self._ep = ep
        try:
            device.ctrl_transfer(0x21, 0x0B, 0, iface, None, timeout=picogame_usb.CONTROL_MS)
        except picogame_usb.ERRORS:  # one that refuses the boot protocol has no other
            pass

    def _decode(self, count: int) -> int:
        report, masks, state = self._report, self._masks, 0
        for at in range(2, count):
            if report[at] == _ROLLOVER:  # too many keys are down to tell which
                return self._state
            state |= masks.get(report[at], 0)
        for bit in range(8 if report[0] else 0):
            if report[0] >> bit & 1:
                state |= masks.get(_FIRST_MODIFIER + bit, 0)
        return state


def _inlets(device: "Any") -> "list[tuple[bool, int, int]]":
    """For each IN endpoint: whether it is a boot keyboard's, its interface, and its address."""
    try:
        head = _configuration(device, 9)
        data = _configuration(device, head[2] | head[3] << 8)
    except picogame_usb.ERRORS:
        return []
    inlets, is_keyboard, number, at = [], False, 0, 0
    while at + 2 < len(data) and data[at]:
        if data[at + 1] == _INTERFACE:
            is_keyboard, number = data[at + 5 : at + 8] == _BOOT_KEYBOARD, data[at + 2]
        elif data[at + 1] == _ENDPOINT and data[at + 2] & 0x80:
            inlets.append((is_keyboard, number, data[at + 2]))
        at += data[at]
    return inlets


def _configuration(device: "Any", length: int) -> bytearray:
    data = bytearray(length)
    device.ctrl_transfer(0x80, 6, 0x0200, 0, data, timeout=picogame_usb.CONTROL_MS)
    return data


def _from_settings() -> "list[tuple[int, int]]":
    given = picogame_recipe.assignments("PICOGAME_USBKBD", _code, "A=0x2C")
    masks, codes = [mask for mask, _ in given], [code for _, code in given]
    usual = [(code, NAMES[name]) for name in _KEYS for code in _KEYS[name]]
    kept = [(code, mask) for code, mask in usual if code not in codes and mask not in masks]
    return kept + list(zip(codes, masks))


def _code(text: str) -> int:
    code = picogame_recipe.number(text)
    if not 4 <= code < 256:
        raise ValueError(text)
    return code
