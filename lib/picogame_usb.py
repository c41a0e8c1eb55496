"""What USB pads and keyboards have in common: finding, reading and reconnecting."""

import picogame_recipe
import picogame_settings

try:
    import usb.core

    ERRORS: "Any" = usb.core.USBError, usb.core.USBTimeoutError, OSError
except ImportError:
    ERRORS = None  # this firmware has no USB host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CONTROL_MS = 100  # the longest wait for a control transfer
_READS_BETWEEN_SEARCHES = 30


class Source:
    """A subclass has _decode(count) for a report, and _reconnect()."""

    def __init__(self, length: int, timeout_ms: "int | None", setting: str) -> None:
        if timeout_ms is None:
            timeout_ms = numbers(setting, "3", 10)[0]
        self._timeout = max(timeout_ms, 1)  # 0 would wait for ever
        self._report = bytearray(length)
        self._device: "Any" = None
        self._state = self._errors = self._quiet = self._ep = 0

    def read(self: "Any") -> int:
        try:
            count = self._device.read(self._ep, self._report, timeout=self._timeout)
        except usb.core.USBTimeoutError:
            count = 0
        except ERRORS:
            self._state = 0
            self._errors = (self._errors + 1) % _READS_BETWEEN_SEARCHES
            if not self._errors:
                try:
                    self._reconnect()
                except ERRORS + (ValueError,):
                    pass
            return 0
        self._errors = 0
        if count == 0:
            self._no_news()
        else:
            self._quiet = 0
            self._state = self._decode(count or len(self._report))
        return self._state  # type: ignore[no-any-return]

    def _no_news(self) -> None:
        """The buttons stay as they are."""

    def _claim(self, device: "Any", interface: int) -> None:
        if device.is_kernel_driver_active(interface):  # the console has it
            device.detach_kernel_driver(interface)
        device.set_configuration()
        self._device = device


class Awaited:
    """Stands for the source that make() gives, until its device is plugged in."""

    def __init__(self, make: "Callable[[], Any]") -> None:
        self.mapped = self._reads = 0
        self._make = make
        self._source: "Any" = None
        self._seen: "list[str]" = []
        self._search()

    def read(self) -> int:
        if self._source is None:
            self._reads = (self._reads + 1) % _READS_BETWEEN_SEARCHES
            if self._reads or not self._search():
                return 0
        return self._source.read()  # type: ignore[no-any-return]

    def _search(self) -> bool:
        """Only when the devices have changed, because questioning them takes time."""
        try:
            seen = plugged_in()
            if seen != self._seen:
                self._source = self._make()
                self.mapped = self._source.mapped
        except ValueError:
            self._seen = seen
        except ERRORS:  # it is coming or going
            pass
        return self._source is not None


def devices() -> "list[Any]":
    try:
        return list(usb.core.find(find_all=True)) if ERRORS else []
    except RuntimeError:  # the firmware has a USB host, but the board has no port for it
        return []


def plugged_in() -> "list[str]":
    return ["%04x:%04x" % (device.idVendor, device.idProduct) for device in devices()]


def numbers(setting: str, example: str, base: int) -> "list[int]":
    """A setting of as many numbers as `example` has, between colons. If it is bad, the example."""
    text = picogame_settings.text(setting) or example
    try:
        found = [int(part, 16 if "x" in part else base) for part in text.lower().split(":")]
        if len(found) == example.count(":") + 1:
            return found
    except ValueError:
        pass
    picogame_recipe.tell("%s: %r is not like %s, which is used instead" % (setting, text, example))
    return [int(part, 16 if "x" in part else base) for part in example.split(":")]
