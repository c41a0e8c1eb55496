"""The sources behind a shift register, an I2C bus or a touch controller."""

import struct
from dataclasses import replace

import pytest
from picogame.sim import BOARDS, CIRCUITPYTHON

UP, DOWN, LEFT, RIGHT, A, B, X, Y, L1, L2, R1, R2, START, SELECT = (1 << bit for bit in range(14))
PINS = "latch=BUTTON_LATCH clock=BUTTON_CLOCK data=BUTTON_OUT"


class Bus:
    """CircuitPython's, with a chip at each address that has answers, by the register asked."""

    def __init__(self, answers):
        self.answers, self.written, self.failures, self.locked = answers, [], 0, False

    def try_lock(self):
        was_free, self.locked = not self.locked, True
        return was_free

    def unlock(self):
        self.locked = False

    def writeto(self, address, data):
        self._reach(address)
        self.written.append((address, data.hex()))

    def writeto_then_readfrom(self, address, data, into):
        into[:] = self._reach(address)[data.hex()]

    def readfrom_into(self, address, into):
        chip = self._reach(address)
        into[:] = chip[""] if "" in chip else chip[self.written[-1][1]]

    def _reach(self, address):
        assert self.locked
        self.failures -= 1
        if self.failures >= 0 or address not in self.answers:
            raise OSError(19, "No such device")
        return self.answers[address]


def each_button(rig, read, names):
    found = []
    for name in names.split():
        rig.device.hold(name)
        found.append(read())
        rig.device.release(name)
    return found


@pytest.mark.parametrize("preset", ["pybadge", "pygamer"])
def test_the_shift_presets(boot, preset):
    rig = boot("pybadge")
    (pad,) = rig.shiftpad.attach(preset)
    names = "B A START SELECT RIGHT DOWN UP LEFT"
    assert each_button(rig, pad.raw, names) == [1 << bit for bit in range(8)]
    assert each_button(rig, pad.read, names) == [B, A, START, SELECT, RIGHT, DOWN, UP, LEFT]
    assert pad.mapped == 63 | START | SELECT
    pad.deinit()
    rig.shiftpad.ShiftPad(rig.shiftpad.PRESETS[preset])
    assert not rig.device.notes


@pytest.mark.parametrize(
    "keys, raw, state",
    [("X=6", 64, X), ("bits=4 X=2 Y=3", 4, X), ("msb=0 X=1", 2, X), ("inv=1 X=6 Y=0", 64, Y)],
)
def test_a_shift_recipe(boot, keys, raw, state):
    rig = boot("pybadge")
    pad = rig.shiftpad.ShiftPad(rig.shiftpad.parse_recipe(f"{PINS} {keys}"))
    rig.device.hold("A")  # the second bit to come
    assert (pad.raw(), pad.read()) == (raw, state)


def test_a_shift_register_on_micropython(boot):
    entry = BOARDS["pybadge"].entry
    wiring = replace(entry.shift_register, latch=3, clock=4, data=5)
    board = replace(BOARDS["oled"], entry=replace(entry, shift_register=wiring))
    rig = boot(board, without=CIRCUITPYTHON)
    rig.device.hold("A", "START")
    assert rig.shiftpad.ShiftPad("pybadge latch=3 clock=4 data=5").read() == A | START


@pytest.mark.parametrize(
    "module, text, message",
    [
        ("shiftpad", "pybadger", "'pybadger' is not KEY=VALUE, nor one of pybadge pygamer"),
        ("shiftpad", "latch=1 clock=2 A=0", "pin for data"),
        ("shiftpad", PINS, "needs a button"),
        ("shiftpad", PINS + " A=8", "A=8 is not among the 8 bits"),
        ("shiftpad", PINS + " A=0 bits=0", "bits must"),
        ("i2cpad", "read=00:2 A=1", "needs an address"),
        ("i2cpad", "addr=0x20", "needs a button"),
        ("i2cpad", "addr=0x20 FIRE=1", "'FIRE=1' is not KEY=VALUE with a key among"),
        ("i2cpad", "addr=0x20 A=one", "'one' is not a whole number"),
        ("i2cpad", "addr=0x20 A=1 init=123", "'123' is not pairs of hex"),
        ("i2cpad", "addr=0x20 A=1 read=zz:1", "'zz' is not pairs of hex"),
        ("i2cpad", "addr=0x20 A=1 read=00:0", "REGISTER:LENGTH"),
        ("i2cpad", "addr=0x20 A=16 read=00:2", "16 bits"),
        ("tiltpad", "mpu6050", "lis3dh pybadge pygamer"),
        ("tiltpad", "lis3dh on=1000 off=2000", "off must"),
        ("tiltpad", "lis3dh A=1", "'A=1'"),
    ],
)
def test_a_wrong_recipe_is_named(boot, capsys, module, text, message):
    rig = boot(settings={"PICOGAME_" + module.upper(): text})
    with pytest.raises(ValueError, match=message):
        getattr(rig, module).parse_recipe(text)
    rig.device.hold("A")
    assert rig.input.Buttons().poll() == A
    assert f"PICOGAME_{module.upper()}: " in (said := capsys.readouterr().out) and message in said


