"""A USB gamepad as a source for picogame_input, on a board with a USB host."""

import picogame_recipe
import picogame_usb
from picogame_recipe import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Entries = Iterable[tuple[int, int, int]]

# The common SNES-style pad.
_IDS = "081f:e401"
_BUTTONS = (  # the report's byte, its bits, and the mask
    (5, 0x10, NAMES["X"]),
    (5, 0x20, NAMES["A"]),
    (5, 0x40, NAMES["B"]),
    (5, 0x80, NAMES["Y"]),
    (6, 0x01, NAMES["L1"]),
    (6, 0x02, NAMES["R1"]),
    (6, 0x10, NAMES["SELECT"]),
    (6, 0x20, NAMES["START"]),
)
_AXES = (0, NAMES["LEFT"], NAMES["RIGHT"]), (1, NAMES["UP"], NAMES["DOWN"])
MAPPED = 15 | sum(entry[2] for entry in _BUTTONS)

_LONGEST_REPORT = 64
_QUIET_POLLS = 8
_GET_REPORT = 0xA1, 0x01, 0x0100, 0


class UsbPad(picogame_usb.Source):
    def __init__(
        self,
        dev: "Any" = None,
        vid: "int | None" = None,
        pid: "int | None" = None,
        ep: int = 0x81,
        report_len: int = 8,
        buttons: "Entries | None" = None,
        axes: "Entries | None" = _AXES,
        timeout_ms: "int | None" = None,
    ) -> None:
        self._buttons = _from_settings() if buttons is None else list(buttons)
        self._axes = list(axes or ())
        self.mapped = 0
        for index, _, mask in self._buttons:
            self.mapped |= mask
            report_len = max(report_len, index + 1)
        for _, low, high in self._axes:
            self.mapped |= low | high
        super().__init__(report_len, timeout_ms, "PICOGAME_USBPAD_TIMEOUT")
        self._ep = ep
        self._players = [self]
        self._socket: object = None
        if dev is None:
            self._ids = _ids(vid, pid)
            self._reconnect()
        else:
            self._ids = _ids(getattr(dev, "idVendor", vid), getattr(dev, "idProduct", pid))
            self._take(dev)

    def _reconnect(self) -> None:
        """Take the first such pad that no other player has."""
        taken = [other._socket for other in self._players if other is not self]
        for device in _matching(self._ids):
            if _socket(device) not in taken:
                return self._take(device)
        self._socket = None
        raise ValueError("no USB pad has the ids %04x:%04x" % tuple(n or 0 for n in self._ids))

    def _take(self, device: "Any") -> None:
        self._claim(device, 0)
        self._socket = _socket(device)

    def _decode(self, count: int) -> int:
        report, state = self._report, 0
        for index, bits, mask in self._buttons:
            if index < count and report[index] & bits:
                state |= mask
        for index, low, high in self._axes:
            if index < count:
                state |= low if report[index] < 64 else high if report[index] > 192 else 0
        return state

    def _no_news(self) -> None:
        """The report of a release may have been lost, which would leave a button stuck."""
        self._quiet = self._quiet + 1 if self._state else 0
        if self._quiet == _QUIET_POLLS:
            self._quiet = 0
            try:
                request = _GET_REPORT + (self._report,)
                count = self._device.ctrl_transfer(*request, timeout=picogame_usb.CONTROL_MS)
            except picogame_usb.ERRORS:  # not every pad answers
                return
            if count != 0:
                self._state = self._decode(count or len(self._report))


def find_pads(vid: "int | None" = None, pid: "int | None" = None) -> "list[UsbPad]":
    """Those that are plugged in: one for each player."""
    pads: "list[UsbPad]" = []
    for device in _matching(_ids(vid, pid)):
        try:
            pads.append(UsbPad(device))
        except picogame_usb.ERRORS:  # it is coming or going
            pass
    for pad in pads:
        pad._players = pads[:]
    return pads


def _ids(vid: "int | None", pid: "int | None") -> "list[Any]":
    if vid is None and pid is None:
        return picogame_usb.numbers("PICOGAME_USBPAD_ID", _IDS, 16)
    return [vid, pid]


def _matching(ids: "list[Any]") -> "list[Any]":
    vid, pid = ids
    plugged = picogame_usb.devices()
    return [d for d in plugged if vid in (None, d.idVendor) and pid in (None, d.idProduct)]


def _socket(device: "Any") -> object:
    """Where it is plugged in. CircuitPython makes a new object for a device at each search."""
    return (device.bus, device.port_numbers) if hasattr(device, "port_numbers") else device


def _from_settings() -> "list[tuple[int, int, int]]":
    given = picogame_recipe.assignments("PICOGAME_USBPAD", _place, "A=5:0x40")
    named = [mask for mask, _ in given]
    kept = [entry for entry in _BUTTONS if entry[2] not in named]
    return kept + [(index, bits, mask) for mask, (index, bits) in given]


def _place(text: str) -> "tuple[int, int]":
    index, bits = map(picogame_recipe.number, text.split(":"))
    if not (0 <= index < _LONGEST_REPORT and 0 < bits < 256):
        raise ValueError(text)
    return index, bits
