"""For the button sources: the I2C bus of PICOGAME_I2C, and the chips on it."""

import time

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TRIES = 3
_FAILURES_TO_RELEASE = 8

_bus: "Any" = None


class Chip:
    """A source on the bus. A subclass has _start(), which sets it up, and _sample()."""

    def __init__(self, i2c: "Any", address: int) -> None:
        self.address = address
        self._i2c = i2c
        self._locks = hasattr(i2c, "try_lock")  # CircuitPython's does, MicroPython's does not
        self._state = self._failures = 0

    def read(self: "Any") -> int:
        try:
            if self._failures >= _FAILURES_TO_RELEASE:  # it may have been without power
                self._start()
            self._state = self._sample()
            self._failures = 0
        except (OSError, RuntimeError):
            self._failures += 1
            if self._failures >= _FAILURES_TO_RELEASE:
                self._state = 0
        return self._state  # type: ignore[no-any-return]

    def _transfer(self, data: bytes, into: "bytearray | None" = None) -> None:
        """Write `data`, and then fill `into`."""
        i2c, address = self._i2c, self.address
        if self._locks and not i2c.try_lock():
            raise OSError("the I2C bus is locked")
        try:
            if into is None:
                i2c.writeto(address, data)
            elif data and self._locks:
                i2c.writeto_then_readfrom(address, data, into)
            else:
                if data:
                    i2c.writeto(address, data, False)
                i2c.readfrom_into(address, into)
        finally:
            if self._locks:
                i2c.unlock()


def bus() -> "Any":
    """All sources share it."""
    global _bus
    if _bus is None:
        _bus = _open(*_wiring())
    return _bus


def persist(find: "Callable[[Any], list[Any]]", i2c: "Any") -> "list[Any]":
    """find(i2c), tried thrice. Between tries, a bus that no source uses yet is clocked free."""
    is_unused = i2c is None and _bus is None
    for tries_left in range(_TRIES - 1, -1, -1):
        try:
            return find(bus() if i2c is None else i2c)
        except (OSError, RuntimeError) as error:  # the latter is CircuitPython's for a low line
            cause = str(error)
        if tries_left and is_unused:
            _clock_free()
        time.sleep(0.01)
    raise OSError(cause)


def _wiring() -> "tuple[Any, Any, Any]":
    """The function that gives the board's bus, SDA and SCL. Each is None if there is none."""
    pin = picogame_settings.pin
    names = (picogame_settings.text("PICOGAME_I2C") or "").upper().replace(",", " ").split()
    own = pin("SDA"), pin("SCL")
    if len(names) == 2:
        sda, scl = (picogame_settings.required_pin(name, "PICOGAME_I2C") for name in names)
        return pin("I2C") if (sda, scl) == own else None, sda, scl
    opener = pin(names[0]) if names else pin("STEMMA_I2C") or pin("I2C")
    if len(names) > 2 or not (callable(opener) or (not names and all(own))):
        raise ValueError('set PICOGAME_I2C to SDA and SCL, such as "GP4,GP5", or to a bus\'s name')
    return (opener, own[0], own[1]) if opener == pin("I2C") else (opener, None, None)


def _open(opener: "Any", sda: "Any", scl: "Any") -> "Any":
    if opener:
        return opener()
    if picogame_settings.is_machine_pin(sda):
        import machine

        return machine.SoftI2C(scl=scl, sda=sda)  # which reaches any pins
    import busio  # type: ignore[import-not-found]

    return busio.I2C(scl, sda)


def _clock_free() -> None:
    """A chip that a reset caught in mid-byte holds SDA low until it has had its clocks."""
    global _bus
    import picogame_lines

    _, sda, scl = _wiring()
    if sda is None or scl is None:
        return
    if hasattr(_bus, "deinit"):
        _bus.deinit()
    _bus = None
    for pin in (scl,) * 9 + (sda,):  # the last is a start and a stop
        picogame_lines.output(pin, False).deinit()  # the pull-up takes it high again