@pytest.mark.parametrize(
    "key, text, message",
    [
        ("SHIFTPAD", "pybadge", "no pin 'BUTTON_LATCH'"),
        ("I2CPAD", "qwstpad@0x23", "no pad answers at I2C address 0x23"),
        ("TILTPAD", "lis3dh addr=0x19", "no LIS3DH answers at I2C address 0x19"),
        ("TOUCH", "sck=1", "a pin for each of"),
    ],
)
def test_an_absent_device_is_merely_told(boot, capsys, key, text, message):
    assert boot(settings={"PICOGAME_" + key: text}).input.Buttons().has(A)
    assert message in capsys.readouterr().out


def test_the_qwstpad(rig):
    bus = Bus({0x21: {}})
    pad = rig.i2cpad.I2CPad(rig.i2cpad.PRESETS["qwstpad"], bus)
    assert bus.written == [(0x21, "063ff9"), (0x21, "043ff8"), (0x21, "02c006")]
    masks = {1: UP, 2: LEFT, 3: RIGHT, 4: DOWN, 5: SELECT, 11: START, 12: B, 13: Y, 14: A, 15: X}
    for bit in range(16):
        bus.answers[0x21]["00"] = struct.pack("<H", 1 << bit)
        assert pad.read() == masks.get(bit, 0)
    assert pad.mapped == sum(masks.values())
    for n, on in ((1, True), (4, True), (5, True), (1, False)):
        pad.led(n, on)
    assert [data for _, data in bus.written[3:]] == ["028006", "028002", "02c002"]


def test_the_nth_pad_found_lights_led_n(rig):
    bus = Bus({0x23: {}, 0x27: {}})
    pads = rig.i2cpad.find_pads(i2c=bus)
    assert len(pads) == 2 and bus.written[-2:] == [(0x23, "028006"), (0x27, "024006")]
    assert rig.i2cpad.find_pads("qwstpad", Bus({})) == []


@pytest.mark.parametrize("read", ["", "read=1", "read=:1"])
def test_an_expander_without_registers(rig, read):
    bus = Bus({0x20: {"": b"\xfd"}, 0x25: {}})
    first, _ = rig.i2cpad.attach(f"addr=0x20 {read} inv = 1 up=0 A=1; qwstpad@0x25", bus)
    assert first.read() == A and {address for address, _ in bus.written} == {0x25}
    with pytest.raises(OSError, match="0x22"):
        rig.i2cpad.I2CPad("addr=0x20 A=1", bus, 0x22)


def test_the_mini_gamepad(rig):
    chip = {
        "0104": struct.pack(">I", 0x10067 ^ 1 << 16 ^ 1 << 5),
        "0915": b"\3\xff",
        "0916": b"\2\0",
    }
    assert rig.i2cpad.I2CPad("gamepadqt", Bus({0x50: chip})).read() == START | A | LEFT


def test_the_eighth_failed_read_releases(rig):
    bus = Bus({0x21: {"00": b"\x02\x00"}})
    pad = rig.i2cpad.I2CPad("qwstpad", bus)
    assert pad.read() == UP
    bus.failures, bus.written = 9, []
    assert [pad.read() for _ in range(10)] == [UP] * 7 + [0, 0, UP]
    assert len(bus.written) == 3 and not bus.locked  # set up anew


def test_attach_tries_thrice(rig):
    bus = Bus({0x21: {}})
    bus.failures = 2
    assert len(rig.i2cpad.attach("qwstpad", bus)) == 1
    bus.failures = 3
    with pytest.raises(OSError, match="0x21"):
        rig.i2cpad.attach("qwstpad", bus)
    assert bus.failures == 0


def test_a_stuck_bus_is_clocked_free(boot, monkeypatch):
    rig = boot(settings={"PICOGAME_I2C": "GP26,GP27"})
    pulses = []
    monkeypatch.setattr(rig.device.pins, "drive", lambda gpio, level: pulses.append(gpio))

    def open_bus(scl, sda):
        assert (sda.number, scl.number) == (26, 27)
        if pulses.count(27) < 9:
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        return Bus({0x21: {}})

    monkeypatch.setattr(rig.module("busio"), "I2C", open_bus)
    assert len(rig.i2cpad.attach("qwstpad")) == 1 and pulses == [27] * 9 + [26]


@pytest.mark.parametrize(
    "setting, stemma, bus",
    [("", True, "stemma"), ("", False, "own"), ("I2C", True, "own"), ("GP0, GP1", True, "own")],
)
def test_which_bus_is_taken(boot, setting, stemma, bus):
    rig = boot(settings={"PICOGAME_I2C": setting})
    names = vars(rig.module("board"))
    names.update({"I2C": lambda: "own"} | ({"STEMMA_I2C": lambda: "stemma"} if stemma else {}))
    assert rig.i2c.bus() == bus


@pytest.mark.parametrize("setting", ["GP0", "GP0,GP1,GP2", "GP0,GP77", "QWIIC"])
def test_a_wrong_bus_is_named(boot, setting):
    with pytest.raises(ValueError, match="PICOGAME_I2C"):
        boot(settings={"PICOGAME_I2C": setting}).i2c.bus()


