"""USB gamepads as button sources, for picogame_input on boards with a USB host."""

try:
    import usb.core
except ImportError:
    pass  # picogame_input does not ask for pads then

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The common SNES-style pad. Its report has x and y in bytes 0 and 1, and these bits in 5 and 6.
_IDS = 0x081F, 0xE401
_BITS = (
    (5, 0x10, "X"),
    (5, 0x20, "A"),
    (5, 0x40, "B"),
    (5, 0x80, "Y"),
    (6, 0x01, "L1"),
    (6, 0x02, "R1"),
    (6, 0x10, "SELECT"),
    (6, 0x20, "START"),
)
_READS_BETWEEN_SEARCHES = 30


class Pad:
    """One player's pad. While it is off the bus, it looks for a free one with the same ids."""

    def __init__(self, masks: "dict[str, int]", ids: "Any", players: "list[Pad]") -> None:
        self.mapped = 0
        self._ids, self._players = ids, players
        self._directions = [masks[name] for name in ("LEFT", "RIGHT", "UP", "DOWN")]
        self._bits = [(index, bit, masks[name]) for index, bit, name in _BITS]
        self._report = bytearray(8)
        self._device: "Any" = None
        self._socket: object = None
        self._mask = self._wait = 0

    def read(self) -> int:
        if self._device is None:
            self._wait = (self._wait + 1) % _READS_BETWEEN_SEARCHES
            if self._wait or not self.search():
                return 0
        report = self._report
        try:
            self._device.read(0x81, report, timeout=2)
        except usb.core.USBTimeoutError:  # no news
            return self._mask
        except usb.core.USBError:  # unplugged
            self._device = self._socket = None
            self._mask = 0
            return 0
        x, y = report[0], report[1]
        left, right, up, down = self._directions
        mask = left if x < 64 else right if x > 191 else 0
        mask |= up if y < 64 else down if y > 191 else 0
        for index, bit, button in self._bits:
            if report[index] & bit:
                mask |= button
        self._mask = mask
        return mask

    def search(self) -> bool:
        """Take the first pad that no other player has."""
        vid, pid = self._ids
        for index, device in enumerate(usb.core.find(find_all=True)):
            try:
                if vid not in (None, device.idVendor) or pid not in (None, device.idProduct):
                    continue
                socket = getattr(device, "bus", index), getattr(device, "port_numbers", None)
                if any(socket == other._socket for other in self._players):
                    continue
                if device.is_kernel_driver_active(0):
                    device.detach_kernel_driver(0)
                device.set_configuration()
            except (usb.core.USBError, usb.core.USBTimeoutError):  # it is coming or going
                continue
            self._device, self._socket = device, socket
            self.mapped = sum(self._directions) + sum(entry[2] for entry in self._bits)
            return True
        return False


def find(masks: "dict[str, int]", vid: "int | None", pid: "int | None", wait: bool) -> "list[Pad]":
    """The pads with these USB ids. If there is none, `wait` gives one that is yet to come."""
    pads: "list[Pad]" = []
    while True:
        pad = Pad(masks, _IDS if vid is None and pid is None else (vid, pid), pads)
        try:
            if not pad.search():
                return [pad] if wait and not pads else pads[:]
        except RuntimeError:  # the firmware has a USB host, but the board has no port for it
            return []
        pads.append(pad)
