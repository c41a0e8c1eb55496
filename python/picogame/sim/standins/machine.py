"""MicroPython's `machine`. Both buses lead to the virtual panel."""

from typing import Any

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current
from picogame.sim.screen import I2CBus

_device = current()


class Pin:
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_DOWN, PULL_UP = 1, 2

    def __init__(
        self, id: int, mode: int = -1, pull: int | None = -1, *, value: int | None = None
    ) -> None:
        if not isinstance(id, int) or not 0 <= id < 40:
            raise ValueError("invalid pin")
        self._gpio = id
        self._mode, self._pull = self.IN, 0
        self.init(mode, pull, value=value)

    def init(self, mode: int = -1, pull: int | None = -1, *, value: int | None = None) -> None:
        if mode != -1:
            self._mode = mode
        if pull != -1:
            self._pull = pull or 0
        if value is not None:
            self.value(value)

    def value(self, level: object = None) -> int | None:
        if level is not None:
            _device.pins.drive(self._gpio, bool(level))
            return None
        _device.clock.poll()
        if self._mode == self.IN:
            return int(_device.pins.level(self._gpio, self._pull == self.PULL_UP))
        return int(_device.pins.driven.get(self._gpio, False))

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


def _gpio(pin: Pin | int) -> int:
    return (pin if isinstance(pin, Pin) else Pin(pin))._gpio


class ADC:
    ATTN_0DB, ATTN_2_5DB, ATTN_6DB, ATTN_11DB = range(4)
    WIDTH_9BIT, WIDTH_10BIT, WIDTH_11BIT, WIDTH_12BIT = range(9, 13)

    def __init__(self, pin: Pin | int, *, atten: int = ATTN_11DB) -> None:
        self._gpio = _gpio(pin)
        self._bits = 12

    def atten(self, attenuation: int) -> None:
        """The simulated stick spans the range at any attenuation."""

    def width(self, bits: int) -> None:
        self._bits = bits

    def read_u16(self) -> int:
        _device.clock.poll()
        return _device.pins.voltage(self._gpio)

    def read(self) -> int:
        return self.read_u16() >> (16 - self._bits)


class DAC:
    def __init__(self, pin: Pin | int) -> None:
        self._tone = _device.speaker.tone(_gpio(pin))

    def write(self, value: int) -> None:
        if not 0 <= value <= 255:
            raise ValueError("value out of range")
        self._tone.duty = value / 255


class PWM:
    def __init__(self, pin: Pin | int, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self._tone = _device.speaker.tone(_gpio(pin))
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hertz: int | None = None) -> int:
        if hertz is not None:
            self._tone.frequency = hertz
        return self._tone.frequency

    def duty_u16(self, duty: int | None = None) -> int:
        if duty is not None:
            self._tone.duty = duty / 65535
        return round(self._tone.duty * 65535)

    def deinit(self) -> None:
        self.duty_u16(0)


class I2C(I2CBus):
    def __init__(self, id: int = 0, **wiring: Any) -> None:
        super().__init__(_device.display, _device.i2c)


class SPI:
    def __init__(self, id: int = 1, baudrate: int = 0, **wiring: Any) -> None:
        self.frame_done = _device.display.frame_done
        self._sck = _gpio(wiring["sck"]) if wiring.get("sck") else None

    def init(self, baudrate: int = 0, **wiring: Any) -> None:
        """The panel follows any speed and mode."""

    def write(self, data: bytes) -> None:
        _device.display.feed(_device.pins.driven.get(_device.board.dc, False), data)

    def write_readinto(self, data: bytes, into: bytearray) -> None:
        into[:] = _device.pins.exchange(self._sck, bytes(data))


SoftI2C, SoftSPI = I2C, SPI


def freq(hertz: int | None = None, peripherals: int | None = None) -> int | None:
    """The board's speed, which a program cannot change here."""
    return _device.board.cpu_hz if hertz is None else None


def idle() -> None:
    _device.clock.sleep(MILLISECOND)


def reset() -> None:
    """Ends the program."""
    raise SystemExit