@pytest.mark.parametrize("board, without", [("pico", ()), ("oled", CIRCUITPYTHON)])
def test_the_settings_add_a_pad_and_a_sensor_on_one_bus(boot, board, without):
    wiring = {"PICOGAME_I2CPAD": "qwstpad", "PICOGAME_TILTPAD": "lis3dh", "PICOGAME_I2C": "18,19"}
    rig = boot(board, settings=wiring, without=without)
    buttons = rig.input.Buttons(profile=())
    assert each_button(rig, buttons.poll, "A LEFT") == [A, LEFT] and buttons.has(START)
    assert rig.input.Buttons(sources=[]).poll() == 0


def test_tilt_is_only_read_when_set(boot):
    for settings in ({}, {"PICOGAME_TILTPAD": "pybadge", "PICOGAME_SHIFTPAD": "0"}):
        rig = boot("pybadge", settings=settings)
        buttons = rig.input.Buttons()
        assert each_button(rig, buttons.poll, "UP DOWN LEFT RIGHT") == [UP, DOWN, LEFT, RIGHT]
        assert any(rig.device.i2c[0x19].registers) == bool(settings) != buttons.has(A)


@pytest.fixture
def tilt(rig):
    """A TiltPad at the second address, and a function that leans it and reads it."""
    chip = {"0f": b"\x33"}

    def tilt(keys, x=0, y=0):
        def lean(x, y):
            chip["a8"] = struct.pack("<3h", x, y, 16384)
            return pad and pad.read()

        pad = None
        lean(x, y)
        (pad,) = rig.tiltpad.attach("lis3dh " + keys, Bus({0x18: chip, 0x19: {"0f": b"\0"}}))
        return pad, lean

    return tilt


def test_tilt_starts_above_on_and_ends_below_off(tilt):
    pad, lean = tilt("")
    steps = 4000, 4001, 2500, 2499, 3000, -4001, -2500, 3000
    assert [lean(x, 0) for x in steps] == [0, RIGHT, RIGHT, 0, 0, LEFT, LEFT, 0]
    assert [lean(0, y) for y in (5000, -5000)] == [DOWN, UP] and pad.mapped == 15


@pytest.mark.parametrize(
    "keys, axes, state",
    [
        ("", (5000, -1000), RIGHT),
        ("calib=0", (6000, 0), RIGHT),
        ("swap=1", (-1000, 5000), DOWN),
        ("invx=1", (-5000, -1000), LEFT),
        ("invy=1 on=900 off=800", (5000, 1000), RIGHT | DOWN),
        ("on=900", (5000, -1000), RIGHT | UP),
    ],
)
def test_the_keys_of_tilt(tilt, keys, axes, state):
    pad, lean = tilt(keys, 1000, 1000)
    assert (lean(6000, 0), pad.axes()) == (state, axes)


def test_tilt_at_a_given_address(rig):
    bus = Bus({0x19: {"0f": b"\x33", "a8": bytes(6)}})
    assert rig.tiltpad.TiltPad(rig.tiltpad.PRESETS["pygamer"], bus).address == 0x19
    with pytest.raises(OSError, match="0x18"):
        rig.tiltpad.TiltPad("lis3dh", bus, 0x18)


@pytest.mark.parametrize("without", [("machine",), CIRCUITPYTHON])
def test_touch(boot, without):
    rig = boot("cyd", without=without)
    rig.settings.FACTS["BUTTONS"] = "A=GP0"
    buttons, touch = rig.input.Buttons(), rig.touch.screen()
    for x, y, state in ((0, 0, UP | LEFT), (319, 120, RIGHT), (159, 80, B), (160, 159, A)):
        rig.device.hold(f"touch@{x}x{y}")
        assert (buttons.poll(), touch.position) == (state, (x, y))
        rig.device.release(f"touch@{x}x{y}")
    assert (buttons.poll(), touch.position) == (0, None)
    rig.device.hold("DOWN", "RIGHT", "A")
    assert buttons.poll() == DOWN | RIGHT | A


def test_a_finger_that_leaves_in_mid_reading_counts_for_nothing(boot, monkeypatch):
    rig = boot("cyd")
    touch, chip = rig.touch.screen(), rig.device.pins.touch
    rig.device.hold("RIGHT")
    monkeypatch.setattr(chip, "exchange", lambda sent: rig.device.release("RIGHT") or bytes(9))
    assert (touch.read(), touch.position) == (0, None)


def test_the_touch_setting_changes_the_boards_recipe(boot):
    rig = boot("cyd", settings={"PICOGAME_TOUCH": "x=3700,200 zones=start,,X+Y"})
    rig.device.hold("TOUCH@10x20")
    touch = rig.touch.screen()
    assert (touch.read(), touch.position, touch.mapped) == (X | Y, (309, 20), START | X | Y)
    assert boot().touch.screen() is None
    for keys, message in (("x=5,5", "x must be like"), ("zones=GO", "GO"), ("size=0x9", "size")):
        with pytest.raises(ValueError, match=message):
            boot("cyd", settings={"PICOGAME_TOUCH": keys}).touch.screen()
